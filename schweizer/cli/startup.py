"""Pairing a small field is nearly all start-up and shut-down, so the program trims both."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType


@contextmanager
def lean_process() -> Iterator[None]:
    # Pairing does no linear algebra, and a thread for each core is slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and records make many objects and no garbage, so sweeps are wasted, the last one too.
    gc.set_threshold(500_000)
    # OR-Tools links to a dozen solvers whose symbols we never need to have looked up.
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)
    yield
    gc.freeze()


def load_pgn_writer() -> None:
    """Imports `chess.pgn` without `chess.engine`, which writing tags never calls.

    That module brings in asyncio and ssl, an eighth of the whole run. It can still be imported
    later.
    """
    if "chess.engine" not in sys.modules:
        sys.modules["chess.engine"] = ModuleType("chess.engine")
        # Should a later python-chess need it at once, the writer's own import does the job.
        with suppress(AttributeError, ImportError):
            import_module("chess.pgn")
        del sys.modules["chess.engine"]
