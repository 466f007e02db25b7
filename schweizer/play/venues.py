"""Where games are played: in processes on this machine, or on a cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Protocol

from schweizer.errors import SchweizerError
from schweizer.play.engines import Engine
from schweizer.play.game import Fixture, PlayedGame, play_game
from schweizer.play.process import check_engines

_WINDOWS_WORKERS = 61


class Venue(Protocol):
    @property
    def capacity(self) -> int:
        """How many games to play at once."""

    def check(self, engines: Sequence[Engine], chess960: bool) -> None:
        """Raises InputError unless every engine starts and takes its options."""

    def start(self, fixture: Fixture) -> Future[PlayedGame | None]: ...


class _ThisMachine:
    def __init__(self, pool: ProcessPoolExecutor, capacity: int) -> None:
        self._pool = pool
        self.capacity = capacity

    def check(self, engines: Sequence[Engine], chess960: bool) -> None:
        with _ctrl_c_held_back():
            checks = [self._pool.submit(check_engines, [engine], chess960) for engine in engines]
        for future in checks:
            future.result()

    def start(self, fixture: Fixture) -> Future[PlayedGame | None]:
        with _ctrl_c_held_back():
            return self._pool.submit(play_game, fixture)


@contextmanager
def this_machine(concurrency: int) -> Iterator[Venue]:
    """Each game has a process to itself, so that no clock runs while we tend another game."""
    if sys.platform == "win32":
        concurrency = min(concurrency, _WINDOWS_WORKERS)
    # A forked worker would inherit the lock on the file, and our end of the lifeline.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(concurrency, context, _serve, (lifeline.recv,))
    try:
        yield _ThisMachine(pool, concurrency)
    except BrokenExecutor:
        raise SchweizerError(
            "a process that played a game was killed; run the command again to resume"
        ) from None
    finally:
        our_end.close()
        pool.shutdown()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts here inherits this, and so cannot be interrupted before `_serve`."""
    if sys.platform == "win32":
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _serve(await_end: Callable[[], object]) -> None:
    """Makes a worker end when the lifeline does. Its engines are tethered to it in turn."""

    def end_with_lifeline() -> None:
        with suppress(OSError, EOFError):
            await_end()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_lifeline, daemon=True).start()
