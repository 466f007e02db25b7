"""How far long work has come. The work only counts; whoever watches decides what to show."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(eq=False)
class Task:
    """`total` is None where the number of steps is not known."""

    label: str
    total: int | None = None
    done: int = 0


_running: ContextVar[list[Task] | None] = ContextVar("running", default=None)


@contextmanager
def task(label: str, total: int | None = None) -> Iterator[Task]:
    """A piece of work that may take long. It keeps `done` up to date."""
    own, running = Task(label, total), _running.get()
    if running is None:
        yield own
        return
    running.append(own)
    try:
        yield own
    finally:
        running.remove(own)


@contextmanager
def watching() -> Iterator[list[Task]]:
    """The tasks that are running in this block at any moment, outermost first."""
    running: list[Task] = []
    token = _running.set(running)
    try:
        yield running
    finally:
        _running.reset(token)
