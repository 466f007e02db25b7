// Steps through a game by keys and clicks. The page's own script sets `viewer.stepTo`.
"use strict";

const viewer = (() => {
  const element = () => document.getElementById("viewer");

  // As clock_text in diagrams.py.
  function clockText(seconds) {
    const two = (number) => String(number).padStart(2, "0");
    const minutes = Math.floor(seconds / 60);
    const rest = two(Math.floor(seconds % 60));
    if (minutes >= 60) return `${Math.floor(minutes / 60)}:${two(minutes % 60)}:${rest}`;
    return `${minutes}:${rest}${seconds < 20 ? `.${Math.floor(seconds * 10) % 10}` : ""}`;
  }

  // Scrolls the list alone, since the page must stay where it is.
  let revealed;
  function revealCurrentMove() {
    const list = document.getElementById("moves");
    if (!list || revealed === element().dataset.ply) return;
    revealed = element().dataset.ply;
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }

  function step(name) {
    const from = viewer.wanted ?? Number(element().dataset.ply);
    const ply = { first: 0, back: from - 1, forward: from + 1, last: Infinity, follow: Infinity }[name]
      ?? Number(name.replace("ply-", ""));
    viewer.stepTo(Math.min(Math.max(ply, 0), element().dataset.length));
  }

  const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

  document.addEventListener("keydown", (event) => {
    if (!element() || !KEYS[event.key] || hasModifier(event)) return;
    event.preventDefault();
    step(KEYS[event.key]);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-step]");
    if (!link || hasModifier(event)) return;
    event.preventDefault();
    step(link.id);
  });

  // `wanted` is the ply that was last asked for and has not come yet, so that quick keys add up.
  return { element, clockText, revealCurrentMove, wanted: null, stepTo: null };
})();
