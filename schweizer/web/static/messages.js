// The bar at the foot of the desk: the last change with its Undo, and above it whatever needs a look.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
// For so long a finger is still on its way to what was there before, in milliseconds.
const REACTION = 500;

const bar = (() => {
  const last = byId("last");
  const undoButton = last.querySelector("button");

  const close = (notice) => made("button", { textContent: "Close", onclick: () => notice.remove() });

  // A notice goes when it is closed, or when there is news `about` the same thing.
  function clear(about) {
    for (const old of all(".notice", byId("notes"))) if (old.about === about) old.remove();
  }

  // Each of the `answers` is a button's label and its action. They go with the last notice.
  function tell(messages, about = {}, answers = []) {
    clear(about);
    const news = messages.filter(([kind]) => kind === "good").map(([, text]) => text);
    if (news.length) last.querySelector("span").textContent = news.join(" ");
    // A note calls for no action, and gives way to the next.
    if (messages.some(([kind]) => kind === "note")) all(".note", byId("notes")).forEach((old) => old.remove());
    let notice;
    for (const [kind, text] of messages.filter(([kind]) => kind !== "good")) {
      for (const old of all(".notice", byId("notes"))) if (old.firstChild.textContent === text) old.remove();
      notice = made("p", { className: `notice ${kind}`, about: kind === "bad" || answers.length ? about : null });
      notice.append(made("span", { textContent: text }), close(notice));
      byId("notes").append(notice);
    }
    for (const [textContent, action] of answers) {
      const onclick = () => (notice.remove(), action());
      // It may come up under a finger that is on its way to a board.
      const button = made("button", { textContent, onclick, disabled: true });
      setTimeout(() => (button.disabled = false), REACTION);
      notice.lastChild.before(button);
    }
    byId("notes").scrollTop = byId("notes").scrollHeight;
  }

  // With a function, the page undoes it. With a text, the server does, which gave that name to it.
  function offerUndo(how, label = "Undo") {
    bar.undo = typeof how === "function" ? how : null;
    last.elements.undo.value = typeof how === "string" ? how : "";
    Object.assign(undoButton, { hidden: !how, textContent: label });
  }

  for (const notice of all(".notice", byId("notes"))) notice.append(close(notice));
  // What is scrolled into view must not end up behind the bar.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--bar", `${byId("messages").offsetHeight}px`);
  }).observe(byId("messages"));

  return { tell, clear, offerUndo, undo: null, undoButton };
})();
