"""A rating list as plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from schweizer.errors import Notice
from schweizer.ratings.pool import Estimates, Pool


@dataclass(frozen=True)
class RatedPlayer:
    """`rating` is on the method's scale and `elo` on Elo's. Both are None for the unrated.

    `details` has the method's own figures, such as "error" or "deviation".
    """

    name: str
    rating: float | None
    elo: float | None
    games: int
    points: float
    details: Mapping[str, Any]


@dataclass(frozen=True)
class Ratings:
    """The strongest player comes first, and the unrated last."""

    method: str
    players: tuple[RatedPlayer, ...]
    notices: tuple[Notice, ...]


def rated_players(pool: Pool, rated: Estimates, min_games: int = 0) -> tuple[RatedPlayer, ...]:
    games, points = pool.game_counts(), pool.points()
    return tuple(
        RatedPlayer(
            name=pool.names[player],
            rating=_plain(rated.ratings[player]),
            elo=_plain(rated.strengths[player]),
            games=int(games[player]),
            points=float(points[player]),
            details={column: _plain(values[player]) for column, values in rated.columns.items()},
        )
        for player in rated.order().tolist()
        if games[player] >= min_games
    )


def _plain(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return None if math.isnan(value) else float(value)
