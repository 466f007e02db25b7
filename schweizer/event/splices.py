"""Changing some bytes of a file, in whatever encoding, and keeping all the others."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO, NamedTuple

from schweizer.formats.encoding import Piece, pieces


class Splice(NamedTuple):
    """Replaces the bytes from `start` to `end`, counted in the file's `pieces`."""

    start: int
    end: int
    data: bytes = b""


def read_spans(stream: BinaryIO, spans: Sequence[tuple[int, int]]) -> list[bytes]:
    """The bytes from each start to its end, in one pass that stops after the last."""
    found = [b""] * len(spans)
    last = max((end for _, end in spans), default=0)
    offset = 0
    for data, _ in pieces(stream):
        for index, (start, end) in enumerate(spans):
            if start < offset + len(data) and end > offset:
                found[index] += data[max(start - offset, 0) : end - offset]
        offset += len(data)
        if offset >= last:
            break
    return found


def copy_spliced(old: BinaryIO, new: BinaryIO, splices: Iterable[Splice]) -> None:
    splices = sorted(splices, key=lambda splice: splice[:2])[::-1]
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
    if not offset:
        new.write(b"".join(splice.data for splice in reversed(splices)))
