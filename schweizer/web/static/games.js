// Runs the clocks between two renewals, and steps through a game without loading the page anew.
// Every step is a link, so all of it works without this script too.
"use strict";

(() => {
  const viewer = () => document.getElementById("viewer");
  let renewedAt = performance.now();
  let isPressed = false;
  // The ply that was last asked for and has not come yet, so that quick keys add up.
  let wanted = null;
  let isFetching = false;

  // As clock_text in diagrams.py.
  function clockText(seconds) {
    const two = (number) => String(number).padStart(2, "0");
    const minutes = Math.floor(seconds / 60);
    const rest = two(Math.floor(seconds % 60));
    if (minutes >= 60) return `${Math.floor(minutes / 60)}:${two(minutes % 60)}:${rest}`;
    return `${minutes}:${rest}${seconds < 20 ? `.${Math.floor(seconds * 10) % 10}` : ""}`;
  }

  function tick() {
    // With no server, nobody knows whose clock runs.
    if (document.documentElement.classList.contains("stale")) return;
    const elapsed = (performance.now() - renewedAt) / 1000;
    for (const clock of document.querySelectorAll("[data-left]")) {
      clock.textContent = clockText(Math.max(clock.dataset.left - elapsed, 0));
    }
  }

  // Scrolls the list alone, since the page must stay where it is.
  let revealed;
  function revealCurrentMove() {
    const list = document.getElementById("moves");
    if (!list || revealed === viewer().dataset.ply) return;
    revealed = viewer().dataset.ply;
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  async function stepTo(ply) {
    wanted = Math.min(Math.max(ply, 0), viewer().dataset.length);
    if (isFetching) return;
    isFetching = true;
    live.outdate();
    try {
      for (let shown = null; shown !== wanted; ) {
        shown = wanted;
        const address = location.pathname + (shown < viewer().dataset.length ? `?ply=${shown}` : "");
        const html = (await live.ask(address, 8000)).text;
        history.replaceState(null, "", address);
        live.show(html);
      }
    } catch {
      live.setConnected(false);
    }
    wanted = null;
    isFetching = false;
  }

  function step(name) {
    const from = wanted ?? Number(viewer().dataset.ply);
    stepTo({ first: 0, back: from - 1, forward: from + 1, last: Infinity, follow: Infinity }[name]
      ?? Number(name.replace("ply-", "")));
  }

  const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

  document.addEventListener("keydown", (event) => {
    if (!viewer() || !KEYS[event.key] || hasModifier(event)) return;
    event.preventDefault();
    step(KEYS[event.key]);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-step]");
    if (!link || hasModifier(event)) return;
    event.preventDefault();
    step(link.id);
  });

  // A link that is replaced between press and release is not followed.
  document.addEventListener("pointerdown", (event) => (isPressed = event.button === 0));
  for (const name of ["pointerup", "pointercancel", "contextmenu", "dragend", "blur"]) {
    addEventListener(name, () => (isPressed = false));
  }
  document.addEventListener("renewing", (event) => {
    if (isPressed || isFetching) event.preventDefault();
  });
  document.addEventListener("renewed", () => {
    renewedAt = performance.now();
    revealCurrentMove();
  });

  setInterval(tick, 100);
  revealCurrentMove();
})();
