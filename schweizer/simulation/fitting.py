"""The draws and White's advantage of real games, for events that are to be like them."""

import math
from typing import NamedTuple

import numpy as np

from schweizer.errors import InputError
from schweizer.ratings import ordo
from schweizer.ratings.pool import ELO_SCALE, Options, Pool
from schweizer.simulation.events import MOST_DRAWS, chance_of_draw


class Fitted(NamedTuple):
    draws: float
    white_advantage: float


def fitted(pool: Pool) -> Fitted:
    """Both allow for the strengths of those who played."""
    rated, games = ordo.rate(pool, Options()), pool.games
    (level,) = rated.expected(games.white[:1], games.white[:1])
    if not rated.is_advantage_fitted:
        raise InputError(
            "these games are too few or too one-sided to show White's advantage; give --draws and"
            " --white-advantage instead",
            code="nothing-to-fit",
        )
    expected, count = rated.expected(games.white, games.black), np.sum(games.score == 0.5)
    draws = ordo.root(lambda own: float(chance_of_draw(expected, own).sum() - count), 0, MOST_DRAWS)
    return Fitted(round(draws, 3), round(ELO_SCALE * math.log(level / (1 - level)), 1))
