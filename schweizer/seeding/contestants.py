"""Contestants to seed or number: lines of `id,id,strength,criterion`, or a spreadsheet's export."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from schweizer.errors import InputError, Notice, counted, quoted
from schweizer.formats.encoding import decode, pieces
from schweizer.formats.spelling import name_key
from schweizer.formats.spreadsheet import (
    SEPARATORS,
    Line,
    find_columns,
    heading_key,
    read_rating,
    require_text,
    split_rows,
)
from schweizer.model.arguments import MAX_PLAYERS

MAX_CRITERIA = 3

_MARK = "\ufeff".encode()
_STRENGTHS = "strength strengthclass pot stärke sterkte"
_RANKS = "class tier level seed seeding rank ranking"
_CRITERIA = re.compile(
    "(criteri(on|um|a)|country|countrycode|nation(ality)?|fed(eration)?|nbo|land|pays"
    "|club(name|city)?|verein|school|family|region|zone)[123]?"
)
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_EMPTY_ROW = re.compile(r'[\s,;|"\x1a]*')


class Source:
    """A file's lines as they came and as text. Those before `start` have been read."""

    def __init__(self, stream: BinaryIO) -> None:
        data = b"".join(piece.data for piece in pieces(stream))
        self.mark = _MARK if data.startswith(_MARK) else b""
        self.newline = b"\r\n" if b"\r\n" in data else b"\n"
        self.raw = [line.removeprefix(_MARK) for line in data.rstrip(b"\x1a").splitlines()]
        self.lines = [decode(line) for line in self.raw]
        require_text("\n".join(self.lines))
        self.has_numbers = False
        # Excel's own way of naming the separator.
        self.start = int(bool(self.lines and re.match('"?sep=', self.lines[0])))

    def skip_empty_rows(self) -> None:
        while self.start < len(self.lines) and _EMPTY_ROW.fullmatch(self.lines[self.start]):
            self.start += 1


class Contestant(NamedTuple):
    """`criteria` has an entry for each such column, which is None for an empty cell."""

    line: int
    raw: bytes
    strength: float
    rating: int | None
    criteria: tuple[str | None, ...]


class Columns(NamedTuple):
    strength: int | None
    rating: int | None
    criteria: tuple[int, ...]


class EntryList(NamedTuple):
    contestants: list[Contestant]
    columns: Columns
    headings: list[str]
    raw_headings: bytes
    last_line: int

    def require(self, count: int, wanted_by: str) -> None:
        """`wanted_by` starts the message, as in "the movement has"."""
        if len(self.contestants) != count:
            raise InputError(
                f"{wanted_by} {counted(count, 'place')}, but the list has"
                f" {counted(len(self.contestants), 'contestant')}",
                self.contestants[count].line if self.contestants[count:] else self.last_line,
            )

    def doubts(self) -> Iterator[Notice]:
        """A warning for each criterion that differs from another only in case or punctuation."""
        spellings: dict[tuple[int, str], list[str]] = defaultdict(list)
        for contestant in self.contestants:
            for column, text in enumerate(contestant.criteria):
                letters = re.sub(r"\W", "", unicodedata.normalize("NFKC", text or "").casefold())
                if text and text not in (alike := spellings[column, letters]):
                    alike.append(text)
                    if len(alike) == 2:
                        message = f"{quoted(alike)} are spelt alike, but count as two criteria"
                        yield Notice(message, (contestant.line,))

    def reordered(self, order: Iterable[int]) -> bytes:
        return self.raw_headings + b"".join(self.contestants[index].raw for index in order)


def read_contestants(source: Source, by: Sequence[str] = ()) -> EntryList:
    """Reads the rest of the source. `by` names the criteria's columns, if they have headings."""
    heading = _find_heading(source, by)
    if heading is not None:
        separator, first = heading
        text = "\n" * (first - 1) + "\n".join(source.lines[first - 1 :])
        top, *rows = split_rows(text, separator)
        columns = _named_columns(top.cells, by)
        # A cell can hold a line break, so that a row ends on a later line than it starts.
        source.start = first - 1
        raw_headings = source.mark + _take(source, top)[1]
        headings = top.cells
    elif by:
        raise InputError(f"no row of headings has {quoted(by)}", source.start + 1)
    else:
        rows = _plain_rows(source)
        width = max((len(row.cells) for row in rows), default=0)
        columns = Columns(2, None, tuple(range(3, min(width, 3 + MAX_CRITERIA))))
        headings, raw_headings = [], b""
        if rows[1:] and _is_unknown_heading(*rows[:2]):
            headings, raw_headings = rows[0].cells, source.mark + _take(source, rows.pop(0))[1]
    contestants = []
    for row in rows:
        line, raw = _take(source, row)
        if row.cells != headings:
            _require_width(row.cells, columns, headings, line)
            contestants.append(_contestant(row.cells, columns, bool(headings), line, raw))
    if contestants[MAX_PLAYERS:]:
        raise InputError(f"the limit is {MAX_PLAYERS} contestants", contestants[MAX_PLAYERS].line)
    return EntryList(contestants, columns, headings, raw_headings, max(source.start, 1))


def _take(source: Source, row: Line) -> tuple[int, bytes]:
    """The line on which the row starts, and its bytes."""
    source.skip_empty_rows()
    first, source.start = min(source.start, row.number - 1), row.number
    return first + 1, b"".join(line + source.newline for line in source.raw[first : row.number])


