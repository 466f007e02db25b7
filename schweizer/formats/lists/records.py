"""The rows of a table as entrants, and what had to be passed over on the way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from schweizer.errors import InputError, Notice
from schweizer.formats.lists.cells import (
    DateOrder,
    date_order,
    is_ambiguous_date,
    is_blank,
    is_footnote,
    is_total,
    profile_value,
    read_rating,
    unguarded,
)
from schweizer.formats.lists.columns import PROFILE_ROLES
from schweizer.formats.lists.entrant import Entrant
from schweizer.formats.lists.headings import ColumnRole
from schweizer.formats.lists.layout import ListTable
from schweizer.formats.lists.rows import Row
from schweizer.model.players import Profile


def skipped_notice(rows: Sequence[Row], is_warning: bool = False) -> Notice:
    return Notice(
        'skipped a row that is no player, "{text}"',
        is_warning=is_warning,
        code="row-skipped",
        text=rows[0].filled[0][:40],
    ).at([row.line for row in rows])


class EntrantReader:
    """`places` has the index of each role's column."""

    def __init__(self, table: ListTable, places: Mapping[ColumnRole, int]) -> None:
        self._table = table
        self._places = places
        self._skipped: list[Row] = []
        self._set_apart: list[Row] = []
        self._misfits: dict[ColumnRole, list[tuple[int, str]]] = defaultdict(list)
        self._ambiguous: list[int] = []
        born = places.get(ColumnRole.BORN)
        self._order = DateOrder.UNKNOWN
        if born is not None:
            self._order = date_order(table.heading_of(born), table.values(born))

    def entrants(self) -> list[Entrant]:
        """One may still lack a name, which a rating list could supply."""
        rows = list(self._table.rows)
        while rows and self._is_closing(rows[-1], rows[0]):
            self._skipped.append(rows.pop())
        self._skipped += [row for row in rows if self._is_vacant(row)]
        self._set_apart = [row for row in _set_apart(rows) if not self._is_vacant(row)]
        return [self.entrant(row) for row in rows if not self._is_vacant(row)]

    def entrant(self, row: Row) -> Entrant:
        profile = {field: self._value(row, role) for role, field in PROFILE_ROLES.items()}
        rating = self._rating(row, ColumnRole.RATING)
        second_rating = None if rating else self._rating(row, ColumnRole.SECOND_RATING)
        return Entrant(self._name(row), rating, Profile(**profile), row.line, second_rating)

    def notices(self) -> Iterator[Notice]:
        if self._skipped:
            # A form may have been filled in, but for the name.
            is_doubtful = any(self._is_vacant(row) and _has_answers(row) for row in self._skipped)
            yield skipped_notice(sorted(self._skipped), is_warning=is_doubtful)
        if self._set_apart:
            yield Notice(
                '"{text}" is read as an unrated player; if it is a title or a remark, delete its'
                " row",
                code="row-doubtful",
                text=self._set_apart[0].filled[0][:40],
            ).at([row.line for row in self._set_apart])
        for role, misfits in self._misfits.items():
            yield Notice(
                "the {role} is left empty: it must be {misfit}",
                code="cell-left-empty",
                role=role,
                misfit=misfits[0][1],
            ).at([line for line, _ in misfits])
        if self._ambiguous:
            yield Notice(
                "only the year of birth is kept, since day and month could be either way round;"
                " write 1990-05-17, or add (dd/mm/yyyy) or (mm/dd/yyyy) to the heading",
                code="birth-ambiguous",
            ).at(self._ambiguous)

    def _cell(self, row: Row, role: ColumnRole) -> str:
        return row.cell(self._places.get(role))

    def _name(self, row: Row) -> str:
        def joined(separator: str, *parts: str) -> str:
            return separator.join(unguarded(part) for part in parts if part not in ("", "-", "?"))

        surname = self._cell(row, ColumnRole.SURNAME) or self._cell(row, ColumnRole.NAME)
        particle, second = (
            self._cell(row, ColumnRole.PARTICLE),
            self._cell(row, ColumnRole.SECOND_SURNAME),
        )
        return joined(
            ", ", joined(" ", particle, surname, second), self._cell(row, ColumnRole.FORENAME)
        )

    def _rating(self, row: Row, role: ColumnRole) -> int | None:
        if role not in self._places:
            return None
        text, place = self._cell(row, role), self._places[role]
        column, remedy = f" in column {place + 1}", "choose-rating-column"
        if heading := self._table.heading_of(place):
            column, remedy = f' in the column "{heading[:40]}"', "choose-rating-heading"
        try:
            return read_rating(text, row.line, column, remedy)
        except InputError:
            if role is not ColumnRole.SECOND_RATING:
                raise
            self._misfits[role].append((row.line, f'a number, not "{text[:40]}"'))
            return None

    def _value(self, row: Row, role: ColumnRole) -> str:
        text = self._cell(row, role)
        if role is ColumnRole.BORN and self._order is DateOrder.UNKNOWN and is_ambiguous_date(text):
            self._ambiguous.append(row.line)
        try:
            return profile_value(PROFILE_ROLES[role], text, self._order)
        except ValueError as wanted:
            self._misfits[role].append((row.line, f'{wanted}, not "{text[:40]}"'))
            return ""

    def _is_vacant(self, row: Row) -> bool:
        """A section's title, or a numbered line that nobody has filled in."""
        cells = (row.cell(index) for index in self._places.values())
        return not self._name(row) and all(map(is_blank, cells))

    def _is_closing(self, row: Row, first: Row) -> bool:
        """Whether the last row is a total, or a remark below the table."""
        if is_total(row) or is_footnote(row) or self._is_vacant(row):
            return True
        # Words where the other rows have their number.
        is_numbered = first.cell(0).rstrip(".").isdigit()
        is_prose = " " in row.cell(0) and len(row.filled) <= 2
        if is_numbered and is_prose and self._places.get(ColumnRole.NAME) != 0:
            return True
        return not self._name(row) and row.filled == row.cells[:1] and not row.cell(0).isdigit()


def _has_answers(row: Row) -> bool:
    return not all(map(is_blank, row.cells[1:])) and not is_footnote(row) and not is_total(row)


def _set_apart(rows: list[Row]) -> list[Row]:
    """Rows of one cell below an empty row, where players have more and follow each other."""
    after_gaps = [row for above, row in pairwise(rows) if row.line > above.last_line + 1]
    has_columns = 2 * sum(len(row.filled) > 1 for row in rows) >= len(rows)
    is_double_spaced = len(after_gaps) > 1 and len(after_gaps) == len(rows) - 1
    if not has_columns or is_double_spaced:
        return []
    return [row for row in after_gaps if len(row.filled) == 1]
