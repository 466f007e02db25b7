"""Maximum likelihood with White's advantage, on the scale of Miguel Ballicora's Ordo."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from schweizer.errors import InputError, Notice, counted
from schweizer.ratings.likelihood import Duels, Fit, fit
from schweizer.ratings.pool import Floats, Indices, Options, Pool, RatingList, logistic

# Rating points for one logit: a lead of 202 expects 76%.
SCALE = 202 / math.log(0.76 / 0.24)
# Above this many players in a group, error bars leave out the opponents' own uncertainty.
_FULL_COVARIANCE_LIMIT = 4_000


def rate(pool: Pool, options: Options) -> RatingList:
    games, size = pool.games, len(pool.names)
    fixed = None if options.white_advantage is None else options.white_advantage / SCALE
    duels = Duels.merged(games.white, games.black, games.score, size)
    found = fit(duels, size, fixed)
    draw_rate = _draw_rate(duels, found, int(np.sum(games.score == 0.5)))
    # With the advantage fixed, Ordo fits no draw rate either.
    strengths = _with_perfect_scores_bounded(found, 0.5 if fixed is not None else draw_rate)
    anchor = None if options.anchor is None else pool.names.index(options.anchor)
    has_played = pool.total(games.sides()[0]) > 0
    if anchor is not None and not has_played[anchor]:
        raise InputError(f'"{options.anchor}" has played no game, and cannot be the anchor')
    shown = options.average + SCALE * (strengths - (0 if anchor is None else strengths[anchor]))
    ratings = np.where(has_played, shown, np.nan)
    errors, superiority = _uncertainty(found, draw_rate, anchor)
    marks = [
        mark if played else None for mark, played in zip(found.marks(), has_played, strict=True)
    ]
    columns: dict[str, list[object] | Floats] = {"error": errors, "los": superiority}
    how = "fitted" if found.is_advantage_fitted else "fixed" if fixed is not None else "not fitted"
    summary = f"White's advantage {SCALE * found.advantage:.2f} ({how})"
    summary += f", draws between equals {draw_rate:.1%}"
    return RatingList(
        ratings=ratings,
        expected=lambda white, black: logistic(
            strengths[white] - strengths[black] + found.advantage
        ),
        columns=columns | group_columns(found.groups, marks),
        notices=[Notice(summary, is_warning=False), *group_notices(marks)],
    )


def group_columns(groups: Indices, marks: list[str | None]) -> dict[str, list[object] | Floats]:
    return {"group": (groups + 1).tolist(), "mark": list(marks)} if any(marks) else {}


def group_notices(marks: list[str | None]) -> list[Notice]:
    if not (count := sum(mark is not None for mark in marks)):
        return []
    message = (
        f"the games fix no rating for {counted(count, 'player')}, whose figure is only a guide:"
        " their group won (>) or lost (<) all games against others, did both (~), or had none (?)"
    )
    return [Notice(message, is_warning=False)]


def _draw_chance(expected: Floats, draw_rate: float) -> Floats:
    spread = 4 * expected * (1 - expected)
    root: Floats = np.sqrt(1 + spread * (1 - 2 * draw_rate) / draw_rate**2)
    return spread / (1 + root)


def _draw_rate(duels: Duels, found: Fit, draws: int) -> float:
    """The rate between equals at which the expected draws are as many as the real ones."""
    expected = duels.expected(found.strengths, found.advantage)
    # Short of 100%, at which a handful of draws would leave no error at all.
    return _root(lambda rate: float(duels.count @ _draw_chance(expected, rate)) - draws, 1e-6, 0.95)


def _with_perfect_scores_bounded(found: Fit, draw_rate: float) -> Floats:
    """Ordo's bound for a perfect score against the main group: where the run is an even chance."""
    strengths, across, groups = found.strengths.copy(), found.across, found.groups
    marks = found.marks()
    is_alone = np.bincount(groups)[groups] == 1
    for player in np.flatnonzero(is_alone).tolist() if None in marks else ():
        own = across.where(np.flatnonzero((across.one == player) | (across.other == player)))
        if marks[player] in ("<", ">") and not (groups[own.one] * groups[own.other]).any():
            strengths[player] = _even_chance(own, player, found, draw_rate, marks[player] == ">")
    return strengths


