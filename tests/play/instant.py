"""Events whose games take no time."""

from concurrent.futures import Future
from datetime import date
from unittest.mock import Mock

from chess import Move
from chess.engine import Cp

from schweizer.play.event import Plan, play_event
from schweizer.play.game import PlayedGame, game_pgn
from schweizer.play.openings import Book
from schweizer.play.process import Reply
from schweizer.play.referee import loss


class Instant:
    """A venue where the name that sorts first wins at once, unless `hook` gives a verdict."""

    capacity = 1

    def __init__(self, hook=lambda fixture: None):
        self.hook = hook

    def check(self, engines, chess960):
        pass

    def start(self, fixture):
        verdict = self.hook(fixture)
        verdict = verdict or loss(fixture.white.name > fixture.black.name, "resigns")
        replies = [Reply(Move.from_uci("b8c6"), 0.25, Cp(-31), 3)]
        future = Future()
        future.set_result(
            PlayedGame(verdict, game_pgn(fixture, replies, verdict, date(2025, 1, 1)))
        )
        return future


def run(path, hook=lambda fixture: None, **plan):
    plan = Plan(
        engines_file=path.with_name("e.toml"), book=Book(path.with_name("book.pgn")), **plan
    )
    return play_event(path, plan, Instant(hook), Mock())
