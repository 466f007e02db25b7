"""The tournament file while games are played: locked, and added to in place."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from schweizer import storage
from schweizer.formats.encoding import Piece
from schweizer.formats.tail import Tail

_TIME_TO_SAVE = 2.0


class Journal:
    """Opens the file by its path each time, since an editor may have put a new one there."""

    def __init__(self, path: Path, lock: ExitStack) -> None:
        self.path = path
        self._lock = lock
        self._locked_inode: int | None = None
        self._written: tuple[int, int, int] | None = None
        self._tail = Tail(b"", 0, None)
        self.edits_seen = 0

    def hold(self) -> None:
        """Moves the lock to the file that now has the path, and notes any change by others."""
        # Some editors move the old file away before they write the new one.
        deadline = time.monotonic() + _TIME_TO_SAVE
        while not self.path.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        if (inode := self.path.stat().st_ino) != self._locked_inode:
            self._lock.close()
            self._lock.enter_context(storage.locked(self.path))
            self._locked_inode = inode
        if (version := storage.version_of(self.path)) != self._written:
            self._tail, self._written = Tail.of(self.path), version
            self.edits_seen += 1

    def append(self, records: str, encoding: str) -> None:
        """Adds text that ends in a blank line. It is on the disk when this returns."""
        self.hold()
        tail = self._tail
        data = Piece(tail.separator + tail.encoded(records, encoding), tail.codec).restored()
        try:
            with self.path.open("ab") as stream:
                stream.write(data)
                stream.flush()
                version, end = storage.version_of(self.path), stream.tell()
                os.fsync(stream.fileno())
        except OSError as error:
            error.filename = str(self.path)
            raise
        self._tail = tail._replace(data=tail.newline * 2)
        self._written = version if version[1] == end else None


@contextmanager
def journal(path: Path) -> Iterator[Journal]:
    with ExitStack() as lock:
        opened = Journal(path, lock)
        opened.hold()
        yield opened
