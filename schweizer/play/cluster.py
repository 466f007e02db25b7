"""Games on the workers of a Dask cluster. Only this process ever writes the file."""

import logging
import os
import pickle
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from schweizer import __version__
from schweizer.errors import InputError, Notice, SchweizerError
from schweizer.play.engines import launch
from schweizer.play.engines.check import Findings, Trial, check_engine
from schweizer.play.engines.pool import dismiss_all
from schweizer.play.game import Fixture, PlayedGame, play_game
from schweizer.play.live import Ply, Sighting
from schweizer.play.venues import Venue

try:
    import distributed
except ImportError:
    raise InputError(
        "--cluster needs Dask; install schweizer with its `cluster` extra", code="no-dask"
    ) from None

_TIME_TO_CONNECT = 10
_COUNT_WORKERS_EVERY = 1.0
# What Dask sets for a worker, unless its owner has. An engine might keep to one thread for it.
_SET_BY_DASK = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_TRIM_THRESHOLD_": "65536",
    "PYTHONHASHSEED": "6640",
}

_Variables = dict[str, str | None]


class _Cluster:
    def __init__(self, client: Any, concurrency: int | None) -> None:
        self._client = client
        self._concurrency = concurrency
        self._executor = client.get_executor(pure=False)
        self._threads: dict[str, int] = client.nthreads()
        self._counted_at = time.monotonic()
        self._topic = f"schweizer-{uuid.uuid4()}"
        self._sightings: deque[Sighting] = deque()
        client.subscribe_topic(self._topic, self._sighted)

    @property
    def capacity(self) -> int:
        # With no worker left, a game waits at the scheduler for the next one to join.
        return self._concurrency or sum(self._threads.values()) or 1

    def check(self, trials: Sequence[Trial]) -> list[Findings]:
        if not (workers := self._client.nthreads()):
            raise SchweizerError(
                "the cluster has no worker; start one with `dask worker`", code="no-worker"
            )
        # Should a worker be lost, its check moves on instead of waiting for it.
        where = {"allow_other_workers": True, "pure": False}
        call = _sealed(_check, trials, __version__, _own_values())
        checks = [self._client.submit(pickle.loads, call, workers=[w], **where) for w in workers]
        by_trial = zip(*self._client.gather(checks), strict=True)
        return [max(found, key=_strictness) for found in by_trial]

    def start(self, fixture: Fixture, watched_as: int | None) -> Future[PlayedGame | None]:
        """The scheduler itself gives a lost worker's game to another."""
        call = _sealed(_play, fixture, watched_as, self._topic, _own_values())
        future: Future[PlayedGame | None] = self._executor.submit(pickle.loads, call)
        return future

    def news(self) -> Iterator[Sighting | Notice]:
        while self._sightings:
            yield self._sightings.popleft()
        if time.monotonic() - self._counted_at >= _COUNT_WORKERS_EVERY:
            before, self._threads = self._threads, self._client.nthreads()
            self._counted_at = time.monotonic()
            sequel = "its games start again" if self._threads else "the event waits for another"
            for worker in sorted(before.keys() - self._threads.keys()):
                yield Notice(
                    "worker {worker} was lost; {sequel}",
                    code="worker-lost",
                    worker=worker,
                    sequel=sequel,
                )

    def _sighted(self, event: tuple[float, Any]) -> None:
        game, start, plies = event[1]
        self._sightings.append(Sighting(game, start, tuple(Ply(*ply) for ply in plies)))


def _strictness(findings: Findings) -> tuple[bool, bool, bool]:
    return bool(findings.refusal), findings.engine.whole_seconds, findings.engine.restart


def _sealed(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes whose unpickling makes the call.

    The scheduler unpickles each task, and would need Schweizer to see more than these bytes.
    """

    class Call:
        def __reduce__(self) -> tuple[Any, ...]:
            return function, arguments

    return pickle.dumps(Call())


@contextmanager
def cluster(address: str, concurrency: int | None) -> Iterator[Venue]:
    # Each failure becomes an error of ours, which Dask would repeat with a traceback.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_TIME_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            "no Dask scheduler answers: {reason}", source=address, code="no-scheduler", reason=error
        ) from None
    try:
        yield _Cluster(client, concurrency)
    except distributed.KilledWorker:
        raise SchweizerError(
            "one worker after another died during the same game, which stays unplayed; run the"
            " command again to resume",
            source=address,
            code="workers-died",
        ) from None
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("schweizer", "chess"):
            raise
        raise SchweizerError(
            "a worker lacks Schweizer {version} ({reason}); install it there",
            source=address,
            code="worker-unfit",
            version=__version__,
            reason=error,
        ) from None
    except Exception as error:
        # A lost connection surfaces in many forms, depending on what the client was doing.
        is_lost = isinstance(error, CancelledError | distributed.comm.core.CommClosedError)
        if isinstance(error, SchweizerError) or (client.status == "running" and not is_lost):
            raise
        raise SchweizerError(
            "the scheduler was lost; run the command again to resume",
            source=address,
            code="scheduler-lost",
        ) from None
    finally:
        # Failing this, the workers dismiss their engines after a while.
        if client.status == "running":
            with suppress(Exception):
                dismissal = _sealed(dismiss_all)
                client.run(pickle.loads, dismissal, on_error="ignore")
        client.close()


def _own_values() -> _Variables:
    return {name: os.environ.get(name) for name in _SET_BY_DASK}


def _overrule_dask(wanted: _Variables) -> None:
    for name, value in wanted.items():
        if os.environ.get(name) == _SET_BY_DASK[name]:
            launch.overruled[name] = value


def _check(trials: Sequence[Trial], version: str, variables: _Variables) -> list[Findings]:
    _overrule_dask(variables)
    with _naming_worker():
        if version != __version__:
            raise InputError(
                "Schweizer has the version {version}, and not {other_version}",
                code="worker-version",
                version=__version__,
                other_version=version,
            )
        found = [check_engine(trial) for trial in trials]
    return [each._replace(refusal=each.refusal and _on_worker(each.refusal)) for each in found]


def _play(
    fixture: Fixture, watched_as: int | None, topic: str, variables: _Variables
) -> PlayedGame | None:
    _overrule_dask(variables)
    worker = distributed.get_worker()
    key = worker.get_current_task()

    def is_wanted() -> bool:
        # Dask cannot stop a running task. It only marks it, as it does when the client is gone.
        task = worker.state.tasks.get(key)
        return task is not None and task.state != "cancelled"

    def watcher(start: int, plies: tuple[Ply, ...]) -> None:
        worker.log_event(topic, [watched_as, start, [list(ply) for ply in plies]])

    with _naming_worker():
        return play_game(fixture, None if watched_as is None else watcher, is_wanted)


@contextmanager
def _naming_worker() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(
            "{reason}",
            error.line,
            error.source,
            code="worker-failed",
            reason=_on_worker(error.message),
        ) from None


def _on_worker(message: str) -> str:
    return f"on worker {distributed.get_worker().address}, {message}"
