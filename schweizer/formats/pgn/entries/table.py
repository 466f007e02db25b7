"""A file's entries, kept as columns so that a million of them take little time and room."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress, islice
from typing import Any, NamedTuple

from schweizer.model.games import ByeKind, Fault, Result, Revision


@dataclass(slots=True, eq=False)
class Entry:
    """A game, or with no Black a bye, under the names and the numbers that the file gives it."""

    white: str
    black: str | None
    outcome: Result | ByeKind
    number: int | None
    # The second number of a Round tag such as "7.16", which may be the board.
    subround: int | None
    board: int | None
    # The Game tag: which of its meeting's games this is.
    place: int | None
    # When a game with no round number began, as a number that grows with time. Unknown is 0.
    moment: int
    year: int | None
    has_moves: bool
    # Whether it has the Bye tag that we put on a requested bye.
    marked: bool
    rated: bool
    revision: Revision
    fault: Fault | None
    fingerprint: int
    line: int
    start: int
    tags_end: int
    token_start: int | None
    end: int

    @property
    def is_pairing(self) -> bool:
        """An open record with moves is an aborted game instead."""
        return self.outcome is Result.OPEN and not self.has_moves

    @property
    def is_requested_bye(self) -> bool:
        return self.black is None and self.outcome is not ByeKind.ALLOCATED


@dataclass(slots=True, eq=False)
class Side:
    """What a record says of one player. Records that say the same share it: never change one."""

    name: str
    rating: int | None = None
    fide_id: str = ""
    title: str = ""


NOBODY = Side("")


@dataclass(slots=True, eq=False)
class Terms:
    """What a record says besides, shared likewise. With no outcome, it only enters its player."""

    outcome: Result | ByeKind | None
    event: str
    year: int | None
    has_moves: bool
    marked: bool
    rated: bool
    revision: Revision
    token_length: int
    fault: Fault | None
    is_by_engines: bool


class GivenRating(NamedTuple):
    """A rating, and the offset of the record or line that gives it."""

    start: int
    rating: int


# Stands for None in a column of numbers.
NO_NUMBER = -1

# A column takes no more room than its numbers need, and most files leave several empty.
_numbers = partial(array, "b")
_WIDER = {"b": "i", "i": "q"}


@dataclass
class RecordTable:
    """A row for each record that names a player. With no opponent, Black is NOBODY.

    Two rows with one `fingerprint` are the very same record. `likeness` and `time` find a game
    again in another file: see `likeness_of`.
    """

    white: list[Side] = field(default_factory=list)
    black: list[Side] = field(default_factory=list)
    terms: list[Terms] = field(default_factory=list)
    number: "array[int]" = field(default_factory=_numbers)
    subround: "array[int]" = field(default_factory=_numbers)
    board: "array[int]" = field(default_factory=_numbers)
    place: "array[int]" = field(default_factory=_numbers)
    moment: "array[int]" = field(default_factory=_numbers)
    fingerprint: "array[int]" = field(default_factory=_numbers)
    likeness: "array[int]" = field(default_factory=_numbers)
    time: "array[int]" = field(default_factory=_numbers)
    line: "array[int]" = field(default_factory=_numbers)
    start: "array[int]" = field(default_factory=_numbers)
    tags_end: "array[int]" = field(default_factory=_numbers)
    end: "array[int]" = field(default_factory=_numbers)

    def __len__(self) -> int:
        return len(self.white)

    @property
    def _columns(self) -> list[Any]:
        return [getattr(self, name) for name in self.__dataclass_fields__]

    def append(self, *row: Any) -> None:
        for name, value in zip(self.__dataclass_fields__, row, strict=True):
            try:
                getattr(self, name).append(value)
            except OverflowError:
                self._add(name, [value])

    def extend(self, columns: Iterable[Iterable[Any]]) -> None:
        for name, values in zip(self.__dataclass_fields__, columns, strict=True):
            self._add(name, list(values))

    def _add(self, name: str, values: list[Any]) -> None:
        column = getattr(self, name)
        try:
            (column.fromlist if isinstance(column, array) else column.extend)(values)
        except OverflowError:
            setattr(self, name, array(_WIDER[column.typecode], column.tolist()))
            self._add(name, values)

    def where(self, chosen: Sequence[bool]) -> "RecordTable":
        table = RecordTable()
        table.extend(compress(column, chosen) for column in self._columns)
        return table

    def with_sides(self, new: Mapping[Side, Side]) -> "RecordTable":
        if not new:
            return self
        white, black = (list(map(new.get, sides, sides)) for sides in (self.white, self.black))
        return replace(self, white=white, black=black)

    def first_line(self, side: Side) -> int:
        return self.line[bisect_right(self.start, self.sides[side]) - 1]

    @cached_property
    def sides(self) -> dict[Side, int]:
        """Each side of a finished table, in order, with its first offset. Black's counts 1 more."""
        first = dict(zip(reversed(self.white), reversed(self.start), strict=True))
        as_black = dict(zip(reversed(self.black), reversed(self.start), strict=True))
        for side, start in as_black.items():
            first[side] = min(start + 1, first.get(side, start + 1))
        first.pop(NOBODY, None)
        return dict(sorted(first.items(), key=lambda item: item[1]))

    @cached_property
    def distinct_terms(self) -> list[Terms]:
        """Those of a finished table, in order."""
        return list(dict.fromkeys(self.terms))

    def ratings_of(self, spellings: Container[str]) -> dict[str, list[GivenRating]]:
        given = defaultdict(list)
        for column in (self.white, self.black):
            for side, start in zip(column, self.start, strict=True):
                if side.rating and side.name in spellings:
                    given[side.name].append(GivenRating(start, side.rating))
        return given

    def entries(self, first_row: int = 0) -> Iterator[Entry]:
        rows = islice(zip(*self._columns, strict=True), first_row, None)
        for row in rows:
            (
                white,
                black,
                terms,
                number,
                subround,
                board,
                place,
                moment,
                digest,
                _,
                _,
                line,
                start,
                middle,
                end,
            ) = row
            if terms.outcome is not None:
                yield Entry(
                    white.name,
                    black.name or None,
                    terms.outcome,
                    None if number == NO_NUMBER else number,
                    None if subround == NO_NUMBER else subround,
                    None if board == NO_NUMBER else board,
                    None if place == NO_NUMBER else place,
                    moment,
                    terms.year,
                    terms.has_moves,
                    terms.marked,
                    terms.rated,
                    terms.revision,
                    terms.fault,
                    digest,
                    line,
                    start,
                    middle,
                    end - terms.token_length if terms.token_length else None,
                    end,
                )
