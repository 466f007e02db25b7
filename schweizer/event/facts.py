"""The answers that programs get from an Event. They hold nothing that might have to change."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from schweizer.errors import Notice


@dataclass(frozen=True)
class Standing:
    """Players whom nothing separates share a rank. `reached` is the stage of a knock-out."""

    rank: int
    name: str
    points: Fraction
    tiebreaks: Mapping[str, Fraction | int | None]
    withdrawn: bool
    reached: int | None


@dataclass(frozen=True)
class Standings:
    players: tuple[Standing, ...]
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class Status:
    """`round` is the one to pair, the one being played, or the last.

    There is a `winner` once the event is over, unless first place is shared.
    """

    state: Literal["ready", "playing", "over"]
    round: int
    winner: str | None = None


@dataclass(frozen=True)
class Award:
    """`prize` is the text of its %Prizes line. Whoever only shares in money has none."""

    name: str
    category: str | None
    place: int | None
    prize: str | None
    money: Decimal
