"""Writing files so that a crash, a full disk or a second writer loses nothing."""

import errno
import io
import os
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from schweizer.storage import disk, writers
from schweizer.storage.locks import edit_lock, play_lock

# Changes when any program writes to a file, or puts another in its place.
Version = tuple[int, int, int]

# A finished game is worth a wait, while a backup program holds the file.
_TIME_TO_APPEND = 60.0


class SavedAnywayError(OSError):
    """The edit is made, and yet someone must act."""


@contextmanager
def replacing(path: Path, seen: Version | None = None) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file, whole and synced, unless the block fails.

    An edit gives the version that it has `seen`, and fails if another program writes to the file.
    """
    with _naming(path):
        is_held = path.is_file() and _is_held_open(path, is_edit=seen is not None)
    if is_held or (path.exists() and not path.is_file()):
        # A rename would cut off the writer, or destroy a pipe or a device.
        with _naming(path), path.open("wb") as stream:
            yield stream
        return
    target = disk.real_path(path)
    with _naming(path), _temporary(target) as (stream, temporary):
        if target.exists():
            require_writable(target)
            _copy_ownership(target, temporary)
        yield stream
        _sync_and_close(stream)
        if seen is None:
            _replace_output(temporary, target)
        else:
            _replace_edited(temporary, target, seen)
        disk.sync_folder(target.parent)


def put(path: Path, chunks: Iterable[bytes]) -> None:
    """Replaces a file in one step, but with no sync. It is for many that can be made again."""
    temporary = path.with_name(f"{_temporary_prefix(path)}new")
    with _naming(path):
        try:
            with temporary.open("wb") as stream:
                stream.writelines(chunks)
            disk.once_free(lambda: temporary.replace(path))
        except BaseException:
            temporary.unlink(missing_ok=True)
            raise


def append(path: Path, data: bytes) -> Version | None:
    """Adds to the file in place, and syncs it. Returns its version, unless others wrote too."""

    def opened() -> BinaryIO:
        return path.open("ab")

    if path.exists():
        require_writable(path)
    with _naming(path), disk.once_free(opened, _TIME_TO_APPEND) as stream:
        stream.write(data)
        stream.flush()
        version, end = version_of(path), stream.tell()
        disk.sync(stream.fileno())
    return version if version[1] == end else None


def create(path: Path, data: bytes) -> None:
    """Writes a new file. Raises FileExistsError rather than overwrite one."""
    with _naming(path), _temporary(path) as (stream, temporary):
        stream.write(data)
        _publish(stream, temporary, path)


def move(path: Path, target: Path) -> None:
    """Raises FileExistsError rather than overwrite a file, and OSError while this one is in use."""
    if path.is_symlink():
        raise OSError(errno.EINVAL, "this is only a link to a file; move it by hand", str(path))
    with play_lock(path), locked(path), _naming(path):
        _is_held_open(path, is_edit=True)
        _rename_unless_taken(path, target)
        disk.sync_folder(target.parent)
        path.unlink(missing_ok=True)


def back_up(path: Path) -> Path:
    """Copies the file to the first of NAME.1.bak, NAME.2.bak ... that is free."""
    with _naming(path), path.open("rb") as original:
        return _as_backup(path, original)


def set_aside(path: Path, data: bytes) -> Path:
    """Keeps what has no place in the file under the next name of a backup."""
    with _naming(path):
        return _as_backup(path, io.BytesIO(data))


def _as_backup(path: Path, content: BinaryIO) -> Path:
    with _temporary(path) as (stream, temporary):
        shutil.copymode(path, temporary)
        shutil.copyfileobj(content, stream)
        for number in count(1):
            with suppress(FileExistsError):
                _publish(stream, temporary, backup := path.with_name(f"{path.name}.{number}.bak"))
                break
    return backup


@contextmanager
def locked(path: Path, patience: float | None = None) -> Iterator[None]:
    """Keeps our other processes from editing the file."""
    with edit_lock(path, patience):
        _remove_leftovers(disk.real_path(path))
        yield


def require_writable(path: Path) -> None:
    # A rename would succeed on a read-only file, against its owner's wish.
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def is_same_file(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and one.samefile(other)


def version_of(path: Path) -> Version:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _require_version(path: Path, seen: Version) -> None:
    if version_of(path) != seen:
        raise OSError(errno.EBUSY, "another program has just changed this file; try again")


if sys.platform == "win32":

    def _is_held_open(path: Path, is_edit: bool) -> bool:
        """An edit is refused before it has made a backup. An output finds out at its rename."""
        if is_edit:
            require_writable(path)
            # A file that is open cannot be given even its own name.
            with suppress(FileExistsError):
                disk.once_free(lambda: path.rename(path))
        return False

    def _replace_edited(temporary: Path, target: Path, seen: Version) -> None:
        """Windows itself refuses to replace a file that is open."""

        def rename() -> None:
            # The program that we wait for may be adding a game.
            _require_version(target, seen)
            temporary.replace(target)

        disk.once_free(rename)

    def _replace_output(temporary: Path, target: Path) -> None:
        with suppress(OSError):
            disk.once_free(lambda: temporary.replace(target))
            return
        # A runner or a viewer that holds the file lets others write to it. Excel does not.
        with temporary.open("rb") as new, disk.once_free(lambda: target.open("wb"), 0) as old:
            shutil.copyfileobj(new, old)
            _sync_and_close(old)

    def _rename_unless_taken(temporary: Path, path: Path) -> None:
        disk.once_free(lambda: temporary.rename(path))

    def _copy_ownership(original: Path, copy: Path) -> None:
        """A new file has the rights of its folder."""

    def can_keep_group(path: Path) -> bool:
        return True

else:

    def _is_held_open(path: Path, is_edit: bool) -> bool:
        """Whether an output has a writer that it must keep. An edit cannot, and is refused."""
        if not os.access(path, os.R_OK):
            return False
        with path.open("rb") as stream:
            if is_edit:
                _require_no_writer(stream, path)
            return not is_edit and writers.stays_open(stream.fileno(), path, patience=0)

    def _require_no_writer(old: BinaryIO, path: Path) -> None:
        if writers.stays_open(old.fileno(), path):
            raise OSError(
                errno.EBUSY,
                f"another program{writers.named(old.fileno())} has this file open for writing,"
                " and all that it writes after an edit would be lost;"
                " try again when it has closed the file",
            )

    def _replace_edited(temporary: Path, target: Path, seen: Version) -> None:
        """Guards the rename, after which the old file takes whatever is written to it along."""
        with target.open("rb") as old:
            _require_no_writer(old, target)
            _require_version(target, seen)
            temporary.replace(target)
            # A program may have opened it between the check and the rename.
            is_open = writers.stays_open(old.fileno(), target)
            old.seek(seen[1])
            if late := old.read():
                append(target, late)
        if is_open:
            raise SavedAnywayError(
                errno.EBUSY,
                "the edit is saved, but another program opened the file at that very moment;"
                " restart that program, or what it writes is lost",
            )

    def _replace_output(temporary: Path, target: Path) -> None:
        temporary.replace(target)

    def _rename_unless_taken(temporary: Path, path: Path) -> None:
        try:
            os.link(temporary, path)
        except FileExistsError:
            raise
        except OSError:
            # No hard links, as on a memory stick: claim the name first.
            path.touch(exist_ok=False)
            temporary.replace(path)

    def _copy_ownership(original: Path, copy: Path) -> None:
        status = original.stat()
        # Only root may give a file away, but any member of a group may give it to the group.
        for owner, group in ((status.st_uid, -1), (-1, status.st_gid)):
            with suppress(OSError):
                os.chown(copy, owner, group)
        with suppress(OSError):
            # With the mode come access lists and other attributes.
            shutil.copystat(original, copy)
        os.utime(copy)

    def can_keep_group(path: Path) -> bool:
        """Whether a new file in its place can be given to the same group."""
        groups = {os.getegid(), *os.getgroups()}
        if (folder := disk.real_path(path).parent.stat()).st_mode & stat.S_ISGID:
            groups.add(folder.st_gid)
        return os.geteuid() == 0 or path.stat().st_gid in groups


@contextmanager
def _temporary(beside: Path) -> Iterator[tuple[BinaryIO, Path]]:
    path = beside.with_name(f"{_temporary_prefix(beside)}{os.urandom(6).hex()}")
    stream = path.open("x+b")
    try:
        yield stream, path
    finally:
        with suppress(OSError):
            stream.close()
        # What a virus scanner keeps us from deleting goes with the next edit.
        with suppress(OSError):
            path.unlink()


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
        disk.sync(stream.fileno())
        stream.close()


def _publish(stream: BinaryIO, temporary: Path, path: Path) -> None:
    _sync_and_close(stream)
    _rename_unless_taken(temporary, path)
    disk.sync_folder(path.parent)
