"""Elo as FIDE computes it (Handbook B.02, 2024, as amended in October 2025)."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from schweizer.model.fide_tables import LARGEST_LEADS, rating_difference, rounded_half_up
from schweizer.ratings.pool import Estimates, Floats, Options, Pool, require_ratings

FLOOR = 1400


def table_curve(
    largest_leads: Sequence[float], scores: Sequence[float]
) -> Callable[[Floats], Floats]:
    """A lead past the table's last row expects 1."""
    return lambda leads: np.array([*scores, 1.0])[np.searchsorted(largest_leads, leads)]


def normal_curve(leads: Floats) -> Floats:
    """Elo's own model: the difference of two performances has a deviation of 200 √2."""
    distinct, which = np.unique(leads, return_inverse=True)
    return np.array([(1 + math.erf(lead / 400)) / 2 for lead in distinct])[which]


fide_curve = table_curve(LARGEST_LEADS, [percent / 100 for percent in range(50, 100)])


def expected_score(own: Floats, other: Floats, curve: Callable[[Floats], Floats]) -> Floats:
    """A gap counts as at most 400, except for a player rated 2650 or more."""
    leads = np.where(own < 2650, np.clip(own - other, -400, 400), own - other)
    higher = curve(np.abs(leads))
    return np.where(np.isnan(leads), np.nan, np.where(leads >= 0, higher, 1 - higher))


def first_rating(games: int, points: float, opposition: float) -> int | None:
    """After five games, with two imaginary draws against 1800."""
    average = (Fraction(opposition) + 3600) / (games + 2)
    rating = rounded_half_up(average + rating_difference((Fraction(points) + 1) / (games + 2)))
    return min(rating, 2200) if games >= 5 and rating >= FLOOR else None


def _k_factors(
    peaks: Floats, ages: Floats, experience: Floats, games: Floats, chosen: float | None
) -> Floats:
    """K times the games of a period is at most 700 (B.02, 8.3.3)."""
    is_junior = (ages <= 18) & (peaks < 2300)
    by_rule = np.select([peaks >= 2400, is_junior | (experience < 30)], [10.0, 40.0], 20.0)
    k_factors = by_rule if chosen is None else np.full(len(games), chosen)
    share = 700 / np.maximum(games, 1)
    # FIDE rounds down, which for an engine's thousands of games would leave nothing.
    return np.where(k_factors > share, np.where(share < 1, share, np.floor(share)), k_factors)


def rate(pool: Pool, options: Options) -> Estimates:
    curve = options.curve or fide_curve
    ratings = pool.unrated()
    peaks, change, k_factors = pool.unrated(), pool.unrated(), pool.unrated()
    experience = np.zeros(len(ratings))
    # A newcomer's games, points and opponents' ratings so far.
    pooled = np.zeros((3, len(ratings)))
    has_started = np.zeros(len(ratings), dtype=np.bool_)
    earlier = []
    for number, games in enumerate(pool.periods(ratings, options.initial)):
        earlier.append(ratings.copy())
        # A file does not say how many games stand behind a rating, so it is taken as established.
        experience[np.isnan(peaks) & ~np.isnan(pool.ratings[number])] = np.inf
        peaks = np.fmax(peaks, ratings)
        players, opponents, scores = games.sides()
        is_rated = ~np.isnan(ratings[opponents])
        players, scores = players[is_rated], scores[is_rated]
        opposition = ratings[opponents[is_rated]]
        count = pool.total(players)
        k_factors = _k_factors(peaks, pool.ages(number), experience, count, options.k)
        surplus = pool.total(players, scores - expected_score(ratings[players], opposition, curve))
        # Halves round away from zero, and float noise must not decide what is a half.
        exact = (k_factors * surplus).round(6)
        change = np.where(np.isnan(ratings), np.nan, np.trunc(exact + np.copysign(0.5, exact)))
        is_new = np.isnan(ratings) & (count > 0)
        if options.initial is None:
            change[(ratings >= FLOOR) & (ratings + change < FLOOR)] = np.nan
        ratings += change
        experience += count
        totals = np.array([count, pool.total(players, scores), pool.total(players, opposition)])
        # A first event without a point is left out.
        pooled += totals * (is_new & (has_started | (totals[1] > 0)))
        has_started |= is_new
        for player in np.flatnonzero(is_new).tolist():
            games_so_far, points, total = pooled[:, player].tolist()
            if rating := first_rating(int(games_so_far), points, total):
                ratings[player], pooled[:, player] = rating, 0
    if options.initial is None:
        require_ratings(pool.ratings)
    return Estimates(
        ratings=ratings,
        expected=lambda white, black: expected_score(ratings[white], ratings[black], curve),
        columns={"change": change, "k": np.where(np.isnan(change), np.nan, k_factors)},
        earlier=earlier,
    )
