"""One engine's clock, and the limit that it is told for a move."""

import chess
from chess.engine import Limit

from schweizer.play.engines import Engine


class Clock:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._moves = 0
        self.left = engine.tc.base if engine.tc else None
        self.increment = engine.tc.increment if engine.tc else None

    @property
    def allowed(self) -> float | None:
        """The seconds after which the flag falls, or None if time is no limit."""
        seconds = self._engine.movetime if self.left is None else self.left
        return None if seconds is None else seconds + self._engine.margin

    def press(self, seconds: float | None) -> None:
        """Ends a move. One from the book takes no time and earns none, but counts for a period."""
        self._moves += 1
        if (tc := self._engine.tc) is None or self.left is None:
            return
        if seconds is not None:
            self.left = max(self.left - seconds, 0) + tc.increment
        if tc.moves and self._moves % tc.moves == 0:
            self.left += tc.base

    def limit(self, colour: chess.Color, opponent: "Clock") -> Limit:
        engine = self._engine
        limit = Limit(time=engine.movetime, depth=engine.depth, nodes=engine.nodes, clock_id=self)
        if engine.tc is None:
            return limit
        other = self if opponent.left is None else opponent
        white, black = (self, other) if colour == chess.WHITE else (other, self)
        limit.white_clock, limit.white_inc = white.left, white.increment
        limit.black_clock, limit.black_inc = black.left, black.increment
        if period := engine.tc.moves:
            # An XBoard engine is told the period once, and counts for itself.
            done = 0 if engine.protocol == "xboard" else self._moves % period
            limit.remaining_moves = period - done
        return limit
