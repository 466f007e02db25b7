"""Shows on a terminal that long work is going on, and how far it has come."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from schweizer.progress import Task, watching

# Work that ends sooner shows nothing, and does not pay for importing rich.
PATIENCE = 1.0
_BETWEEN_FRAMES = 0.1


@contextmanager
def metered(label: str, is_quiet: bool) -> Iterator[None]:
    """Shows the outermost task of the block, or else `label`. The block must not print."""
    if is_quiet or sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    finished = threading.Event()
    with watching() as running:
        painter = threading.Thread(
            target=_paint, args=(Task(label), running, finished), daemon=True
        )
        painter.start()
        try:
            yield
        finally:
            finished.set()
            painter.join()


def _paint(whole: Task, running: list[Task], finished: threading.Event) -> None:
    start = time.monotonic()
    if finished.wait(PATIENCE):
        return
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    console = Console(stderr=True, markup=False, highlight=False)
    live = Live(
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with live:
        while not finished.is_set():
            task = [*running, whole][0]
            count = "" if task.total is None else f"{task.done} of {task.total},"
            line = Table.grid(padding=(0, 1))
            bar = ProgressBar(task.total, task.done, width=30)
            line.add_row(task.label, bar, f"{count} {time.monotonic() - start:.0f} s")
            live.update(line, refresh=True)
            finished.wait(_BETWEEN_FRAMES)
