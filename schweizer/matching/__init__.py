"""Minimum-cost perfect matching in a general graph. Nothing here knows about chess."""

import numpy as np

from schweizer.matching.assignment import relax
from schweizer.matching.blossom import Forest
from schweizer.matching.certificate import verify
from schweizer.matching.costs import Costs, Matrix, Screening
from schweizer.matching.graph import (
    FORBIDDEN,
    MAX_COST,
    UNMATCHED,
    Flags,
    Floats,
    Integers,
    NoPerfectMatchingError,
    tie_breakers,
)
from schweizer.matching.search import complete

__all__ = [
    "FORBIDDEN",
    "MAX_COST",
    "Costs",
    "Flags",
    "Floats",
    "Integers",
    "Matrix",
    "NoPerfectMatchingError",
    "Screening",
    "any_matching",
    "cheapest_matching",
    "tie_breakers",
]

# Up to this size, all costs at once are quicker to get than the rows one by one.
SMALL = 128


def cheapest_matching(costs: Costs | Integers) -> list[tuple[int, int]]:
    """The pairs `(lower index, higher index)`, in order, of a perfect matching of least cost.

    `costs` has an even size, and may be a plain matrix. Raises NoPerfectMatchingError if there is
    no such matching, OverflowError if the least total is too large for 64 bits, and InternalError
    if the proof of optimality does not hold.
    """
    if not isinstance(costs, Costs):
        costs = Matrix(costs)
    elif costs.size <= SMALL:
        costs = Matrix(costs.matrix())
    if costs.size == 0:
        return []
    mates, duals = relax(costs)
    forest = Forest(mates, duals)
    complete(costs, forest)
    verify(costs, forest.mates, forest.certificate())
    return _pairs(forest.mates)


def any_matching(costs: Costs) -> list[tuple[int, int]]:
    """A perfect matching, where every edge costs 0 or is forbidden. Raises as `cheapest_matching`.

    Each vertex takes the first free partner, and the search joins those who are left over.
    """
    mates = [UNMATCHED] * costs.size
    taken = np.zeros(costs.size, dtype=np.int64)
    for vertex in range(costs.size):
        if mates[vertex] != UNMATCHED:
            continue
        taken[vertex] = FORBIDDEN
        offers = costs.row(vertex) + taken
        partner = int(offers.argmin())
        if offers[partner] == 0:
            mates[vertex], mates[partner] = partner, vertex
            taken[partner] = FORBIDDEN
    if UNMATCHED in mates:
        complete(costs, Forest(mates, np.zeros(costs.size, dtype=np.int64)))
    return _pairs(mates)


def _pairs(mates: list[int]) -> list[tuple[int, int]]:
    return [(vertex, mate) for vertex, mate in enumerate(mates) if vertex < mate]
