"""The tournament file while games are played: locked, and added to in place."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from schweizer import storage
from schweizer.formats.encoding import Piece, encode, pieces

_TIME_TO_SAVE = 2.0
_LINE_END = re.compile(rb"\r?\n|\r")


class Tail(NamedTuple):
    """The end of a file. Like `offset`, `data` counts in the file's `pieces`."""

    data: bytes
    offset: int
    codec: str | None
    ends_in_half_a_character: bool = False

    @classmethod
    def of(cls, path: Path, length: int = 4096) -> "Tail":
        data, size, last_codec, is_half = b"", 0, None, False
        with path.open("rb") as stream:
            for piece, codec in pieces(stream):
                is_half = bool(last_codec and not codec and len(piece) == 1)
                if piece and not is_half:
                    data, size, last_codec = (data + piece)[-length:], size + len(piece), codec
        return cls(data, size - len(data), last_codec, is_half)

    @property
    def newline(self) -> bytes:
        """The commonest line end, since `echo >>` may have added one of another kind."""
        counts = Counter(_LINE_END.findall(self.data[-4096:]))
        return max(counts, key=counts.__getitem__, default=b"\n")

    @property
    def separator(self) -> bytes:
        """What is missing for the file to end in a blank line."""
        blank_line = self.newline * 2
        there = max(n for n in range(len(blank_line) + 1) if self.data.endswith(blank_line[:n]))
        return blank_line[there:] if self.data else b""

    def encoded(self, text: str, encoding: str) -> bytes:
        """New text with the file's line ends, as a part of its last piece."""
        return encode(text, "utf-8" if self.codec else encoding).replace(b"\n", self.newline)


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
