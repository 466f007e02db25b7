"""Divides a field into groups that are level in strength and balanced on their criteria.

The field is cut by strength into pots, like a football draw, and a group takes at most one
contestant from each. The search swaps contestants of one pot, or of one strength, between groups.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction

Criteria = Sequence[Sequence[Hashable]]

_BASE_STEPS = 150_000
_STEPS_PER_CONTESTANT = 100
_FRUITLESS_STARTS = 20


def groups_by_strength(
    sizes: Sequence[int], strengths: Sequence[float], criteria: Criteria, seed: int = 0
) -> list[list[int]]:
    """The indices of each group's members, strongest first. The same seed gives the same groups.

    A lower strength is stronger, and only their order counts. `criteria` lists for each contestant
    what to spread, such as a country and a club. Level totals come first, unless the strengths are
    so finely graded that this would leave no choice for the criteria.
    """
    classes = {strength: rank for rank, strength in enumerate(sorted(set(strengths)))}
    ranks = [classes[strength] for strength in strengths]
    is_coarse = 2 * len(classes) <= len(ranks)
    return _Draw(sizes, ranks, criteria, level_first=is_coarse, seed=seed).search()


def groups_by_rating(
    sizes: Sequence[int], ratings: Sequence[int | None], criteria: Criteria, seed: int = 0
) -> list[list[int]]:
    """Likewise, but balances the criteria as far as the pots allow, then levels the ratings.

    An unrated player counts as just below the lowest rating.
    """
    unrated = min((rating for rating in ratings if rating is not None), default=0) - 1
    strengths = [-(unrated if rating is None else rating) for rating in ratings]
    return _Draw(sizes, strengths, criteria, level_first=False, seed=seed).search()


def imbalance(groups: Sequence[Sequence[int]], criteria: Criteria) -> tuple[Fraction, Fraction]:
    """The sum over groups and criteria of (count - fair share)², and a lower bound on that."""
    sizes = [len(group) for group in groups]
    totals = Counter(criterion for own in criteria for criterion in own)
    found = 0
    for group in groups:
        counts = Counter(criterion for member in group for criterion in criteria[member])
        found += sum((counts[c] * len(criteria) - n * len(group)) ** 2 for c, n in totals.items())
    bound = sum(_least_squares(total, sizes) for total in totals.values())
    return Fraction(found, len(criteria) ** 2), Fraction(bound, len(criteria) ** 2)


class _Draw:
    """A seat is a group and a pot.

    Both costs are sums of squared distances from a fair share. Less a constant, and times a
    factor, each is the sum of amount × (field × amount - 2 × size × total), which is whole.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        strengths: Sequence[int],
        criteria: Criteria,
        level_first: bool,
        seed: int,
    ) -> None:
        if min(sizes) < 1 or not sum(sizes) == len(strengths) == len(criteria):
            raise ValueError(f"groups of {list(sizes)} do not fit {len(strengths)} contestants")
        self._sizes, self._strengths, self._criteria = sizes, strengths, criteria
        self._level_first = level_first
        self._random = random.Random(seed).random
        # An odd number of pots has one in the middle.
        pot_count = max(sizes) // 2 * 2 + 1
        self._pots = [_pots_of(size, pot_count) for size in sizes]
        self._takers: dict[int, list[int]] = defaultdict(list)
        for group, pots in enumerate(self._pots):
            for pot in pots:
                self._takers[pot].append(group)
        self._equals: dict[int, list[int]] = defaultdict(list)
        for contestant, strength in enumerate(strengths):
            self._equals[strength].append(contestant)
        self._total_strength = sum(strengths)
        self._totals = Counter(criterion for own in criteria for criterion in own)

        self._strength_of = [0] * len(sizes)
        self._counts: list[dict[Hashable, int]] = [defaultdict(int) for _ in sizes]
        self._unevenness = self._imbalance = 0
        # The start is the usual snake: every other pot is dealt backwards.
        snake = [
            (group, pot)
            for pot, takers in sorted(self._takers.items())
            for group in (takers[::-1] if pot % 2 else takers)
        ]
        self._ranked = sorted(range(len(strengths)), key=strengths.__getitem__)
        self._seated = dict(zip(snake, self._ranked, strict=True))
        self._seat = dict(zip(self._ranked, snake, strict=True))
        for contestant, (group, _) in self._seat.items():
            self._add(contestant, group, 1)

    def search(self) -> list[list[int]]:
        """Descends from the snake, and then from random draws, until a lower bound is met."""
        field = len(self._strengths)
        steps = _BASE_STEPS + _STEPS_PER_CONTESTANT * field
        bound = self._bound()
        best, groups = self._cost(), self._groups()
        fruitless = 0
        while best > bound and steps > 0 and fruitless < _FRUITLESS_STARTS:
            steps -= self._descend(bound, steps)
            fruitless += 1
            if self._cost() < best:
                best, groups, fruitless = self._cost(), self._groups(), 0
            for contestant in range(field):
                self._swap(contestant, self._partner(contestant))
        return groups

    def _descend(self, bound: tuple[int, int], steps: int) -> int:
        """Takes every move that is no worse, until none has helped for a while."""
        field = len(self._strengths)
        patience = 10 * field * len(self._sizes)
        cost = self._cost()
        step = helped = 0
        while cost > bound and step < min(steps, helped + patience):
            step += 1
            swaps = self._move(int(self._random() * field))
            if self._cost() > cost:
                for swap in reversed(swaps):
                    self._swap(*swap)
            elif self._cost() < cost:
                cost, helped = self._cost(), step
        return step

    def _move(self, one: int) -> list[tuple[int, int]]:
        """Makes a swap, and half of the time a second one, which can mend what the first broke."""
        other = self._partner(one)
        ours, theirs = self._seat[one][0], self._seat[other][0]
        if ours == theirs:
            return []
        swaps = [(one, other)]
        self._swap(one, other)
        if self._random() < 0.5:
            pot = self._pick(self._pots[ours])
            if (theirs, pot) in self._seated:
                swaps.append((self._seated[ours, pot], self._seated[theirs, pot]))
                self._swap(*swaps[-1])
        return swaps

    def _partner(self, contestant: int) -> int:
        equals = self._equals[self._strengths[contestant]]
        if len(equals) > 1 and self._random() < 0.5:
            return self._pick(equals)
        pot = self._seat[contestant][1]
        return self._seated[self._pick(self._takers[pot]), pot]

    def _pick(self, choices: Sequence[int]) -> int:
        # Of the generator's methods, only `random` is promised to stay the same in every Python.
        return choices[int(self._random() * len(choices))]

    def _swap(self, one: int, other: int) -> None:
        here, there = self._seat[one], self._seat[other]
        for contestant, old, new in (one, here, there), (other, there, here):
            self._seat[contestant], self._seated[new] = new, contestant
            self._add(contestant, old[0], -1)
            self._add(contestant, new[0], 1)

    def _add(self, contestant: int, group: int, sign: int) -> None:
        field, twice_size = len(self._strengths), 2 * self._sizes[group]
        change, held = sign * self._strengths[contestant], self._strength_of[group]
        self._strength_of[group] += change
        self._unevenness += change * (
            field * (2 * held + change) - twice_size * self._total_strength
        )
        counts = self._counts[group]
        for criterion in self._criteria[contestant]:
            self._imbalance += sign * (
                field * (2 * counts[criterion] + sign) - twice_size * self._totals[criterion]
            )
            counts[criterion] += sign

    def _cost(self) -> tuple[int, int]:
        costs = self._unevenness, self._imbalance
        return costs if self._level_first else costs[::-1]

    def _bound(self) -> tuple[int, int]:
        squared_sizes = sum(size * size for size in self._sizes)

        def least(total: int) -> int:
            constant = squared_sizes * total * total
            return (_least_squares(total, self._sizes) - constant) // len(self._strengths)

        alike = Counter(self._totals.values())
        costs = least(self._total_strength), sum(n * least(total) for total, n in alike.items())
        return costs if self._level_first else costs[::-1]

    def _groups(self) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in self._sizes]
        for contestant in self._ranked:
            groups[self._seat[contestant][0]].append(contestant)
        return groups


def _pots_of(size: int, pots: int) -> list[int]:
    """Evenly spaced and symmetric, so that a group of one draws from the middle pot."""
    from_top = [pots * (2 * place + 1) // (2 * size) for place in range(size)]
    return [
        pot if 2 * place >= size else pots - 1 - from_top[-1 - place]
        for place, pot in enumerate(from_top)
    ]


def _least_squares(total: int, sizes: Sequence[int]) -> int:
    """The least sum of (field × amount - size × total)², which the largest remainders give."""
    field = sum(sizes)
    remainders = sorted((size * total % field for size in sizes), reverse=True)
    rounded_up = sum(remainders) // field
    return sum((field - r if n < rounded_up else r) ** 2 for n, r in enumerate(remainders))
