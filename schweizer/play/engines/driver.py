"""A running engine, whatever its protocol: told of a game, and asked for moves."""

import abc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import chess

from schweizer.errors import InputError
from schweizer.play.books.positions import Opening, Skill
from schweizer.play.clock import Clock
from schweizer.play.engines.options import Option
from schweizer.play.engines.pipe import STANDARD_ERROR, EndedError, Pipe
from schweizer.play.engines.setup import Engine

ABANDONED, TIME_FORFEIT, RULES_INFRACTION = "abandoned", "time forfeit", "rules infraction"

MATE = 10**9
_LONGEST_MATE = 10**5


class FaultError(Exception):
    """What an engine did to lose its game, and PGN's Termination for that."""

    def __init__(self, deed: str, termination: str = ABANDONED) -> None:
        super().__init__(deed)
        self.termination = termination


class Thought(NamedTuple):
    """What a search has told of itself. The score is from the mover's side."""

    score: int | None = None
    depth: int | None = None
    nodes: int | None = None


class Reply(NamedTuple):
    """No move is a resignation."""

    move: chess.Move | None
    seconds: float
    thought: Thought


class Driver(abc.ABC):
    """Raises FaultError if the engine fails, and InputError if it cannot do what is asked."""

    def __init__(self, engine: Engine, keeps_dialogue: bool = False) -> None:
        self.engine = engine
        self.pipe = Pipe(engine, keeps_dialogue)
        # What the handshake tells. Options go by their names in lower case.
        self.own_name = ""
        self.options: dict[str, Option] = {}
        self.skills: set[Skill] = set()
        self.can_play_again = True
        self.has_started = False
        self._asked_at = 0.0

    def start(self) -> None:
        with self._alive():
            if self.engine.init:
                self.pipe.send(*self.engine.init)
            self._shake_hands()
        self.has_started = True

    def begin(self, opening: Opening) -> None:
        """Starts a new game, and returns once the engine is ready for it."""
        if (skill := opening.skill) and skill not in self.skills:
            raise self._unable(f"{skill.value}, which the opening {opening.fen} needs")
        with self._alive():
            self._begin(opening)

    def reply(self, board: chess.Board, clock: Clock, opponent: Clock) -> Reply:
        self.ask(board, clock, opponent)
        if reply := self.answer(board, clock.patience):
            return reply
        raise overdue(clock)

    def ask(self, board: chess.Board, clock: Clock, opponent: Clock) -> None:
        with self._alive():
            lines = self._request(board, clock, opponent)
        self._asked_at = time.perf_counter()
        self.pipe.send(*lines)

    def answer(self, board: chess.Board, seconds: float) -> Reply | None:
        """The reply, or None if it has not come so many seconds after the question."""
        with self._alive():
            text = self._await_move(board, self._asked_at + seconds)
        if text is None:
            return None
        thought = self.thought()
        if self.engine.white_scores and board.turn == chess.BLACK and thought.score:
            thought = thought._replace(score=-thought.score)
        move = None if text == "resign" else _legal_move(board, text)
        return Reply(move, max(self.pipe.heard_at - self._asked_at, 0), thought)

    def quit(self) -> None:
        self.pipe.send("quit")
        self.pipe.close(is_patient=True)

    @abc.abstractmethod
    def thought(self) -> Thought:
        """Of the latest search, as far as it has come."""

    @abc.abstractmethod
    def hurry(self) -> None:
        """Asks for the move now."""

    @abc.abstractmethod
    def end(self, result: str) -> None:
        """Tells the engine that the game is over."""

    @abc.abstractmethod
    def _shake_hands(self) -> None:
        """Learns what the engine can do, and sets its options."""

    @abc.abstractmethod
    def _begin(self, opening: Opening) -> None: ...

    @abc.abstractmethod
    def _request(self, board: chess.Board, clock: Clock, opponent: Clock) -> list[str]:
        """The lines that start a search, and with it the clock."""

    @abc.abstractmethod
    def _await_move(self, board: chess.Board, deadline: float) -> str | None:
        """The move as the engine spells it, or "resign"."""

    def _lines_before(self, answer: str) -> Iterator[str]:
        """Outside a search, the lines up to the one that begins with these words."""
        words = answer.split()
        for line in self.pipe.lines_until(time.perf_counter() + self.engine.start_timeout):
            if line.split()[: len(words)] == words:
                return
            yield line
        raise FaultError(f"does not answer with {words[0]} in {self.engine.start_timeout:g} s")

    def _unable(self, deed: str) -> InputError:
        return InputError(
            'engine "{name}" cannot {deed}', code="engine-cannot", name=self.engine.name, deed=deed
        )

    @contextmanager
    def _alive(self) -> Iterator[None]:
        try:
            yield
        except EndedError:
            deed = f"crashes with exit code {self.pipe.close(is_patient=True)}"
            said = self.pipe.last_line(STANDARD_ERROR)
            raise FaultError(f"{deed}: {said}" if said else deed) from None


def overdue(clock: Clock) -> FaultError:
    return FaultError("loses on time", TIME_FORFEIT) if clock.is_timed else FaultError("hangs")


def _legal_move(board: chess.Board, text: str) -> chess.Move:
    if text in ("", "0000", "(none)", "none", "NULL", "@@@@", "--"):
        raise FaultError("breaks the rules: no move", RULES_INFRACTION)
    for parse, spelling in ((board.parse_uci, text.lower()), (board.parse_san, text)):
        try:
            if move := parse(spelling):
                return move
        except ValueError:
            continue
    raise FaultError(f"breaks the rules: illegal move {text[:20]}", RULES_INFRACTION)


def mate_in(moves: int) -> int:
    """For the side to move, which is mated if `moves` is not positive."""
    plies = min(2 * moves - 1 if moves > 0 else -2 * moves, _LONGEST_MATE)
    return MATE - plies if moves > 0 else plies - MATE


def score_text(score: int) -> str:
    """Such as `+0.31` or `-M4`. Mates count plies, as cutechess and fastchess write them."""
    if (plies := MATE - abs(score)) <= _LONGEST_MATE:
        return f"{'+' if score > 0 else '-'}M{plies}"
    return f"{score / 100:+.2f}"
