"""What every rating method takes and gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from schweizer.errors import InputError, Notice
from schweizer.model.tournament import Player, Result, Tournament

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

SCORES = {Result.WHITE_WINS: 1.0, Result.DRAW: 0.5, Result.BLACK_WINS: 0.0}


class Played(NamedTuple):
    """A game really played. Its round and year are 0 if unknown."""

    white: str
    black: str
    score: float
    round: int
    year: int


class Period(NamedTuple):
    players: Sequence[Player]
    games: Iterable[Played]


def period_of(tournament: Tournament) -> Period:
    games = [
        Played(game.white, game.black, SCORES[game.result], round_.number, 0)
        for round_ in tournament.rounds
        for game in round_.games
        if game.result in SCORES and game.rated
    ]
    return Period(tournament.players, games)


@dataclass(frozen=True)
class Games:
    """Parallel arrays. Players are indices into the pool's names, and `score` is White's."""

    white: Indices
    black: Indices
    score: Floats
    period: Indices
    round: Indices
    year: Indices

    def __len__(self) -> int:
        return len(self.score)

    def where(self, chosen: NDArray[np.bool_] | Indices | slice) -> "Games":
        return Games(*(column[chosen] for column in vars(self).values()))

    def sides(self) -> tuple[Indices, Indices, Floats]:
        """Each game twice: the player, the opponent, and the player's score."""
        players = np.concatenate([self.white, self.black])
        opponents = np.concatenate([self.black, self.white])
        return players, opponents, np.concatenate([self.score, 1 - self.score])


@dataclass(frozen=True)
class Pool:
    """`ratings` has a row for each period: what its file says of each player, or NaN."""

    names: list[str]
    ratings: Floats
    games: Games

    @staticmethod
    def of(periods: Iterable[Period]) -> "Pool":
        index: dict[str, int] = {}
        given: list[dict[int, int | None]] = []
        tables = []
        for number, (players, games) in enumerate(periods):
            given.append({index.setdefault(p.name, len(index)): p.rating for p in players})
            rows = ((index[w], index[b], score, number, r, year) for w, b, score, r, year in games)
            tables.append(np.fromiter(rows, dtype=np.dtype((np.float64, 6))))
        ratings = np.full((len(given), len(index)), np.nan)
        for row, known in zip(ratings, given, strict=True):
            row[list(known)] = np.array(list(known.values()), dtype=np.float64)
        white, black, score, *rest = np.concatenate(tables).T
        whole = [column.astype(np.int64) for column in (white, black, *rest)]
        return Pool(list(index), ratings, Games(whole[0], whole[1], score.copy(), *whole[2:]))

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

    def unrated(self) -> Floats:
        return np.full(len(self.names), np.nan)


@dataclass(frozen=True, kw_only=True)
class Options:
    initial: float | None = None
    average: float = 2300
    anchor: str | None = None
    white_advantage: float | None = None
    k: float | None = None
    # For the higher-rated player: a lead in, the expected score out.
    curve: Callable[[Floats], Floats] | None = None
    deviation: float = 350
    drift: float = 34.6
    tau: float = 0.5
    weight: float = 1


@dataclass(frozen=True, kw_only=True)
class RatingList:
    """Arrays by player, with NaN for no value. `expected` gives White's score for two players."""

    ratings: Floats
    expected: Callable[[Indices, Indices], Floats]
    columns: Mapping[str, Sequence[object] | Floats] = field(default_factory=dict)
    # On the Elo scale, if `ratings` is on another.
    elo: Floats | None = None
    notices: Sequence[Notice] = ()

    @property
    def strengths(self) -> Floats:
        return self.ratings if self.elo is None else self.elo

    def order(self) -> Indices:
        """The strongest first, and the unrated last."""
        return np.argsort(-self.strengths.round(6), kind="stable")


Method = Callable[[Pool, Options], RatingList]


def require_ratings(ratings: Floats) -> None:
    if np.isnan(ratings).all():
        raise InputError("this method builds on ratings, and nobody has one; give --initial RATING")


def logistic(x: Floats) -> Floats:
    tanh: Floats = np.tanh(x / 2)
    return (1 + tanh) / 2
