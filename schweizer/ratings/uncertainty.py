"""How far the strengths of a fit can be trusted."""

from dataclasses import replace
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


def draw_chance(expected: Floats, draw_rate: float) -> Floats:
    spread = 4 * expected * (1 - expected)
    root: Floats = np.sqrt(1 + spread * (1 - 2 * draw_rate) / draw_rate**2)
    return spread / (1 + root)


class Chance(NamedTuple):
    """How random results are: the draw rate between equals, and what game pairs change.

    `paired` has a duel for each paired game. Its variance is `pair_factor` times that of others.
    """

    draw_rate: float
    paired: Duels
    pair_factor: float


def chance_of(found: Fit, draw_rate: float, games: Games, pairs: Pairs) -> Chance:
    """Compares how far the pairs scatter around the fit with how far independent games would."""
    is_inside = found.groups[games.white[pairs.one]] == found.groups[games.black[pairs.one]]
    paired = games.where(np.concatenate([pairs.one[is_inside], pairs.other[is_inside]]))
    duels = Duels(paired.white, paired.black, paired.score, np.ones(len(paired)))
    if not (count := len(paired) // 2):
        return Chance(draw_rate, duels, 1)
    surprises = duels.score - duels.expected(found.strengths, found.advantage)
    scatter = float(np.sum((surprises[:count] - surprises[count:]) ** 2))
    independent = float(_weights(duels, found, draw_rate)[1].sum()) / count
    # Each fitted rating takes up the scatter of one pair, as far as it rests on pairs.
    ratings = len(found.groups) - len(np.unique(found.groups))
    free = max(count - ratings * len(paired) / found.inside.count.sum(), 0)
    # One imaginary pair of independent games keeps a few level pairs from leaving no error at all.
    return Chance(draw_rate, duels, (scatter / max(independent, 1e-12) + 1) / (free + 1))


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
    size, group = len(members), found.groups[members[0]]
    duels = found.inside.where(found.groups[found.inside.one] == group)
    curvature, noise = _weights(duels, found, chance.draw_rate)
    if len(chance.paired.count):
        noise *= 1 + (chance.pair_factor - 1) * _paired_share(
            duels, chance.paired, len(found.groups)
        )
    if size < len(found.groups):
        one, other = members.searchsorted(duels.one), members.searchsorted(duels.other)
        duels = replace(duels, one=one, other=other)
    if size > _FULL_COVARIANCE_LIMIT:
        alone = _totals(duels, noise, size) / _totals(duels, curvature, size).clip(1e-12) ** 2
        if len(tied) > 1:
            alone[tied] = 0
        return alone[order] + alone[tied].sum(), alone[order[:-1]] + alone[order[1:]]
    has_advantage = found.is_advantage_fitted and group == 0

    def hessian_rows(span: slice) -> Floats:
        rows = _rows(duels, curvature, size, has_advantage, span)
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
        images = inverse.times(_rows(duels, noise, size, has_advantage, span).T)
        parts = [_against(tied[:1], order, part) for part in (images, inverse.columns(index))]
        own += np.einsum("ij,ij->i", *parts)
        to_next += np.einsum("ij,ij->i", *(np.diff(part, axis=0) for part in parts))
    return own, to_next


def _against(anchor: Indices, order: Indices, columns: Floats) -> Floats:
    """The rows in that order, less that of the anchor if there is one."""
    rows: Floats = columns[order]
    rows -= columns[anchor].sum(axis=0)
    return rows


def _weights(duels: Duels, found: Fit, draw_rate: float) -> tuple[Floats, Floats]:
    """Each duel's share of H and of V."""
    p = duels.expected(found.strengths, found.advantage)
    curvature = duels.count * p * (1 - p)
    return curvature, curvature - duels.count * draw_chance(p, draw_rate) / 4


def _paired_share(duels: Duels, paired: Duels, size: int) -> Floats:
    """For each duel, the share of its games that are among the `paired`."""
    keys = np.sort(paired.one.astype(np.int64) * size + paired.other)
    wanted = duels.one.astype(np.int64) * size + duels.other
    return (keys.searchsorted(wanted, "right") - keys.searchsorted(wanted, "left")) / duels.count


def _totals(duels: Duels, weights: Floats, size: int, sign: int = 1) -> Floats:
    totals = np.bincount(duels.one, weights, size) + sign * np.bincount(duels.other, weights, size)
    return totals.astype(np.float64)


def _rows(duels: Duels, weights: Floats, size: int, has_advantage: bool, span: slice) -> Floats:
    """Some rows of H or of V. The last row and column are those of White's advantage."""
    rows = np.zeros((span.stop - span.start, size + 1))
    for own, opponent, sign in ((duels.one, duels.other, 1), (duels.other, duels.one, -1)):
        chosen = np.flatnonzero((own >= span.start) & (own < span.stop))
        row, weight = own[chosen] - span.start, weights[chosen]
        np.add.at(rows, (row, own[chosen]), weight)
        np.subtract.at(rows, (row, opponent[chosen]), weight)
        if has_advantage:
            rows[:, size] += sign * np.bincount(row, weight, len(rows))
    if has_advantage and span.stop > size:
        rows[-1] = np.append(_totals(duels, weights, size, -1), weights.sum())
    return rows
