"""Finds the table in a text or a workbook: its headings, and the rows below them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.formats.lists.cells import is_footnote
from schweizer.formats.lists.headings import (
    HEAD_ROWS,
    ColumnRole,
    candidates,
    find_heading,
    find_separator,
    heading_key,
)
from schweizer.formats.lists.rows import (
    SEPARATORS,
    Row,
    fixed_rows,
    has_gap,
    is_empty_line,
    limited,
    split_rows,
    text_lines,
)
from schweizer.formats.lists.workbook import Workbook

_IDENTIFYING = {ColumnRole.NAME, ColumnRole.SURNAME, ColumnRole.FIDE_ID}
_RATING_WORD = re.compile(r"\s\(?[0-9]{3,4}\)?(?:\s|$)")
_NAME_AND_RATING = re.compile(r"(.*?)\s+\(?(?:[12][0-9]|[5-9])[0-9]{2}\)?(?:\s.*)?")
_NUMBER_OR_BULLET = re.compile(r"(?:[0-9]{1,5}[.)]|[-*•–]) ")
_LONGEST_FIXED_LINE = 2_000


class ListTable(NamedTuple):
    """`titles` are the rows above the headings, and any that repeat them."""

    heading: Row | None
    rows: list[Row]
    titles: Sequence[Row] = ()

    def heading_of(self, index: int) -> str:
        return self.heading.cell(index) if self.heading else ""

    def values(self, index: int) -> list[str]:
        """The cells of a column that are not empty."""
        return [cell for row in self.rows if (cell := row.cell(index))]


def heading_score(chosen: Mapping[ColumnRole, str]) -> Callable[[Row], int]:
    """How much a row looks like a list's headings, given the columns that the user has named."""
    named = {heading_key(text): role for role, text in chosen.items() if not text.isdigit()}
    named.pop("", None)

    def score(row: Row) -> int:
        found = candidates(row.cells)
        for index, cell in enumerate(row.cells):
            if named and (role := named.get(heading_key(cell))):
                found[role] = [index]
        known = len({index for indices in found.values() for index in indices})
        if known == 1 and (ColumnRole.RATING in found or any(c[0].isdigit() for c in row.filled)):
            return 0
        if len(row.filled) == 1 and row.line > 1 and _could_be_a_name(row.filled[0]):
            return 0
        has_names = not _IDENTIFYING.isdisjoint([*found, *chosen]) or ColumnRole.FORENAME in found
        # Half a point sets a row of headings above a title such as "Players".
        return 2 * known + (len(row.filled) > 1) if known and has_names else 0

    return score


def text_table(text: str, chosen: Mapping[ColumnRole, str]) -> ListTable:
    score = heading_score(chosen)
    found = find_separator(lambda: text_lines(text), score)
    if found is None or len(found[1].filled) == 1:
        fixed = _fixed_table(text, score)
        if fixed is not None:
            return fixed
    if found is None:
        return _without_headings(text, chosen)
    separator, heading = found
    table = _below(heading, split_rows(text_lines(text), separator))
    for row in table.rows:
        if any(row.cells[len(heading.cells) :]) and not is_footnote(row):
            raise InputError(
                "this row has more cells than there are headings; quote the name",
                row.line,
                code="too-many-cells",
            )
    return table


def sheet_table(rows: Iterable[Row], chosen: Mapping[ColumnRole, str]) -> ListTable:
    rows = limited(rows)
    found = find_heading({"": rows}, heading_score(chosen))
    if found is not None:
        return _below(found[1], rows)
    if not _has_places(chosen):
        # A table need not start in column A.
        margin = min((row.cells.index(row.filled[0]) for row in rows), default=0)
        rows = [row._replace(cells=row.cells[margin:]) for row in rows]
        if not _is_name_and_rating(rows):
            return _names_only(rows)
    return ListTable(None, rows)


def choose_sheet(book: Workbook, chosen: Mapping[ColumnRole, str]) -> tuple[str, list[Notice]]:
    """The first sheet that looks like a list of players, with a warning if others do too."""
    score = heading_score(chosen)
    heads = {name: list(islice(book.rows(name), HEAD_ROWS)) for name in book.visible}
    scores = {name: max(map(score, rows[:-1]), default=0) for name, rows in heads.items() if rows}
    if not scores:
        raise InputError("this workbook is empty", code="workbook-empty")
    # With two known headings there is little doubt.
    lists = [name for name in scores if scores[name] >= 4] or [n for n in scores if scores[n]]
    sheet, *rivals = lists or scores
    others = rivals or [name for name in scores if name != sheet]
    if not others:
        return sheet, []
    return sheet, [
        Notice(
            'read the sheet "{sheet}", and not {others:quoted}',
            is_warning=bool(rivals),
            code="sheet-chosen",
            remedy="choose-sheet",
            sheet=sheet,
            others=others,
        )
    ]


def _could_be_a_name(heading: str) -> bool:
    """As Ad and Ime could, which are headings in Turkish and Croatian."""
    key = heading_key(heading)
    return len(key) <= 5 and key not in ("name", "names", "naam", "nom")


