"""Where games are played: in processes on this machine, or on a cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.queues import Queue
from queue import Empty
from typing import Protocol

from schweizer.errors import Notice, SchweizerError
from schweizer.play.engines.check import Findings, Trial, check_engine
from schweizer.play.engines.pool import dismiss_all
from schweizer.play.game import Fixture, PlayedGame, play_game
from schweizer.play.live import Ply, Sighting

_WINDOWS_WORKERS = 61

# In a worker, where the moves of a watched game go.
_sightings: "Queue[Sighting]"


class Venue(Protocol):
    @property
    def capacity(self) -> int:
        """How many games to play at once."""

    def check(self, trials: Sequence[Trial]) -> list[Findings]: ...

    def start(self, fixture: Fixture, watched_as: int | None) -> Future[PlayedGame | None]:
        """A game with a number to be watched as has its moves reported in `news`."""

    def news(self) -> Iterator[Sighting | Notice]:
        """What has happened since the last call. It does not wait."""


class _ThisMachine:
    def __init__(
        self, pool: ProcessPoolExecutor, capacity: int, sightings: "Queue[Sighting]"
    ) -> None:
        self._pool, self._sightings = pool, sightings
        self.capacity = capacity

    def check(self, trials: Sequence[Trial]) -> list[Findings]:
        with _ctrl_c_held_back():
            checks = [self._pool.submit(check_engine, trial) for trial in trials]
        return [future.result() for future in checks]

    def start(self, fixture: Fixture, watched_as: int | None) -> Future[PlayedGame | None]:
        with _ctrl_c_held_back():
            return self._pool.submit(_play, fixture, watched_as)

    def news(self) -> Iterator[Sighting]:
        with suppress(Empty):
            while True:
                yield self._sightings.get_nowait()


@contextmanager
def this_machine(concurrency: int) -> Iterator[Venue]:
    """Each game has a process to itself, so that no clock runs while we tend another game."""
    if sys.platform == "win32":
        concurrency = min(concurrency, _WINDOWS_WORKERS)
    # A forked worker would inherit the lock on the file, and our end of the lifeline.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    sightings: Queue[Sighting] = context.Queue()
    pool = ProcessPoolExecutor(concurrency, context, _serve, (lifeline.recv, sightings))
    try:
        yield _ThisMachine(pool, concurrency, sightings)
    except BrokenExecutor:
        raise SchweizerError(
            "a process that played a game was killed; run the command again to resume",
            code="game-process-killed",
        ) from None
    finally:
        our_end.close()
        pool.shutdown()
        sightings.close()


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


def _play(fixture: Fixture, watched_as: int | None) -> PlayedGame | None:
    if watched_as is None:
        return play_game(fixture)

    def watcher(start: int, plies: tuple[Ply, ...]) -> None:
        _sightings.put(Sighting(watched_as, start, plies))

    return play_game(fixture, watcher)


def _serve(await_end: Callable[[], object], sightings: "Queue[Sighting]") -> None:
    """Makes a worker end when the lifeline does. Its engines are tethered to it in turn."""
    global _sightings
    _sightings = sightings
    sightings.cancel_join_thread()

    def end_with_lifeline() -> None:
        with suppress(OSError, EOFError):
            await_end()
        dismiss_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # No daemon, so that a worker that is told to stop still sees its engines out.
    threading.Thread(target=end_with_lifeline).start()
