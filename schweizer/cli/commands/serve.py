"""`schweizer serve`."""

import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from schweizer.cli.options import encoding_option, event_option
from schweizer.cli.terminal import inform, say
from schweizer.errors import InputError
from schweizer.formats.encoding import code_page
from schweizer.formats.options import ReadOptions
from schweizer.storage.disk import real_path

if TYPE_CHECKING:
    from schweizer.web.context import Hall


@click.command()
@click.argument("place", metavar="[FILE or FOLDER]", default=".")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets the hall's phones in.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    help="8064 by default; 0 is any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the addresses.")
@encoding_option
@event_option
def serve(
    place: str, host: str, port: int, no_browser: bool, encoding: str | None, event: str | None
) -> None:
    """Open the director's desk in the browser.

    Each PGN in FOLDER, by default the current one, is an event. The pages are plain HTTP, for a
    hall's own network and not for the internet.
    """
    from schweizer.web.server import Server

    _require_usable(Path(place))
    if event is not None and Path(place).is_dir():
        raise click.UsageError("--event needs one FILE, and not a folder.")
    code_page(encoding)
    with Server(Path(place), host, port, ReadOptions(encoding, event)) as server:
        announce(server.hall)
        if not server.hall.reaches_phones:
            inform("Only this computer can open them. For phones, start with --host 0.0.0.0.")
        inform("Leave this window open. Ctrl+C stops the desk; every change is saved at once.")
        if not no_browser:
            open_browser(server.hall.directors_address)
        wait_for_interrupt()


def announce(hall: "Hall", *more: str) -> None:
    say(
        f"Director: {hall.directors_address}",
        f"Players:  {hall.players_address}",
        f"Helpers:  {hall.helpers_address}",
        *more,
    )
    sys.stdout.flush()


def open_browser(address: str) -> None:
    # A browser that runs in the terminal returns only when it is closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _require_usable(path: Path) -> None:
    if not path.exists():
        raise InputError("there is no such file or folder", source=str(path), code="no-such-path")
    folder = path if path.is_dir() else real_path(path).parent
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        raise InputError(
            "this folder cannot be written, so nothing could be saved; use another one",
            source=str(folder),
            code="folder-read-only",
        )


def wait_for_interrupt() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)
