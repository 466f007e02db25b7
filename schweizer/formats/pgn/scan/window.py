"""A window that slides over a file of any size, and knows offsets and line numbers."""

import re
from collections.abc import Iterator
from itertools import accumulate, repeat

from schweizer.errors import InputError

# Every tag up to this length is seen whole.
LOOKAHEAD = 2**16
LOOKBACK = 256
# Room for all players of the largest event under the longest names.
LONGEST_COMMAND = 32 * 2**20

LINE_END = re.compile(rb"[\r\n]")
_SPACE = re.compile(rb"\s")


class Window:
    """Positions are indices into `data`, and hold until the next `slide`."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.data = b""
        self.offset = 0
        self.at_end = False
        # Where the reader must stop and slide. It never splits a word of ordinary length.
        self.horizon = 0
        self._chunks = chunks
        self._has_returns = False
        self._counted = 0
        self._line = 1
        self._found: dict[re.Pattern[bytes] | bytes, int] = {}

    def slide(self, position: int) -> int:
        """Forgets what lies well before `position`, reads on, and returns its new index."""
        self.line_at(position)
        dropped = max(position - LOOKBACK, 0)
        parts = [self.data[dropped:]]
        self.offset += dropped
        self._counted = position = position - dropped
        size = len(parts[0])
        while size <= position + 2 * LOOKAHEAD and not self.at_end:
            chunk = next(self._chunks, None)
            self.at_end = chunk is None
            parts.append(chunk or b"")
            size += len(parts[-1])
        self.data = b"".join(parts)
        self._has_returns = b"\r" in self.data
        self._found.clear()
        self.horizon = size
        if not self.at_end:
            space = _SPACE.search(self.data, size - LOOKAHEAD - LOOKBACK, size - LOOKAHEAD)
            self.horizon = space.start() if space else size - LOOKAHEAD
        return position

    def next(self, wanted: re.Pattern[bytes] | bytes, position: int, first: bytes = b"") -> int:
        """Where `wanted` next occurs, or the end. Kept, so that no byte is searched twice.

        A pattern's `first` byte is found many times as fast as the pattern itself.
        """
        found = self._found.get(wanted, -1)
        if found < position:
            found = self.data.find(wanted if isinstance(wanted, bytes) else first, position)
            if found >= 0 and not isinstance(wanted, bytes):
                found = match.start() if (match := wanted.search(self.data, found)) else -1
            self._found[wanted] = found = len(self.data) if found < 0 else found
        return found

    def line_at(self, position: int) -> int:
        """The line number, with LF, CRLF or CR ending a line. Positions must not go backwards."""
        data, start = self.data, self._counted
        if position > start:
            self._line += data.count(b"\n", start, position)
            if self._has_returns:
                returns = data.count(b"\r", start, position)
                self._line += returns - data.count(b"\r\n", start, position + 1)
            self._counted = position
        return self._line

    def lines_at(self, offsets: list[int]) -> list[int]:
        """The same for many places at once, which are given as offsets in the file."""
        positions = [offset - self.offset for offset in offsets]
        data, span = self.data, (positions[0], positions[-1])
        if self._has_returns and data.count(b"\r", *span) != data.count(b"\r\n", *span):
            return list(map(self.line_at, positions))
        counts = map(data.count, repeat(b"\n"), positions, positions[1:])
        lines = list(accumulate(counts, initial=self.line_at(positions[0])))
        self._line, self._counted = lines[-1], positions[-1]
        return lines

    def rest_of_line(self, position: int, keep: bool) -> tuple[bytes, int]:
        """The line from `position`, if it is to be kept, and the position of its end."""
        parts, start, line = [], self.offset + position, self.line_at(position)
        while (end := self.next(LINE_END, position)) == len(self.data) and not self.at_end:
            if keep and self.offset + end - start > LONGEST_COMMAND:
                raise InputError(
                    "this line has no end within {megabytes} MB, and no command is as long",
                    line,
                    code="line-too-long",
                    megabytes=LONGEST_COMMAND // 2**20,
                )
            # The last byte stays, so that a CR is never counted apart from its LF.
            parts.append(self.data[position : end - 1] if keep else b"")
            position = self.slide(end - 1)
        return b"".join([*parts, self.data[position:end]]) if keep else b"", end
