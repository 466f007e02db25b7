"""The geometry of the report's two charts. In percentages, so that text keeps its size."""

import math
from typing import NamedTuple

import numpy as np

from schweizer.model.arguments import POINT
from schweizer.ratings.pool import Pool, RatingList
from schweizer.standings import Standing

_LEADERS = 6
# Lines that coincide are drawn this far apart.
_LINE_GAP = 1.2


class Tick(NamedTuple):
    at: float
    label: str


class Line(NamedTuple):
    standing: Standing
    points: list[tuple[float, float]]


class ProgressChart(NamedTuple):
    lines: list[Line]
    rounds: list[Tick]
    scores: list[Tick]


class Bar(NamedTuple):
    name: str
    rating: int
    error: int | None
    mark: str
    at: float
    low: float
    high: float


class RatingChart(NamedTuple):
    bars: list[Bar]
    ticks: list[Tick]
    average: float


def progress_chart(table: list[Standing]) -> ProgressChart | None:
    leaders = table[:_LEADERS]
    if not leaders or not (rounds := len(leaders[0].running_scores)):
        return None
    top = max(*(leader.sheet.score for leader in leaders), POINT) / POINT

    def height(points: float) -> float:
        return round(97 - 94 * points / top, 2)

    lines = [
        Line(
            leader,
            [
                (
                    round(100 * number / rounds, 2),
                    round(height(score / POINT) + _LINE_GAP * (index - 2.5), 2),
                )
                for number, score in enumerate([0, *leader.running_scores])
            ],
        )
        for index, leader in enumerate(leaders)
    ]
    return ProgressChart(
        lines,
        [Tick(round(100 * number / rounds, 2), str(number)) for number in _steps(1, rounds, 12)],
        [Tick(height(points), str(points)) for points in _steps(0, top, 8)],
    )


def rating_chart(pool: Pool, rated: RatingList, average: float) -> RatingChart:
    players = [player for player in rated.order().tolist() if not np.isnan(rated.ratings[player])]
    errors = np.array(rated.columns["error"], dtype=np.float64)
    spans = np.nan_to_num(errors)
    lowest = float((rated.ratings - spans)[players].min()) - 30
    highest = float((rated.ratings + spans)[players].max()) + 30
    marks = rated.columns.get("mark", [None] * len(pool.names))

    def position(rating: float) -> float:
        return round(100 * float(rating - lowest) / (highest - lowest), 2)

    bars = [
        Bar(
            pool.names[player],
            round(rated.ratings[player]),
            None if np.isnan(errors[player]) else round(errors[player]),
            str(marks[player] or ""),
            *(position(rated.ratings[player] + side * spans[player]) for side in (0, -1, 1)),
        )
        for player in players
    ]
    return RatingChart(
        bars, [Tick(position(r), str(r)) for r in _steps(lowest, highest, 4)], average
    )


def _steps(low: float, high: float, most: int) -> range:
    """Round whole numbers from `low` to `high`, with at most about `most` of them."""
    sizes = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(size for size in sizes if (high - low) / size <= most)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)
