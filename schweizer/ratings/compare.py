"""How well each method predicts later rounds from earlier ones."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from schweizer.errors import InputError
from schweizer.ratings import METHODS
from schweizer.ratings.pool import Options, Pool

_STEPS = 6


class Accuracy(NamedTuple):
    method: str
    games: int
    squared_error: float
    log_loss: float


def compare(pool: Pool, options: Options) -> list[Accuracy]:
    """The later half of the rounds is predicted in a few steps, each from all games before it."""
    games = pool.games.where(np.lexsort((pool.games.round, pool.games.period)))
    starts = np.flatnonzero(np.diff(games.round, prepend=-1) | np.diff(games.period, prepend=-1))
    if len(starts) < 2:
        raise InputError(
            "comparing needs games from at least two rounds or files", code="too-few-periods"
        )
    later = starts[len(starts) // 2 :]
    cuts = [*later[:: -(-len(later) // _STEPS)].tolist(), len(games)]
    if options.initial is None:
        known = pool.ratings[~np.isnan(pool.ratings)]
        options = replace(options, initial=float(known.mean().round()) if len(known) else 1500)
    scores, table = games.score[cuts[0] :], []
    for name, method in METHODS.items():
        steps = [
            # A later file's ratings would give its results away.
            method(
                replace(
                    pool,
                    ratings=pool.ratings[: games.period[start] + 1],
                    games=games.where(slice(start)),
                ),
                options,
            ).expected(games.white[start:stop], games.black[start:stop])
            for start, stop in pairwise(cuts)
        ]
        expected = np.nan_to_num(np.concatenate(steps), nan=0.5)
        hedged = np.clip(expected, 0.01, 0.99)
        log_loss = -np.mean(scores * np.log(hedged) + (1 - scores) * np.log(1 - hedged))
        table.append(
            Accuracy(name, len(scores), float(np.mean((scores - expected) ** 2)), float(log_loss))
        )
    return sorted(table, key=lambda accuracy: accuracy.squared_error)
