// Keeps a page current. It asks for the version of what <main> shows, renews <main> when that
// changes, and says so when the server does not answer. After each renewal, `document` gets the
// event "renewed". A page's own script may cancel "renewing", and is asked again at the next poll.
"use strict";

const live = (() => {
  const PATIENCE = 4000;
  const SWIPE = 1500;
  const main = () => document.getElementById("main");
  let lastHeard = new Date();
  let renewals = 0;
  let timer;
  // While results come in, a phone finds news at nearly every poll. So for a few polls after any,
  // it asks for the page at once.
  const EAGER_POLLS = 2;
  let expectsNews = 0;

  // Why a page stays as it is, although the server answers.
  class Kept extends Error {}

  function setConnected(isConnected, reason = "No connection to Schweizer.") {
    const banner = document.getElementById("offline");
    banner.querySelector("span").textContent = reason;
    if (isConnected) lastHeard = new Date();
    const clock = { hour: "2-digit", minute: "2-digit" };
    banner.querySelector("time").textContent = lastHeard.toLocaleTimeString([], clock);
    banner.hidden = isConnected;
    document.documentElement.classList.toggle("stale", !isConnected);
  }

  async function ask(address, patience, options) {
    const stop = new AbortController();
    const limit = setTimeout(() => stop.abort(), patience);
    try {
      const response = await fetch(address, { ...options, cache: "no-store", signal: stop.signal });
      return { status: response.status, text: await response.text() };
    } finally {
      clearTimeout(limit);
    }
  }

  // The header keeps the server from handing over the messages that wait for the next page.
  const get = async (address, patience) => (await ask(address, patience, { headers: { "Schweizer-Renewal": "1" } })).text;

  const isEdited = (field) =>
    field.type === "checkbox" || field.type === "radio"
      ? field.checked !== field.defaultChecked
      : field.options
        ? field.selectedIndex !== Math.max([...field.options].findIndex((o) => o.defaultSelected), 0)
        : field.value !== field.defaultValue;

  // What the visitor has scrolled outlasts a renewal. So does what is typed, opened or focused, if it
  // has an id.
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
      if (old === document.activeElement) {
        const { selectionStart, selectionEnd } = old;
        carry((fresh) => {
          fresh.focus({ preventScroll: true });
          if (typeof selectionStart === "number") fresh.setSelectionRange(selectionStart, selectionEnd);
        });
      }
    }
    const scrolling = () => [...main().querySelectorAll(".scroll, [data-scrolls]")];
    scrolling().forEach(({ scrollLeft, scrollTop }, index) => {
      steps.unshift(() => scrolling()[index]?.scrollTo(scrollLeft, scrollTop));
    });
    return () => steps.forEach((step) => step());
  }

  // Puts the <main> of another copy of the page in place of this one's.
  function show(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!page.getElementById("main")) throw new Error("not one of our pages");
    // An error page has other scripts and styles than the page that it stands in for.
    if (page.body.classList.contains("problem") !== document.body.classList.contains("problem")) {
      if (!document.dispatchEvent(new Event("refused", { cancelable: true }))) {
        throw new Kept(page.querySelector("main p").textContent);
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

  // A list that is replaced under a finger stops moving.
  let lastScrolled = 0;
  document.addEventListener("touchmove", () => (lastScrolled = Date.now()), { passive: true });

  const mayRenew = () =>
    Date.now() - lastScrolled > SWIPE && document.dispatchEvent(new Event("renewing", { cancelable: true }));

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
          const isNews = main().dataset.version !== version && document.body.matches(".phone");
          expectsNews = isNews ? EAGER_POLLS : Math.max(expectsNews - 1, 0);
        }
        setConnected(true);
      }
    } catch (error) {
      expectsNews = 0;
      setConnected(false, error instanceof Kept ? error.message : undefined);
    }
    clearTimeout(timer);
    timer = setTimeout(poll, 1000 * main().dataset.seconds);
  }

  // A phone that wakes, or a page that Back brings up, may be hours old.
  document.addEventListener("visibilitychange", poll);
  addEventListener("pageshow", (event) => event.persisted && poll());
  timer = setTimeout(poll, 1000 * main().dataset.seconds);
  return { ask, Kept, show, replace, outdate, poll, setConnected, isEdited };
})();
