"""A knock-out's bracket, in parts that leave room for whole names."""

import math
from typing import NamedTuple

from schweizer.systems.knockout.bracket import Bracket, Match

# As many as fit across a sheet of A4.
MOST_STAGES = 4

_STAGE_NAMES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


class Column(NamedTuple):
    title: str
    matches: list[Match]


class Part(NamedTuple):
    title: str
    columns: list[Column]


def stage_name(matches: int) -> str:
    return _STAGE_NAMES.get(matches, f"Last {2 * matches}")


def columns_of(bracket: Bracket) -> list[Column]:
    return [Column(stage_name(len(matches)), matches) for matches in bracket.drawing()]


def parts_of(bracket: Bracket) -> list[Part]:
    """Each part leads to one match, whose winner goes on in a later part."""
    columns = columns_of(bracket)
    if len(columns) <= MOST_STAGES:
        return [Part("", columns)]
    depth = math.ceil(len(columns) / math.ceil(len(columns) / MOST_STAGES))
    parts = []
    for first in range(0, len(columns), depth):
        band = columns[first : first + depth]
        count = len(band[-1].matches)
        for index in range(count):
            own = [_share(column, index, count) for column in band]
            title = f"{band[0].title}, part {index + 1} of {count}" if count > 1 else "Finals"
            parts.append(Part(title, own))
    return parts


def last_stages(bracket: Bracket) -> list[Column]:
    """As many as fit on one page. Empty until the event has got to them."""
    columns = columns_of(bracket)
    is_early = len(bracket.stages) <= len(columns) - MOST_STAGES
    return [] if is_early else columns[-MOST_STAGES:]


def stages_reached(bracket: Bracket) -> dict[str, str]:
    titles = [column.title for column in columns_of(bracket)] + ["Winner"]
    stages = {name: titles[reached - 1] for name, reached in bracket.stages_won().items()}
    if bracket.third_place and bracket.third_place.winner:
        stages[bracket.third_place.winner] = "Third place"
    return stages


def _share(column: Column, index: int, count: int) -> Column:
    size = len(column.matches) // count
    return Column(column.title, column.matches[index * size : (index + 1) * size])
