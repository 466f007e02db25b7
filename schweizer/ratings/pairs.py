"""Game pairs, and the score of a match or a gauntlet.

Two games on one opening with the colours reversed are not independent: an opening that wins for
White gives 1-1 whoever plays it. So the pair, and not the game, is the unit of chance.
"""

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from schweizer.ratings.pool import Floats, Games, Indices, Pool, begins_run

_Z95 = NormalDist().inv_cdf(0.975)
# The sittings are sorted in parts, to save memory. They are multiples of 1,000, so this is a prime.
_PARTS = 7


class Pairs(NamedTuple):
    """Parallel arrays: the places of each pair's two games."""

    one: Indices
    other: Indices


class MatchScore(NamedTuple):
    """One player's. `pairs` counts those with 0, ½, 1, 1½ and 2 points.

    `elo_diff` is the lead over the opposition on the scale of 400, and `elo_error` half the width
    of its 95% interval. Each is None where it would be infinite.
    """

    wins: int
    draws: int
    losses: int
    pairs: tuple[int, ...]
    elo_diff: float | None
    elo_error: float | None


def game_pairs(games: Games) -> Pairs:
    """Games of two players with the colours reversed, in one sitting or else next to each other.

    In a match or a gauntlet the games that are left over are paired too, in their order.
    """
    parts = (
        np.flatnonzero((games.sitting > 0) & (games.sitting % _PARTS == n)) for n in range(_PARTS)
    )
    first = _joined(_opposite_colours(games, places, games.sitting) for places in parts)
    is_left = np.ones(len(games), np.bool_)
    is_left[first.one] = is_left[first.other] = False
    if has_challenger(games):
        second = _opposite_colours(games, np.flatnonzero(is_left), None)
    else:
        second = _neighbours(games, is_left)
    return _joined([first, second])


def _joined(parts: Iterable[Pairs]) -> Pairs:
    return Pairs(*(np.concatenate(own, dtype=np.int32) for own in zip(*parts, strict=True)))


def has_challenger(games: Games) -> bool:
    """Whether one player is in every game, as in a match or a gauntlet."""
    players = [*games.white[:1], *games.black[:1]]
    return any(((games.white == player) | (games.black == player)).all() for player in players)


def match_scores(pool: Pool, pairs: Pairs) -> list[MatchScore]:
    """By player. A game with no partner counts on its own, so none is left out."""
    games, size = pool.games, len(pool.names)
    is_single = np.ones(len(games), np.bool_)
    is_single[pairs.one] = is_single[pairs.other] = False
    firsts = games.where(pairs.one)
    pair_points = firsts.score + 1 - games.score[pairs.other]
    outcomes = _tally(games, games.score, 1, size)
    singles = _tally(games.where(is_single), games.score[is_single], 1, size)
    doubles = _tally(firsts, pair_points, 2, size)
    scores = []
    for (losses, draws, wins), own_singles, own_pairs in zip(
        outcomes, singles, doubles, strict=True
    ):
        elo = _elo_with_error(own_singles, own_pairs)
        scores.append(MatchScore(wins, draws, losses, tuple(own_pairs), *elo))
    return scores


def _tally(games: Games, points: Floats, most: int, size: int) -> list[list[int]]:
    """For each player, how often they had 0, ½ ... `most` points. `points` are White's."""
    counts = np.zeros((size, 2 * most + 1), np.int64)
    halves = np.rint(2 * points).astype(np.int64)
    np.add.at(counts, (games.white, halves), 1)
    np.add.at(counts, (games.black, 2 * most - halves), 1)
    tallies: list[list[int]] = counts.tolist()
    return tallies


def _elo_with_error(singles: list[int], pairs: list[int]) -> tuple[float | None, float | None]:
    """With only pairs this is the pentanomial model, and with none the trinomial one."""
    units = [(count, halves / 2, 1) for halves, count in enumerate(singles)]
    units += [(count, halves / 2, 2) for halves, count in enumerate(pairs)]
    games = sum(count * length for count, _, length in units)
    if not games:
        return None, None
    score = sum(count * points for count, points, _ in units) / games
    squares = sum(count * (points - length * score) ** 2 for count, points, length in units)
    margin = _Z95 * math.sqrt(squares) / games
    low, high = _elo(score - margin), _elo(score + margin)
    return _elo(score), None if low is None or high is None else (high - low) / 2


def _elo(score: float) -> float | None:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def _opposite_colours(games: Games, places: Indices, sittings: Indices | None) -> Pairs:
    """Among two players' games in a sitting, one's k-th White goes with the other's k-th."""
    white, black = games.white[places], games.black[places]
    lower = np.minimum(white, black)
    keys = [lower, np.maximum(white, black), games.period[places]]
    if sittings is not None:
        keys.append(sittings[places])
    is_reversed = white != lower
    order = np.lexsort([is_reversed, *keys])
    begins_group = begins_run(order, *keys)
    # Each group now has the games in which the lower player has White, and then the others.
    starts = np.flatnonzero(begins_group)
    group = np.cumsum(begins_group) - 1
    is_reversed = is_reversed[order]
    straight = np.bincount(group[~is_reversed], minlength=len(starts))[group]
    seconds = np.flatnonzero(is_reversed & (np.arange(len(order)) < starts[group] + 2 * straight))
    return Pairs(places[order[seconds - straight[seconds]]], places[order[seconds]])


def _neighbours(games: Games, is_left: NDArray[np.bool_]) -> Pairs:
    is_return = (games.white[:-1] == games.black[1:]) & (games.black[:-1] == games.white[1:])
    firsts: list[int] = []
    for place in np.flatnonzero(is_return & is_left[:-1] & is_left[1:]).tolist():
        if not firsts or firsts[-1] + 1 < place:
            firsts.append(place)
    places = np.array(firsts, np.int64)
    return Pairs(places, places + 1)
