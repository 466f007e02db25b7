"""`play --serve`: the pages of `serve`, with the games in progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from schweizer.cli.commands.playing.progress import Display
from schweizer.cli.commands.serve import announce, open_browser, wait_for_interrupt
from schweizer.cli.terminal import Reporter, inform, is_terminal
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame
from schweizer.web.broadcast import Broadcast
from schweizer.web.server import DEFAULT_PORT, LOOPBACK, Server

# An open page asks twice a second, so this is time enough for it to fetch the end.
_LAST_LOOK = 2.0


class BroadcastDisplay(Display):
    watches_moves = True

    def __init__(self, path: Path, reporter: Reporter, report: Path | None) -> None:
        super().__init__(path, reporter, report)
        self.broadcast = Broadcast()

    def game_begins(self, fixture: Fixture) -> None:
        super().game_begins(fixture)
        self.broadcast.game_begins(fixture)

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        self.broadcast.game_moves(fixture, game)

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        self.broadcast.game_ends(fixture, game)
        super().game_ends(fixture, game)


@contextmanager
def served_display(
    path: Path,
    reporter: Reporter,
    report: Path | None,
    host: str | None,
    port: int | None,
    has_browser: bool,
) -> Iterator[Display]:
    """After the last game the pages stay for someone at a terminal, but hold up no script."""
    display = BroadcastDisplay(path, reporter, report)
    broadcast = display.broadcast
    port = DEFAULT_PORT if port is None else port
    with Server(path, host or LOOPBACK, port, reporter.read_as, broadcast) as server:
        address = f"{server.hall.players_address}games"
        announce(server.hall, f"Games:    {address}")
        if has_browser:
            open_browser(address)
        with closing(display):
            yield display
        broadcast.play_ends()
        if is_terminal(sys.stdin) and is_terminal(sys.stderr):
            inform("Play has ended. The pages stay open until Ctrl+C.")
            wait_for_interrupt()
        elif broadcast.watched_at and time.monotonic() - broadcast.watched_at < _LAST_LOOK:
            time.sleep(_LAST_LOOK)
