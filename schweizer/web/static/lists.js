// Lists on the desk: searching them, ticking in them, and putting them in order.
"use strict";

const lists = (() => {
  // As `plain` and `spellings` in model/names.py, by which the phone page searches.
  const KEYBOARD = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ħ: "h", "’": "'", æ: "ae", œ: "oe", þ: "th", ß: "ss" };
  const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
  const replaced = (text, table) => text.replace(/[^ -~]/g, (letter) => table[letter] ?? letter);
  const plain = (text) => replaced(text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, ""), KEYBOARD);
  const spellings = (text) => [plain(text), plain(replaced(text.toLowerCase().normalize(), SPELT_OUT))];

  function hasWords(text, typed) {
    const known = spellings(text).join(" ");
    return typed.split(/\s+/).every((word) => spellings(word).some((spelling) => known.includes(spelling)));
  }

  const rowsOf = (field) => all("tbody tr, li", byId(field.dataset.filters));
  const isTicked = (button) => button.getAttribute("aria-checked") === "true";

  function filter() {
    for (const field of all("[data-filters]")) {
      for (const row of rowsOf(field)) {
        const text = all("[data-searched]", row).map((cell) => cell.textContent).join(" ");
        row.hidden = !hasWords(text, field.value);
      }
    }
  }

  // A search may hide some of those who are ticked.
  function count() {
    const members = all("[name=member]:checked").length;
    if (byId("ticked")) byId("ticked").textContent = members ? ` (${members})` : "";
    if (byId("count")) byId("count").textContent = all("[role=checkbox]").filter(isTicked).length;
  }

  function show(button, isHere) {
    button.setAttribute("aria-checked", isHere);
    button.name = isHere ? "away" : "here";
    count();
  }

  // The tick is there at once, for the next in the queue, and pale until it is saved.
  function tick(button) {
    const [{ form }, isHere] = [button, !isTicked(button)];
    const body = desk.bodyOf(form, button);
    if (!button.matches("[role=checkbox]")) return desk.post(form, body, () => {});
    show(button, isHere);
    button.classList.add("saving");
    desk.post(form, body, (reply) => {
      button.classList.remove("saving");
      if (reply.isSaved) return;
      show(button, !isHere);
      reply.messages = reply.messages.map(([kind, text]) => [kind, `${button.firstChild.textContent}: ${text}`]);
    }, button);
    // The next name replaces this one, and until then the list stays as it is.
    if (byId("search").value) byId("search").focus({ preventScroll: true }), byId("search").select();
  }

  // Enter ticks in the one player whom the search leaves, or offers a name that it cannot find.
  function tickFound(field) {
    const shown = rowsOf(field).filter((row) => !row.hidden).map((row) => row.firstChild);
    // A whole name may be a part of another.
    const words = (text) => spellings(text).map((own) => own.split(/[\s,]+/).filter(Boolean).sort().join());
    const exact = shown.filter((box) => words(box.firstChild.textContent).some((own) => words(field.value).includes(own)));
    const found = exact.length ? exact : shown;
    if (found.length === 1 && !isTicked(found[0]) && !found[0].disabled) tick(found[0]);
    if (found.length === 1) field.select();
    if (found.length) return;
    byId("name").value = field.value;
    byId("name").focus();
  }

  function move(button) {
    const item = button.closest("li");
    if (button.dataset.moves === "up") item.previousElementSibling?.before(item);
    else item.nextElementSibling?.after(item);
    button.focus();
    button.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function tickAllShown() {
    const shown = all("tr:not([hidden]) [name=member]");
    const wanted = !shown.every((box) => box.checked);
    for (const box of shown) box.checked = wanted;
    count();
  }

  document.addEventListener("submit", (event) => {
    if (!("ticks" in event.target.dataset)) return;
    event.preventDefault();
    tick(event.submitter);
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key !== "Enter" || !target.matches("[data-filters]")) return;
    // It would press the form's first button.
    event.preventDefault();
    if (target.form?.matches("[data-ticks]") && target.value.trim()) tickFound(target);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-moves]")) move(target);
    else if (target.matches("[data-ticks-all]")) tickAllShown();
  });
  document.addEventListener("input", ({ target }) => (target.matches("[data-filters]") ? filter() : count()));
  document.addEventListener("morphed", () => (filter(), count()));

  return { hasWords };
})();
