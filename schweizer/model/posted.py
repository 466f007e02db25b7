"""A round as it hangs on the wall."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from schweizer.model.games import Bye, Result, Round
from schweizer.model.tournament import Tournament


@dataclass(frozen=True)
class PostedGame:
    """A game as someone saw it. An edit is refused if it is no longer so.

    `place` counts the games of its board from 1, and `game_count` is how many there are.
    """

    round: int
    board: int
    white: str
    black: str
    result: Result = Result.OPEN
    place: int = 1
    game_count: int = 1

    @property
    def label(self) -> str:
        """Such as "3", or "3.2" on a board of several games."""
        return f"{self.board}.{self.place}" if self.game_count > 1 else str(self.board)


@dataclass(frozen=True)
class PostedRound:
    """The games and the byes, each in the order of their boards."""

    number: int
    games: tuple[PostedGame, ...]
    byes: tuple[Bye, ...]

    @property
    def open_games(self) -> list[PostedGame]:
        return [game for game in self.games if game.result is Result.OPEN]

    def games_of(self, name: str) -> list[PostedGame]:
        return [game for game in self.games if name in (game.white, game.black)]


def as_posted(round_: Round) -> PostedRound:
    counts = Counter(game.board for game in round_.games)
    places: Counter[int] = Counter()
    games = []
    for game in sorted(round_.games, key=lambda game: game.board):
        places[game.board] += 1
        players, place = (game.white, game.black), (places[game.board], counts[game.board])
        games.append(PostedGame(round_.number, game.board, *players, game.result, *place))
    byes = sorted(round_.byes, key=lambda bye: bye.board)
    return PostedRound(round_.number, tuple(games), tuple(byes))


# How often each game stands in a file: its round, its board, White, Black and the result.
Tally = Counter[tuple[int, int, str, str, Result]]


def tally(rounds: Iterable[Round]) -> Tally:
    return Counter((r.number, g.board, g.white, g.black, g.result) for r in rounds for g in r.games)


def tally_of(games: Iterable[PostedGame]) -> Tally:
    return Counter((g.round, g.board, g.white, g.black, g.result) for g in games)


def whole_tally(tournament: Tournament) -> Tally:
    return tally(tournament.rounds + tournament.schedule)
