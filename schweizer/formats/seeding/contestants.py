"""Contestants to seed or number: lines of `id,id,strength,criterion`, or a spreadsheet's export."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import quoted
from schweizer.formats.lists.cells import (
    is_footnote,
    is_nothing,
    is_total,
    may_be_total,
    rating_of,
    read_rating,
)
from schweizer.formats.lists.columns import Columns
from schweizer.formats.lists.headings import (
    HEAD_ROWS,
    ColumnRole,
    candidates,
    find_separator,
    heading_key,
)
from schweizer.formats.lists.layout import ListTable
from schweizer.formats.lists.records import doubtful_notice, skipped_notice
from schweizer.formats.lists.rows import SEPARATORS, Row, limited, split_rows
from schweizer.formats.seeding.list_file import ListFile
from schweizer.formats.spelling import name_key
from schweizer.model.arguments import MAX_PLAYERS
from schweizer.model.names import plain

MAX_CRITERIA = 3

_STRENGTHS = "strength strengthclass pot stärke sterkte"
_RANKS = "class tier level seed seeding rank ranking"
_CRITERIA = re.compile(
    "(criteri(on|um|a)|country|countrycode|nation(ality)?|fed(eration)?|nbo|land|pays"
    "|club(name|city)?|verein|school|family|region|zone)[123]?"
)
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")


class Contestant(NamedTuple):
    """`criteria` has an entry for each such column, which is None for an empty cell."""

    line: int
    raw: bytes
    strength: float
    rating: int | None
    criteria: tuple[str | None, ...]
    # The same as they are written.
    cells: tuple[str, ...]


class Balanced(NamedTuple):
    """The indices of the columns that count."""

    strength: int | None
    rating: int | None
    criteria: tuple[int, ...]
    second_rating: int | None = None


class EntryList(NamedTuple):
    contestants: list[Contestant]
    columns: Balanced
    headings: list[str]
    raw_headings: bytes
    last_line: int
    file_notices: Sequence[Notice]

    def require(self, count: int, wanted_by: str) -> None:
        """`wanted_by` starts the message, as in "the movement has"."""
        if len(self.contestants) != count:
            surplus = self.contestants[count:]
            raise InputError(
                "{wanted_by} {count:#place}, but the list has {contestants:#contestant}",
                surplus[0].line if surplus else self.last_line,
                code="group-sizes",
                wanted_by=wanted_by,
                count=count,
                contestants=len(self.contestants),
            )

    def doubts(self) -> Iterator[Notice]:
        """Warns of a criterion that differs from another only in case, accents or punctuation."""
        spellings: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
        for contestant in self.contestants:
            for column, text in enumerate(contestant.criteria):
                alike = spellings[column, re.sub(r"\W", "", plain(text or ""))]
                if text and text not in alike:
                    alike[text] = contestant.cells[column]
                    if len(alike) == 2:
                        both = quoted(alike.values())
                        yield Notice(
                            "{both} are spelt alike, but count as two criteria",
                            (contestant.line,),
                            code="criteria-alike",
                            both=both,
                        )

    def notices(self) -> Iterator[Notice]:
        yield from self.file_notices
        yield from self.doubts()

    def reordered(self, order: Iterable[int]) -> bytes:
        return self.raw_headings + b"".join(self.contestants[index].raw for index in order)


def read_contestants(file: ListFile, by: Sequence[str] = ()) -> EntryList:
    """Reads the rest of the file. `by` names the criteria's columns, if they have headings."""
    table, columns = _headed_table(file, by) or _plain_table(file, by)
    headings = table.heading.cells if table.heading else []
    rows = [row for row in table.rows if row.cells != headings]
    last_line = max((row.last_line for row in [table.heading, *table.rows] if row), default=0)
    closing: list[Row] = []
    while rows and _is_closing(rows, bool(headings)):
        closing.insert(0, rows.pop())
    if len(rows) > MAX_PLAYERS:
        raise InputError(
            "the limit is {max_players} contestants",
            rows[MAX_PLAYERS].line,
            code="too-many-players",
            max_players=MAX_PLAYERS,
        )
    contestants = []
    for row in rows:
        _require_width(row.cells, columns, headings, row.line)
        contestants.append(_contestant(row, columns, table.heading, file.bytes_of(row)))
    raw_headings = file.mark + file.bytes_of(table.heading) if table.heading else b""
    last_line = max(last_line, file.start, 1)
    notices = list(file.notices)
    if left_out := [*table.titles, *closing]:
        notices.append(skipped_notice(left_out, is_warning=bool(closing)))
    if headings and (doubtful := list(filter(may_be_total, rows))):
        notices.append(doubtful_notice(doubtful))
    return EntryList(contestants, columns, headings, raw_headings, last_line, notices)


