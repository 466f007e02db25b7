"""How the boards of a round get their numbers."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import TypeVar

_Holder = TypeVar("_Holder", bound=Hashable)


def board_numbers(
    claims: Mapping[_Holder, int | None], taken: Iterable[int] = (), lowest: int = 1
) -> dict[_Holder, int]:
    """A number goes to the first who claims it. The others get the lowest free ones, in order."""
    holders: dict[int, _Holder | None] = dict.fromkeys(taken)
    for holder, claim in claims.items():
        if claim:
            holders.setdefault(claim, holder)
    free = (number for number in count(lowest) if number not in holders)
    return {
        holder: claim if claim and holders[claim] == holder else next(free)
        for holder, claim in claims.items()
    }
