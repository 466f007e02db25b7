"""One engine's clock."""

import math

from schweizer.play.engines.setup import Engine


class Clock:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._moves = 0
        self.left = engine.tc.base if engine.tc else None
        self.increment = engine.tc.increment if engine.tc else 0
        self.is_timed = bool(engine.tc or engine.movetime)

    @property
    def patience(self) -> float:
        """The seconds after which the flag falls, or an engine with no flag counts as hung."""
        seconds = self._engine.movetime if self.left is None else self.left
        if self._engine.movetime and self._engine.whole_seconds:
            # It is asked for its move sooner, but cannot lose within the time that it was given.
            seconds = math.ceil(self._engine.movetime)
        return self._engine.timeout if seconds is None else seconds + self._engine.margin

    @property
    def moves_to_go(self) -> int | None:
        period = self._engine.tc.moves if self._engine.tc else None
        return period - self._moves % period if period else None

    def press(self, seconds: float | None) -> None:
        """Ends a move. One from the book takes no time and earns none, but counts for a period."""
        self._moves += 1
        if (tc := self._engine.tc) is None or self.left is None:
            return
        if seconds is not None:
            self.left = max(self.left - seconds, 0) + tc.increment
        if tc.moves and self._moves % tc.moves == 0:
            self.left += tc.base
