"""What every rating method takes and gives."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from schweizer.errors import InputError, Notice
from schweizer.model.games import Result, sitting_of
from schweizer.model.players import Player
from schweizer.model.profiles import understood
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament

Floats = NDArray[np.float64]
Indices = NDArray[np.signedinteger[Any]]

# Rating points for one logit.
ELO_SCALE = 400 / math.log(10)
SCORES = {Result.WHITE_WINS: 1.0, Result.DRAW: 0.5, Result.BLACK_WINS: 0.0}


class Played(NamedTuple):
    """A game really played. Its round, year and sitting are 0 if unknown."""

    white: str
    black: str
    score: float
    round: int
    year: int
    sitting: int = 0


class Period(NamedTuple):
    players: Sequence[Player]
    games: Iterable[Played]
    year: int | None = None


def period_of(tournament: Tournament) -> Period:
    games = [
        Played(
            g.white, g.black, SCORES[g.result], r.number, 0, g.sitting or sitting_of(r.number, 0)
        )
        for r in tournament.rounds
        for g in r.games
        if g.result in SCORES and g.rated
    ]
    return Period(tournament.players, games, year_of(tournament.settings))


def year_of(settings: Settings) -> int | None:
    day = settings.last_day or settings.first_day
    return day.year if day else None


@dataclass(frozen=True)
class Games:
    """Parallel arrays. Players are indices into the pool's names, and `score` is White's.

    There may be millions, so each column is as narrow as keeps it exact.
    """

    white: Indices
    black: Indices
    score: Floats
    period: Indices
    round: Indices
    year: Indices
    sitting: Indices

    @staticmethod
    def of(
        white: ArrayLike,
        black: ArrayLike,
        score: ArrayLike,
        round_: ArrayLike,
        year: ArrayLike,
        sitting: ArrayLike,
    ) -> "Games":
        """Those of a first period. One number may stand for a whole column, and takes no room."""
        scores = np.ascontiguousarray(score, np.float32)
        one, other, periods, rounds, years = (
            np.broadcast_to(np.asarray(column, np.int32), len(scores))
            for column in (white, black, 0, round_, year)
        )
        sittings = np.asarray(sitting, np.int64)
        if sittings.max(initial=0) < 2**31:
            sittings = sittings.astype(np.int32)
        return Games(one, other, cast(Floats, scores), periods, rounds, years, sittings)

    def __len__(self) -> int:
        return len(self.score)

    def where(self, chosen: NDArray[np.bool_] | Indices | slice) -> "Games":
        count = len(self.score[chosen])
        columns = vars(self).values()
        return Games(*(_repeated(c, count) if _is_one(c) else c[chosen] for c in columns))

    def sides(self) -> tuple[Indices, Indices, Floats]:
        """Each game twice: the player, the opponent, and the player's score."""
        players = np.concatenate([self.white, self.black])
        opponents = np.concatenate([self.black, self.white])
        return players, opponents, np.concatenate([self.score, 1 - self.score])


def begins_run(order: Indices, *columns: Indices) -> NDArray[np.bool_]:
    """With the rows in that order, those in which any column differs from the row above."""
    begins = np.zeros(len(order), np.bool_)
    begins[:1] = True
    for column in columns:
        begins[1:] |= np.diff(column[order]) != 0
    return begins


def _is_one(column: NDArray[Any]) -> bool:
    """Whether one number stands for all of it."""
    return column.strides == (0,) and len(column) > 0


def _repeated(column: NDArray[Any], count: int) -> NDArray[Any]:
    return np.broadcast_to(column[0], count)


def _concatenated(columns: Sequence[NDArray[Any]]) -> NDArray[Any]:
    if all(map(_is_one, columns)) and len({int(column[0]) for column in columns}) == 1:
        return _repeated(columns[0], sum(map(len, columns)))
    return np.concatenate(columns)


