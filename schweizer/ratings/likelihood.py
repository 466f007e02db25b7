"""Bradley-Terry maximum likelihood. Strengths are in logits."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from schweizer.errors import InternalError
from schweizer.ratings.pool import Floats, Indices, logistic

# Virtual draws, in games: enough to centre a connected field, and to hold a group that is not.
_FAINT_PRIOR = 1e-6
_GROUP_PRIOR = 1.0
FEWEST_GAMES_FOR_COLOUR = 30
# A larger advantage is believed only if the games set it a bound, which they do not if White has
# won them all. Without one, its standard error is far above this.
_LARGEST_ERROR = 2.0
_USUAL_ADVANTAGE = 1.0
# By whether a group has won, and whether it has lost, against another.
_MARKS = {(True, False): ">", (False, True): "<", (True, True): "~", (False, False): "?"}


@dataclass(frozen=True)
class Duels:
    """`count` games in which `one` made the mean `score` against `other`, with a head start."""

    one: Indices
    other: Indices
    score: Floats
    count: Floats
    head_start: Floats | float = 0.0

    @staticmethod
    def merged(one: Indices, other: Indices, score: Floats, size: int) -> "Duels":
        """In the order of the players. The columns are narrow, since there may be millions."""
        keys = one.astype(np.int64) * size + other
        order = keys.argsort(kind="stable")
        keys.sort()
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        del keys
        count = np.diff(firsts, append=len(order)).astype(np.float32)
        mean = np.add.reduceat(score[order], firsts, dtype=np.float64) / count
        return Duels(one[order[firsts]], other[order[firsts]], mean, cast(Floats, count))

    def where(self, chosen: NDArray[np.bool_]) -> "Duels":
        return self if chosen.all() else self.at(np.flatnonzero(chosen))

    def at(self, chosen: Indices) -> "Duels":
        return Duels(self.one[chosen], self.other[chosen], self.score[chosen], self.count[chosen])

    def expected(self, strengths: Floats, advantage: float = 0.0) -> Floats:
        return logistic(strengths[self.one] - strengths[self.other] + self.head_start + advantage)


@dataclass(frozen=True)
class Fit:
    """Group 0 is the largest. Only inside a group do the games fix the differences."""

    strengths: Floats
    advantage: float
    is_advantage_fitted: bool
    groups: Indices
    inside: Duels
    across: Duels

    def marks(self) -> list[str | None]:
        """For each player, how their group did against the others, or None for the main group.

        It won all those games (>), lost all (<), did some of each (~), or had none (?).
        """
        won = self.across.score > 0.5
        winners = set(self.groups[np.where(won, self.across.one, self.across.other)].tolist())
        losers = set(self.groups[np.where(won, self.across.other, self.across.one)].tolist())
        main = 0 if np.count_nonzero(self.groups == 0) > 1 else None
        return [
            None if group == main else _MARKS[group in winners, group in losers]
            for group in self.groups.tolist()
        ]


def fit(duels: Duels, size: int, advantage: float | None, anchors: Mapping[int, float]) -> Fit:
    """Finite strengths for any games. An `advantage` of None is fitted if the games allow it.

    The differences between `anchors` are as given, which puts them all into one group.
    """
    groups = _groups(duels, size, list(anchors))
    middle = sum(anchors.values()) / max(len(anchors), 1)
    held = {player: strength - middle for player, strength in anchors.items() if len(anchors) > 1}
    is_inside = groups[duels.one] == groups[duels.other]
    inside, across = duels.where(is_inside), duels.where(~is_inside)
    faint = np.full(size, _FAINT_PRIOR)
    strengths, edge, is_fitted = np.zeros(size), advantage or 0.0, False
    if advantage is None and inside.count.sum() >= FEWEST_GAMES_FOR_COLOUR:
        strengths, found, error = _maximise(inside, faint, held, fit_advantage=True)
        if is_fitted := abs(found) <= _USUAL_ADVANTAGE or error <= _LARGEST_ERROR:
            edge = found
    if not is_fitted:
        strengths, *_ = _maximise(replace(inside, head_start=edge), faint, held)
    strengths -= (np.bincount(groups, strengths) / np.bincount(groups))[groups]
    # Each group as a whole is placed by its games against the others, and one draw against zero.
    priors = np.full(groups.max() + 1, _GROUP_PRIOR)
    head_start = strengths[across.one] - strengths[across.other] + edge
    between = Duels(
        groups[across.one], groups[across.other], across.score, across.count, head_start
    )
    offsets, *_ = _maximise(between, priors, {})
    if np.count_nonzero(groups == 0) > 1:
        is_linked = np.isin(np.arange(len(priors)), [between.one, between.other])
        offsets[is_linked] -= offsets[0]
    return Fit(strengths + offsets[groups], edge, is_fitted, groups, inside, across)


def _groups(duels: Duels, size: int, tied: list[int]) -> Indices:
    """The strongly connected parts of "took half a point or more from", by Kosaraju's method."""
    ring, took, gave = np.array(tied, np.int64), duels.score > 0, duels.score < 1
    takers = np.concatenate([duels.one[took], duels.other[gave], ring], dtype=np.int32)
    givers = np.concatenate([duels.other[took], duels.one[gave], np.roll(ring, 1)], dtype=np.int32)
    finished = [v for tree in _depth_first(takers, givers, list(range(size))) for v in tree]
    parts = sorted(_depth_first(givers, takers, finished[::-1]), key=lambda p: (-len(p), min(p)))
    groups = np.empty(size, dtype=np.int64)
    for number, members in enumerate(parts):
        groups[members] = number
    return groups


