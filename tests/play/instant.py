"""Events whose games take no time."""

from concurrent.futures import Future
from datetime import UTC, datetime
from unittest.mock import Mock

from schweizer.play.books.openings import Book
from schweizer.play.engines.check import Findings
from schweizer.play.event import Plan, play_event
from schweizer.play.game import PlayedGame
from schweizer.play.live import Ply
from schweizer.play.record import Scoresheet, game_pgn
from schweizer.play.referee import loss

NOON = datetime(2025, 1, 1, 12, tzinfo=UTC)


class Instant:
    """A venue where the name that sorts first wins at once, unless `hook` gives a verdict."""

    capacity = 1

    def __init__(self, hook=lambda fixture: None):
        self.hook = hook

    def check(self, trials):
        return [Findings(trial.engine, "") for trial in trials]

    def start(self, fixture, watched_as):
        verdict = self.hook(fixture)
        verdict = verdict or loss(fixture.white.name > fixture.black.name, "resigns")
        board = fixture.opening.start()
        plies = [Ply(move.uci(), board.san_and_push(move)) for move in fixture.opening.moves]
        plies.append(Ply("b8c6", "Nc6", 0.25, -31, 3, 900, 9.75))
        sheet = Scoresheet(plies, verdict, NOON, NOON, ('"A" 9%; [x]', ""))
        future = Future()
        future.set_result(PlayedGame(verdict, game_pgn(fixture, sheet)))
        return future

    def news(self):
        return []


def run(path, hook=lambda fixture: None, observer=None, **plan):
    plan = Plan(
        engines_file=path.with_name("e.toml"), book=Book(path.with_name("book.pgn")), **plan
    )
    return play_event(path, plan, Instant(hook), observer or Mock())
