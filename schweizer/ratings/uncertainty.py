"""How far the strengths of a fit can be trusted."""

from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from schweizer.ratings.likelihood import Duels, Fit
from schweizer.ratings.pairs import Pairs
from schweizer.ratings.pool import Floats, Games, Indices

# Above this many players in a group, error bars leave out the opponents' own uncertainty.
_FULL_COVARIANCE_LIMIT = 4_000
_BLOCK = 100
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


def uncertainty(found: Fit, chance: Chance, anchors: list[int]) -> tuple[Floats, Floats]:
    """The 95% errors in logits, and the percent chance of being above the next of the group."""
    errors, superiority = np.full((2, len(found.groups)), np.nan)
    for group in np.flatnonzero(np.bincount(found.groups) > 1).tolist():
        members = np.flatnonzero(found.groups == group)
        tied = np.flatnonzero(np.isin(members, anchors))
        order = np.argsort(-found.strengths[members].round(9), kind="stable")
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
    noise *= 1 + (chance.pair_factor - 1) * _paired_share(duels, chance.paired, len(found.groups))
    if size < len(found.groups):
        one, other = members.searchsorted(duels.one), members.searchsorted(duels.other)
        duels = replace(duels, one=one, other=other)
    if size > _FULL_COVARIANCE_LIMIT:
        alone = _totals(duels, noise, size) / _totals(duels, curvature, size).clip(1e-12) ** 2
        if len(tied) > 1:
            alone[tied] = 0
        return alone[order] + alone[tied].sum(), alone[order[:-1]] + alone[order[1:]]
    has_advantage = found.is_advantage_fitted and group == 0
    hessian = _matrix(duels, curvature, size, has_advantage)
    # Fixes the mean, which the games leave free, and the advantage if they leave that free too.
    hessian[:size, :size] += 1 / size
    hessian[size, size] += 1e-6
    hessian[np.ix_(tied, tied)] += _STIFFNESS * (len(tied) * np.eye(len(tied)) - 1)
    inverse = _inverted(hessian)
    if len(tied):
        inverse -= inverse[tied[0]].copy()
    return _from_rows(inverse, _matrix(duels, noise, size, has_advantage), order)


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


def _matrix(duels: Duels, weights: Floats, size: int, has_advantage: bool) -> Floats:
    """The last row and column are those of White's advantage."""
    full = np.zeros((size + 1, size + 1))
    np.subtract.at(full, (duels.one, duels.other), weights)
    np.subtract.at(full, (duels.other, duels.one), weights)
    full[np.diag_indices(size)] = _totals(duels, weights, size)
    if has_advantage:
        full[size] = full[:, size] = np.append(_totals(duels, weights, size, -1), weights.sum())
    return full


def _from_rows(inverse: Floats, noise: Floats, order: Indices) -> tuple[Floats, Floats]:
    """Rows are taken a few at a time, to spare a third matrix."""
    own, to_next = np.empty(len(order)), np.empty(len(order) - 1)
    for start in range(0, len(order), _BLOCK):
        rows = inverse[order[start : start + _BLOCK + 1]]
        images = rows @ noise
        own[start : start + len(rows)] = np.einsum("ij,ij->i", images, rows)
        steps = np.diff(images, axis=0), np.diff(rows, axis=0)
        to_next[start : start + _BLOCK] = np.einsum("ij,ij->i", *steps)
    return own, to_next


def _inverted(matrix: Floats) -> Floats:
    """Inverts a positive definite matrix in place, by halves. NumPy's own way takes four copies."""
    half = len(matrix) // 2
    if half < _BLOCK:
        matrix[:] = np.linalg.inv(matrix)
        return matrix
    first, corner, second = matrix[:half, :half], matrix[:half, half:], matrix[half:, half:]
    solved = _inverted(first) @ corner
    second -= corner.T @ solved
    np.matmul(solved, _inverted(second), out=corner)
    first += corner @ solved.T
    corner *= -1
    matrix[half:, :half] = corner.T
    return matrix
