"""Games whose colours were reversed by hand in the names, but not in the players' other tags."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import attrgetter

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.pgn.entries.table import RecordTable, Side
from schweizer.inference.identity import given_ids
from schweizer.model.commands import NEW

_Sides = tuple[Side, Side]
_SWAPPED = Notice(
    "each player here has the other's Elo or FIDE id, as if only the names were swapped;"
    " the names count, so check the result and swap the other tags too",
    code="tags-swapped",
)


def unswapped(contents: Contents) -> Contents:
    """The contents with such tags given back to their players, and a warning."""
    table = contents.table
    entered = (d.values for d in contents.directives if d.command is NEW and d.values[1:])
    by_rating = _swapped(table, attrgetter("rating"), entered)
    by_id = _swapped(table, attrgetter("fide_id"), (line[:2] for line in given_ids(contents)))
    if not by_rating and not by_id:
        return contents
    whites, blacks, lines = list(table.white), list(table.black), []
    for row, (white, black) in enumerate(zip(table.white, table.black, strict=True)):
        if (white, black) in by_id:
            whites[row] = replace(black, name=white.name)
            blacks[row] = replace(white, name=black.name)
        elif (white, black) in by_rating:
            whites[row] = replace(white, rating=black.rating)
            blacks[row] = replace(black, rating=white.rating)
        else:
            continue
        lines.append(table.line[row])
    return replace(
        contents,
        table=replace(table, white=whites, black=blacks),
        notices=[*contents.notices, _SWAPPED.at(lines)],
    )


def _swapped(
    table: RecordTable, value: Callable[[Side], object], by_lines: Iterable[tuple[object, ...]]
) -> set[_Sides]:
    """The games in which each has the value that the other mostly has, and no line gave it."""
    if not table.sides:
        return set()
    given = Counter(by_lines)
    claims = {(side.name, value(side)) for side in table.sides}.union(given)
    # A swap gives two names a second value each.
    if len(claims) < len({name for name, _ in claims}) + 2:
        return set()
    suspects = [
        (white, black)
        for white, black in dict.fromkeys(zip(table.white, table.black, strict=True))
        if value(white) != value(black)
        and white.name != black.name
        and ((white.name, value(black)) in claims or not value(black))
        and ((black.name, value(white)) in claims or not value(white))
    ]
    seen = _values_by_name(table, value, given) if suspects else {}

    def has_borrowed(side: Side, other: Side) -> bool:
        here, usual = seen[side.name][value(side)], seen[side.name][value(other)]
        is_usual = usual >= here and 2 * usual >= seen[side.name].total() - here
        return is_usual and (side.name, value(side)) not in given

    # Two who only play each other may look swapped both ways round. The earlier way is then right.
    ways: dict[frozenset[str], dict[frozenset[object], list[_Sides]]] = defaultdict(dict)
    for white, black in suspects:
        if has_borrowed(white, black) and has_borrowed(black, white):
            way = frozenset((side.name, value(side)) for side in (white, black))
            ways[frozenset((white.name, black.name))].setdefault(way, []).append((white, black))
    return {sides for own in ways.values() for sides in list(own.values())[-1]}


def _values_by_name(
    table: RecordTable, value: Callable[[Side], object], given: Counter[tuple[object, ...]]
) -> dict[object, Counter[object]]:
    seen: dict[object, Counter[object]] = defaultdict(Counter)
    for (name, own), count in given.items():
        seen[name][own] += count
    for white, black in zip(table.white, table.black, strict=True):
        # A runner's record, which has no such tags at all, says nothing.
        if value(white) or value(black):
            seen[white.name][value(white)] += 1
            seen[black.name][value(black)] += 1
    return seen