def _is_closing(rows: list[Row], has_headings: bool) -> bool:
    row = rows[-1]
    if has_headings:
        return is_total(row, rows) or is_footnote(row)
    # In the original's format the first two fields mean nothing, so any word may stand there.
    return is_total(row, rows) and not (_is_plain_contestant(row.cells) and row.cells[3])


def _headed_table(file: ListFile, by: Sequence[str]) -> tuple[ListTable, Balanced] | None:
    """The headings are the row that names most columns, before any contestant."""
    wanted = {heading_key(name) for name in by}

    def score(row: Row) -> int:
        if len(row.filled) < 2 or any(map(_NUMBER.fullmatch, row.cells)):
            return 0
        if not wanted <= set(map(heading_key, row.cells)):
            return 0
        rating = next(iter(candidates(row.cells).get(ColumnRole.RATING, [])), None)
        columns = _named_columns(row.cells, by, rating)
        return len({columns.strength, columns.rating, *columns.criteria} - {None})

    head = []
    for number, line in islice(file.remaining(), HEAD_ROWS):
        head.append(number)
        if any(_is_plain_contestant(_cells(line, number, separator)) for separator in SEPARATORS):
            break
    if not head:
        return None
    lines = [f"{line}\n" for line in file.lines[head[0] - 1 : head[-1]]]
    found = find_separator(lambda: lines, score, head[0])
    if found is None:
        return None
    separator, first = found[0], found[1].line
    body = (f"{line}\n" for line in islice(file.lines, first - 1, None))
    heading, *rows = limited(split_rows(body, separator, first))
    titles = split_rows(lines[: first - head[0]], separator, head[0])
    table = ListTable(heading, rows, list(titles))
    places = Columns(table, {}).places
    columns = _named_columns(heading.cells, by, places.get(ColumnRole.RATING))
    columns = columns._replace(second_rating=places.get(ColumnRole.SECOND_RATING))
    return table, _with_likely_criteria(columns, heading.cells)


def _named_columns(cells: list[str], by: Sequence[str], rating: int | None) -> Balanced:
    keys = [heading_key(cell) for cell in cells]
    names = _STRENGTHS.split()
    is_rank = rating is not None and keys[rating] in _RANKS.split()
    if rating is None or is_rank:
        # Beside ratings, these words stand for their order or for something else.
        names += _RANKS.split()
    strength = next((keys.index(key) for key in map(heading_key, names) if key in keys), None)
    criteria = [keys.index(heading_key(name)) for name in by]
    criteria = criteria or [index for index, key in enumerate(keys) if _CRITERIA.fullmatch(key)]
    return Balanced(strength, rating if strength is None else None, tuple(criteria[:MAX_CRITERIA]))


def _with_likely_criteria(columns: Balanced, cells: list[str]) -> Balanced:
    """Where no heading names one: what follows a third column of strengths, or else the club."""
    if columns.criteria:
        return columns
    if columns.strength == 2:
        criteria = [index for index, cell in enumerate(cells) if index > 2 and heading_key(cell)]
    else:
        criteria = candidates(cells).get(ColumnRole.CLUB, [])[:1]
    return columns._replace(criteria=tuple(criteria[:MAX_CRITERIA]))


