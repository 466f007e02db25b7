"""Changing some bytes of a file and keeping all the others. Offsets count in its text as UTF-8."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

LINE_END = re.compile(rb"\r?\n|\r")


class Splice(NamedTuple):
    """Replaces the bytes from `start` to `end`."""

    start: int
    end: int
    data: bytes = b""


class FileEnd(NamedTuple):
    """The last bytes of a file, which tell how lines must end that are added to it."""

    data: bytes
    offset: int

    @classmethod
    def of(cls, chunks: Iterable[bytes], length: int = 4096) -> "FileEnd":
        data, size = b"", 0
        for chunk in chunks:
            data = (data + chunk[-length:])[-length:]
            size += len(chunk)
        return cls(data, size - len(data))

    @property
    def newline(self) -> bytes:
        """The commonest line end, since `echo >>` may have added one of another kind."""
        counts = Counter(LINE_END.findall(self.data[-4096:]))
        return max(counts, key=counts.__getitem__, default=b"\n")

    def encoded(self, text: str) -> bytes:
        return text.encode().replace(b"\n", self.newline)

    def paragraph(self, text: str) -> Splice:
        """Adds the text below a blank line."""
        blank_line = self.newline * 2
        there = max(n for n in range(len(blank_line) + 1) if self.data.endswith(blank_line[:n]))
        end = self.offset + len(self.data)
        return Splice(end, end, (blank_line[there:] if self.data else b"") + self.encoded(text))


def read_spans(chunks: Iterable[bytes], spans: Sequence[tuple[int, int]]) -> list[bytes]:
    """The bytes from each start to its end, in one pass that stops after the last."""
    found = [b""] * len(spans)
    last = max((end for _, end in spans), default=0)
    offset = 0
    for data in chunks:
        for index, (start, end) in enumerate(spans):
            if start < offset + len(data) and end > offset:
                found[index] += data[max(start - offset, 0) : end - offset]
        offset += len(data)
        if offset >= last:
            break
    return found


def inverse(
    splices: Iterable[Splice], read: Callable[[list[tuple[int, int]]], list[bytes]]
) -> tuple[Splice, ...]:
    """Those that restore the text afterwards. `read` gives spans of it as it is now."""
    spans, places, copied, growth = [], [], 0, 0
    for start, end, data in sorted(splices, key=lambda splice: splice[:2]):
        start, copied = max(start, copied), max(end, copied)
        spans.append((start, copied))
        places.append((start + growth, start + growth + len(data)))
        growth += len(data) - (copied - start)
    return tuple(Splice(*place, old) for place, old in zip(places, read(spans), strict=True))


def spliced(chunks: Iterable[bytes], splices: Iterable[Splice]) -> Iterator[bytes]:
    """Each chunk as the splices leave it."""
    splices = sorted(splices, key=lambda splice: splice[:2])[::-1]
    offset = copied = 0
    for data in chunks:
        parts = []
        while splices and splices[-1].start <= offset + len(data):
            start, end, inserted = splices.pop()
            parts += [data[max(copied - offset, 0) : max(start - offset, 0)], inserted]
            copied = max(copied, end)
        parts.append(data[max(copied - offset, 0) :])
        yield b"".join(parts)
        offset += len(data)
    if not offset:
        yield b"".join(splice.data for splice in reversed(splices))
