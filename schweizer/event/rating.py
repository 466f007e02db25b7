"""Ratings from files or tournaments, with the checks on what is asked for."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import listed
from schweizer.formats.curves import read_curve_table
from schweizer.formats.options import ReadOptions
from schweizer.formats.spelling import find_player
from schweizer.formats.utf8 import read_text
from schweizer.inference.periods import PeriodReader, Selection
from schweizer.model.tournament import Tournament
from schweizer.ratings import METHODS, elo
from schweizer.ratings.compare import Accuracy, compare
from schweizer.ratings.listing import Ratings, rated_players
from schweizer.ratings.pool import Floats, Options, Pool

Curve = Callable[[Floats], Floats]

CURVES: dict[str, Curve] = {"fide": elo.fide_curve, "normal": elo.normal_curve}
RANGES = {
    "initial": (0, 10**5),
    "average": (-(10**5), 10**5),
    "white_advantage": (-1000, 1000),
    "k": (0, 1000),
    "deviation": (1, 350),
    "drift": (0, 350),
    "tau": (0.1, 2),
    "weight": (0, 10),
    "min_games": (0, 10**9),
}
_USED_BY = {
    "initial": ("elo", "glicko", "glicko2", "sonas", "ingo", "harkness"),
    "average": ("ordo", "edo"),
    "anchor": ("ordo", "edo"),
    "white_advantage": ("ordo",),
    "k": ("elo",),
    "curve": ("elo",),
    "deviation": ("glicko", "glicko2"),
    "drift": ("glicko",),
    "tau": ("glicko2",),
    "weight": ("sonas",),
    "min_games": tuple(METHODS),
}
_ANCHOR = re.compile(r"(.+)=\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*", re.DOTALL)
# Further apart than this, one result between two anchors would be past all chance.
_WIDEST_ANCHORS = 5_000


class Choices(NamedTuple):
    """The options of `schweizer rate`. An anchor is "NAME" or "NAME=RATING", or they are a dict."""

    initial: float | None = None
    average: float | None = None
    anchor: str | Sequence[str] | Mapping[str, float] = ()
    white_advantage: float | None = None
    k: float | None = None
    curve: str | Curve | None = None
    deviation: float | None = None
    drift: float | None = None
    tau: float | None = None
    weight: float | None = None
    min_games: int | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value not in (None, ())}

    def check(self, method: str | None) -> None:
        """Raises InputError for a value out of range, or one that the method has no use for."""
        if method is not None and method not in METHODS:
            raise InputError(
                'there is no method "{method}"; take {methods}',
                code="unknown-method",
                method=method,
                methods=listed(METHODS, 9, "or"),
            )
        for name, value in self.given.items():
            option = name.replace("_", "-")
            if method is not None and method not in _USED_BY[name]:
                raise InputError(
                    "{option:--} has no effect on {method}; it is for --method {users}",
                    code="option-of-other-method",
                    option=option,
                    method=method,
                    users=", ".join(_USED_BY[name]),
                )
            if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
                raise InputError(
                    "{option:--} takes a number from {low} to {high}",
                    code="option-out-of-range",
                    option=option,
                    low=RANGES[name][0],
                    high=RANGES[name][1],
                )


def rate(
    *periods: str | os.PathLike[str] | BinaryIO | Tournament,
    method: str = "ordo",
    encoding: str | None = None,
    event: str | None = None,
    as_played: bool = False,
    without_faults: bool = False,
    **choices: Any,
) -> Ratings:
    """The rating list after these successive periods: paths, binary streams or tournaments.

    `choices` are the options of `schweizer rate`, such as `initial=1500` or `anchor={"Ann": 2000}`.
    Raises InputError for bad input, and OSError for a file that cannot be read.
    """
    chosen = Choices(**choices)
    chosen.check(method)
    selection = Selection(as_played, without_faults, is_alone=len(periods) == 1)
    rater = Rater(ReadOptions(encoding, event), selection)
    notices = []
    for period in periods:
        if isinstance(period, Tournament):
            rater.add(period)
        elif isinstance(period, str | os.PathLike):
            with Path(period).open("rb") as stream:
                notices += rater.read(stream, os.fspath(period))
        else:
            notices += rater.read(period, None)
    ratings = rater.rate(method, chosen)
    return replace(ratings, notices=(*notices, *ratings.notices))


def read_curve(stream: BinaryIO) -> Curve:
    return elo.table_curve(*read_curve_table(read_text(stream)))


class Rater(PeriodReader):
    """Takes the periods one by one, for a caller who shows its progress."""

    def rate(self, method: str, choices: Choices, for_next_event: bool = False) -> Ratings:
        pool = self.pool()
        rated = METHODS[method](pool, _options(choices, pool))
        notices = [*self.notices, *rated.notices]
        players = rated_players(pool, rated, choices.min_games or 0)
        if hidden := len(pool.names) - len(players):
            notices.append(
                Notice(
                    "the list leaves out {count:#player} with fewer than {games:#game}; their games"
                    " count for the others",
                    is_warning=False,
                    code="players-hidden",
                    count=hidden,
                    games=choices.min_games,
                )
            )
        is_adrift = method in _USED_BY["average"] and choices.average is None and not choices.anchor
        if for_next_event and is_adrift and not np.isnan(pool.ratings).all():
            mean = round(float(np.nanmean(pool.ratings)))
            notices.append(
                Notice(
                    "the mean is {average}",
                    code="mean-moved",
                    remedy="keep-mean",
                    average=f"{Options.average:g}",
                    mean=mean,
                )
            )
        return Ratings(method, players, tuple(notices))

    def compare(self, choices: Choices) -> list[Accuracy]:
        pool = self.pool()
        # An anchor may have no game in the earlier rounds.
        return compare(pool, replace(_options(choices, pool), anchors={}))


def _options(choices: Choices, pool: Pool) -> Options:
    given = choices.given
    given.pop("anchor", None)
    if isinstance(choices.curve, str):
        if choices.curve not in CURVES:
            raise InputError(
                'there is no curve "{curve}"; take "fide" or "normal"',
                code="unknown-curve",
                curve=choices.curve,
            )
        given["curve"] = CURVES[choices.curve]
    return Options(**given, anchors=_anchors(choices, pool.names))


def _anchors(choices: Choices, names: list[str]) -> dict[str, float]:
    wanted = [choices.anchor] if isinstance(choices.anchor, str) else choices.anchor
    average = Options.average if choices.average is None else choices.average
    if isinstance(wanted, Mapping):
        pairs = list(wanted.items())
    else:
        pairs = [_name_and_rating(text, names, average) for text in wanted]
    anchors: dict[str, float] = {}
    low, high = RANGES["average"]
    for text, rating in pairs:
        name = find_player(text, {name: name for name in names})
        if not low <= rating <= high:
            raise InputError(
                'the rating of the anchor "{name}" must be from {low} to {high}',
                code="anchor-out-of-range",
                name=name,
                low=low,
                high=high,
            )
        if anchors.setdefault(name, rating) != rating:
            raise InputError(
                '"{name}" is an anchor twice, with two ratings', code="anchor-twice", name=name
            )
    if anchors and max(anchors.values()) - min(anchors.values()) > _WIDEST_ANCHORS:
        raise InputError(
            "anchors can be at most {widest_anchors} points apart",
            code="anchors-too-wide",
            widest_anchors=_WIDEST_ANCHORS,
        )
    return anchors


def _name_and_rating(text: str, names: list[str], average: float) -> tuple[str, float]:
    match = None if text in names else _ANCHOR.fullmatch(text)
    return (match[1], float(match[2])) if match else (text, average)
