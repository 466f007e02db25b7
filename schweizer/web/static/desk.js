// The desk's forms without leaving the page, and results by keyboard. Every form works without it.
"use strict";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const byId = (id) => document.getElementById(id);
  const NO_ANSWER = "Not saved. Schweizer does not answer: is its window still open?";

  // Messages. Good news goes by itself; the rest stays until it is closed or put right.

  function settle(notice) {
    if (notice.matches(".good")) return setTimeout(() => notice.remove(), 5000);
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    close.onclick = () => notice.remove();
    notice.append(close);
  }

  function tell(messages, about) {
    for (const old of all(".notice", byId("messages"))) {
      const isRepeated = messages.some(([, text]) => text === old.firstChild.data);
      if (old.matches(".good") || old.about === about || isRepeated) old.remove();
    }
    for (const [kind, text] of messages) {
      const notice = document.createElement("p");
      Object.assign(notice, { className: `notice ${kind}`, textContent: text });
      if (kind === "bad") notice.about = about;
      byId("messages").append(notice);
      settle(notice);
    }
  }

  // Renewing. The page is patched in place, so that focus, typing and a tap under way go on.

  // A form that is being filled in keeps what it was shown with, for the server to check.
  const edited = new Set();
  const saved = new Set();

  // A page that can no longer be had, as after a restart, is kept while it holds unsaved work.
  function isKept(reason) {
    const holdsWork = unsaved.size > 0 || all("form").some((form) => edited.has(form));
    if (holdsWork) tell([["bad", reason]], "disk");
    return holdsWork;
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

  live.replace = (page) => {
    const fault = page.querySelector("#fault .notice");
    if (fault && isKept(fault.textContent)) throw new Error("the page is kept, and is out of date");
    const asked = document.querySelector("[data-asks] [name=shown]")?.value;
    for (const id of ["masthead", "main"]) {
      Idiomorph.morph(byId(id), page.getElementById(id), { callbacks });
    }
    for (const form of saved) if (!edited.has(form)) form.reset();
    saved.clear();
    if (asked && asked !== document.querySelector("[data-asks] [name=shown]")?.value) {
      tell([["warn", "The event has just changed, and this question with it. Read it again."]]);
    }
  };

  // Changes go to the server one at a time, in the order in which they were made.

  let queue = Promise.resolve();
  let waiting = 0;
  let renewal;

  function enqueue(job, pause = 0) {
    waiting += 1;
    clearTimeout(renewal);
    live.outdate();
    queue = queue.then(job).catch(console.error).then(() => {
      waiting -= 1;
      live.outdate();
      byId("main").dataset.version = "changed";
      if (!waiting) renewal = setTimeout(live.poll, pause);
    });
  }

  async function send(address, body) {
    try {
      const options = { method: "POST", body, headers: { Accept: "application/json" } };
      const response = await fetch(address, { ...options, signal: AbortSignal.timeout(120000) });
      return { ...(await response.json()), isSaved: response.ok, status: response.status };
    } catch {
      live.setConnected(false);
      return { messages: [["bad", NO_ANSWER]], isSaved: false };
    }
  }

  function bodyOf(form, submitter) {
    const data = new FormData(form);
    if (submitter?.name) data.append(submitter.name, submitter.value);
    return form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  }

  function sendForm(form, submitter) {
    const { limit, queued } = form.dataset;
    if (all("[type=file]", form).some((field) => field.files[0]?.size > limit)) {
      return tell([["bad", `This file is too large: the limit is ${limit / 1e6} MB.`]], form);
    }
    if (form.ariaBusy) return;
    const body = bodyOf(form, submitter);
    if (queued === undefined) form.ariaBusy = "true";
    enqueue(async () => {
      const answer = await send(form.getAttribute("action"), body);
      tell(answer.messages, form);
      if (answer.to) {
        isLeaving = true;
        return location.assign(answer.to);
      }
      form.ariaBusy = null;
      // After a conflict the form is renewed, and what was typed stays in its fields.
      if (answer.isSaved || answer.status === 409) edited.delete(form);
      if (answer.isSaved && queued === undefined) saved.add(form);
    });
  }

  // The field is free for the next name at once. One that is refused comes back, or is named.
  function sendName(form) {
    const body = bodyOf(form);
    const [name, rating] = ["name", "rating"].map((field) => form.elements.namedItem(field));
    form.reset();
    name.focus();
    enqueue(async () => {
      const answer = await send(form.getAttribute("action"), body);
      const typed = `${body.get("name")} ${body.get("rating")}`.trim();
      const named = ([kind, text]) => [kind, answer.isSaved ? text : `${typed}: ${text}`];
      tell(answer.messages.map(named), body.get("name"));
      if (!answer.isSaved && waiting === 1 && !name.value) {
        [name.value, rating.value] = [body.get("name"), body.get("rating")];
        name.select();
      }
    });
  }

  // Results. A board shows one only when the server has said that it is on the disk.

  const KEYS = {
    1: "1-0", 5: "1/2-1/2", "=": "1/2-1/2", 0: "0-1", "+": "+:-", "-": "-:+", n: "-:-",
    Delete: "*", Backspace: "*",
  };
  const rows = () => all("tr[data-board]");
  const pending = new Map();
  const unsaved = new Map();
  const isOpen = (row) => (pending.get(row.id) ?? row.dataset.result) === "*";
  const written = (result) => (result === "*" ? "no result" : result.replaceAll("1/2", "½"));
  let wantsNextStep = false;

  function showState(row, state, text) {
    row.dataset.state = state;
    row.querySelector(".state").textContent = text;
  }

  function showSaved(row, result) {
    row.dataset.result = row.querySelector("[name=seen]").value = result;
    const buttons = all("[name=result]", row);
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === result);
    const hasButton = result === "*" || buttons.some((button) => button.value === result);
    showState(row, "", hasButton ? "" : written(result));
  }

  function showUnsaved() {
    for (const [id, { result }] of unsaved) {
      const row = byId(id);
      // The answer may have been lost, and not the result.
      if (!row || row.dataset.result === result) unsaved.delete(id);
      else if (row.dataset.state !== "unsaved") {
        showState(row, "unsaved", `${written(result)} is not saved `);
        const again = Object.assign(document.createElement("button"), { textContent: "Save again" });
        again.onclick = saveAgain;
        row.querySelector(".state").append(again);
      }
    }
  }

  function saveAgain() {
    for (const [id, { result, seen }] of [...unsaved]) enterResult(byId(id), result, seen);
  }

  function enterResult(row, result, seenThen) {
    const form = row.querySelector("form");
    unsaved.delete(row.id);
    pending.set(row.id, result);
    showState(row, "saving", `Saving ${written(result)}…`);
    enqueue(async () => {
      const body = bodyOf(form, { name: "result", value: result });
      if (seenThen) body.set("seen", seenThen);
      const answer = await send(form.getAttribute("action"), body);
      if (pending.get(row.id) === result) pending.delete(row.id);
      tell(answer.messages, answer.isSaved || !answer.status || answer.status === 503 ? "disk" : row.id);
      if (answer.isSaved) unsaved.delete(row.id);
      else if (answer.status !== 409) unsaved.set(row.id, { result, seen: body.get("seen") });
      showSaved(row, answer.isSaved ? result : row.dataset.result);
      showUnsaved();
    }, rows().some(isOpen) ? 400 : 0);
  }

  function goTo(row) {
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }

  function enterByKey(row, result) {
    const [list, wasOpen] = [all("tr[data-board]", row.parentNode), isOpen(row)];
    enterResult(row, result);
    if (result === "*") return;
    const at = list.indexOf(row);
    const next = [...list.slice(at + 1), ...list.slice(0, at)].find(isOpen);
    if (next) return goTo(next);
    // One key too many must not change the last board.
    if (wasOpen) row.blur();
    wantsNextStep = wasOpen;
  }

  // As `plain` in model/names.py, by which the phone page searches.
  const KEYBOARD = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ħ: "h", "’": "'", æ: "ae", œ: "oe", þ: "th", ß: "ss" };
  const plain = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")
      .replace(/[^ -~]/g, (letter) => KEYBOARD[letter] ?? letter);
  const hasWords = (text, typed) => plain(typed).split(/\s+/).every((word) => plain(text).includes(word));

  function findBoard(field) {
    const typed = field.value.trim();
    const names = (row) => all("bdi", row).map((name) => name.textContent).join(" ");
    const numbered = rows().filter((row) => [row.dataset.board, row.dataset.board.split(".")[0]].includes(typed));
    const found = numbered.length ? numbered : rows().filter((row) => hasWords(names(row), typed));
    if (!found.length) return tell([["bad", `No board goes by “${typed}”.`]], field);
    tell([], field);
    field.value = "";
    goTo(found.find(isOpen) ?? found[0]);
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && target.matches("[type=search]")) {
      event.preventDefault();
      return target.id === "find-board" && findBoard(target);
    }
    if (target.matches("input, select, textarea") || !rows().length) return;
    const row = target.closest("tr[data-board]");
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (key === "/") byId("find-board").focus();
    else if (step) goTo(row ? rows()[rows().indexOf(row) + step] : rows().find(isOpen) ?? rows().at(Math.min(step, 0)));
    else if (!Object.hasOwn(KEYS, key)) return;
    else if (!row) goTo(rows().find(isOpen));
    else if (!event.repeat) enterByKey(row, KEYS[key]);
    event.preventDefault();
  }

  function filter() {
    for (const field of all("[data-filters]")) {
      for (const row of all("tbody tr", byId(field.dataset.filters))) {
        const text = all("[data-searched]", row).map((cell) => cell.textContent).join(" ");
        row.hidden = !hasWords(text, field.value);
      }
    }
  }

  // No two columns of a list are the same thing, so the one that was gives way.
  function choose(list) {
    const others = all("select", list.form).filter((other) => other !== list);
    for (const other of others) if (other.value === list.value) other.value = "";
    list.form.submit();
  }

  let isLeaving = false;

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    const row = form.closest("tr[data-board]");
    if (row) enterResult(row, submitter.value);
    else if ("rapid" in form.dataset) sendName(form);
    else sendForm(form, submitter);
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    // By its second half, another button may lie under a double click.
    if (button?.form && event.detail > 1) event.preventDefault();
    else if (button?.matches("[data-prints]")) print();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-filters]")) filter();
    else if (target.form?.matches("[data-instant]")) choose(target);
    else if (target.form?.matches("[method=post]:not([data-rapid], #list)")) edited.add(target.form);
  });
  document.addEventListener("keydown", onKey);
  document.addEventListener("renewing", (event) => (waiting || isLeaving) && event.preventDefault());
  document.addEventListener("refused", (event) => isKept(event.detail) && event.preventDefault());
  document.addEventListener("renewed", () => {
    filter();
    showUnsaved();
    if (wantsNextStep && document.activeElement === document.body) {
      (byId("next-step") ?? rows().find(isOpen))?.focus();
    }
    wantsNextStep = false;
  });
  addEventListener("beforeunload", (event) => {
    if (!isLeaving && (waiting || unsaved.size)) event.preventDefault();
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  all(".notice", byId("messages")).forEach(settle);
})();
