"""Rating lists as rows, and as the entrants of a next event."""

import math
from collections.abc import Iterable
from typing import Any

from schweizer.formats.pgn.escapes import new_line
from schweizer.ratings.pool import Pool, RatingList
from schweizer.views.tables import Row

_DECIMALS = {"volatility": 6}


def rating_rows(pool: Pool, rated: RatingList, decimals: int) -> list[Row]:
    players, _, scores = pool.games.sides()
    games, points = pool.total(players), pool.total(players, scores)
    return [
        {
            "name": pool.names[player],
            "rating": _plain(rated.ratings[player], decimals),
            "games": int(games[player]),
            "points": _plain(points[player], 1),
            **{
                column: _plain(values[player], _DECIMALS.get(column, decimals))
                for column, values in rated.columns.items()
            },
        }
        for player in rated.order().tolist()
    ]


def roster_lines(pool: Pool, rated: RatingList) -> Iterable[str]:
    for player in rated.order().tolist():
        rating = _plain(rated.strengths[player], 0)
        # A rating of 0 or less would read back as none, or not at all.
        yield new_line(pool.names[player], None if rating is None else max(rating, 1))


def _plain(value: Any, decimals: int) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner, decimals) for key, inner in value.items()}
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return None
    rounded = round(float(value), decimals)
    return int(rounded) if rounded.is_integer() else rounded
