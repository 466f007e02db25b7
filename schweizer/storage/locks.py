"""Locks among our own processes and threads. Each ends with its process, however that ends.

A lock is on a hidden file beside the PGN. The PGN itself will not do: edits replace it, NFS locks
only what is open for writing, and SMB would block our own reads.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from schweizer.storage import disk

PATIENCE = 15.0

# The lock's name must fit in 255 bytes too. Files whose names begin alike only take turns.
_LONGEST_NAME = 60


def edit_lock(path: Path, patience: float | None = None) -> AbstractContextManager[None]:
    """Held for one edit. Others wait their turn."""
    name = f".{disk.real_path(path).name[:_LONGEST_NAME]}.lock"
    patience = PATIENCE if patience is None else patience
    return _locked(path, name, patience, "another process is changing this file")


def play_lock(path: Path) -> AbstractContextManager[None]:
    """Held while an event's games are played."""
    name = f".{disk.real_path(path).name}.playing"
    return _locked(path, name, 0, "another `schweizer play` is playing this event")


@contextmanager
def _locked(path: Path, name: str, patience: float, refusal: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    side_file = disk.real_path(path).with_name(name)
    # The mode is for others who share the folder. A soft lock would outlive its process.
    lock = FileLock(side_file, mode=0o666, fallback_to_soft=False)
    try:
        # A missing folder is a mistake, and filelock would make it.
        side_file.parent.stat()
        lock.acquire(patience, poll_interval=0.02)
    except Timeout:
        raise OSError(errno.EBUSY, refusal, str(path)) from None
    except OSError as error:
        error.filename = str(path)
        if os.path.lexists(side_file) and not os.access(side_file, os.W_OK):
            error.strerror = f"its lock file {name} is read-only; delete that"
        raise
    try:
        yield
    finally:
        # filelock removes the file only on Windows. Elsewhere it must go while it is still held:
        # a waiter that has it open then sees that it is gone, and makes a new one.
        if os.name != "nt":
            with suppress(OSError):
                side_file.unlink()
        lock.release()
