"""Start-up and shut-down. Pairing a small field is nearly all that, so both are trimmed."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_THREADS = "OPENBLAS_NUM_THREADS"
_interrupts: list[int] = []
_own_variables: list[str] = []


@contextmanager
def orderly_process() -> Iterator[None]:
    """No closed stream and no Ctrl-C ends in a traceback."""
    _reopen_closed_streams()
    _print_utf_8_on_windows()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    except Exception:
        # A library that is interrupted while it loads may report an ImportError instead.
        if was_interrupted():
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        _drop_unwritten_output()


def was_interrupted() -> bool:
    return bool(_interrupts)


def _interrupt(number: int, frame: FrameType | None) -> None:
    _interrupts.append(number)
    raise KeyboardInterrupt


def _reopen_closed_streams() -> None:
    """Otherwise a tournament file would be opened under their number. Output still fails."""
    for name, access, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, encoding="utf-8"))


def _print_utf_8_on_windows() -> None:
    """Redirected text would be in the ANSI code page, which lacks most alphabets."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _drop_unwritten_output() -> None:
    """Python would try again on the way out, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def lean_process() -> Iterator[None]:
    # Pairing does no linear algebra, and a thread for each core is slow to start.
    if _THREADS not in os.environ:
        os.environ[_THREADS] = "1"
        _own_variables.append(_THREADS)
    # Imports and records make many objects and no garbage, so sweeps are wasted, the last one too.
    gc.set_threshold(500_000)
    # OR-Tools links to a dozen solvers whose symbols we never need to have looked up.
    if sys.platform != "win32":
        sys.setdlopenflags(os.RTLD_LAZY)
    yield
    gc.freeze()


def restore_environment() -> None:
    """For a command that starts other people's programs, once NumPy has seen what was for it."""
    import numpy  # noqa: F401

    while _own_variables:
        del os.environ[_own_variables.pop()]
