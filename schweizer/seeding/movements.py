"""Movements: which numbers meet in which round. Numbers and rounds count from 1."""

from collections.abc import Sequence
from typing import NamedTuple

Meetings = tuple[tuple[int, int], ...]


class Movement(NamedTuple):
    """`blocks` cuts the numbers into runs of these sizes, and nobody is renumbered out of a run.

    Whoever meets a number beyond the last block rests. In an individual movement, a number has
    several meetings in a round.
    """

    rounds: tuple[Meetings, ...]
    blocks: tuple[int, ...]

    @property
    def size(self) -> int:
        return sum(self.blocks)


def cycle_length(players: int) -> int:
    return max(players + players % 2 - 1, 1)


def berger_round(players: int, round_number: int) -> tuple[tuple[int, int], ...]:
    """(white, black) in board order. In an odd field, whoever meets `players + 1` rests."""
    highest = players + players % 2
    circle = highest - 1
    if not 1 <= round_number <= circle:
        raise ValueError(f"the table for {players} has no round {round_number}")
    centre = (round_number - 1) * highest // 2 % circle
    top = (centre + 1, highest) if round_number % 2 else (highest, centre + 1)
    return top, *(
        ((centre + k) % circle + 1, (centre - k) % circle + 1) for k in range(1, highest // 2)
    )


def berger(players: int) -> Movement:
    """FIDE's table for a round robin (C.05, Annex 1), each round as `berger_round` gives it."""
    numbers = range(1, players + players % 2)
    return Movement(tuple(berger_round(players, number) for number in numbers), (players,))


def howell(pairs: int) -> Movement:
    """The endless Howell: the highest number stays put, and is the rest in an odd field."""
    highest = pairs + pairs % 2
    first = [(number, highest + 1 - number) for number in range(1, highest // 2 + 1)]
    return cyclic(first, highest - 1, highest - 1, pairs)


def cyclic(first: Sequence[tuple[int, int]], rounds: int, moving: int, size: int) -> Movement:
    """Each round, the numbers up to `moving` rise by one and wrap around. The others stay."""

    def after(steps: int, number: int) -> int:
        return (number - 1 + steps) % moving + 1 if number <= moving else number

    later = (tuple((after(n, a), after(n, b)) for a, b in first) for n in range(rounds))
    return Movement(tuple(later), (size,))


def mitchell(tables: int) -> Movement:
    """North-South are 1 to `tables`, and East-West follow.

    With an even count, East-West skip a table halfway, where they would meet their first boards.
    """
    moves = [move for move in range(tables) if 2 * move != tables]
    rounds = (
        tuple((table + 1, tables + 1 + (table - move) % tables) for table in range(tables))
        for move in moves
    )
    return Movement(tuple(rounds), (tables, tables))
