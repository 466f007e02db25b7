// Searches while the visitor types. Without this script the form does the same on Enter.
"use strict";

(() => {
  const PAUSE = 200;
  let timer;
  let searches = 0;

  async function search(text) {
    const own = ++searches;
    const address = `?q=${encodeURIComponent(text)}`;
    history.replaceState(null, "", address);
    live.outdate();
    try {
      const html = (await live.ask(address, 20000)).text;
      const found = new DOMParser().parseFromString(html, "text/html").getElementById("found");
      // The field stays as it is, or a phone would close its keyboard.
      if (found && own === searches) document.getElementById("found").replaceChildren(...found.childNodes);
    } catch {
      live.setConnected(false);
    }
  }

  let lastTyped = 0;
  document.addEventListener("input", ({ target }) => {
    lastTyped = Date.now();
    clearTimeout(timer);
    timer = setTimeout(() => search(target.value), PAUSE);
  });
  // A renewal replaces the field, which would break off a word that is being typed.
  document.addEventListener("renewing", (event) => {
    if (Date.now() - lastTyped < 3000) event.preventDefault();
  });
})();
