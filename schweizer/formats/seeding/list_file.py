"""The input of `seed`, `number` and `movement`, line by line."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from schweizer.errors import InputError
from schweizer.formats.lists.layout import choose_sheet
from schweizer.formats.lists.rows import (
    SEPARATOR_HINT,
    Row,
    is_empty_line,
    limited,
    read_limited,
    require_text,
)
from schweizer.formats.lists.workbook import Workbook, is_workbook
from schweizer.formats.utf8 import Utf8Stream

# As many as a spreadsheet has rows. The largest movement has half as many meetings.
MAX_LINES = 2**20

_MARK = "\ufeff".encode()


class ListFile:
    """A file's lines as they came and as text. Those before `start` have been read."""

    def __init__(self, stream: BinaryIO, encoding: str | None = None) -> None:
        data = read_limited(stream)
        if is_workbook(data):
            data = _as_csv(Workbook(data))
        source = Utf8Stream(io.BytesIO(data), encoding)
        chunks = list(source.chunks())
        self.notices = source.encodings.notices
        data = b"".join(chunk.found for chunk in chunks)
        if data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n") > MAX_LINES:
            raise InputError(
                "the limit is {max_lines} lines",
                MAX_LINES + 1,
                code="list-too-large",
                max_lines=MAX_LINES,
            )
        self.mark = _MARK if data.startswith(_MARK) else b""
        self._newline = b"\r\n" if b"\r\n" in data else b"\n"
        self._raw = _lines(data)
        self.lines = [line.decode() for line in _lines(b"".join(chunk.utf8 for chunk in chunks))]
        require_text("\n".join(self.lines))
        self.has_numbers = False
        self.start = 1 if self.lines and SEPARATOR_HINT.match(self.lines[0]) else 0

    def skip_empty_rows(self) -> None:
        while self.start < len(self.lines) and is_empty_line(self.lines[self.start]):
            self.start += 1

    def remaining(self) -> Iterator[tuple[int, str]]:
        """The lines that are still to be read and are not empty, with their numbers."""
        numbered = islice(enumerate(self.lines, 1), self.start, None)
        return ((number, line) for number, line in numbered if not is_empty_line(line))

    def bytes_of(self, row: Row) -> bytes:
        return b"".join(line + self._newline for line in self._raw[row.line - 1 : row.last_line])


def _lines(data: bytes) -> list[bytes]:
    return [line.removeprefix(_MARK) for line in data.rstrip(b"\x1a").splitlines()]


def _as_csv(book: Workbook) -> bytes:
    """The sheet with the list, each row on the line of its number."""
    rows = {row.line: row.cells for row in limited(book.rows(choose_sheet(book, {})[0]))}
    text = io.StringIO()
    lines = (rows.get(number, []) for number in range(1, max(rows) + 1))
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().encode()
