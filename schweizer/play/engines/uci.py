"""The Universal Chess Interface."""

import re
from collections import deque

import chess

from schweizer.play.books.positions import Opening, Skill
from schweizer.play.clock import Clock
from schweizer.play.engines.driver import Driver, Thought, mate_in
from schweizer.play.engines.options import Option, values_for
from schweizer.play.engines.setup import Engine, OptionValue

# A name may hold any word, "type" too, so it ends only before a known type.
_OPTION = re.compile(
    r"option\s+name\s+(.+?)\s+type\s+(check|spin|combo|button|string|file|path)(\s.*|$)"
)
_SCORE = re.compile(r"\sscore\s+(?:\w+bound\s+)?(cp|mate)\s+([-+]?\d{1,8})\b")
_DEPTH = re.compile(r"\sdepth\s+(\d{1,9})\b")
_NODES = re.compile(r"\snodes\s+(\d{1,20})\b")
_OTHER_LINE = re.compile(r"\smultipv\s+(?![01]\b)")
_BOUND = re.compile(r"\s(?:lower|upper)bound\b")
_INFO_KEPT = 2000


class Uci(Driver):
    def __init__(self, engine: Engine, keeps_dialogue: bool = False) -> None:
        super().__init__(engine, keeps_dialogue)
        self._position = ""
        self._plies_told = 0
        self._plays_chess960 = False
        # Only the last lines of a search count, so none is parsed before it ends.
        self._info: deque[str] = deque(maxlen=_INFO_KEPT)

    def thought(self) -> Thought:
        """The last exact score of the best line. A bound counts only if there is no other."""
        nodes = depth = None
        score: int | None = None
        bound = Thought()
        for whole in reversed(self._info):
            line = whole.partition(" string ")[0]
            if nodes is None:
                nodes = _number(_NODES, line)
            if score is None and not _OTHER_LINE.search(line) and (told := _SCORE.search(line)):
                value = int(told[2]) if told[1] == "cp" else mate_in(int(told[2]))
                if not _BOUND.search(line):
                    score = value
                elif bound.score is None:
                    bound = Thought(value, _number(_DEPTH, line))
            if score is not None and (depth := _number(_DEPTH, line)) is not None:
                break
        return bound._replace(nodes=nodes) if score is None else Thought(score, depth, nodes)

    def hurry(self) -> None:
        self.pipe.send("stop")

    def end(self, result: str) -> None:
        """UCI has no word for it."""

    def _shake_hands(self) -> None:
        self.pipe.send("uci")
        for line in self._lines_before("uciok"):
            if named := re.match(r"id\s+name\s+(.*)", line):
                self.own_name = named[1]
            elif option := _option(line):
                self.options[option.name.lower()] = option
        self.skills = set(Skill) if "uci_chess960" in self.options else {Skill.LOST_CASTLING}
        for name in ("ponder", "uci_analysemode", "uci_chess960"):
            if name in self.options and self.options[name].default.lower() == "true":
                self._set(self.options[name], False)
        for option, value in values_for(self.engine, self.options).items():
            self._set(option, value)
        self._synchronize()

    def _begin(self, opening: Opening) -> None:
        if opening.chess960 != self._plays_chess960:
            self._set(self.options["uci_chess960"], opening.chess960)
            self._plays_chess960 = opening.chess960
        self.pipe.send("ucinewgame")
        self._synchronize()
        fen = opening.start().shredder_fen() if opening.chess960 else opening.fen
        self._position = f"position fen {fen}" if opening.is_set_up else "position startpos"
        self._plies_told = 0

    def _request(self, board: chess.Board, clock: Clock, opponent: Clock) -> list[str]:
        for move in board.move_stack[self._plies_told :]:
            self._position += f" {move.uci()}" if self._plies_told else f" moves {move.uci()}"
            self._plies_told += 1
        self.pipe.skip_unread()
        self._info.clear()
        return [self._position, " ".join(["go", *self._limits(board.turn, clock, opponent)])]

    def _await_move(self, board: chess.Board, deadline: float) -> str | None:
        while (line := self.pipe.read(deadline)) is not None:
            if line.startswith("info"):
                if " currmove " not in line or " score " in line:
                    self._info.append(line)
            elif line.startswith("bestmove"):
                return "".join(line.split()[1:2])
        return None

    def _limits(self, colour: chess.Color, clock: Clock, opponent: Clock) -> list[str]:
        engine = self.engine
        limits: dict[str, int | None] = {}
        if engine.tc:
            other = clock if opponent.left is None else opponent
            white, black = (clock, other) if colour == chess.WHITE else (other, clock)
            limits["wtime"], limits["btime"] = _milliseconds(white.left), _milliseconds(black.left)
            limits["winc"] = round(1000 * white.increment)
            limits["binc"] = round(1000 * black.increment)
            limits["movestogo"] = clock.moves_to_go
        limits |= {"depth": engine.depth, "nodes": engine.nodes}
        if engine.movetime:
            limits["movetime"] = _milliseconds(engine.movetime)
        return [f"{name} {value}" for name, value in limits.items() if value is not None]

    def _set(self, option: Option, value: OptionValue) -> None:
        if option.kind != "button":
            text = str(value).lower() if isinstance(value, bool) else value
            self.pipe.send(f"setoption name {option.name} value {text}")
        elif value:
            self.pipe.send(f"setoption name {option.name}")

    def _synchronize(self) -> None:
        self.pipe.send("isready")
        deque(self._lines_before("readyok"), maxlen=0)


def _option(line: str) -> Option | None:
    """Whatever is malformed in it is left out, and matters only to one who sets it."""
    if not (match := _OPTION.match(line)):
        return None
    name, kind, rest = match.groups()
    default = re.search(r"\sdefault\s+(\S+)", rest)
    lowest, highest = (
        _number(re.compile(rf"\s{end}\s+(-?\d{{1,20}})(?!\S)"), rest) for end in ("min", "max")
    )
    choices = re.findall(r"\svar\s+(.*?)(?=\s+(?:var|default)\s|\s*$)", rest)
    return Option(name, kind, default[1] if default else "", lowest, highest, tuple(choices))


def _number(pattern: re.Pattern[str], line: str) -> int | None:
    return int(match[1]) if (match := pattern.search(line)) else None


def _milliseconds(seconds: float | None) -> int:
    """Never 0, which many engines take for no limit."""
    return max(round(1000 * (seconds or 0)), 1)
