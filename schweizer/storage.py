"""Writing files so that a crash, a full disk or a second writer loses nothing."""

import errno
import os
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

LOCK_PATIENCE = 15.0


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file, whole and synced, unless the block fails."""
    if path.exists() and not path.is_file():
        # A pipe or a device, which a rename would destroy.
        with _naming(path), path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    with _naming(path), _temporary(target) as (stream, temporary):
        if target.exists():
            require_writable(target)
            _copy_ownership(target, temporary)
        yield stream
        _sync_and_close(stream)
        _rename(temporary, target)
        _sync_folder(target.parent)


def create(path: Path, data: bytes) -> None:
    """Writes a new file. Raises FileExistsError rather than overwrite one."""
    with _naming(path), _temporary(path) as (stream, temporary):
        stream.write(data)
        _publish(stream, temporary, path)


def back_up(path: Path) -> Path:
    """Copies the file to the first of NAME.1.bak, NAME.2.bak ... that is free."""
    with _naming(path), _temporary(path) as (stream, temporary), path.open("rb") as original:
        shutil.copymode(path, temporary)
        shutil.copyfileobj(original, stream)
        for number in count(1):
            with suppress(FileExistsError):
                _publish(stream, temporary, backup := path.with_name(f"{path.name}.{number}.bak"))
                break
    return backup


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps our other processes from editing the file. The lock ends with the process."""
    deadline = time.monotonic() + LOCK_PATIENCE
    while (descriptor := _try_lock(path)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "another process is changing this file", str(path))
        time.sleep(0.02)
    try:
        _remove_leftovers(path.resolve())
        yield
    finally:
        os.close(descriptor)


def require_writable(path: Path) -> None:
    # A rename would succeed on a read-only file, against its owner's wish.
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def is_same_file(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and one.samefile(other)


def version_of(path: Path) -> tuple[int, int, int]:
    """Changes when any program writes to the file."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


if sys.platform == "win32":

    def _try_lock(path: Path) -> int | None:
        # Windows cannot replace an open file, so the lock is a file that is deleted on closing.
        require_writable(path.resolve(strict=True))
        try:
            return os.open(f"{path.resolve()}.lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            return None
        except PermissionError:
            # The last holder's lock is still being deleted, unless the folder is read-only.
            with _temporary(path):
                return None

    def _rename(temporary: Path, target: Path) -> None:
        # A virus scanner holds a new file for a moment, and a viewer for longer.
        for _ in range(40):
            with suppress(PermissionError):
                temporary.replace(target)
                return
            time.sleep(0.05)
        raise OSError(errno.EBUSY, "another program has this file open; close it there")

    def _copy_ownership(original: Path, copy: Path) -> None:
        shutil.copymode(original, copy)

    def _sync_folder(folder: Path) -> None:
        """Windows has no call for this."""

else:
    import fcntl

    def _try_lock(path: Path) -> int | None:
        descriptor = os.open(path, os.O_RDWR)
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder may have renamed a new file over the one that we opened.
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
        os.close(descriptor)
        return None

    def _rename(temporary: Path, target: Path) -> None:
        temporary.replace(target)

    def _copy_ownership(original: Path, copy: Path) -> None:
        status = original.stat()
        with suppress(OSError):
            os.chown(copy, status.st_uid, status.st_gid)
        with suppress(OSError):
            shutil.copymode(original, copy)

    def _sync_folder(folder: Path) -> None:
        # The file is in place by now, and some file systems cannot sync a folder.
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


@contextmanager
def _temporary(beside: Path) -> Iterator[tuple[BinaryIO, Path]]:
    path = beside.with_name(f"{_temporary_prefix(beside)}{os.urandom(6).hex()}")
    stream = path.open("xb")
    try:
        yield stream, path
    finally:
        with suppress(OSError):
            stream.close()
        path.unlink(missing_ok=True)


def _temporary_prefix(beside: Path) -> str:
    return f".schweizer-{zlib.crc32(os.fsencode(beside.name)):08x}-"


def _remove_leftovers(beside: Path) -> None:
    """Removes the temporary files of an edit that was killed."""
    with suppress(OSError):
        for leftover in beside.parent.glob(f"{_temporary_prefix(beside)}*"):
            leftover.unlink()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Makes an error name the user's file, not our temporary one."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def _sync_and_close(stream: BinaryIO) -> None:
    if not stream.closed:
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()


def _publish(stream: BinaryIO, temporary: Path, path: Path) -> None:
    _sync_and_close(stream)
    try:
        os.link(temporary, path)
    except FileExistsError:
        raise
    except OSError:
        # No hard links, as on a memory stick: claim the name first.
        path.touch(exist_ok=False)
        temporary.replace(path)
    _sync_folder(path.parent)
