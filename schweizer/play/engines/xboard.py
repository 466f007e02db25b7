"""The XBoard protocol, in both versions, with the dialects that real engines speak.

The engine is kept in force mode, and leaves it only for its own move.
"""

import math
import re
import time
from collections import deque
from collections.abc import Iterator, Sequence

import chess

from schweizer.play.books.positions import Opening, Skill
from schweizer.play.clock import Clock
from schweizer.play.engines.driver import RULES_INFRACTION, Driver, FaultError, Thought
from schweizer.play.engines.options import Option, values_for
from schweizer.play.engines.setup import Engine, OptionValue
from schweizer.play.engines.xboard_lines import (
    edit_lines,
    features_in,
    is_resignation,
    level_line,
    offered_options,
    refusal_of,
    result_in,
    thought_of,
)

_REJECTED = ("xedit", "highlight")
# The protocol's own way to write a move, and two older ones.
_MOVE = re.compile(r"move\s+(\S+)|My move is\s*:?\s*(\S+)$|\d+\.?\s+\.\.\.\s*(\S+)$")
# In seconds: before `protover` is said again, for more features, for a complaint from an engine
# without `ping`, and for the move that bears out a claim.
_TIME_TO_REPEAT = 0.25
_TIME_FOR_FEATURES = 2.0
_TIME_TO_COMPLAIN = 0.2
_TIME_AFTER_CLAIM = 1.0
# Stands for no clock, which an engine would replace by its own. It fits 32 bits of milliseconds.
_A_DAY = 86_400
_THINKING_KEPT = 500


