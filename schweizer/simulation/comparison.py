"""One file's settings on top of another's, and how much difference they make."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal, NamedTuple

from schweizer.formats.pgn.commands.escapes import parse_escape, read_settings, setting_lines
from schweizer.model.settings import SETTING_FIELDS, Settings

# Chance alone gives so many standard errors once in 20 times, and once in 370. A table has a dozen
# figures, so the first is to be expected in one of them.
_MAYBE, _REAL = 2.0, 3.0
# With fewer events that differ, even all in one direction would be chance once in 16 times.
_FEWEST_DIFFERING = 6


class Mean(NamedTuple):
    value: float
    error: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean | None":
        """None for fewer than two values, which have no error."""
        if len(values) < 2:
            return None
        return cls(statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values)))


def overlaid(first: Settings, later: Settings) -> Settings:
    """As if the later file's lines stood below the first's. A preset takes the other's place."""
    has_preset = "Preset" in later.given
    below = [*(["%Preset default"] if has_preset else []), *setting_lines(later)]
    above = [own for own in setting_lines(first) if not (has_preset and own.startswith("%Preset"))]
    return read_settings(filter(None, (parse_escape(line, 0, 0) for line in above + below)))


def changed_commands(one: Settings, other: Settings) -> list[str]:
    fields = SETTING_FIELDS.items()
    return [c.name for c, field in fields if getattr(one, field) != getattr(other, field)]


def verdict(differences: Sequence[float]) -> Literal["same", "noise", "maybe", "real"]:
    """Of one figure's differences, each between two events on the same field."""
    differing = sum(difference != 0 for difference in differences)
    if differing < _FEWEST_DIFFERING or (mean := Mean.of(differences)) is None:
        return "noise" if differing else "same"

    def exceeds(z: float) -> bool:
        """With Student's allowance for few events, by its series."""
        free = len(differences) - 1
        wider = (z**2 + 1) / (4 * free) + (5 * z**4 + 16 * z**2 + 3) / (96 * free**2)
        return abs(mean.value) > z * (1 + wider) * mean.error

    return "real" if exceeds(_REAL) else "maybe" if exceeds(_MAYBE) else "noise"