def _even_chance(own: Duels, player: int, found: Fit, draw_rate: float, has_won: bool) -> float:
    opponents = found.strengths[own.one + own.other - player]
    par = opponents - np.where(own.one == player, found.advantage, -found.advantage)
    sign = 1 if has_won else -1

    def excess(lead: float) -> float:
        expected = logistic(lead - sign * par)
        wins = np.maximum(expected - _draw_chance(expected, draw_rate) / 2, 1e-300)
        return float(own.count @ np.log(wins)) - math.log(0.5)

    return sign * _root(excess, -50, 50)


def _root(rising: Callable[[float], float], low: float, high: float) -> float:
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2


def _uncertainty(found: Fit, draw_rate: float, anchor: int | None) -> tuple[Floats, Floats]:
    """The 95% error bars, and the percent chance of being stronger than the next of the group."""
    errors, superiority = np.full((2, len(found.groups)), np.nan)
    for group in np.flatnonzero(np.bincount(found.groups) > 1).tolist():
        members = np.flatnonzero(found.groups == group)
        variance = _variance_of_differences(found, members, draw_rate)
        places = np.arange(len(members))
        origin = next(iter(np.flatnonzero(members == anchor).tolist()), None)
        errors[members] = 1.96 * SCALE * np.sqrt(variance(places, origin))
        order = np.argsort(-found.strengths[members].round(9), kind="stable")
        leads = -np.diff(found.strengths[members][order]) / np.sqrt(variance(order[:-1], order[1:]))
        superiority[members[order[:-1]]] = [100 * NormalDist().cdf(lead) for lead in leads]
    return errors, superiority


def _variance_of_differences(
    found: Fit, members: Indices, draw_rate: float
) -> Callable[[Indices, Indices | int | None], Floats]:
    """A function of two places among `members`. None stands for the group's mean.

    The covariance is H⁻¹ V H⁻¹, where V allows for draws making results less random than H assumes.
    """
    size, group = len(members), found.groups[members[0]]
    duels = found.inside.where(np.flatnonzero(found.groups[found.inside.one] == group))
    white, black = members.searchsorted(duels.one), members.searchsorted(duels.other)
    p = duels.expected(found.strengths, found.advantage)
    curvature = duels.count * p * (1 - p)
    noise = curvature - duels.count * _draw_chance(p, draw_rate) / 4

    def own(weights: Floats, sign: int = 1) -> Floats:
        totals = np.bincount(white, weights, size) + sign * np.bincount(black, weights, size)
        return totals.astype(np.float64)

    if size > _FULL_COVARIANCE_LIMIT:
        alone = own(noise) / own(curvature) ** 2
        return lambda a, b: alone[a] if b is None else (alone[a] + alone[b]) * (a != b)

    def matrix(weights: Floats) -> Floats:
        full = np.zeros((size + 1, size + 1))
        full[white, black] = -weights
        full += full.T
        full[np.diag_indices(size)] = own(weights)
        if found.is_advantage_fitted and group == 0:
            full[size] = full[:, size] = np.append(own(weights, -1), weights.sum())
        return full

    hessian = matrix(curvature)
    # Fixes the mean, which the games leave free, and the advantage if they leave that free too.
    hessian[:size, :size] += 1 / size
    hessian[size, size] += 1e-6
    inverse = np.linalg.inv(hessian)
    cov: Floats = inverse @ matrix(noise) @ inverse
    return lambda a, b: np.maximum(
        cov[a, a] if b is None else cov[a, a] + cov[b, b] - 2 * cov[a, b], 0
    )
