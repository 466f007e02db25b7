"""Shows on a terminal that long work is going on, and how far it has come."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO

from schweizer.formats.packing import can_seek
from schweizer.progress import Task, watching

if TYPE_CHECKING:
    from rich.progress import Progress

# Work that ends sooner shows nothing, and does not pay for importing rich.
PATIENCE = 1.0
_BETWEEN_FRAMES = 0.25
_MEGABYTE = 10**6


def progress_bars() -> "Progress":
    """A line on the terminal for each of its tasks, which have a field `count`."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False),
        transient=True,
        refresh_per_second=1 / _BETWEEN_FRAMES,
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def metered(label: str, is_quiet: bool) -> Iterator[None]:
    """Shows the outermost task of the block, or else `label`. The block must not print."""
    whole = Task(label)
    with watching() as running, _showing(lambda: [*running, whole][0], is_quiet):
        yield


@contextmanager
def metered_reading(stream: BinaryIO, is_quiet: bool) -> Iterator[None]:
    """Shows how much of a file the block has read. A pipe has no size, and shows nothing."""

    def current() -> Task:
        size = os.fstat(stream.fileno()).st_size
        return Task("Reading megabytes", size // _MEGABYTE, stream.tell() // _MEGABYTE)

    with _showing(current, is_quiet or not can_seek(stream)):
        yield


def is_shown(is_quiet: bool) -> bool:
    return not is_quiet and sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def _showing(current: Callable[[], Task], is_quiet: bool) -> Iterator[None]:
    if not is_shown(is_quiet):
        yield
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(current, finished), daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()


def _paint(current: Callable[[], Task], finished: threading.Event) -> None:
    start = time.monotonic()
    if finished.wait(PATIENCE):
        return
    with progress_bars() as bars:
        bars.add_task("", count="")
        (line,) = bars.tasks
        line.start_time = start
        while not finished.is_set():
            task = current()
            line.description, line.total, line.completed = task.label, task.total, task.done
            line.fields["count"] = "" if task.total is None else f"{task.done} of {task.total}"
            finished.wait(_BETWEEN_FRAMES)
