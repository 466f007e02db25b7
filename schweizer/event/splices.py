"""Changing some bytes of a file, in whatever encoding, and keeping all the others."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

from schweizer import storage
from schweizer.errors import InputError, blaming
from schweizer.formats.encoding import Piece, pieces
from schweizer.formats.tail import Tail
from schweizer.inference.reader import PgnFile, read_pgn
from schweizer.inference.source import sniffed


class Splice(NamedTuple):
    """Replaces the bytes from `start` to `end`, counted in the file's `pieces`."""

    start: int
    end: int
    data: bytes = b""


class Editor:
    """A tournament file that was read under its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._version = storage.version_of(path)
        with path.open("rb") as stream:
            if sniffed(stream, str(path))[1]:
                raise InputError(
                    "only PGN is edited; make one with `schweizer convert FILE NEW.pgn`"
                )
            stream.seek(0)
            self.file = read_pgn(stream, str(path))

    @cached_property
    def tail(self) -> Tail:
        return Tail.of(self.path)

    def encoded(self, text: str) -> bytes:
        """New text in the file's own encoding and line ends."""
        return self.tail.encoded(text, self.file.contents.edit_encoding)

    def read(self, spans: list[tuple[int, int]]) -> list[bytes]:
        found = [b""] * len(spans)
        offset = 0
        with self.path.open("rb") as stream:
            for data, _ in pieces(stream):
                for index, (start, end) in enumerate(spans):
                    if start < offset + len(data) and end > offset:
                        found[index] += data[max(start - offset, 0) : end - offset]
                offset += len(data)
        return found

    def save(self, splices: Iterable[Splice], is_right: Callable[[PgnFile], bool]) -> PgnFile:
        """Replaces the file, but only once the new one has been read back and found right."""
        with storage.replacing(self.path) as new:
            with self.path.open("rb") as old:
                copy_spliced(old, new, sorted(splices))
            new.flush()
            with Path(new.name).open("rb") as written:
                edited = read_pgn(written, str(self.path))
            if storage.version_of(self.path) != self._version:
                raise OSError(errno.EBUSY, "another program has just changed this file; try again")
            if not is_right(edited):
                raise InputError(
                    "this edit would move other games, whose rounds are inferred from their order,"
                    " so the file is unchanged; `schweizer convert` makes a copy with true tags"
                )
        return edited


@contextmanager
def editing(path: Path) -> Iterator[Editor]:
    with storage.locked(path), blaming(str(path)):
        yield Editor(path)


def copy_spliced(old: BinaryIO, new: BinaryIO, splices: list[Splice]) -> None:
    splices.reverse()
    offset = copied = 0
    for data, codec in pieces(old):
        parts = []
        while data and splices and splices[-1].start <= offset + len(data):
            start, end, inserted = splices.pop()
            parts += [data[max(copied - offset, 0) : max(start - offset, 0)], inserted]
            copied = max(copied, end)
        parts.append(data[max(copied - offset, 0) :])
        new.write(Piece(b"".join(parts), codec).restored())
        offset += len(data)