def _plain_table(file: ListFile, by: Sequence[str]) -> tuple[ListTable, Balanced]:
    """Each line is one row, and those at the top with a single cell are titles."""
    if by:
        file.skip_empty_rows()
        raise InputError(
            "no row of headings has {by:quoted}", file.start + 1, code="no-such-heading", by=by
        )

    def fit(separator: str) -> int:
        sample = (_plain_row(*line, separator) for line in islice(file.remaining(), 100))
        return sum(_is_plain_contestant(row.cells) for row in sample)

    separator = max(SEPARATORS[::-1], key=fit)
    rows = limited(_plain_row(*line, separator) for line in file.remaining())
    rows = [row for row in rows if row.filled]
    titles = []
    while not file.has_numbers and len(rows) > 1 and _is_title(rows[0].cells):
        titles.append(rows.pop(0))
    width = max((len(row.cells) for row in rows), default=0)
    heading = rows.pop(0) if len(rows) > 1 and _is_unknown_heading(*rows[:2]) else None
    return ListTable(heading, rows, titles), Balanced(
        2, None, tuple(range(3, min(width, 3 + MAX_CRITERIA)))
    )


def _cells(line: str, number: int, separator: str) -> list[str]:
    return next((row.cells for row in split_rows([line], separator, number)), [])


def _plain_row(number: int, line: str, separator: str) -> Row:
    # In the original's format a quote is an ordinary character, which may be left open.
    as_csv = _cells(line, number, separator)
    as_text = [cell.strip() for cell in line.split(separator)]
    has_open_quote = len(as_csv) < 4 and _is_plain_contestant(as_text)
    return Row(number, as_text if has_open_quote else as_csv, number)


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1 and not re.fullmatch(r"[\d\s]+", "".join(cells))


def _is_plain_contestant(cells: list[str]) -> bool:
    return len(cells) >= 4 and bool(_NUMBER.fullmatch(cells[2]))


def _is_unknown_heading(first: Row, second: Row) -> bool:
    """Words in every column, above a row that starts with a number."""
    is_words = len(first.cells) >= 4 and all(re.search(r"[^\W\d]", c) for c in first.cells[:4])
    return is_words and _is_plain_contestant(second.cells) and second.cells[0].isdigit()


def _require_width(cells: list[str], columns: Balanced, headings: list[str], line: int) -> None:
    if not headings:
        if len(cells) < 4 or any(cells[3 + MAX_CRITERIA :]):
            raise InputError(
                "this line has {count:#field}; write id,name,strength and 1 to {max_criteria}"
                " criteria, or put headings above the columns",
                line,
                code="bad-field-count",
                count=len(cells),
                max_criteria=MAX_CRITERIA,
            )
    elif len(cells) <= max(columns.strength or 0, columns.rating or 0, *columns.criteria):
        raise InputError(
            "this row has {count:#cell}, and the headings have {headings}",
            line,
            code="bad-cell-count",
            count=len(cells),
            headings=len(headings),
        )
    elif any(cells[len(headings) :]):
        raise InputError(
            "this row has more cells than there are headings; quote the name",
            line,
            code="too-many-cells",
        )


def _contestant(row: Row, columns: Balanced, heading: Row | None, raw: bytes) -> Contestant:
    strength = 1 if columns.strength is None else _strength(row.cell(columns.strength), row.line)
    criteria = cells = tuple(row.cell(index) for index in columns.criteria)
    rating = None
    if heading is not None:
        # The original's format compares criteria exactly. A sheet's are compared as names are.
        criteria = tuple("" if is_nothing(text) else name_key(text) for text in cells)
    if heading is not None and columns.rating is not None:
        column = f' in the column "{heading.cell(columns.rating)[:40]}"'
        rating = read_rating(row.cell(columns.rating), row.line, column)
        with suppress(ValueError):
            rating = rating or rating_of(row.cell(columns.second_rating))
    return Contestant(
        row.line, raw, strength, rating, tuple(text or None for text in criteria), cells
    )


def _strength(text: str, line: int) -> float:
    text = text.lstrip("'")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise InputError(
            'the mark in the strength "{text}" could be for thousands or decimals; leave it out',
            line,
            code="strength-ambiguous",
            text=text,
        )
    if _NUMBER.fullmatch(text) and 0 < (strength := float(text.replace(",", "."))) < math.inf:
        return strength
    raise InputError(
        'the strength must be a number above 0, not "{text}"',
        line,
        code="bad-strength",
        text=text[:40],
    )
