"""How far the strengths of a fit can be trusted."""

from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from schweizer.ratings.likelihood import Duels, Fit
from schweizer.ratings.pairs import Pairs
from schweizer.ratings.pool import Floats, Games, Indices
from schweizer.ratings.symmetric import Symmetric

# Above this many players in a group, error bars leave out the opponents' own uncertainty.
_FULL_COVARIANCE_LIMIT = 4_000
# Holds anchors together as this many games would, of which no result is in doubt.
_STIFFNESS = 1e8
# All duels at once would take more memory than the matrix leaves.
_PARTS = 16

# Gives the weights of the duels in these places.
_Weights = Callable[[Indices], Floats]


def draw_chance(expected: Floats, draw_rate: float) -> Floats:
    spread = 4 * expected * (1 - expected)
    root: Floats = np.sqrt(1 + spread * (1 - 2 * draw_rate) / draw_rate**2)
    return spread / (1 + root)


class Chance(NamedTuple):
    """How random results are: the draw rate between equals, and what game pairs change.

    `factors` has, for each duel inside a group, its variance as a multiple of independent games'.
    It is None if there is no pair.
    """

    draw_rate: float
    factors: NDArray[np.float32] | None = None


def chance_of(found: Fit, draw_rate: float, games: Games, pairs: Pairs) -> Chance:
    """Compares how far the pairs scatter around the fit with how far independent games would."""
    is_inside = found.groups[games.white[pairs.one]] == found.groups[games.black[pairs.one]]
    if not (count := int(is_inside.sum())):
        return Chance(draw_rate)
    size, inside = len(found.groups), found.inside
    keys = inside.one.astype(np.int64) * size + inside.other
    paired, scatter, independent = np.zeros(len(keys), np.float32), 0.0, 0.0
    for part in np.array_split(np.flatnonzero(is_inside), _PARTS):
        both = games.where(np.concatenate([pairs.one[part], pairs.other[part]]))
        duels = Duels(both.white, both.black, both.score, np.ones(len(both)))
        surprises = duels.score - duels.expected(found.strengths, found.advantage)
        scatter += float(np.sum((surprises[: len(part)] - surprises[len(part) :]) ** 2))
        independent += float(_noise(duels, found, draw_rate).sum()) / count
        np.add.at(paired, keys.searchsorted(duels.one.astype(np.int64) * size + duels.other), 1)
    # Each fitted rating takes up the scatter of one pair, as far as it rests on pairs.
    ratings = size - np.count_nonzero(np.bincount(found.groups))
    free = max(count - ratings * 2 * count / inside.count.sum(), 0)
    # One imaginary pair of independent games keeps a few level pairs from leaving no error at all.
    factor = (scatter / max(independent, 1e-12) + 1) / (free + 1)
    paired /= inside.count
    return Chance(draw_rate, paired * np.float32(factor - 1) + 1)


