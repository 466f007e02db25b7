"""The geometry of the report's two charts. In percentages, so that text keeps its size."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from schweizer.model.arguments import POINT
from schweizer.model.games import Mark
from schweizer.model.tournament import Tournament
from schweizer.ratings import ordo
from schweizer.ratings.listing import RatedPlayer, rated_players
from schweizer.ratings.pool import Options, Pool, period_of
from schweizer.standings import Placing

_LEADERS = 6
# A rating is shown if it rests on this many games, and its 95% error bar is no longer than this.
_FEWEST_GAMES = 10
_LARGEST_ERROR = 200
WHY_NO_RATINGS = (
    f"the games are too few to support ratings: half of the players need {_FEWEST_GAMES} games, a"
    f" score that is not perfect, and an error of at most ±{_LARGEST_ERROR}"
)


class Tick(NamedTuple):
    at: float
    label: str


class ScoreCurve(NamedTuple):
    standing: Placing
    points: list[tuple[float, float]]


class ProgressChart(NamedTuple):
    lines: list[ScoreCurve]
    rounds: list[Tick]
    scores: list[Tick]


class Bar(NamedTuple):
    """`error` is None for a rating that has none. The rest is in percent of the chart."""

    player: RatedPlayer
    rating: int
    error: int | None
    at: float
    low: float
    high: float


class RatingChart(NamedTuple):
    """`left_out` have played, but their games support no rating."""

    bars: list[Bar]
    ticks: list[Tick]
    left_out: Sequence[str] = ()
    average: int = round(Options.average)


def progress_chart(table: list[Placing], rounds: int) -> ProgressChart:
    leaders = table[:_LEADERS]
    top = math.ceil(max([POINT, *(s for own in leaders for s in own.running_scores)]) / POINT)

    def across(number: int) -> float:
        return round(100 * number / rounds, 2)

    def height(points: float) -> float:
        return round(100 - 100 * points / top, 2)

    lines = [
        ScoreCurve(
            own, [(across(n), height(s / POINT)) for n, s in enumerate(_scores(own, rounds))]
        )
        for own in leaders
    ]
    return ProgressChart(
        lines,
        [Tick(across(number), str(number)) for number in _steps(1, rounds, 12)],
        [Tick(height(points), str(points)) for points in _steps(0, top, 8)],
    )


def _scores(standing: Placing, rounds: int) -> list[int]:
    """From the start. A game that is still going on must not look like a loss."""
    last = [entry.mark for entry in standing.row.lines if entry.round == rounds]
    is_waiting = set(last) == {Mark.IN_PROGRESS}
    return [0, *standing.running_scores[: rounds - 1 if is_waiting else rounds]]


def rating_chart(tournament: Tournament) -> RatingChart | None:
    """The figures of `rate` with its defaults. None unless the games support half of them."""
    pool = Pool.of([period_of(tournament)])
    counts = pool.game_counts()
    # A large Swiss is slow to fit, and too short to show anything for it.
    if len(pool.games) == 0 or 2 * (counts >= _FEWEST_GAMES).sum() < (counts > 0).sum():
        return None
    rated = [player for player in rated_players(pool, ordo.rate(pool, Options())) if player.games]
    supported = list(filter(_is_supported, rated))
    if 2 * len(supported) < len(rated):
        return None
    return chart_of(supported)._replace(left_out=[p.name for p in rated if not _is_supported(p)])


def chart_of(players: Sequence[RatedPlayer]) -> RatingChart:
    """With a bar for each who has a rating."""
    spans = [(p, p.rating, _error_of(p)) for p in players if p.rating is not None]
    lowest = min((rating - (error or 0) for _, rating, error in spans), default=0) - 30
    highest = max((rating + (error or 0) for _, rating, error in spans), default=0) + 30

    def position(rating: float) -> float:
        return round(100 * float((rating - lowest) / (highest - lowest)), 2)

    bars = [
        Bar(
            player,
            round(rating),
            None if error is None else round(error),
            *map(position, (rating, rating - (error or 0), rating + (error or 0))),
        )
        for player, rating, error in spans
    ]
    ticks = [Tick(position(rating), str(rating)) for rating in _steps(lowest, highest, 4)]
    return RatingChart(bars, ticks)


def _error_of(player: RatedPlayer) -> float | None:
    """For 95%. Glicko gives a standard deviation."""
    deviation = player.details.get("deviation")
    error: float | None = player.details.get("error", deviation and 1.96 * deviation)
    return error


def _is_supported(player: RatedPlayer) -> bool:
    error = player.details["error"]
    if player.details.get("mark") or error is None:
        return False
    return bool(player.games >= _FEWEST_GAMES and error <= _LARGEST_ERROR)


def _steps(low: float, high: float, most: int) -> range:
    """Round whole numbers from `low` to `high`, with at most about `most` of them."""
    sizes = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(size for size in sizes if (high - low) / size <= most)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)
