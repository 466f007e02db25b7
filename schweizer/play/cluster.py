"""Games on the workers of a Dask cluster. Only this process ever writes the file."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any

from schweizer.errors import InputError, SchweizerError
from schweizer.play.engines import Engine
from schweizer.play.game import Fixture, PlayedGame, play_game
from schweizer.play.process import check_engines
from schweizer.play.venues import Venue

try:
    import distributed
except ImportError:
    raise InputError("--cluster needs Dask; install schweizer with its `cluster` extra") from None

_TIME_TO_CONNECT = 10


class _Cluster:
    def __init__(self, client: Any, concurrency: int | None) -> None:
        self._client = client
        self._concurrency = concurrency
        self._executor = client.get_executor(pure=False)

    @property
    def capacity(self) -> int:
        # With no worker left, a game waits at the scheduler for the next one to join.
        return self._concurrency or sum(self._client.nthreads().values()) or 1

    def check(self, engines: Sequence[Engine], chess960: bool) -> None:
        if not (workers := self._client.nthreads()):
            raise SchweizerError("the cluster has no worker; start one with `dask worker`")
        # Should a worker be lost, its check moves on instead of waiting for it.
        checks = [
            self._client.submit(
                _check, engines, chess960, workers=[worker], allow_other_workers=True, pure=False
            )
            for worker in workers
        ]
        self._client.gather(checks)

    def start(self, fixture: Fixture) -> Future[PlayedGame | None]:
        """The scheduler itself gives a lost worker's game to another."""
        future: Future[PlayedGame | None] = self._executor.submit(_play, _Parcel(fixture))
        return future


class _Parcel:
    """Keeps Dask from taking the tuples of a fixture apart in search of tasks."""

    def __init__(self, fixture: Fixture) -> None:
        self.fixture = fixture


@contextmanager
def cluster(address: str, concurrency: int | None) -> Iterator[Venue]:
    # Each failure becomes an error of ours, which Dask would repeat with a traceback.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_TIME_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers: {error}", source=address) from None
    try:
        yield _Cluster(client, concurrency)
    except distributed.KilledWorker:
        raise SchweizerError(
            "one worker after another died during the same game, which stays unplayed; run the"
            " command again to resume",
            source=address,
        ) from None
    except Exception as error:
        # A lost connection surfaces in many forms, depending on what the client was doing.
        is_lost = isinstance(error, CancelledError | distributed.comm.core.CommClosedError)
        if isinstance(error, SchweizerError) or (client.status == "running" and not is_lost):
            raise
        raise SchweizerError(
            "the scheduler was lost; run the command again to resume", source=address
        ) from None
    finally:
        client.close()


def _check(engines: Sequence[Engine], chess960: bool) -> None:
    with _naming_worker():
        check_engines(engines, chess960)


def _play(parcel: _Parcel) -> PlayedGame | None:
    worker = distributed.get_worker()
    key = worker.get_current_task()

    def is_wanted() -> bool:
        # Dask cannot stop a running task. It only marks it, as it does when the client is gone.
        task = worker.state.tasks.get(key)
        return task is not None and task.state != "cancelled"

    with _naming_worker():
        return play_game(parcel.fixture, is_wanted)


@contextmanager
def _naming_worker() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"on worker {distributed.get_worker().address}, {error}") from None
