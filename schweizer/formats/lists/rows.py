"""Text as rows of cells: with a separator, or in fixed columns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from schweizer.errors import InputError
from schweizer.formats.packing import HEAD_SIZE, ZIP, content_of, packing_of, peeked
from schweizer.model.arguments import MAX_PLAYERS

SEPARATORS = "\t;|,"
MEGABYTE = 10**6
MAX_LIST_BYTES = 20 * MEGABYTE
# Titles, repeated headings and notes are rows too.
MAX_ROWS = 2 * MAX_PLAYERS
# Stands for the cell of a workbook that a program wrote, and no spreadsheet has saved since.
UNCALCULATED = "(a formula with no stored value)"

# Excel's own way of naming the separator.
SEPARATOR_HINT = re.compile(r'\A"?sep=."?')
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
_EMPTY_LINE = re.compile(r'[\s,;|"\x1a]*')
_RULE = re.compile(r"[-=:+ ]{3,}")
_GAP = re.compile(r"\S {2,}\S")


class Row(NamedTuple):
    """A cell can hold a line break, so that a row ends on a later line than it starts."""

    line: int
    cells: list[str]
    last_line: int

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_limited(stream: BinaryIO) -> bytes:
    """A whole list. No more is read than the limit, and one byte to see that it is passed."""
    head, stream = peeked(stream, HEAD_SIZE)
    if packing_of(head) == ZIP:
        # An archive is read to its end before anything comes out of it.
        stream = io.BytesIO(_within_limit(stream))
    return _within_limit(content_of(stream, may_be_workbook=True).stream)


def _within_limit(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise InputError(
            "this file is too large for a list: the limit is {max_list_bytes} MB, and"
            " {max_players} players",
            code="list-too-large",
            max_list_bytes=MAX_LIST_BYTES // MEGABYTE,
            max_players=MAX_PLAYERS,
        )
    return data


def limited(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        if len(kept) == MAX_ROWS:
            raise InputError(
                "the list goes on; the limit is {max_players} players",
                row.line,
                code="too-many-players",
                max_players=MAX_PLAYERS,
            )
        kept.append(row)
    return kept


def require_text(text: str) -> None:
    if text.startswith(("PK\x03\x04", "ÐÏ\x11", "%PDF")) or "\0" in text:
        raise InputError(
            "this is neither text nor a workbook; save the list as CSV or .xlsx", code="no-list"
        )


def is_empty_line(line: str) -> bool:
    return bool(_EMPTY_LINE.fullmatch(line))


def text_lines(text: str) -> Iterator[str]:
    """One by one, so that several readings of a long text do not each hold a copy of it."""
    hint = SEPARATOR_HINT.match(text)
    return (f"{line[1]}\n" for line in _LINE.finditer(text, hint.end() if hint else 0))


def tidy(cell: str) -> str:
    return " ".join(cell.replace("\x1a", "").split())


def split_rows(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    """The rows that are not empty, with each cell's spacing tidied."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            following = first_line + reader.line_num
            if any(cells):
                row = Row(line, [tidy(cell) for cell in cells], following - 1)
                if not _is_decoration(row):
                    yield row
            line = following
    except csv.Error as error:
        raise InputError("this is no CSV: {reason}", line, code="no-csv", reason=error) from None


def has_gap(line: str) -> bool:
    """Whether a line could be in columns that only spaces separate."""
    return bool(_GAP.search(line))


def fixed_rows(lines: list[tuple[int, str]], heading: str = "") -> list[Row]:
    """Cuts numbered lines at the positions that are blank in every line with a gap.

    One blank is a cut only under a word's start in `heading`, since names have them too.
    """
    aligned = [text for _, text in lines if has_gap(text)]
    used = {index for text in aligned for index, letter in enumerate(text) if letter != " "}
    outline = "".join("x" if index in used else " " for index in range(max(used, default=0) + 1))
    starts = [0]
    for run in list(re.finditer("x+", outline))[1:]:
        is_wide = outline[: run.start()].endswith("  ")
        if is_wide or heading[run.start() : run.end()].strip():
            starts.append(run.start())
    rows = []
    for number, text in lines:
        if any(text[start - 1 : start].strip() for start in starts[1:]):
            cells = [tidy(text)]
        else:
            cells = [tidy(text[start:end]) for start, end in pairwise([*starts, len(text)])]
        rows.append(Row(number, cells, number))
    return [row for row in rows if not _is_decoration(row)]


def _is_decoration(row: Row) -> bool:
    """An empty row, a ruled one, or the fence around a table that was pasted from a chat."""
    return row.cells[0].startswith("```") or all(map(_RULE.fullmatch, row.filled))
