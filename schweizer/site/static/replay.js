// Fills in a game's page from its movetext. It shows what event/replay.py and web/diagrams.py show
// on a served page, and a test holds the two together.

(() => {
  const TOKEN = /\{[^}]*\}?|;.*|[()]|[^\s{}();]+/g;
  const THOUGHT = /^([+-]?(?:M\d+|\d+\.\d+))\/(\d+) \d[\d.]*s\b/;
  const CLEAR_LEAD = 3;
  const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
  const page = viewer.element();
  const find = (selector) => page.querySelector(selector);

  // The main line's moves, each with its comments.
  function mainLine(text) {
    const moves = [];
    let depth = 0;
    for (const token of text.match(TOKEN) ?? []) {
      const word = token.replace(/^\d*\.+/, "").replace(/[!?]+$/, "");
      if (token === "(") depth += 1;
      else if (token === ")") depth = Math.max(depth - 1, 0);
      else if (depth || token[0] === ";") continue;
      else if (token[0] === "{") moves[moves.length - 1]?.comments.push(token.slice(1, -1).trim());
      else if (/[a-h][1-8]|[O0]-[O0]|^--$|^Z0$/.test(word)) moves.push({ san: word, comments: [] });
    }
    return moves;
  }

  function secondsIn(comments) {
    const left = /\btl=([\d.]+)s/.exec(comments[0] ?? "");
    const clock = /\[%clk\s+(\d+):(\d+):([\d.]+)\]/.exec(comments.join(" "));
    return left ? Number(left[1]) : clock && 3600 * clock[1] + 60 * clock[2] + Number(clock[3]);
  }

  // A comment has the mover's score, and the page has White's.
  function stepOf({ san, comments }, before) {
    const [, own = "", depth] = THOUGHT.exec(comments[0] ?? "") ?? [];
    const size = own.replace(/^[+-]/, "");
    const sign = own.startsWith("-") === before.white ? "−" : "+";
    const score = /[^0.]/.test(size) ? sign + size : size;
    const isBook = (comments[0] ?? "").startsWith("book");
    const colour = before.white ? "W" : "B";
    return { san, colour, number: before.number, score, said: isBook ? "book" : score, depth: Number(depth), clock: secondsIn(comments) };
  }

  const start = rules.position(page.dataset.fen);
  const positions = [start ?? rules.position("")];
  const moves = mainLine(page.dataset.moves);
  const steps = [];
  for (const move of start ? moves : []) {
    const next = rules.play(positions[steps.length], move.san);
    if (!next) break;
    steps.push(stepOf(move, positions[steps.length]));
    positions.push(next);
  }

  function element(name, className, ...children) {
    const made = Object.assign(document.createElement(name), className ? { className } : {});
    made.append(...children);
    return made;
  }

  function listMoves() {
    steps.forEach((step, index) => {
      const link = element("a", step.colour, `${step.san} `, element("small", "", step.said));
      Object.assign(link, { id: `ply-${index + 1}`, href: `#${index + 1}` }).dataset.step = "";
      if (step.colour === "W" || !index) find("#moves").append(element("span", "quiet", step.number));
      find("#moves").append(link);
    });
  }

  const across = (ply) => Number(((100 * ply) / Math.max(steps.length, 1)).toFixed(2));

  function drawScores() {
    const height = (score) => {
      const size = score.includes("M") ? 1 : Math.tanh(score.replace(/^[+−]/, "") / CLEAR_LEAD);
      return (50 + (score.startsWith("−") ? 47 : -47) * size).toFixed(1);
    };
    for (const colour of "WB") {
      const points = steps.map((step, index) => step.colour === colour && step.score && `${across(index + 1)},${height(step.score)}`);
      find(`polyline.${colour}`).setAttribute("points", points.filter(Boolean).join(" "));
    }
    find(".scores").hidden = !steps.some((step) => step.score);
  }

  function drawBoard(position) {
    const diagram = find(".diagram");
    diagram.innerHTML = DRAWING.board;
    diagram.setAttribute("aria-label", `Position ${rules.placement(position)} ${position.white ? "w" : "b"}`);
    const check = rules.checked(position.pieces, position.white);
    const shapes = position.pieces.map((piece, square) => {
      const tile = diagram.querySelector(`.square.${rules.nameOf(square)}`);
      const at = `transform="translate(${tile.getAttribute("x")}, ${tile.getAttribute("y")})"`;
      const shade = tile.classList.contains("dark") ? "dark" : "light";
      if (position.last.includes(square)) tile.setAttribute("fill", DRAWING.colours[`square ${shade} lastmove`]);
      const glow = square === check ? `<rect width="45" height="45" fill="url(#check_gradient)" ${at}/>` : "";
      return piece && `${glow}<use href="#${rules.isWhite(piece) ? "white" : "black"}-${KINDS[piece.toLowerCase()]}" ${at}/>`;
    });
    diagram.querySelector("svg").insertAdjacentHTML("beforeend", shapes.join(""));
  }

  function showSide(colour, ply) {
    const side = find(`.side .piece.${colour}`).closest(".side");
    const last = steps.slice(0, ply).filter((step) => step.colour === colour).pop();
    side.replaceChildren(side.firstElementChild);
    if (last?.said) side.append(element("span", "side-score", last.said, last.depth ? element("small", "", `/${last.depth}`) : ""));
    if (last && last.clock !== null) side.append(element("span", "side-clock", viewer.clockText(last.clock)));
  }

  function show(ply) {
    const step = steps[ply - 1];
    page.dataset.ply = ply;
    drawBoard(positions[ply]);
    for (const colour of "WB") showSide(colour, ply);
    find(".last-move").textContent = step ? `${step.number}${step.colour === "W" ? "." : "…"} ${step.san}` : "Start";
    for (const end of ["x1", "x2"]) find(".now").setAttribute(end, across(ply));
    find("#moves [aria-current]")?.removeAttribute("aria-current");
    find(`#ply-${ply}`)?.setAttribute("aria-current", "step");
    viewer.revealCurrentMove();
  }

  // The address names the ply, so that a position can be linked to.
  const asked = () => (/^#\d+$/.test(location.hash) ? Math.min(location.hash.slice(1), steps.length) : steps.length);
  let timer;
  viewer.stepTo = (ply) => {
    show(ply);
    // Safari refuses more than a few such changes a second.
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", `#${ply}`), 300);
  };
  addEventListener("hashchange", () => show(asked()));

  document.body.insertAdjacentHTML("afterbegin", `<svg class="unseen" aria-hidden="true"><defs>${DRAWING.pieces}</defs></svg>`);
  page.dataset.length = steps.length;
  find(".notice").hidden = steps.length === moves.length;
  listMoves();
  drawScores();
  show(asked());
})();
