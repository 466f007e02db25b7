"""What it takes, on each system, to get at a file and to get its bytes onto the disk."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Time for a virus scanner, or another command of ours, to read the file.
PATIENCE = 2.0


def real_path(path: Path) -> Path:
    """Where its links lead. `resolve` alone makes no OSError of a loop."""
    with suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network shares do not know this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    # The file is in place by now. Windows cannot sync a folder, nor can some file systems.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def once_free(attempt: Callable[[], T], patience: float | None = None) -> T:
    """Repeats what Windows denies for as long as another program has the file open."""
    if sys.platform != "win32":
        return attempt()
    deadline = time.monotonic() + (PATIENCE if patience is None else patience)
    while True:
        with suppress(PermissionError):
            return attempt()
        if time.monotonic() >= deadline:
            raise OSError(errno.EBUSY, "another program has this file open; close it there")
        time.sleep(0.02)