def uncertainty(
    found: Fit, chance: Chance, anchors: list[int], is_listed: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """The 95% errors in logits, and the percent chance of being above the next of the group.

    Only those who are listed get them, or count as the next.
    """
    errors, superiority = np.full((2, len(found.groups)), np.nan)
    for group in np.flatnonzero(np.bincount(found.groups) > 1).tolist():
        members = np.flatnonzero(found.groups == group)
        tied = np.flatnonzero(np.isin(members, anchors))
        order = np.argsort(-found.strengths[members].round(9), kind="stable")
        if not len(order := order[is_listed[members[order]]]):
            continue
        own, to_next = _variances(found, members, order, chance, tied)
        errors[members[order]] = 1.96 * np.sqrt(own.clip(0))
        errors[members[tied]] = 0
        leads = -np.diff(found.strengths[members[order]]) / np.sqrt(to_next.clip(1e-18))
        superiority[members[order[:-1]]] = [100 * NormalDist().cdf(lead) for lead in leads]
    return errors, superiority


def _variances(
    found: Fit, members: Indices, order: Indices, chance: Chance, tied: Indices
) -> tuple[Floats, Floats]:
    """Of each place in `order`: against the mean or the anchors, and against the next place.

    The covariance is H⁻¹ V H⁻¹, where V allows for draws and game pairs making results less random
    than H assumes. Places count among `members`, and those of the anchors are `tied`.
    """
    size, terms = len(members), _Terms(found, members, chance)
    if size > _FULL_COVARIANCE_LIMIT:
        alone = terms.totals(terms.noise) / terms.totals(terms.curvature).clip(1e-12) ** 2
        if len(tied) > 1:
            alone[tied] = 0
        return alone[order] + alone[tied].sum(), alone[order[:-1]] + alone[order[1:]]

    def hessian_rows(span: slice) -> Floats:
        rows = terms.rows(terms.curvature, span)
        places = np.arange(size + 1)[span]
        # Fixes the mean, which the games leave free, and the advantage if they leave that free too.
        rows[places < size, :size] += 1 / size
        rows[places == size, size] += 1e-6
        held = np.flatnonzero(np.isin(places, tied))
        rows[np.ix_(held, tied)] += _STIFFNESS * (len(tied) * (places[held, None] == tied) - 1)
        return rows

    inverse = Symmetric(size + 1, hessian_rows)
    inverse.invert()
    own, to_next = np.zeros(len(order)), np.zeros(len(order) - 1)
    for index, span in enumerate(inverse.spans):
        images = inverse.times(terms.rows(terms.noise, span).T)
        parts = [_against(tied[:1], order, part) for part in (images, inverse.columns(index))]
        own += np.einsum("ij,ij->i", *parts)
        to_next += np.einsum("ij,ij->i", *(np.diff(part, axis=0) for part in parts))
    return own, to_next


def _against(anchor: Indices, order: Indices, columns: Floats) -> Floats:
    """The rows in that order, less that of the anchor if there is one."""
    rows: Floats = columns[order]
    rows -= columns[anchor].sum(axis=0)
    return rows


def _curvature(duels: Duels, found: Fit) -> Floats:
    """Each duel's share of H."""
    p = duels.expected(found.strengths, found.advantage)
    return duels.count * p * (1 - p)


def _noise(duels: Duels, found: Fit, draw_rate: float) -> Floats:
    """Each duel's share of V, were its games independent."""
    p = duels.expected(found.strengths, found.advantage)
    return duels.count * (p * (1 - p) - draw_chance(p, draw_rate) / 4)


class _Terms:
    """H and V of one group, a few rows at a time. The last row and column are the advantage's."""

    def __init__(self, found: Fit, members: Indices, chance: Chance) -> None:
        self._found, self._members, self._chance = found, members, chance
        self._has_advantage = found.is_advantage_fitted and found.groups[members[0]] == 0
        self._is_own = (found.groups == found.groups[members[0]])[found.inside.one]

    def curvature(self, chosen: Indices) -> Floats:
        return _curvature(self._found.inside.at(chosen), self._found)

    def noise(self, chosen: Indices) -> Floats:
        draw_rate, factors = self._chance
        noise = _noise(self._found.inside.at(chosen), self._found, draw_rate)
        if factors is not None:
            noise *= factors[chosen]
        return noise

    def totals(self, weigh: _Weights) -> Floats:
        """The diagonal."""
        chosen, size = np.flatnonzero(self._is_own), len(self._found.groups)
        duels, weights = self._found.inside.at(chosen), weigh(chosen)
        totals = np.bincount(duels.one, weights, size) + np.bincount(duels.other, weights, size)
        return totals[self._members].astype(np.float64)

    def rows(self, weigh: _Weights, span: slice) -> Floats:
        duels, members, size = self._found.inside, self._members, len(self._members)
        rows, players = np.zeros((span.stop - span.start, size + 1)), members[span]
        sides = ((duels.one, duels.other, 1), (duels.other, duels.one, -1)) if len(players) else ()
        for own, opponents, sign in sides:
            chosen = np.flatnonzero(self._is_own & (own >= players[0]) & (own <= players[-1]))
            row, weights = players.searchsorted(own[chosen]), weigh(chosen)
            np.add.at(rows, (row, row + span.start), weights)
            np.subtract.at(rows, (row, members.searchsorted(opponents[chosen])), weights)
            rows[:, size] += sign * self._has_advantage * np.bincount(row, weights, len(rows))
        if self._has_advantage and span.stop > size:
            for chosen in np.array_split(np.flatnonzero(self._is_own), _PARTS):
                weights = weigh(chosen)
                np.add.at(rows[-1], members.searchsorted(duels.one[chosen]), weights)
                np.subtract.at(rows[-1], members.searchsorted(duels.other[chosen]), weights)
                rows[-1, size] += weights.sum()
        return rows
