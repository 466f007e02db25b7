// Enough of the rules of chess and Chess960 to play through a game's moves. Doing that in the
// browser keeps publishing quick, since most games are never looked at.

const rules = (() => {
  const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  const MOVE = /^([NBRQK])?([a-h])?([1-8])?[-x]?([a-h][1-8])(?:=?([NBRQnbrq]))?$/;
  const CASTLING = /^[O0]-[O0](-[O0])?$/;

  // A square is a number from 0 for a1 to 63 for h8, and a piece is its letter in FEN.
  const fileOf = (square) => square % 8;
  const rankOf = (square) => square >> 3;
  const nameOf = (square) => "abcdefgh"[fileOf(square)] + (rankOf(square) + 1);
  const squareAt = (name) => "abcdefgh".indexOf(name[0]) + 8 * (name[1] - 1);
  const isWhite = (piece) => piece < "a";
  const coloured = (letter, white) => (white ? letter.toUpperCase() : letter.toLowerCase());
  const SQUARES = [...Array(64).keys()];

  // `rooks` are those that may still castle, and `passed` is the square of an en passant capture.
  function position(fen) {
    const [placement, turn, rights = "", passed = "-", , number] = (fen.trim() || START).split(/\s+/);
    const rows = placement.split("/").reverse().join("");
    const pieces = [...rows.replace(/[1-8]/g, (count) => " ".repeat(count))].map((p) => p.trim());
    if (!/^[ pnbrqk]{64}$/i.test(pieces.map((piece) => piece || " ").join(""))) return null;
    const rooks = [...rights.replace("-", "")].map((letter) => {
      const home = SQUARES.filter((square) => rankOf(square) === (isWhite(letter) ? 0 : 7));
      const own = home.filter((square) => pieces[square] === coloured("r", isWhite(letter)));
      const side = letter.toLowerCase();
      return { k: own[own.length - 1], q: own[0] }[side] ?? home["abcdefgh".indexOf(side)];
    });
    return { pieces, white: turn !== "b", rooks, passed: squareAt(passed), number: Number(number) || 1, last: [] };
  }

  function attacks(pieces, from, to) {
    const files = fileOf(to) - fileOf(from);
    const ranks = rankOf(to) - rankOf(from);
    const [across, along] = [Math.abs(files), Math.abs(ranks)];
    const kind = pieces[from].toLowerCase();
    if (kind === "p") return across === 1 && ranks === (isWhite(pieces[from]) ? 1 : -1);
    if (kind === "n") return across * along === 2;
    if (kind === "k") return Math.max(across, along) === 1;
    const isOnLine = (kind !== "b" && !across !== !along) || (kind !== "r" && across && across === along);
    return Boolean(isOnLine) && isClear(pieces, from, to, Math.sign(files) + 8 * Math.sign(ranks));
  }

  function isClear(pieces, from, to, step) {
    for (let square = from + step; square !== to; square += step) if (pieces[square]) return false;
    return true;
  }

  // The square of that side's king if it is in check, and otherwise null.
  function checked(pieces, white) {
    const king = pieces.indexOf(coloured("k", white));
    const isAttacker = (square) => pieces[square] && isWhite(pieces[square]) !== white && attacks(pieces, square, king);
    return king >= 0 && SQUARES.some(isAttacker) ? king : null;
  }

  function reaches({ pieces, white, passed }, from, to) {
    if (pieces[to] && isWhite(pieces[to]) === white) return false;
    if (pieces[from].toLowerCase() !== "p") return attacks(pieces, from, to);
    if (fileOf(from) !== fileOf(to)) return Boolean(pieces[to] || to === passed) && attacks(pieces, from, to);
    const step = white ? 8 : -8;
    const steps = (to - from) / step;
    const most = rankOf(from) === (white ? 1 : 6) ? 2 : 1;
    return steps >= 1 && steps <= most && isClear(pieces, from, to + step, step);
  }

  // `changes` has what stands on some squares afterwards, and the last one for a square holds.
  function after(before, changes, last, passed = -1) {
    const pieces = [...before.pieces];
    for (const [square, piece] of changes) pieces[square] = piece;
    if (checked(pieces, before.white) !== null) return null;
    const hasKingMoved = before.pieces[last[0]].toLowerCase() === "k";
    const rooks = before.rooks.filter((rook) => !last.includes(rook) && !(hasKingMoved && rankOf(rook) === rankOf(last[0])));
    return { pieces, white: !before.white, rooks, passed, number: before.number + !before.white, last };
  }

  function moved(before, from, to, promotion) {
    const piece = before.pieces[from];
    const isPawn = piece.toLowerCase() === "p";
    if (Boolean(promotion) !== (isPawn && rankOf(to) % 7 === 0)) return null;
    const changes = [[from, ""], [to, promotion ? coloured(promotion, before.white) : piece]];
    if (isPawn && to === before.passed) changes.push([to + (before.white ? -8 : 8), ""]);
    return after(before, changes, [from, to], isPawn && Math.abs(to - from) === 16 ? (from + to) / 2 : -1);
  }

  function castled(before, isLong) {
    const { pieces, white } = before;
    const home = white ? 0 : 56;
    const king = pieces.indexOf(coloured("k", white));
    const rook = before.rooks.find((own) => rankOf(own) === rankOf(home) && own < king === isLong);
    if (rook === undefined || rankOf(king) !== rankOf(home)) return null;
    const [kingTo, rookTo] = isLong ? [home + 2, home + 3] : [home + 6, home + 5];
    const way = [king, rook, kingTo, rookTo];
    const between = SQUARES.slice(Math.min(...way), Math.max(...way) + 1);
    if (between.some((square) => pieces[square] && square !== king && square !== rook)) return null;
    const changes = [[king, ""], [rook, ""], [kingTo, pieces[king]], [rookTo, pieces[rook]]];
    return after(before, changes, [king, kingTo]);
  }

  // The position after a move in algebraic notation, or null unless it means one legal move.
  function play(before, written) {
    const text = written.replace(/[+#]+$/, "");
    if (CASTLING.test(text)) return castled(before, text.length > 3);
    const [, letter, file, rank, target, promotion] = MOVE.exec(text) ?? [];
    if (!target) return null;
    const to = squareAt(target);
    // As in e2e4 or g1f3, both squares say which piece it is.
    const kind = letter ?? (file && rank ? before.pieces[squareAt(file + rank)] : "P");
    if (kind.toUpperCase() === "K" && file && rank && Math.abs(to - squareAt(file + rank)) === 2) {
      return castled(before, fileOf(to) < 4);
    }
    const wantedFile = file ?? (letter ? "" : target[0]);
    const found = SQUARES.filter((from) => kind && before.pieces[from] === coloured(kind, before.white))
      .filter((from) => nameOf(from).startsWith(wantedFile) && nameOf(from).endsWith(rank ?? ""))
      .filter((from) => reaches(before, from, to))
      .map((from) => moved(before, from, to, promotion))
      .filter(Boolean);
    return found.length === 1 ? found[0] : null;
  }

  function placement({ pieces }) {
    const rows = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => pieces.slice(8 * rank, 8 * rank + 8));
    return rows.map((row) => row.map((piece) => piece || " ").join("")).join("/").replace(/ +/g, (gap) => gap.length);
  }

  return { position, play, checked, placement, nameOf, isWhite };
})();