def _depth_first(tails: Indices, heads: Indices, roots: list[int]) -> list[list[int]]:
    """The search trees, each with its vertices in the order in which they were finished."""
    order = np.argsort(tails, kind="stable")
    neighbours = np.split(heads[order], np.searchsorted(tails[order], np.arange(1, len(roots))))
    unseen = np.ones(len(roots), dtype=np.bool_)
    trees = []
    for root in roots:
        path, tree = [root] if unseen[root] else [], []
        while path:
            unseen[path[-1]] = False
            onward = neighbours[path[-1]] = neighbours[path[-1]][unseen[neighbours[path[-1]]]]
            if len(onward):
                path.append(int(onward[0]))
            else:
                tree.append(path.pop())
        if tree:
            trees.append(tree)
    return trees


def _maximise(
    duels: Duels, priors: Floats, held: Mapping[int, float], fit_advantage: bool = False
) -> tuple[Floats, float, float]:
    """Newton's method. Those `held` keep their strengths.

    The last unknown is the advantage, which is returned with its standard error.
    """
    size = len(priors)
    is_free = np.ones(size + 1, dtype=np.bool_)
    is_free[list(held)] = False
    is_free[size] = fit_advantage
    priors = np.append(priors, _FAINT_PRIOR)

    def differences(x: Floats) -> Floats:
        return x[duels.one] - x[duels.other] + float(x[size])

    def gathered(values: Floats, sign: int = -1) -> Floats:
        totals = np.bincount(duels.one, values, size) + sign * np.bincount(
            duels.other, values, size
        )
        return np.where(is_free, np.append(totals, values.sum()), 0)

    def loss(x: Floats) -> float:
        leads = differences(x) + duels.head_start
        # As logaddexp(0, leads), which is much slower.
        softplus = leads.clip(0) + np.log1p(np.exp(-np.abs(leads)))
        of_games = duels.count @ (softplus - duels.score * leads)
        return float(of_games + priors @ np.logaddexp(x / 2, -x / 2))

    def newton_step(x: Floats, slope: Floats | None = None) -> Floats:
        p, q = logistic(differences(x) + duels.head_start), logistic(x)
        weights, own = duels.count * p * (1 - p), priors * q * (1 - q) + 1e-12
        if slope is None:
            slope = gathered(duels.count * (duels.score - p)) + is_free * priors * (0.5 - q)
        del p
        return _solve(
            lambda v: gathered(weights * differences(v)) + own * v,
            slope,
            gathered(weights, 1) + own,
        )

    x = np.zeros(size + 1)
    x[list(held)] = list(held.values())
    before = loss(x)
    for _ in range(200):
        step = newton_step(x)
        while (after := loss(x + step)) > before and np.abs(step).max() > 1e-9:
            step /= 2
        x += step
        if np.abs(step).max() < 1e-7 or before - after < 1e-13 * before:
            variance = newton_step(x, np.eye(1, size + 1, size)[0])[size] if fit_advantage else 0
            return x[:size], float(x[size]), math.sqrt(max(variance, 0))
        before = after
    raise InternalError("the rating fit does not converge", code="fit-failed")


def _solve(product: Callable[[Floats], Floats], target: Floats, diagonal: Floats) -> Floats:
    """Conjugate gradients, which need no matrix however many players there are."""
    x, residual = np.zeros(len(target)), target.copy()
    direction = residual / diagonal
    error = first_error = residual @ direction
    for _ in range(4 * len(target)):
        if error <= 1e-12 * first_error or error < 1e-24:
            break
        image = product(direction)
        length = error / (direction @ image)
        x += length * direction
        residual -= length * image
        previous, error = error, residual @ (residual / diagonal)
        direction = residual / diagonal + error / previous * direction
    return x
