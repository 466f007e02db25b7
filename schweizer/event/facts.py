"""The answers that programs get from an Event. They hold nothing that might have to change."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from schweizer.errors import Notice
from schweizer.model.pairing import Board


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
class Award:
    """`prize` is the text of its %Prizes line. Whoever only shares in money has none."""

    name: str
    category: str | None
    place: int | None
    prize: str | None
    money: Decimal


@dataclass(frozen=True)
class Alternative:
    """The cheapest round in which the player has this opponent, or with None the bye."""

    opponent: str | None
    extra_cost: Decimal
    boards_changed: int


@dataclass(frozen=True)
class Explanation:
    """`text` answers the question in sentences. The rest is empty where a system has no costs."""

    round: int
    text: str
    boards: tuple[Board, ...]
    alternatives: tuple[Alternative, ...]
    notices: tuple[Notice, ...]