def _below(heading: Row, rows: Iterable[Row]) -> ListTable:
    """A long list repeats its headings on every page."""
    rows = limited(rows)
    below = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    if len(heading.filled) == 1 and below and heading_key("".join(below[0].cells)) == "name":
        # The row above it was a title, such as "Players".
        heading = below.pop(0)
    lines = {row.line for row in (heading, *below)}
    return ListTable(heading, below, [row for row in rows if row.line not in lines])


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text_lines(text), 1):
        if not is_empty_line(line):
            yield number, line.rstrip().replace("\xa0", " ")


def _fixed_table(text: str, score: Callable[[Row], int]) -> ListTable | None:
    """The table, if its columns are set apart by spaces alone."""
    head = dict(islice(_numbered_lines(text), HEAD_ROWS))
    if not head or any("\t" in line or len(line) > _LONGEST_FIXED_LINE for line in head.values()):
        return None
    words = [Row(n, re.split(" +", line.strip()), n) for n, line in head.items() if has_gap(line)]
    found = find_heading({"": words}, score)
    is_headed = found is not None and score(found[1]) >= 4
    rated = [line for line in head.values() if has_gap(line) and _RATING_WORD.search(line)]
    if not is_headed and (2 * len(rated) < len(head) or re.search("[;|]|, *[0-9]", rated[0])):
        return None
    whole = limited(Row(number, [line], number) for number, line in _numbered_lines(text))
    lines = [(row.line, row.cells[0][:_LONGEST_FIXED_LINE]) for row in whole]
    if found is not None and is_headed:
        first = found[1].line
        heading, *rows = fixed_rows([line for line in lines if line[0] >= first], head[first])
        table = _below(heading, [*(Row(n, [line], n) for n, line in lines if n < first), *rows])
        is_sound = score(heading) >= 4
    else:
        table = ListTable(None, _without_bullets(fixed_rows(lines)))
        is_sound = _is_name_and_rating(table.rows)
    astray = [row for row in table.rows if len(row.cells) == 1 and not is_footnote(row)]
    if astray or not is_sound:
        raise InputError(
            "the columns of this list are not in line; separate them with commas or tabs",
            astray[0].line if astray else lines[0][0],
            code="columns-unaligned",
        )
    return table


def _without_headings(text: str, chosen: Mapping[ColumnRole, str]) -> ListTable:
    def split(separator: str) -> list[Row]:
        return limited(split_rows(text_lines(text), separator))

    if _has_places(chosen):
        return ListTable(
            None, next((r for r in map(split, SEPARATORS) if r and r[-1].cells[1:]), [])
        )
    for rows in map(split, SEPARATORS):
        if _is_name_and_rating(rows):
            return ListTable(None, _without_bullets(rows))
    # One name a line, in which a comma is part of the name.
    table = _names_only(_without_bullets(split("\t")))
    lines = list(islice(_numbered_lines(text), HEAD_ROWS))
    if len(lines) > 1 and all(has_gap(line) for _, line in lines):
        raise _lack_of_headings(lines[0][0])
    return table


def _without_bullets(rows: list[Row]) -> list[Row]:
    """A list from a letter may have a number or a bullet before every name."""
    if not all(_NUMBER_OR_BULLET.match(row.cell(0)) for row in rows):
        return rows
    return [row._replace(cells=[row.cells[0].split(" ", 1)[1], *row.cells[1:]]) for row in rows]


def _has_places(chosen: Mapping[ColumnRole, str]) -> bool:
    """Whether the user has said by its number which column has the names."""
    places = [role for role, text in chosen.items() if text.isdigit()]
    return not _IDENTIFYING.isdisjoint(places)


def _is_name_and_rating(rows: list[Row]) -> bool:
    rated = [row for row in rows if row.cell(1)[:1].isdigit()]
    if not rated or any(row.cells[0].rstrip(".").isdigit() for row in rated):
        return False
    if rated[0] is not rows[0] and not any(rows[0].cells[1:]):
        raise InputError(
            '"{cell}" could be a title or an unrated player; put the headings Name, Rating and'
            " Club above the players",
            rows[0].line,
            code="title-or-player",
            cell=rows[0].cells[0][:40],
        )
    return True


def _names_only(rows: list[Row]) -> ListTable:
    for row in rows:
        if any(row.cells[1:]) or re.search(r"[;|]|,.*,|^\d+,", row.cells[0]):
            raise _lack_of_headings(row.line)
    if rows and {ColumnRole.NAME, ColumnRole.RATING} <= candidates(rows[0].cells[0].split()).keys():
        raise InputError(
            "put a comma or a tab between the columns", rows[0].line, code="no-separator"
        )
    # "Maia 1100" and "Maia 1500" are names. Different names, each before a rating, are not.
    rated = {m[1]: row for row in rows[::-1] if (m := _NAME_AND_RATING.fullmatch(row.cells[0]))}
    if len(rated) > 1 and 2 * len(rated) > len(rows):
        raise InputError(
            "these lines seem to hold ratings; put a comma or a tab before each rating or, if"
            " they are names, the heading Name above them",
            min(row.line for row in rated.values()),
            code="ratings-in-names",
        )
    # In a list of teams or schools, those are the names.
    is_headed = rows and ColumnRole.CLUB in candidates(rows[0].cells)
    return ListTable(rows[0], rows[1:]) if is_headed else ListTable(None, rows)


def _lack_of_headings(line: int) -> InputError:
    return InputError(
        "put the headings Name, Rating and Club above the columns", line, code="no-headings"
    )
