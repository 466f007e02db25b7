"""A game at one moment: its board, and what stands beside it. Scores are from White's side."""

import math
import time
from typing import NamedTuple

import chess
from markupsafe import Markup

from schweizer.event.replay import Move
from schweizer.views.viewer import diagram
from schweizer.web.broadcast import Shown

# The lead in pawns that fills three quarters of the way to the chart's edge.
_CLEAR_LEAD = 3


class DiagramSide(NamedTuple):
    """A player's name, latest score and clock. `is_thinking` while that clock runs."""

    colour: str
    name: str
    score: str
    depth: int | None
    clock: float | None
    is_thinking: bool


class BoardStep(NamedTuple):
    """A move, after which `ply` moves have been made. `colour` is the mover's, W or B."""

    ply: int
    number: int
    colour: str
    move: Move

    @property
    def label(self) -> str:
        return f"{self.number}{'.' if self.colour == 'W' else '…'} {self.move.san}"

    @property
    def score(self) -> str:
        size = self.move.score.lstrip("+-")
        if not size.strip("0."):
            return size
        is_mover_ahead = not self.move.score.startswith("-")
        return f"+{size}" if is_mover_ahead == (self.colour == "W") else f"−{size}"


class Moment:
    """After `ply` moves, or after the latest."""

    def __init__(self, game: Shown, ply: int | None = None) -> None:
        self.game, self.replay = game, game.replay
        self.steps = [self._step(index, move) for index, move in enumerate(self.replay.moves)]
        self.ply = len(self.steps) if ply is None else min(max(ply, 0), len(self.steps))
        self.is_latest = self.ply == len(self.steps)
        self.last = self.steps[self.ply - 1] if self.ply else None
        self._board = self.replay.start.copy()
        for step in self.steps[: self.ply]:
            self._board.push(chess.Move.from_uci(step.move.uci))
        self.white, self.black = self._side(chess.WHITE), self._side(chess.BLACK)

    @property
    def fen(self) -> str:
        return self._board.fen()

    def diagram(self, has_coordinates: bool = False) -> Markup:
        board = self._board
        check = board.king(board.turn) if board.is_check() else None
        last = self.last.move.uci if self.last else None
        return diagram(board.board_fen(), last, check, has_coordinates)

    def curve(self, colour: str) -> str:
        """One player's scores as the points of a line, in percent of the chart."""
        scored = (step for step in self.steps if step.colour == colour and step.score)
        return " ".join(f"{self.across(step.ply)},{_height(step.score):.1f}" for step in scored)

    def across(self, ply: int) -> float:
        return round(100 * ply / max(len(self.steps), 1), 2)

    def _step(self, index: int, move: Move) -> BoardStep:
        number, is_black = divmod(self.replay.start.ply() + index, 2)
        return BoardStep(index + 1, number + 1, "B" if is_black else "W", move)

    def _side(self, colour: chess.Color) -> DiagramSide:
        game = self.game
        letter, name, live_clock = "W", game.white, game.clocks[0]
        if colour == chess.BLACK:
            letter, name, live_clock = "B", game.black, game.clocks[1]
        last = next((s for s in reversed(self.steps[: self.ply]) if s.colour == letter), None)
        clock = last.move.clock if last else None
        is_now = game.is_running and self.is_latest
        is_thinking = is_now and game.moved_at is not None and self._board.turn == colour
        if is_now:
            clock = live_clock
        if is_thinking and clock is not None and game.moved_at is not None:
            clock = max(clock - (time.monotonic() - game.moved_at), 0)
        if last is None:
            return DiagramSide(letter, name, "", None, clock, is_thinking)
        score = "book" if last.move.is_book else last.score
        return DiagramSide(letter, name, score, last.move.depth, clock, is_thinking)


def clock_text(seconds: float) -> str:
    """Such as 1:02:03, 2:03 or, in the last 20 seconds, 0:09.5. viewer.js writes the same."""
    minutes, rest = divmod(int(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    tenths = f".{int(seconds * 10) % 10}" if seconds < 20 else ""
    return f"{minutes}:{rest:02}{tenths}"


def _height(score: str) -> float:
    size = 1.0 if "M" in score else math.tanh(float(score.lstrip("+−")) / _CLEAR_LEAD)
    return 50 + 47 * size if score.startswith("−") else 50 - 47 * size
