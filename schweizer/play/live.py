"""A game while it is played."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from schweizer.play.books.positions import Opening
from schweizer.play.clock import Clock
from schweizer.play.engines.setup import Engine


class Ply(NamedTuple):
    """One move, in plain values that can travel between machines. A book move has no `seconds`.

    `score` is the mover's, from their side; `scores.score_text` spells it. `clock` is what they
    have left after the move, if they have a clock.
    """

    uci: str
    san: str
    seconds: float | None = None
    score: int | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: float | None = None


class Sighting(NamedTuple):
    """From a worker: a game's plies from the one with index `start`. At 0 it has begun, or anew."""

    game: int
    start: int
    plies: tuple[Ply, ...]


class LiveGame(NamedTuple):
    """The plies so far from the start of the fixture's opening, and the seconds on each clock.

    The clock of the side to move has been running since the last of them.
    """

    plies: tuple[Ply, ...]
    white_clock: float | None
    black_clock: float | None


def live_game(plies: Sequence[Ply], opening: Opening, white: Engine, black: Engine) -> LiveGame:
    clocks, turn = {chess.WHITE: Clock(white), chess.BLACK: Clock(black)}, opening.start().turn
    for ply in plies:
        clocks[turn].press(ply.seconds)
        turn = not turn
    return LiveGame(tuple(plies), clocks[chess.WHITE].left, clocks[chess.BLACK].left)
