"""Maximum likelihood with White's advantage, on the scale of Miguel Ballicora's Ordo."""

import math
from collections.abc import Callable

import numpy as np

from schweizer.errors import Notice
from schweizer.errors.wording import counted
from schweizer.ratings.likelihood import FEWEST_GAMES_FOR_COLOUR, Duels, Fit, fit
from schweizer.ratings.pairs import MatchScore, Pairs, game_pairs, has_challenger, match_scores
from schweizer.ratings.pool import Estimates, Floats, Indices, Options, Pool, logistic
from schweizer.ratings.uncertainty import chance_of, draw_chance, uncertainty

# Rating points for one logit: a lead of 202 expects 76%.
SCALE = 202 / math.log(0.76 / 0.24)
_LEVELS = 10_000


def rate(pool: Pool, options: Options) -> Estimates:
    games, size = pool.games, len(pool.names)
    fixed = None if options.white_advantage is None else options.white_advantage / SCALE
    duels = Duels.merged(games.white, games.black, games.score, size)
    anchors = pool.anchored(options.anchors)
    found = fit(duels, size, fixed, {player: own / SCALE for player, own in anchors.items()})
    draw_rate = _draw_rate(duels, found, int(np.sum(games.score == 0.5)))
    # With the advantage fixed, Ordo fits no draw rate either.
    strengths = _with_perfect_scores_bounded(found, 0.5 if fixed is not None else draw_rate)
    counts = pool.game_counts()
    has_played = counts > 0
    shown = options.average + SCALE * strengths
    if anchors:
        first = next(iter(anchors))
        shown = anchors[first] + SCALE * (strengths - strengths[first])
    ratings = np.where(has_played, shown, np.nan)
    pairs = game_pairs(games)
    chance = chance_of(found, draw_rate, games, pairs)
    errors, superiority = uncertainty(found, chance, list(anchors), counts >= options.min_games)
    marks = [
        mark if played else None for mark, played in zip(found.marks(), has_played, strict=True)
    ]
    columns: dict[str, list[object] | Floats] = {"error": SCALE * errors, "los": superiority}
    summary = Notice(
        "White's advantage {advantage} ({how}), draws between equals {draws}{pairs}",
        is_warning=False,
        code="fit-summary",
        advantage=f"{SCALE * found.advantage:.2f}",
        how="fixed" if fixed is not None else _how_found(found),
        draws=f"{draw_rate:.1%}",
        pairs=f", {counted(len(pairs.one), 'game pair')}" if chance.factors is not None else "",
    )
    return Estimates(
        ratings=ratings,
        expected=lambda white, black: logistic(
            strengths[white] - strengths[black] + found.advantage
        ),
        columns=columns | group_columns(found.groups, marks) | _match_columns(pool, pairs),
        is_advantage_fitted=found.is_advantage_fitted,
        notices=[summary, *group_notices(marks)],
    )


def _how_found(found: Fit) -> str:
    if found.is_advantage_fitted:
        return "fitted"
    if found.inside.count.sum() < FEWEST_GAMES_FOR_COLOUR:
        return f"not fitted, which takes {FEWEST_GAMES_FOR_COLOUR} games"
    return "not fitted, since the games set it no bound"


def _match_columns(pool: Pool, pairs: Pairs) -> dict[str, list[object] | Floats]:
    if not has_challenger(pool.games):
        return {}
    scores = match_scores(pool, pairs)
    return {name: [getattr(score, name) for score in scores] for name in MatchScore._fields}


def group_columns(groups: Indices, marks: list[str | None]) -> dict[str, list[object] | Floats]:
    return {"group": (groups + 1).tolist(), "mark": list(marks)} if any(marks) else {}


def group_notices(marks: list[str | None]) -> list[Notice]:
    if not (count := sum(mark is not None for mark in marks)):
        return []
    return [
        Notice(
            "the games fix no rating for {count:#player}, whose figure is only a guide: their group"
            " won (>) or lost (<) all games against others, did both (~), or had none (?)",
            is_warning=False,
            code="ratings-not-fixed",
            count=count,
        )
    ]


def _draw_rate(duels: Duels, found: Fit, draws: int) -> float:
    """The rate between equals at which the expected draws are as many as the real ones."""
    expected = duels.expected(found.strengths, found.advantage)
    count = duels.count
    if len(count) > _LEVELS:
        # The chance of a draw is so smooth in the expected score that neighbours can be merged.
        levels = (expected * _LEVELS).astype(np.int64)
        count = np.bincount(levels, duels.count).astype(np.float64)
        expected = np.bincount(levels, duels.count * expected) / np.maximum(count, 1)
    # Short of 100%, at which a handful of draws would leave no error at all.
    return root(lambda rate: float(count @ draw_chance(expected, rate)) - draws, 1e-6, 0.95)


def _with_perfect_scores_bounded(found: Fit, draw_rate: float) -> Floats:
    """Ordo's bound for a perfect score against the main group: where the run is an even chance."""
    strengths, across, groups = found.strengths.copy(), found.across, found.groups
    marks = found.marks()
    has_main_group = None in marks
    if not has_main_group:
        return strengths
    is_alone = np.bincount(groups)[groups] == 1
    for player in np.flatnonzero(is_alone).tolist():
        own = across.where((across.one == player) | (across.other == player))
        if marks[player] in ("<", ">") and not (groups[own.one] * groups[own.other]).any():
            strengths[player] = _even_chance(own, player, found, draw_rate, marks[player] == ">")
    return strengths


def _even_chance(own: Duels, player: int, found: Fit, draw_rate: float, has_won: bool) -> float:
    opponents = found.strengths[own.one + own.other - player]
    par = opponents - np.where(own.one == player, found.advantage, -found.advantage)
    sign = 1 if has_won else -1

    def excess(lead: float) -> float:
        expected = logistic(lead - sign * par)
        wins = np.maximum(expected - draw_chance(expected, draw_rate) / 2, 1e-300)
        return float(own.count @ np.log(wins)) - math.log(0.5)

    return sign * root(excess, -50, 50)


def root(rising: Callable[[float], float], low: float, high: float) -> float:
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2
