// Fits each slide of the wall to the screen, by columns and then by pages, and turns the pages.
"use strict";

(() => {
  // Type sizes as shares of the screen's height: still readable across a room, and large enough.
  const SMALLEST = 0.022;
  const LARGEST = 0.05;
  // In em, as in the stylesheet.
  const GAP = 1.4;
  const PROBE = 20;
  // A longer name takes more lines. Whichever of these gives the larger type is used.
  const NAME_WIDTHS = [32, 15, 11];

  const turner = document.getElementById("turner");
  const control = (id) => document.getElementById(id);
  // Each slide's table as the server sent it.
  const originals = new WeakMap();
  const rounds = new Map();
  let pages = [];
  let current = 0;
  let isPaused = false;
  let timer;

  // The columns and rows of a page that give the largest type, on as few pages as will do.
  // `tables` has the measures of one table, with its long names on one line or on several.
  function plan(tables, room) {
    const count = tables[0].heights.length;
    function option(table, columns, rows) {
      const tallest = Math.max(...batches(table.heights, rows).map((own) => own.reduce((a, b) => a + b, 0)));
      const width = columns * table.width + (columns - 1) * GAP;
      const size = Math.min(room.width / width, room.height / (tallest + table.headHeight), LARGEST * innerHeight);
      return { table, columns, rows, size };
    }
    const largest = (options) => options.reduce((one, other) => (other.size > one.size ? other : one));
    const smallest = Math.min(Math.max(SMALLEST * innerHeight, 14), largest(tables.map((t) => option(t, 1, 1))).size);
    for (let turns = 1; ; turns++) {
      const each = Math.ceil(count / turns);
      const best = largest(tables.flatMap((t) => [1, 2, 3, 4, 5, 6].map((n) => option(t, n, Math.ceil(each / n)))));
      if (best.size >= smallest || each <= 1) return best;
    }
  }

  function measure(content, body, longest) {
    body.style.fontSize = `${PROBE}px`;
    body.style.setProperty("--longest", `${longest}em`);
    body.replaceChildren(content);
    body.classList.add("measuring");
    // Type does not scale quite evenly.
    const inEm = (element, side) => (1.02 * (element?.getBoundingClientRect()[side] ?? 0)) / PROBE;
    const measures = {
      longest,
      width: inEm(content, "width"),
      height: inEm(content, "height"),
      headHeight: inEm(content.tHead, "height"),
      heights: [...(content.tBodies?.[0].rows ?? [])].map((row) => inEm(row, "height")),
    };
    body.classList.remove("measuring");
    return measures;
  }

  function fitHeader(header) {
    const textHeight = () => header.lastElementChild.getBoundingClientRect().bottom - header.firstElementChild.getBoundingClientRect().top;
    let fit = 1;
    do header.style.setProperty("--fit", fit);
    while (textHeight() > 0.94 * header.clientHeight && (fit *= 0.92) > 0.1);
  }

  function tableOf(original, rows) {
    const table = document.createElement("table");
    table.append(original.tHead.cloneNode(true));
    table.createTBody().append(...rows.map((row) => row.cloneNode(true)));
    return table;
  }

  // For each page of a slide, a function that draws it.
  function layOut(slide) {
    const body = slide.querySelector(".slide-body");
    if (!originals.has(slide)) originals.set(slide, body.firstElementChild);
    const content = originals.get(slide);
    fitHeader(slide.querySelector("header"));
    if (content.matches(".empty")) return [() => {}];
    const tables = NAME_WIDTHS.map((longest) => measure(content, body, longest));
    const room = body.getBoundingClientRect();
    const draw = (size, parts) => () => {
      body.style.fontSize = `${size}px`;
      body.replaceChildren(...parts());
    };
    if (!content.matches("table")) {
      const size = Math.min(room.width / tables[0].width, room.height / tables[0].height);
      return [draw(Math.min(size, LARGEST * innerHeight), () => [content])];
    }
    const { table, columns, rows, size } = plan(tables, room);
    body.style.setProperty("--columns", columns);
    body.style.setProperty("--longest", `${table.longest}em`);
    body.style.setProperty("--widest", `${1.5 * table.width}em`);
    return batches(batches([...content.tBodies[0].rows], rows), columns).map((page) =>
      draw(size, () => page.map((column) => tableOf(content, column))));
  }

  function batches(items, size) {
    const count = Math.max(Math.ceil(items.length / size) || 0, 1);
    return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
  }

  const slides = () => [...document.querySelectorAll(".slide")];

  function arrange() {
    const before = pages[current];
    const fresh = [];
    slides().forEach((slide) => (slide.hidden = true));
    pages = slides().flatMap((slide) => {
      const { event } = slide.parentElement.dataset;
      const { kind, round } = slide.dataset;
      if (round && rounds.has(event) && rounds.get(event) !== round) fresh.push(slide);
      if (round) rounds.set(event, round);
      slide.hidden = false;
      const own = layOut(slide);
      slide.hidden = true;
      return own.map((draw, index) => ({ slide, draw, index, of: own.length, key: `${event}/${kind}` }));
    });
    // A new round comes up at once. Anything else leaves the reader on the page that was showing.
    const same = pages.findLastIndex((page) => page.key === before?.key && page.index <= before.index);
    if (fresh.length) turnTo(pages.findIndex((page) => page.slide === fresh[0]));
    else if (same < 0) turnTo(0);
    else show(same);
  }

  function show(index) {
    current = (index + pages.length) % pages.length;
    const page = pages[current];
    slides().forEach((slide) => (slide.hidden = slide !== page.slide));
    page.draw();
    turner.classList.toggle("single", pages.length === 1);
    control("page-number").value = `Page ${current + 1} of ${pages.length}`;
  }

  function turnTo(index) {
    show(index);
    clearTimeout(timer);
    const bar = control("page-time");
    bar.getAnimations().forEach((animation) => animation.cancel());
    if (isPaused) return;
    const time = 1000 * turner.dataset.seconds;
    timer = setTimeout(() => turnTo(current + 1), time);
    // In steps, which spares the laptop's battery.
    bar.animate({ scale: ["0 1", "1 1"] }, { duration: time, easing: "steps(24)" });
  }

  const actions = {
    previous: () => turnTo(current - 1),
    next: () => turnTo(current + 1),
    pause() {
      isPaused = !isPaused;
      control("pause").textContent = isPaused ? "Go on" : "Pause";
      turnTo(current);
    },
    "full-screen"() {
      // Safari has had these without the prefix only since 16.4.
      const root = document.documentElement;
      if (document.fullscreenElement ?? document.webkitFullscreenElement) {
        (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
      } else (root.requestFullscreen ?? root.webkitRequestFullscreen)?.call(root);
    },
  };
  const KEYS = { ArrowLeft: "previous", PageUp: "previous", ArrowRight: "next", PageDown: "next", " ": "pause", f: "full-screen" };

  for (const [id, action] of Object.entries(actions)) control(id).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    const pressesButton = event.key === " " && event.target.matches("button");
    if (KEYS[event.key] && !isBrowsers && !pressesButton) actions[KEYS[event.key]]();
  });

  // Browsers grant this to a page of their own machine only, and drop it when the page is hidden.
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  turner.hidden = false;
  document.body.classList.add("fitted");
  document.addEventListener("renewed", arrange);
  addEventListener("resize", arrange);
  arrange();
})();
