// Keeps a page current. It asks for the version of what <main> shows, renews <main> when that
// changes, and says so when the server does not answer. After each renewal, `document` gets the
// event "renewed". A page's own script may cancel "renewing", and is asked again at the next poll.
"use strict";

const live = (() => {
  const PATIENCE = 4000;
  const main = () => document.getElementById("main");
  let lastHeard = new Date();
  let renewals = 0;
  let timer;
  // While results come in, a phone finds news at every poll, and so asks for the page at once.
  let expectsNews = false;

  function setConnected(isConnected) {
    const banner = document.getElementById("offline");
    if (isConnected) lastHeard = new Date();
    const clock = { hour: "2-digit", minute: "2-digit" };
    banner.querySelector("time").textContent = lastHeard.toLocaleTimeString([], clock);
    banner.hidden = isConnected;
    document.documentElement.classList.toggle("stale", !isConnected);
  }

  async function get(address, patience) {
    const stop = new AbortController();
    const limit = setTimeout(() => stop.abort(), patience);
    try {
      const response = await fetch(address, { cache: "no-store", signal: stop.signal });
      return await response.text();
    } finally {
      clearTimeout(limit);
    }
  }

  const isEdited = (field) =>
    field.type === "checkbox" || field.type === "radio"
      ? field.checked !== field.defaultChecked
      : field.options
        ? field.selectedIndex !== Math.max([...field.options].findIndex((o) => o.defaultSelected), 0)
        : field.value !== field.defaultValue;

  // What the visitor has typed, opened, scrolled or focused outlasts a renewal, if it has an id.
  function remember() {
    const steps = [];
    for (const old of main().querySelectorAll("[id]")) {
      const carry = (step) => steps.push(() => {
        const fresh = document.getElementById(old.id);
        if (fresh) step(fresh);
      });
      if (old.matches("details")) carry((fresh) => (fresh.open = old.open));
      if (old.matches("input:not([type=hidden]), select, textarea") && isEdited(old)) {
        carry((fresh) => {
          if (old.type === "file") fresh.files = old.files;
          else Object.assign(fresh, { value: old.value, checked: old.checked });
        });
      }
      if (old.matches(".scroll, [data-scrolls]")) {
        const { scrollLeft, scrollTop } = old;
        carry((fresh) => fresh.scrollTo(scrollLeft, scrollTop));
      }
      if (old === document.activeElement) {
        const { selectionStart, selectionEnd } = old;
        carry((fresh) => {
          fresh.focus({ preventScroll: true });
          if (typeof selectionStart === "number") fresh.setSelectionRange(selectionStart, selectionEnd);
        });
      }
    }
    return () => steps.forEach((step) => step());
  }

  // Puts the <main> of another copy of the page in place of this one's.
  function show(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!page.getElementById("main")) throw new Error("not one of our pages");
    // An error page has other scripts and styles than the page that it stands in for.
    if (page.body.classList.contains("problem") !== document.body.classList.contains("problem")) {
      const detail = page.querySelector("main p")?.textContent;
      if (!document.dispatchEvent(new CustomEvent("refused", { detail, cancelable: true }))) {
        throw new Error("the page is kept, and is out of date");
      }
      location.replace(location.pathname + location.search);
      return;
    }
    outdate();
    document.title = page.title;
    live.replace(page);
    document.dispatchEvent(new Event("renewed"));
  }

  function replace(page) {
    const restore = remember();
    main().replaceWith(page.getElementById("main"));
    restore();
  }

  // A copy of the page that is on its way now may be older than what is shown, and is dropped.
  function outdate() {
    renewals += 1;
  }

  const mayRenew = () => document.dispatchEvent(new Event("renewing", { cancelable: true }));

  async function poll() {
    clearTimeout(timer);
    try {
      const { poll: address, version, page } = main().dataset;
      if (!document.hidden && version) {
        const seen = renewals;
        const isDue = expectsNews || (await get(address, PATIENCE)) !== version;
        if (isDue && mayRenew()) {
          const html = await get(page || location.href, expectsNews ? PATIENCE : 5 * PATIENCE);
          if (seen === renewals && mayRenew()) show(html);
          expectsNews = main().dataset.version !== version && document.body.matches(".phone");
        }
        setConnected(true);
      }
    } catch {
      expectsNews = false;
      setConnected(false);
    }
    clearTimeout(timer);
    timer = setTimeout(poll, 1000 * main().dataset.seconds);
  }

  // A phone that wakes, or a page that Back brings up, may be hours old.
  document.addEventListener("visibilitychange", poll);
  addEventListener("pageshow", (event) => event.persisted && poll());
  timer = setTimeout(poll, 1000 * main().dataset.seconds);
  return { show, replace, outdate, poll, setConnected, isEdited };
})();
