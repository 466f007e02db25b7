"""How to start an engine, and how long it may think. Every time is in seconds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

OptionValue = str | int | bool

_SECONDS = r"[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+"
_TIME_CONTROL = re.compile(
    rf"(?:([0-9]{{1,4}})/)?(?:([0-9]{{1,5}}):)?({_SECONDS})s?(?:\+({_SECONDS})s?)?"
)


class TimeControl(NamedTuple):
    """With `moves`, the base time is added again after every so many moves."""

    base: float
    increment: float = 0
    moves: int | None = None

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        if match := _TIME_CONTROL.fullmatch("".join(text.split())):
            moves, minutes, seconds, increment = (float(part or 0) for part in match.groups())
            if base := 60 * minutes + seconds:
                return cls(base, increment, int(moves) or None)
        raise ValueError('a time control in seconds, such as "10+0.1", "40/60" or "2:30+1"')

    def __str__(self) -> str:
        """As PGN's TimeControl tag has it."""
        period = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment:.10g}" if self.increment else ""
        return f"{period}{self.base:.10g}{increment}"


@dataclass(frozen=True, kw_only=True)
class Engine:
    """`home` is the folder of the engines file, from which relative paths start.

    `shared_options` names the options that come from [defaults], which it need not have.
    `whole_seconds` is for an XBoard engine that takes no fraction of a second in its limit.
    """

    name: str
    command: str | tuple[str, ...]
    home: str = "."
    directory: str = "."
    protocol: str = "uci"
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    shared_options: frozenset[str] = frozenset()
    init: tuple[str, ...] = ()
    white_scores: bool = False
    rating: int | None = None
    tc: TimeControl | None = None
    movetime: float | None = None
    depth: int | None = None
    nodes: int | None = None
    margin: float = 0.1
    timeout: float = 60
    start_timeout: float = 20
    restart: bool = False
    whole_seconds: bool = False
