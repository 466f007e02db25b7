"""The methods in which a score is a straight line in the rating gap: Sonas, Ingo and Harkness.

Only games against rated opponents count.
"""

import numpy as np

from schweizer.ratings.pool import Estimates, Floats, Games, Indices, Options, Pool, require_ratings

# Smaller values in a file are Ingo numbers already.
_LOWEST_ELO = 400


def rate_sonas(pool: Pool, options: Options) -> Estimates:
    """Jeff Sonas, 2002: K is 24, White is worth 35 points, and 850 points span all scores."""
    ratings, change = pool.unrated(), pool.unrated()

    def expected(white: Indices, black: Indices) -> Floats:
        return np.clip((ratings[white] - ratings[black] + 460) / 850, 0, 1)

    for games in pool.periods(ratings, options.initial):
        gains = np.nan_to_num(
            24 * options.weight * (games.score - expected(games.white, games.black))
        )
        change = pool.total(games.white, gains) - pool.total(games.black, gains)
        ratings += change
    require_ratings(ratings)
    change[np.isnan(ratings)] = np.nan
    return Estimates(ratings=ratings, expected=expected, columns={"change": change})


def rate_harkness(pool: Pool, options: Options) -> Estimates:
    """Kenneth Harkness, 1950: the opponents' mean, plus 10 for each percent above 50."""
    ratings = pool.unrated()
    for games in pool.periods(ratings, options.initial):
        performance = _performance(pool, games, ratings, 1000)
        np.copyto(ratings, performance, where=~np.isnan(performance))
    require_ratings(ratings)
    return Estimates(
        ratings=ratings,
        expected=lambda white, black: np.clip(0.5 + (ratings[white] - ratings[black]) / 1000, 0, 1),
    )


def rate_ingo(pool: Pool, options: Options) -> Estimates:
    """Anton Hoesslinger, 1948: smaller is stronger, and a performance counts for a quarter."""
    in_elo = Pool(pool.names, _as_elo(pool.ratings), pool.games)
    initial = None if options.initial is None else float(_as_elo(np.array(options.initial)))
    # The method is linear, so it can be worked on the Elo scale and converted at the end.
    elo, performance = pool.unrated(), pool.unrated()
    for games in in_elo.periods(elo, initial):
        performance = _performance(pool, games, elo, 800)
        blended = np.where(np.isnan(elo), performance, 0.75 * elo + 0.25 * performance)
        np.copyto(elo, blended, where=~np.isnan(performance))
    require_ratings(elo)
    return Estimates(
        ratings=(2840 - elo) / 8,
        elo=elo,
        expected=lambda white, black: np.clip(0.5 + (elo[white] - elo[black]) / 800, 0, 1),
        columns={"performance": (2840 - performance) / 8, "elo": elo},
    )


def _as_elo(values: Floats) -> Floats:
    return np.where(values < _LOWEST_ELO, 2840 - 8 * values, values)


def _performance(pool: Pool, games: Games, ratings: Floats, span: float) -> Floats:
    players, opponents, scores = games.sides()
    each = ratings[opponents] + span * (scores - 0.5)
    is_rated = ~np.isnan(each)
    count = pool.total(players[is_rated])
    return pool.total(players[is_rated], each[is_rated]) / np.where(count > 0, count, np.nan)
