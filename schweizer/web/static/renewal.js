// Renews the desk's page in place, so that focus, typing and a tap under way go on.
"use strict";

const renewal = (() => {
  const CONTROLS = "main :is(button, a, label)";
  const ROWS = "tr[id], .ticks li";

  // A form that is being filled in keeps what it was shown with, for the server to check.
  const edited = new Set();
  const saved = new Set();
  let before = { controls: [], until: 0 };

  // A page that can no longer be had, as after a restart, is kept while it holds unsaved work.
  function holdsWork() {
    const isAsked = document.dispatchEvent(new Event("leaving", { cancelable: true }));
    return !isAsked || all("form").some((form) => edited.has(form));
  }

  // Idiomorph gives a field the value of its fresh copy, so that must hold what was typed.
  function keepTyping(field, fresh) {
    if (field.name !== fresh.name || field.type !== fresh.type || !live.isEdited(field)) return;
    if (field.matches("[type=checkbox], [type=radio]")) {
      if (field.value === fresh.value) fresh.checked = field.checked;
    } else {
      // It empties an input that lacks the attribute.
      if (field.matches("input")) fresh.setAttribute("value", fresh.defaultValue);
      fresh.value = field.value;
    }
  }

  const callbacks = {
    beforeNodeMorphed(old, fresh) {
      if (edited.has(old) || old.isEqualNode(fresh)) return false;
      if (old.matches?.("input:not([type=file]), select, textarea")) keepTyping(old, fresh);
    },
    beforeAttributeUpdated: (name) => name !== "open",
  };

  function inView(selector) {
    const placed = all(selector).map((element) => ({ element, box: element.getBoundingClientRect() }));
    return placed.filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight);
  }

  function meaning(control) {
    const row = control.closest(ROWS);
    return JSON.stringify([row?.id, row?.dataset.result, control.name, control.textContent]);
  }

  // Safari does not keep the rows in place by itself when something above them grows.
  function steadily(change, isAsked) {
    const rows = inView("tr[data-board], .ticks li, #add");
    // What the visitor's own change brings up is expected, except among the rows.
    const controls = inView(isAsked ? `:is(${ROWS}) :is(button, a, label)` : CONTROLS);
    for (const control of controls) control.meant = meaning(control.element);
    change();
    const staying = rows.filter(({ element }) => element.offsetParent);
    const anchor = staying.find(({ element }) => element.contains(document.activeElement)) ?? staying[0];
    if (anchor) scrollBy(0, anchor.element.getBoundingClientRect().top - anchor.box.top);
    before = { controls, scrollY, until: performance.now() + REACTION };
  }

  function refuseStrayTap(event) {
    const control = event.target.closest(CONTROLS);
    if (!control || !event.detail || performance.now() > before.until) return;
    const [x, y] = [event.clientX, event.pageY - before.scrollY];
    const was = before.controls.find(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
    if (!was || was.meant === meaning(control)) return;
    event.preventDefault();
    event.stopPropagation();
    bar.tell([["bad", "The page changed just as you tapped, so that tap did nothing. Look again."]], "tap");
  }

  live.replace = (page) => {
    const fault = page.querySelector("#fault .notice");
    if (fault && holdsWork()) throw new live.Kept(fault.textContent);
    const isAsked = byId("main").dataset.version === "changed";
    const question = () => document.querySelector("[data-asks] [name=shown]")?.value;
    const asked = question();
    steadily(() => {
      for (const id of ["masthead", "main"]) Idiomorph.morph(byId(id), page.getElementById(id), { callbacks });
      for (const form of saved) if (!edited.has(form)) form.reset();
      saved.clear();
      document.dispatchEvent(new Event("morphed"));
    }, isAsked);
    if (asked && asked !== question() && !isAsked) {
      bar.tell([["warn", "The event has just changed, and this question with it. Read it again."]]);
    }
  };

  document.addEventListener("refused", (event) => holdsWork() && event.preventDefault());
  document.addEventListener("click", (event) => (bar.clear("tap"), refuseStrayTap(event)), true);

  return { edited, saved };
})();
