"""The games in progress. `play` writes from its thread, and the pages read from theirs."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from schweizer.event.replay import GameKey, Move, Replay, opening_name, replay_of
from schweizer.model.games import Result
from schweizer.play.engines.driver import score_text
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame, live_game

Clocks = tuple[float | None, float | None]


@dataclass(frozen=True)
class Shown:
    """A game as the pages show it. Its moves are read only if someone looks.

    `clocks` are White's and Black's while it is played, as of the monotonic time `moved_at`. That
    is None until the engines are ready.
    """

    place: GameKey
    white: str
    black: str
    result: Result
    read: Callable[[], Replay]
    clocks: Clocks = (None, None)
    moved_at: float | None = None

    @cached_property
    def replay(self) -> Replay:
        return self.read()

    @property
    def is_running(self) -> bool:
        return self.result is Result.OPEN


class Broadcast:
    """A game keeps its spot on the page, and stays there after its end until another needs it.

    Each change puts a new tuple in place of `games`, so that no reader needs a lock.
    """

    def __init__(self) -> None:
        self.games: tuple[Shown, ...] = ()
        self.is_over = False
        # The monotonic time at which a page last asked.
        self.watched_at: float | None = None
        # A page that outlives this run must not take the next run's version for its own.
        self._run, self._changes = secrets.token_hex(4), 0

    @property
    def version(self) -> str:
        return f"{self._run}-{self._changes}"

    def game_begins(self, fixture: Fixture) -> None:
        game = live_game((), fixture.opening, fixture.white, fixture.black)
        self._put(_running(fixture, game))

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        self._put(replace(_running(fixture, game), moved_at=time.monotonic()))

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        players = fixture.tags["White"], fixture.tags["Black"]
        read = partial(replay_of, game.pgn)
        self._put(Shown(_place(fixture), *players, game.verdict.result, read))

    def play_ends(self) -> None:
        self.games = tuple(game for game in self.games if not game.is_running)
        self.is_over = True
        self._changes += 1

    def _put(self, game: Shown) -> None:
        games = list(self.games)
        own = [spot for spot, other in enumerate(games) if other.place == game.place]
        free = [spot for spot, other in enumerate(games) if not other.is_running]
        spot = next(iter(own + free), len(games))
        games[spot : spot + 1] = [game]
        self.games = tuple(games)
        self._changes += 1


def _place(fixture: Fixture) -> GameKey:
    return GameKey(*(int(fixture.tags[name]) for name in ("Round", "Board", "Game")))


def _running(fixture: Fixture, game: LiveGame) -> Shown:
    players, clocks = (fixture.tags["White"], fixture.tags["Black"]), game[1:]
    return Shown(_place(fixture), *players, Result.OPEN, partial(_so_far, fixture, game), clocks)


def _so_far(fixture: Fixture, game: LiveGame) -> Replay:
    moves = (
        Move(
            ply.uci,
            ply.san,
            "" if ply.score is None else score_text(ply.score),
            ply.depth,
            ply.clock,
            is_book=ply.seconds is None,
        )
        for ply in game.plies
    )
    return Replay(fixture.opening.start(), tuple(moves), opening_name(fixture.opening.names))
