"""Minimum-cost perfect matching in a general graph. Nothing here knows about chess."""

from schweizer.matching.assignment import relax
from schweizer.matching.blossom import Forest
from schweizer.matching.certificate import verify
from schweizer.matching.graph import FORBIDDEN, MAX_COST, Integers, NoPerfectMatchingError
from schweizer.matching.search import complete

__all__ = ["FORBIDDEN", "MAX_COST", "Integers", "NoPerfectMatchingError", "cheapest_matching"]


def cheapest_matching(costs: Integers) -> list[tuple[int, int]]:
    """The pairs `(lower index, higher index)`, in order, of a perfect matching of least cost.

    `costs` is a symmetric matrix of even size, with entries from 0 to MAX_COST or FORBIDDEN.
    Raises NoPerfectMatchingError if there is none, OverflowError if the least total is too large
    for 64 bits, and InternalError if the proof of optimality does not hold.
    """
    if len(costs) == 0:
        return []
    mates, duals = relax(costs)
    forest = Forest(mates, duals)
    complete(costs, forest)
    verify(costs, forest.mates, forest.certificate())
    return [(vertex, mate) for vertex, mate in enumerate(forest.mates) if vertex < mate]