def _split_line(source: Source, index: int, separator: str) -> list[str]:
    try:
        return next((row.cells for row in split_rows(source.lines[index], separator)), [])
    except InputError as error:
        raise InputError(error.message, index + 1) from None


def _find_heading(source: Source, by: Sequence[str]) -> tuple[str, int] | None:
    """The separator and line of the row that names most columns, before any contestant."""
    wanted = {heading_key(name) for name in by}
    best, most = None, 0
    source.skip_empty_rows()
    for index in range(source.start, min(source.start + 30, len(source.lines))):
        splits = {separator: _split_line(source, index, separator) for separator in SEPARATORS}
        for separator, cells in splits.items():
            if sum(map(bool, cells)) < 2 or not wanted <= set(map(heading_key, cells)):
                continue
            if any(map(_NUMBER.fullmatch, cells)):
                continue
            columns = _named_columns(cells, by, by_position=False)
            known = len({columns.strength, columns.rating, *columns.criteria} - {None})
            if known > most:
                best, most = (separator, index + 1), known
        if any(map(_is_plain_contestant, splits.values())):
            break
    return best


def _named_columns(cells: list[str], by: Sequence[str], by_position: bool = True) -> Columns:
    keys = [heading_key(cell) for cell in cells]
    shared = find_columns(cells)
    rating = shared.get("rating")
    # Beside ratings, these words stand for their order or for something else.
    names = _STRENGTHS.split() + (_RANKS.split() if rating is None else [])
    strength = next((keys.index(name) for name in names if name in keys), None)
    criteria = [keys.index(heading_key(name)) for name in by]
    criteria = criteria or [index for index, key in enumerate(keys) if _CRITERIA.fullmatch(key)]
    if by_position and not criteria:
        if strength == 2:
            criteria = [index for index, key in enumerate(keys) if index > 2 and key]
        elif "club" in shared:
            criteria = [shared["club"]]
    return Columns(strength, rating if strength is None else None, tuple(criteria[:MAX_CRITERIA]))


def _plain_rows(source: Source) -> list[Line]:
    """Each line is one row, and those at the top with a single cell are titles."""
    indices = [
        index
        for index in range(source.start, len(source.lines))
        if not _EMPTY_ROW.fullmatch(source.lines[index])
    ]

    def cells(index: int, separator: str) -> list[str]:
        # In the original's format a quote is an ordinary character, which may be left open.
        as_csv = _split_line(source, index, separator)
        as_text = [cell.strip() for cell in source.lines[index].split(separator)]
        return (
            as_text if len(as_csv) < 4 <= len(as_text) and _is_plain_contestant(as_text) else as_csv
        )

    def fit(separator: str) -> int:
        return sum(_is_plain_contestant(cells(index, separator)) for index in indices[:100])

    separator = max(SEPARATORS[::-1], key=fit)
    rows = [Line(index + 1, cells(index, separator)) for index in indices]
    titles = 0
    while not source.has_numbers and titles < len(rows) - 1 and _is_title(rows[titles].cells):
        source.start = rows[titles].number
        titles += 1
    return rows[titles:]


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and not re.fullmatch(r"[\d\s]+", "".join(cells))


def _is_plain_contestant(cells: list[str]) -> bool:
    return len(cells) >= 4 and bool(_NUMBER.fullmatch(cells[2]))


def _is_unknown_heading(first: Line, second: Line) -> bool:
    """Words in every column, above a row that starts with a number."""
    is_words = len(first.cells) >= 4 and all(re.search(r"[^\W\d]", c) for c in first.cells[:4])
    return is_words and _is_plain_contestant(second.cells) and second.cells[0].isdigit()


def _require_width(cells: list[str], columns: Columns, headings: list[str], line: int) -> None:
    if not headings:
        if len(cells) < 4 or any(cells[3 + MAX_CRITERIA :]):
            raise InputError(
                f"this line has {counted(len(cells), 'field')}; write id,name,strength and 1 to"
                f" {MAX_CRITERIA} criteria, or put headings above the columns",
                line,
            )
    elif len(cells) <= max(columns.strength or 0, columns.rating or 0, *columns.criteria):
        raise InputError(
            f"this row has {counted(len(cells), 'cell')}, and the headings have {len(headings)}",
            line,
        )
    elif any(cells[len(headings) :]):
        raise InputError("this row has more cells than there are headings; quote the name", line)


def _contestant(
    cells: list[str], columns: Columns, is_sheet: bool, line: int, raw: bytes
) -> Contestant:
    criteria = ["".join(cells[index : index + 1]) for index in columns.criteria]
    # The original's format compares criteria exactly. A sheet's are compared as names are.
    return Contestant(
        line,
        raw,
        1 if columns.strength is None else _strength(cells[columns.strength], line),
        None if columns.rating is None else read_rating(cells[columns.rating], line),
        tuple((name_key(text) if is_sheet else text) or None for text in criteria),
    )


def _strength(text: str, line: int) -> float:
    text = text.lstrip("'")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise InputError(
            f'the mark in the strength "{text}" could be for thousands or decimals; leave it out',
            line,
        )
    if _NUMBER.fullmatch(text) and 0 < (strength := float(text.replace(",", "."))) < math.inf:
        return strength
    raise InputError(f'the strength must be a number above 0, not "{text[:40]}"', line)
