"""Rod Edwards' Edo: one fit, in which a player is a different person in each year."""

import numpy as np

from schweizer.ratings.likelihood import Duels, fit
from schweizer.ratings.ordo import group_columns, group_notices
from schweizer.ratings.pool import ELO_SCALE, Estimates, Games, Indices, Options, Pool, logistic

# The level match that ties a player's neighbouring years. Across idle years it is that much
# shorter.
SELF_MATCH = 30


def rate(pool: Pool, options: Options) -> Estimates:
    games = pool.games
    years = _years(games)
    span = int(years.max()) + 1
    keys = games.sides()[0].astype(np.int64) * span + np.tile(years, 2)
    selves, which = np.unique(keys, return_inverse=True)
    players, own_years = np.divmod(selves, span)
    real = Duels.merged(which[: len(games)], which[len(games) :], games.score, len(selves))
    earlier = np.flatnonzero(np.diff(players) == 0)
    duels = Duels(
        np.concatenate([real.one, earlier]),
        np.concatenate([real.other, earlier + 1]),
        np.concatenate([real.score, np.full(len(earlier), 0.5)]),
        np.concatenate([real.count, SELF_MATCH / np.diff(own_years)[earlier]]),
    )
    latest = np.flatnonzero(np.diff(players, append=-1))
    # An anchor's rating is that of their last year.
    anchors = {
        int(players.searchsorted(player, "right")) - 1: rating / ELO_SCALE
        for player, rating in pool.anchored(options.anchors).items()
    }
    found = fit(duels, len(selves), 0.0, anchors)
    strengths = pool.unrated()
    strengths[players[latest]] = found.strengths[latest]
    level = options.average
    if anchors:
        first = next(iter(anchors))
        level = ELO_SCALE * (anchors[first] - found.strengths[first])
    by_year: list[dict[str, float]] = [{} for _ in pool.names]
    marks: list[str | None] = [None] * len(pool.names)
    groups = np.zeros(len(pool.names), dtype=np.int64)
    groups[players] = found.groups
    for player, year, strength, mark in zip(
        players, own_years, found.strengths, found.marks(), strict=True
    ):
        by_year[player][str(year)] = float(level + ELO_SCALE * strength)
        marks[player] = mark
    return Estimates(
        ratings=level + ELO_SCALE * strengths,
        expected=lambda white, black: logistic(strengths[white] - strengths[black]),
        columns={"years": by_year, **group_columns(groups, marks)},
        notices=group_notices(marks),
    )


def _years(games: Games) -> Indices:
    """An undated game takes the year of the one before it. With no dates, each file is a year."""
    if len(dated := np.flatnonzero(games.year)) == 0:
        return games.period + 1
    return games.year[dated[np.maximum(dated.searchsorted(np.arange(len(games)), "right") - 1, 0)]]