class XBoard(Driver):
    def __init__(self, engine: Engine, keeps_dialogue: bool = False) -> None:
        super().__init__(engine, keeps_dialogue)
        self._features: dict[str, str] = {}
        self._pings = 0
        # The game as the engine knows it.
        self._board = chess.Board()
        self._own_move: re.Match[str] | None = None
        # Known from its first search in a game.
        self._colour: chess.Color | None = None
        self._has_resigned = False
        self._thinking: deque[str] = deque(maxlen=_THINKING_KEPT)

    def thought(self) -> Thought:
        lines = {name.lower(): value for name, value in self.engine.options.items()}.get("multipv")
        return thought_of(self._thinking, has_several_lines=lines not in (None, 1, "1"))

    def hurry(self) -> None:
        self.pipe.send("?")

    def end(self, result: str) -> None:
        self.pipe.send("force", f"result {result} {{Game over}}")

    def _shake_hands(self) -> None:
        declared = []
        for name, value in self._declarations():
            self.pipe.send(f"{'rejected' if name in _REJECTED else 'accepted'} {name}")
            self._features[name] = value
            if name == "option":
                declared.append(value)
        self.own_name = self._features.get("myname", "")
        self.options = offered_options(self._features, declared)
        if self._has("setboard"):
            self.skills.add(Skill.LOST_CASTLING)
            if "fischerandom" in self._features.get("variants", "").split(","):
                self.skills.add(Skill.CHESS960)
        # Without `ping`, nothing tells the last words of one game from the first of the next.
        self.can_play_again = self._has("ping") and self._features.get("reuse") != "0"
        for option, setting in values_for(self.engine, self.options).items():
            self._set(option, setting)

    def _declarations(self) -> Iterator[tuple[str, str]]:
        """GNU Chess often keeps its answer back until it hears more, so `protover` is repeated."""
        self.pipe.send("xboard", "protover 2")
        last = time.perf_counter() + self.engine.start_timeout
        deadline = time.perf_counter() + _TIME_TO_REPEAT
        while True:
            line = self.pipe.read(min(deadline, last))
            if line is None:
                if self._features.get("done") == "0":
                    seconds = self.engine.start_timeout
                    raise FaultError(f"does not answer with done=1 in {seconds:g} s")
                if self._features or time.perf_counter() >= last:
                    return
                self.pipe.send("protover 2")
                deadline = time.perf_counter() + _TIME_TO_REPEAT
            elif features := features_in(line):
                yield from features
                if (done := self._features.get("done")) == "1":
                    return
                deadline = last if done == "0" else time.perf_counter() + _TIME_FOR_FEATURES
            elif "protover" in line and refusal_of([line], ["protover"]) and not self._features:
                return

    def _set(self, option: Option, value: OptionValue) -> None:
        setting = int(value) if isinstance(value, bool) else value
        if option.is_command:
            self.pipe.send(f"{option.name} {setting}")
        elif option.kind != "button":
            self.pipe.send(f"option {option.name}={setting}")
        elif value:
            self.pipe.send(f"option {option.name}")

    def _begin(self, opening: Opening) -> None:
        variant = ["variant fischerandom"] if opening.chess960 else []
        self._tell("new", *variant, "force", "easy", "post")
        self._board, self._own_move, self._colour = opening.start(), None, None
        # An engine counts the moves of a period from `level` on, and those of the book are some.
        self._tell_time()
        lines = []
        if opening.is_set_up and self._has("setboard"):
            fen = self._board.shredder_fen() if opening.chess960 else opening.fen
            lines = [f"setboard {fen}"]
        elif opening.is_set_up:
            lines = edit_lines(self._board, self._move_prefix)
        if refusal := self._tell(*lines, *self._relayed(opening.moves)):
            moves = "".join(f" {move.uci()}" for move in opening.moves)
            raise self._unable(f'be told the opening {opening.fen}{moves}: it says "{refusal}"')
        self._tell_depth()
        self._has_resigned = False

    def _tell_time(self) -> None:
        engine, refusal = self.engine, None
        if engine.nodes:
            if not self._has("nps"):
                raise self._unable("search by nodes; give it another limit")
            refusal = self._tell("st 1", f"nps {engine.nodes}")
        elif tc := engine.tc:
            increment = math.floor(tc.increment) if engine.whole_seconds else tc.increment
            refusal = self._tell(level_line(tc.moves or 0, tc.base, increment))
        elif not engine.movetime:
            self._tell(level_line(40, _A_DAY))
        else:
            seconds = math.ceil(engine.movetime) if engine.whole_seconds else engine.movetime
            refusal = self._tell(f"st {seconds:.10g}")
        if refusal:
            raise self._unable(f'be told its limit: it says "{refusal}"')

    def _tell_depth(self) -> None:
        """GNU Chess and Phalanx know only the older word."""
        depth = self.engine.depth
        if depth and (refusal := self._tell(f"sd {depth}")) and self._tell(f"depth {depth}"):
            raise self._unable(f'be told a depth: it says "{refusal}"')

    def _request(self, board: chess.Board, clock: Clock, opponent: Clock) -> list[str]:
        self._thinking.clear()
        self._colour = board.turn
        if moves := self._relayed(board.move_stack[len(self._board.move_stack) :]):
            refusal = self._tell("force", *moves, patience=0)
            # For one that has resigned the game is over, and no move is legal.
            if (
                refusal
                and not self._has_resigned
                and not refusal.startswith("Error")
                and "force" not in refusal
            ):
                deed = f"breaks the rules: it rejects the move {moves[-1].split()[-1]}"
                raise FaultError(deed, RULES_INFRACTION)
        if not self._reads_clock:
            return ["go"]
        own = clock.left
        if own is None:
            own = 1 if self.engine.nodes else self.engine.movetime or _A_DAY
        other = own if opponent.left is None else opponent.left
        return [f"time {max(int(100 * own), 1)}", f"otim {max(int(100 * other), 1)}", "go"]

    def _await_move(self, board: chess.Board, deadline: float) -> str | None:
        """An engine that was given whole seconds is told when the fraction is up."""
        movetime = self.engine.movetime
        if movetime and self.engine.whole_seconds and self._asked_at + movetime < deadline:
            if text := self._read_move(board, self._asked_at + movetime):
                return text
            self.hurry()
        return self._read_move(board, deadline)

    def _read_move(self, board: chess.Board, deadline: float) -> str | None:
        claim = None
        while not self._has_resigned and (line := self.pipe.read(deadline)) is not None:
            if (move := _MOVE.match(line)) and not self._is_echo(move):
                self._own_move = move
                return _text_of(move)
            if is_resignation(line, board.turn):
                self._has_resigned = True
            elif result := result_in(line):
                claim = result
                deadline = min(deadline, time.perf_counter() + _TIME_AFTER_CLAIM)
            elif line[:1].isdigit():
                self._thinking.append(line)
        if self._has_resigned:
            return "resign"
        if claim:
            raise FaultError(f"breaks the rules: false claim of {claim}", RULES_INFRACTION)
        return None

    def _is_echo(self, move: re.Match[str]) -> bool:
        """An old engine may write one move in two ways. In the same way, it is the next move."""
        if (last := self._own_move) is None or move.lastindex in (1, last.lastindex):
            return False
        return _text_of(move) == _text_of(last)

    def _relayed(self, moves: Sequence[chess.Move]) -> list[str]:
        """The lines for the moves since its last search, but for the one that it made itself."""
        lines = []
        for move in moves:
            if self._has("san") or (self._board.chess960 and self._board.is_castling(move)):
                lines.append(self._move_prefix + self._board.san(move).rstrip("+#"))
            else:
                lines.append(self._move_prefix + move.uci())
            self._board.push(move)
        return lines[1:] if self._own_move else lines

    def _tell(self, *lines: str, patience: float = _TIME_TO_COMPLAIN) -> str | None:
        """Sends the lines and waits until they are taken. Returns a refusal, if there is one."""
        if not lines:
            return None
        if self._has("ping"):
            self._pings += 1
            self.pipe.send(*lines, f"ping {self._pings}")
            heard = list(self._lines_before(f"pong {self._pings}"))
        else:
            self.pipe.send(*lines)
            heard = list(self.pipe.lines_until(time.perf_counter() + patience))
        # It may have resigned right after its last move.
        if (colour := self._colour) is not None:
            self._has_resigned |= any(is_resignation(line, colour) for line in heard)
        return refusal_of(heard, lines)

    def _has(self, feature: str) -> bool:
        return self._features.get(feature) == "1"

    @property
    def _reads_clock(self) -> bool:
        return self._features.get("time") != "0"

    @property
    def _move_prefix(self) -> str:
        return "usermove " if self._has("usermove") else ""


def _text_of(move: re.Match[str]) -> str:
    return move[move.lastindex or 0]
