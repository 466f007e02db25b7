// The desk's forms without leaving the page. Every form works without it.
"use strict";

const desk = (() => {
  const NO_ANSWER = "Not saved. Schweizer does not answer: is its window still open?";
  const PATIENCE = 120000;
  const TYPING_PAUSE = 300;
  const { edited, saved } = renewal;

  // Changes go to the server one at a time, in the order in which they were made.

  let queue = Promise.resolve();
  let waiting = 0;
  let timer;
  let isLeaving = false;

  function renewSoon(pause) {
    clearTimeout(timer);
    live.outdate();
    byId("main").dataset.version = "changed";
    if (!waiting) timer = setTimeout(live.poll, pause);
  }

  function enqueue(job, pause = 0) {
    waiting += 1;
    renewSoon();
    queue = queue.then(job).catch(console.error).then(() => {
      waiting -= 1;
      renewSoon(pause);
    });
  }

  async function send(address, body) {
    try {
      const options = { method: "POST", body, headers: { Accept: "application/json" } };
      const { text, status } = await live.ask(address, PATIENCE, options);
      return { ...JSON.parse(text), isSaved: status === 200, status };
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

  // Sends a form as it was, and shows the answer. `settle` may reword that.
  function post(form, body, settle, about = form) {
    enqueue(async () => {
      const reply = await send(form.getAttribute("action"), body);
      settle(reply);
      const again = () => (body.set("answer", reply.answer[1]), post(form, body, settle, about));
      bar.tell(reply.messages, about, reply.answer ? [[reply.answer[0], again]] : []);
      if (reply.isSaved) bar.offerUndo(reply.undo);
      isLeaving = Boolean(reply.to);
      if (reply.to) location.assign(reply.to);
    });
  }

  function sendForm(form, submitter) {
    const { limit } = form.dataset;
    if (all("[type=file]", form).some((field) => field.files[0]?.size > limit)) {
      return bar.tell([["bad", `This file is too large: the limit is ${limit / 1e6} MB.`]], form);
    }
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    post(form, bodyOf(form, submitter), ({ to, isSaved, status }) => {
      if (!to) form.removeAttribute("aria-busy");
      // After a conflict the form is renewed, and what was typed stays in its fields.
      if (isSaved || status === 409) edited.delete(form);
      if (isSaved) saved.add(form), form.classList.remove("edited");
      // What is undone may stand in a form that is being filled in.
      if (isSaved && form.id === "last") edited.clear();
    });
  }

  // The field is free for the next name at once. One that is refused comes back, or is named.
  function sendName(form) {
    const body = bodyOf(form);
    const [name, rating] = ["name", "rating"].map((field) => form.elements.namedItem(field));
    const typed = () => `${name.value} ${rating.value}`.trim();
    const sent = typed();
    // The same name may rightly come again, after an Undo.
    body.set("once", Math.random());
    form.reset();
    name.focus();
    post(form, body, (reply) => {
      if (reply.isSaved) return typed() === sent && form.reset();
      reply.messages = reply.messages.map(([kind, text]) => [kind, `${sent}: ${text}`]);
      if (waiting === 1 && !name.value) {
        [name.value, rating.value] = [body.get("name"), body.get("rating")];
        name.select();
      }
    }, body.get("name"));
  }

  // The change that is undone may still be on its way, and have no name yet.
  function undo() {
    if (bar.undo) return bar.undo();
    queue.then(() => {
      if (!bar.undoButton.hidden) return sendForm(byId("last"));
      bar.tell([["good", "There is nothing to undo on this page."]]);
    });
  }

  // A form that only chooses what the page shows. Until it does show that, nothing is confirmed.
  function choose(field) {
    const { form } = field;
    // No two columns of a list are the same thing, so the one that was gives way.
    if ("distinct" in form.dataset && field.options) {
      for (const other of all("select", form)) if (other !== field && other.value === field.value) other.value = "";
    }
    for (const button of all("[data-confirms]")) button.disabled = true;
    history.replaceState(null, "", `${form.getAttribute("action")}?${bodyOf(form)}`);
    renewSoon(field.type === "text" ? TYPING_PAUSE : 0);
  }

  // In these fields, the keys that undo belong to the text.
  const typedIn = new Set();
  let wasStray = false;

  function onKey(event) {
    const { key, target } = event;
    const isChord = event.ctrlKey || event.metaKey;
    const isField = target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
    const isUndo = isChord ? key === "z" && !event.shiftKey : key === "Backspace";
    // After a key that did nothing, Backspace is meant for that key.
    const isErasing = wasStray && !isChord;
    if (key !== "Shift") wasStray = key.length === 1 && !isChord && !isField && !event.defaultPrevented;
    if (!isUndo || isErasing || event.repeat || (isField && (target.value || typedIn.has(target)))) return;
    event.preventDefault();
    undo();
  }

  // On the window, so that the other scripts come first with what is theirs.
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const isOurs = form.getAttribute("method") === "post" && !event.defaultPrevented;
    if (isOurs || "instant" in form.dataset) event.preventDefault();
    if (!isOurs) return;
    typedIn.clear();
    if (form.id === "last") undo();
    else if ("rapid" in form.dataset) sendName(form);
    else sendForm(form, submitter);
  });
  addEventListener("keydown", onKey);
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    // By its second half, another button may lie under a double click.
    if (button?.form && button.type === "submit" && event.detail > 1) event.preventDefault();
    else if (button?.matches("[data-prints]")) print();
  });
  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    typedIn.add(target);
    if (!form || target.matches("[type=search]")) return;
    // A question about the form was about what it held before.
    if (!("rapid" in form.dataset)) bar.clear(form);
    if ("instant" in form.dataset) choose(target);
    else if (form.matches("[method=post]:not([data-rapid], [data-renews])")) edited.add(form);
    if ("guarded" in form.dataset) form.classList.add("edited");
  });
  document.addEventListener("renewing", (event) => (waiting || isLeaving) && event.preventDefault());
  addEventListener("beforeunload", (event) => {
    if (!isLeaving && (waiting || document.querySelector("form.edited"))) event.preventDefault();
  });
  addEventListener("pageshow", (event) => {
    if (event.persisted) return location.reload();
    // Back may put old choices into the fields of a page that was made without them.
    for (const form of all("[data-instant]")) form.reset();
  });
  // A reload keeps the round too.
  if (byId("main").dataset.page) history.replaceState(null, "", byId("main").dataset.page);

  return { enqueue, send, post, bodyOf };
})();
