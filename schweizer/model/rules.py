"""What the director asks of the rounds to come."""

from dataclasses import dataclass, field
from typing import NamedTuple

from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.games import Bye
from schweizer.model.prizes import Category, PrizeList

ALL_ROUNDS = range(1, MAX_ROUNDS + 1)


@dataclass(frozen=True)
class ByeRequest:
    bye: Bye
    round: int
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class FixedBoard:
    """A board made by hand. With no Black, White has the pairing-allocated bye."""

    white: str
    black: str | None
    round: int
    line: int = field(default=0, compare=False)

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


@dataclass(frozen=True)
class Avoidance:
    players: tuple[str, ...]
    line: int = field(default=0, compare=False)
    rounds: range = ALL_ROUNDS


class VirtualPoints(NamedTuple):
    players: tuple[str, ...]
    rounds: range
    points: int


class Group(NamedTuple):
    label: str
    players: tuple[str, ...]


class RollCall(NamedTuple):
    """Players named for one round, as being there or as being away."""

    round: int
    players: tuple[str, ...]
    are_present: bool


class FixedTable(NamedTuple):
    """A player whose board always has this number."""

    player: str
    board: int


class Rules(NamedTuple):
    """What the director asks of the rounds to come, and of the prize list."""

    bye_requests: tuple[ByeRequest, ...] = ()
    fixed_boards: tuple[FixedBoard, ...] = ()
    avoidances: tuple[Avoidance, ...] = ()
    groups: tuple[Group, ...] = ()
    virtual_points: tuple[VirtualPoints, ...] = ()
    roll_calls: tuple[RollCall, ...] = ()
    tables: tuple[FixedTable, ...] = ()
    categories: tuple[Category, ...] = ()
    prizes: tuple[PrizeList, ...] = ()