@dataclass(frozen=True)
class Pool:
    """`ratings` has a row for each period: what its file says of each player, or NaN.

    `born` has each player's year of birth, and `years` each period's year, where they are known.
    """

    names: list[str]
    ratings: Floats
    games: Games
    born: Floats | float = np.nan
    years: Mapping[int, int] = field(default_factory=dict)

    @staticmethod
    def of(periods: Iterable[Period]) -> "Pool":
        pools = []
        for players, games, year in periods:
            index = {player.name: number for number, player in enumerate(players)}
            rows = [(index[white], index[black], *rest) for white, black, *rest in games]
            columns = np.array(rows, np.float64).reshape(-1, len(Played._fields)).T
            pools.append(Pool.of_one(players, Games.of(*columns), year))
        return Pool.joined(pools)

    @staticmethod
    def of_one(players: Sequence[Player], games: Games, year: int | None) -> "Pool":
        ratings = np.array([[player.rating for player in players]], dtype=np.float64)
        births = (understood("born", player.profile.born) for player in players)
        born = np.array([int(day[:4]) if day else None for day in births], dtype=np.float64)
        year = year or int(games.year.max(initial=0))
        names = [player.name for player in players]
        return Pool(names, ratings, games, born, {0: year} if year else {})

    @staticmethod
    def joined(pools: Sequence["Pool"]) -> "Pool":
        """Pools of one period each, in order. Equal names are one player, within a pool too."""
        names = list(dict.fromkeys(name for pool in pools for name in pool.names))
        if len(pools) == 1 and names == pools[0].names:
            return pools[0]
        index = {name: number for number, name in enumerate(names)}
        ratings = np.full((len(pools), len(names)), np.nan)
        born, parts = np.full(len(names), np.nan), []
        for period, pool in enumerate(pools):
            places = np.array([index[name] for name in pool.names], dtype=np.int32)
            ratings[period, places] = pool.ratings[0]
            born[places] = np.fmax(born[places], pool.born)
            games = pool.games
            white, black = places[games.white], places[games.black]
            periods = np.full(len(games), period, np.int32)
            parts.append(vars(replace(games, white=white, black=black, period=periods)).values())
        years = {period: pool.years[0] for period, pool in enumerate(pools) if pool.years}
        games = Games(*map(_concatenated, zip(*parts, strict=True)))
        return Pool(names, ratings, games, born, years)

    def ages(self, period: int) -> Floats:
        """At the end of its year. With no date, the players were at most as old as today."""
        year = self.years.get(period) or date.today().year
        return np.full(len(self.names), year - self.born, dtype=np.float64)

    def total(self, players: Indices, values: Floats | None = None) -> Floats:
        """For each player of the pool, the sum of their values, or else their count."""
        return np.bincount(players, values, len(self.names)).astype(np.float64)

    def periods(self, ratings: Floats, initial: float | None) -> Iterator[Games]:
        """Each period's games, after filling in `ratings` for those who have none yet."""
        for number, given in enumerate(self.ratings):
            games = self.games.where(self.games.period == number)
            np.copyto(ratings, given, where=np.isnan(ratings))
            if initial is not None:
                ratings[np.isnan(ratings) & (self.total(games.sides()[0]) > 0)] = initial
            yield games
        if initial is not None:
            ratings[np.isnan(ratings)] = initial

    def anchored(self, anchors: Mapping[str, float]) -> dict[int, float]:
        """The same by the players' places."""
        has_played = self.game_counts() > 0
        for name in anchors:
            if not has_played[self.names.index(name)]:
                raise InputError(
                    '"{name}" has played no game, and cannot be an anchor',
                    code="anchor-without-games",
                    name=name,
                )
        return {self.names.index(name): rating for name, rating in anchors.items()}

    def game_counts(self) -> Floats:
        return self.total(self.games.white) + self.total(self.games.black)

    def points(self) -> Floats:
        games = self.games
        return self.total(games.white, games.score) + self.total(games.black, 1 - games.score)

    def unrated(self) -> Floats:
        return np.full(len(self.names), np.nan)


@dataclass(frozen=True, kw_only=True)
class Options:
    initial: float | None = None
    average: float = 2300
    # The players whose ratings are fixed. With any, `average` plays no part.
    anchors: Mapping[str, float] = field(default_factory=dict)
    white_advantage: float | None = None
    k: float | None = None
    # For the higher-rated player: a lead in, the expected score out.
    curve: Callable[[Floats], Floats] | None = None
    deviation: float = 350
    drift: float = 34.6
    tau: float = 0.5
    weight: float = 1
    # Whoever has fewer games is rated with the others, but not listed.
    min_games: int = 0


@dataclass(frozen=True, kw_only=True)
class Estimates:
    """Arrays by player, with NaN for no value. `expected` gives White's score for two players."""

    ratings: Floats
    expected: Callable[[Indices, Indices], Floats]
    columns: Mapping[str, Sequence[object] | Floats] = field(default_factory=dict)
    # On the Elo scale, if `ratings` is on another.
    elo: Floats | None = None
    notices: Sequence[Notice] = ()
    # The ratings with which each period began, where a method keeps them.
    earlier: Sequence[Floats] = ()
    is_advantage_fitted: bool = False

    @property
    def strengths(self) -> Floats:
        return self.ratings if self.elo is None else self.elo

    def order(self) -> Indices:
        """The strongest first, and the unrated last."""
        return np.argsort(-self.strengths.round(6), kind="stable")


RatingMethod = Callable[[Pool, Options], Estimates]


def require_ratings(ratings: Floats) -> None:
    if np.isnan(ratings).all():
        raise InputError(
            "this method builds on ratings, and nobody has one",
            code="no-initial-rating",
            remedy="give-initial",
        )


def logistic(x: Floats) -> Floats:
    tanh: Floats = np.tanh(x / 2)
    return (1 + tanh) / 2
