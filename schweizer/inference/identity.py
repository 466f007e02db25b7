"""FIDE ids decide who is who: one name may be two people, and two names may be one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.pgn.entries.rows import SelfPlayError
from schweizer.formats.pgn.entries.table import RecordTable, Side
from schweizer.formats.spelling import name_key
from schweizer.model.commands import NEW, PLAYER, TRF_PLAYER
from schweizer.model.names import namesake, true_name
from schweizer.model.players import Profile
from schweizer.model.profiles import understood

_TRF_ID = 2 + Profile._fields.index("fide_id")


class GivenId(NamedTuple):
    """An id that a line gives to a name. An empty one takes it away."""

    name: str
    fide_id: str
    start: int


def given_ids(contents: Contents) -> Iterator[GivenId]:
    for command, values, _, start in contents.directives:
        if command is PLAYER and "fide_id" in (fields := dict(values[1:])):
            yield GivenId(values[0], fields["fide_id"], start)
        elif command is TRF_PLAYER and (fide_id := understood("fide_id", values[_TRF_ID])):
            yield GivenId(values[0], fide_id, start)


def by_fide_ids(contents: Contents) -> Contents:
    """The contents with corrected ids, and with a name of their own for each person."""
    given = list(given_ids(contents))
    if not given and not any(side.fide_id for side in contents.table.sides):
        return contents
    table = contents.table.with_sides(_corrected(contents.table, given))
    namesakes = _Namesakes(table, contents, given)
    table = table.with_sides(namesakes.renamed)
    if table is not contents.table:
        for white, black, line in zip(table.white, table.black, table.line, strict=True):
            if white.name == black.name:
                raise SelfPlayError(white.name, line)
    return replace(contents, table=table, notices=contents.notices + namesakes.notices)


def _corrected(table: RecordTable, given: list[GivenId]) -> dict[Side, Side]:
    """A line corrects an id that an earlier line gave that name, or that all tags above it did."""
    latest = {name_key(line.name): line for line in given}
    held = {line.fide_id for line in latest.values()}
    by_lines = {(name_key(line.name), line.fide_id) for line in given}
    tagged_above = defaultdict(set)
    for side, start in table.sides.items():
        line = latest.get(name_key(side.name))
        if line and side.fide_id and start < line.start:
            tagged_above[line].add(side.fide_id)
    corrected = {}
    for side in table.sides:
        line = latest.get(key := name_key(side.name))
        if line is None or side.fide_id in ("", line.fide_id):
            continue
        is_slip = tagged_above[line] == {side.fide_id} and side.fide_id not in held
        if is_slip or (key, side.fide_id) in by_lines:
            corrected[side] = replace(side, fide_id=line.fide_id)
    return corrected


class _Namesakes:
    """`renamed` has a new side for each one whose name is not its person's alone."""

    def __init__(self, table: RecordTable, contents: Contents, given: list[GivenId]) -> None:
        self.renamed: dict[Side, Side] = {}
        self.notices: list[Notice] = []
        self._table = table
        words = (value for d in contents.directives for value in d.values if isinstance(value, str))
        self._in_commands = set(map(name_key, words))
        self._entered = {name_key(d.values[0]) for d in contents.directives if d.command is NEW}
        # By true name and id, the name that a line has given that person.
        holders: dict[str, dict[str, str]] = defaultdict(dict)
        for name, fide_id, _ in {name_key(line.name): line for line in given}.values():
            if fide_id:
                holders[name_key(true_name(name))].setdefault(fide_id, name)
        sides: dict[str, list[Side]] = defaultdict(list)
        for side in table.sides:
            sides[name_key(side.name)].append(side)
        for key, own in sides.items():
            self._tell_apart(key, own, holders.get(key, {}))

    def _tell_apart(self, key: str, sides: list[Side], holders: dict[str, str]) -> None:
        name = sides[0].name
        ids = list(dict.fromkeys(side.fide_id for side in sides if side.fide_id))
        strangers = [fide_id for fide_id in ids if fide_id not in holders]
        if not holders and len(ids) < 2 and not self._is_entered_marked(name, ids):
            return
        people = holders | {fide_id: namesake(name, fide_id) for fide_id in strangers}
        by_rating = _ids_by_rating(sides)
        ids_of = {side: side.fide_id or by_rating.get(side.rating, "") for side in sides}
        unknown = [side for side in sides if not ids_of[side]]
        is_held = key in map(name_key, holders.values())
        newcomers = [i for i in strangers if not self._is_entered_marked(name, [i])]
        if newcomers and not is_held and (unknown or key in self._in_commands):
            # What names them without an id still means the first of them.
            people[newcomers[0]] = name
        moved = [s for s in sides if ids_of[s] and name_key(people[ids_of[s]]) != key]
        self.renamed |= {side: replace(side, name=people[ids_of[side]]) for side in moved}
        if len(people) < 2:
            return
        if newcomers:
            last = next(side for side in sides if side.fide_id == newcomers[-1])
            line = self._table.first_line(last)
            self.notices.append(
                Notice(
                    'by FIDE id, read "{name}" as {people:quoted}',
                    (line,),
                    is_warning=is_held,
                    code="namesakes",
                    name=name,
                    people=people.values(),
                )
            )
        if unknown and (moved or key not in self._entered):
            lines = [self._table.first_line(side) for side in unknown]
            self.notices.append(
                Notice(
                    '"{name}" is the name of {count} players, and this game has no FIDE id to tell'
                    " which is meant",
                    code="namesake-unclear",
                    name=name,
                    count=len(people),
                ).at(lines)
            )

    def _is_entered_marked(self, name: str, ids: list[str]) -> bool:
        return any(name_key(namesake(name, fide_id)) in self._entered for fide_id in ids)


def _ids_by_rating(sides: list[Side]) -> dict[int | None, str]:
    """The ratings that stand with one id only."""
    ids = defaultdict(set)
    for side in sides:
        if side.rating and side.fide_id:
            ids[side.rating].add(side.fide_id)
    return {rating: own.pop() for rating, own in ids.items() if len(own) == 1}
