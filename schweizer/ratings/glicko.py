"""Mark Glickman's Glicko and Glicko-2, worked in logits as the second of his papers does."""

import math
from collections.abc import Callable

import numpy as np

from schweizer.ratings.pool import (
    ELO_SCALE,
    Estimates,
    Floats,
    Games,
    Indices,
    Options,
    Pool,
    logistic,
)

NEW_RATING, NEW_DEVIATION, NEW_VOLATILITY = 1500.0, 350.0, 0.06


def rate_glicko(pool: Pool, options: Options) -> Estimates:
    def period(games: Games, ratings: Floats, deviations: Floats, games_so_far: Floats) -> None:
        grown = np.minimum(np.hypot(deviations, options.drift), NEW_DEVIATION)
        np.copyto(deviations, grown, where=games_so_far > 0)
        update(ratings, deviations, *evidence(pool, games, ratings, deviations))

    return _run(pool, options, period, {})


def rate_glicko2(pool: Pool, options: Options) -> Estimates:
    volatilities = np.full(len(pool.names), NEW_VOLATILITY)

    def period(games: Games, ratings: Floats, deviations: Floats, games_so_far: Floats) -> None:
        information, surplus = evidence(pool, games, ratings, deviations)
        for player in np.flatnonzero(information > 0).tolist():
            volatilities[player] = new_volatility(
                volatilities[player],
                deviations[player],
                information[player],
                surplus[player],
                options.tau,
            )
        grown = np.hypot(deviations, ELO_SCALE * volatilities)
        np.copyto(deviations, grown, where=(games_so_far > 0) | (information > 0))
        update(ratings, deviations, information, surplus)

    return _run(pool, options, period, {"volatility": volatilities})


def evidence(
    pool: Pool, games: Games, ratings: Floats, deviations: Floats
) -> tuple[Floats, Floats]:
    """For each player, 1/v and the weighted sum of score less expected score."""
    players, opponents, scores = games.sides()
    weights = _attenuation(deviations[opponents])
    expected = logistic(weights * (ratings[players] - ratings[opponents]) / ELO_SCALE)
    information = pool.total(players, weights**2 * expected * (1 - expected))
    return information, pool.total(players, weights * (scores - expected))


def update(ratings: Floats, deviations: Floats, information: Floats, surplus: Floats) -> None:
    variances = 1 / ((ELO_SCALE / deviations) ** 2 + information)
    ratings += ELO_SCALE * variances * surplus
    deviations[:] = ELO_SCALE * np.sqrt(variances)


def new_volatility(
    volatility: float, deviation: float, information: float, surplus: float, tau: float
) -> float:
    """Step 5 of Glicko-2, by the Illinois method."""
    spread, jump = (deviation / ELO_SCALE) ** 2 + 1 / information, (surplus / information) ** 2
    start = 2 * math.log(volatility)

    def f(x: float) -> float:
        grown = spread + math.exp(x)
        return math.exp(x) * (jump - grown) / (2 * grown**2) - (x - start) / tau**2

    a, b = start, math.log(jump - spread) if jump > spread else start - tau
    while jump <= spread and f(b) < 0:
        b -= tau
    f_a, f_b = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * f_a / (f_b - f_a)
        a, f_a = (b, f_b) if f(c) * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f(c)
    return math.exp(a / 2)


def _attenuation(deviations: Floats) -> Floats:
    return 1 / np.sqrt(1 + 3 * (deviations / ELO_SCALE / math.pi) ** 2)


def _run(
    pool: Pool,
    options: Options,
    period: Callable[[Games, Floats, Floats, Floats], None],
    columns: dict[str, Floats],
) -> Estimates:
    ratings, games_so_far = pool.unrated(), np.zeros(len(pool.names))
    deviations = np.full(len(pool.names), NEW_DEVIATION)
    initial = NEW_RATING if options.initial is None else options.initial
    for number, games in enumerate(pool.periods(ratings, initial)):
        deviations[(games_so_far == 0) & ~np.isnan(pool.ratings[number])] = options.deviation
        period(games, ratings, deviations, games_so_far)
        games_so_far += pool.total(games.sides()[0])

    def expected(white: Indices, black: Indices) -> Floats:
        weights = _attenuation(np.hypot(deviations[white], deviations[black]))
        return logistic(weights * (ratings[white] - ratings[black]) / ELO_SCALE)

    return Estimates(
        ratings=ratings, expected=expected, columns={"deviation": deviations} | columns
    )
