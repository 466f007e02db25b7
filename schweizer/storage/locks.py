"""Locks among our own processes. Each ends with its process, however that ends."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PATIENCE = 15.0


@contextmanager
def edit_lock(path: Path, patience: float | None = None) -> Iterator[None]:
    """Held for one edit. Others wait their turn."""
    deadline = time.monotonic() + (PATIENCE if patience is None else patience)
    while (descriptor := _try_edit_lock(path)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "another process is changing this file", str(path))
        time.sleep(0.02)
    try:
        yield
    finally:
        os.close(descriptor)


@contextmanager
def play_lock(path: Path) -> Iterator[None]:
    """Held while an event's games are played. It is a hidden file, since edits replace the PGN."""
    target = path.resolve()
    marker = target.with_name(f".{target.name}.playing")
    try:
        descriptor = _try_marker(marker)
    except OSError as error:
        error.filename = str(path)
        raise
    if descriptor is None:
        raise OSError(errno.EBUSY, "another `schweizer play` is playing this event", str(path))
    try:
        yield
    finally:
        # Windows deletes it once nobody has it open.
        if sys.platform != "win32":
            with suppress(OSError):
                marker.unlink()
        os.close(descriptor)


if sys.platform == "win32":
    import msvcrt
    import stat

    def _try_edit_lock(path: Path) -> int | None:
        # Windows cannot replace an open file, so the lock cannot be on the file itself.
        target = path.resolve(strict=True)
        try:
            return _try_marker(target.with_name(f"{target.name}.lock"))
        except OSError as error:
            error.filename = str(path)
            raise

    def _try_marker(marker: Path) -> int | None:
        """The lock is on the marker's first byte, so one left by a power cut blocks nobody."""
        if _is_read_only(marker):
            message = f"its lock file {marker.name} is read-only; delete that"
            raise PermissionError(errno.EACCES, message)
        try:
            descriptor = os.open(marker, os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        except PermissionError:
            # The last holder's marker is still being deleted, unless the folder is read-only.
            probe = marker.with_name(f"{marker.name}.{os.getpid()}")
            os.close(os.open(probe, os.O_CREAT | os.O_TEMPORARY))
            return None
        with suppress(OSError):
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            return descriptor
        os.close(descriptor)
        return None

    def _is_read_only(marker: Path) -> bool:
        """As a leftover may be in a copy of the folder."""
        with suppress(OSError):
            return not marker.stat().st_mode & stat.S_IWRITE
        return False

else:
    import fcntl

    def _try_edit_lock(path: Path) -> int | None:
        # Opened for writing, we would pass for a runner. But NFS locks nothing else.
        try:
            return _try_flock(path, os.O_RDONLY)
        except OSError as error:
            if error.errno != errno.EBADF:
                raise
        return _try_flock(path, os.O_RDWR)

    def _try_marker(marker: Path) -> int | None:
        with suppress(FileNotFoundError):
            return _try_flock(marker, os.O_RDWR | os.O_CREAT)
        marker.parent.stat()
        return None

    def _try_flock(path: Path, flags: int) -> int | None:
        with ExitStack() as unless_locked, suppress(BlockingIOError):
            descriptor = os.open(path, flags, 0o666)
            unless_locked.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder may have put another file in place of the one that we opened.
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                unless_locked.pop_all()
                return descriptor
        return None
