"""`play --serve`: the pages of `serve`, with the games in progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from schweizer.cli.commands.playing.outputs import Follower
from schweizer.cli.commands.serve import announce, open_browser, wait_for_interrupt
from schweizer.cli.terminal import Reporter, inform, is_terminal
from schweizer.web.broadcast import Broadcast
from schweizer.web.server import DEFAULT_PORT, LOOPBACK, Server

# An open page asks twice a second, so this is time enough for it to fetch the end.
_LAST_LOOK = 2.0


class _Broadcaster(Broadcast, Follower):
    watches_moves = True


@contextmanager
def served(
    path: Path, reporter: Reporter, host: str | None, port: int | None, has_browser: bool
) -> Iterator[Follower]:
    """After the last game the pages stay for someone at a terminal, but hold up no script."""
    broadcast = _Broadcaster()
    port = DEFAULT_PORT if port is None else port
    with Server(path, host or LOOPBACK, port, reporter.read_as, broadcast) as server:
        address = f"{server.hall.players_address}games"
        announce(server.hall, f"Games:    {address}")
        if has_browser:
            open_browser(address)
        yield broadcast
        broadcast.play_ends()
        if is_terminal(sys.stdin) and is_terminal(sys.stderr):
            inform("Play has ended. The pages stay open until Ctrl+C.")
            wait_for_interrupt()
        elif broadcast.watched_at and time.monotonic() - broadcast.watched_at < _LAST_LOOK:
            time.sleep(_LAST_LOOK)
