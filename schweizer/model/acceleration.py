"""Virtual points as other programs take them: one total for each player and round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from schweizer.model.rules import VirtualPoints


def virtual_totals(grants: Sequence[VirtualPoints], last_round: int) -> Iterator[Counter[str]]:
    """For each round from 1. Where two grants overlap, they add up."""
    for number in range(1, last_round + 1):
        totals: Counter[str] = Counter()
        for grant in grants:
            if number in grant.rounds:
                totals.update(dict.fromkeys(grant.players, grant.points))
        yield totals
