// Runs the clocks between two renewals, and steps through a game without loading the page anew.
// Every step is a link, so all of it works without this script too. It is served below viewer.js.

(() => {
  let renewedAt = performance.now();
  let isPressed = false;
  let isFetching = false;

  function tick() {
    // With no server, nobody knows whose clock runs.
    if (document.documentElement.classList.contains("stale")) return;
    const elapsed = (performance.now() - renewedAt) / 1000;
    for (const clock of document.querySelectorAll("[data-left]")) {
      clock.textContent = viewer.clockText(Math.max(clock.dataset.left - elapsed, 0));
    }
  }

  viewer.stepTo = async (ply) => {
    viewer.wanted = ply;
    if (isFetching) return;
    isFetching = true;
    live.outdate();
    try {
      for (let shown = null; shown !== viewer.wanted; ) {
        shown = viewer.wanted;
        const address = location.pathname + (shown < viewer.element().dataset.length ? `?ply=${shown}` : "");
        const html = (await live.ask(address, 8000)).text;
        history.replaceState(null, "", address);
        live.show(html);
      }
    } catch {
      live.setConnected(false);
    }
    viewer.wanted = null;
    isFetching = false;
  };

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
    viewer.revealCurrentMove();
  });

  setInterval(tick, 100);
  viewer.revealCurrentMove();
})();
