"""Numbers contestants so that those who share a criterion, a country say, meet early.

The search swaps two numbers at a time, and takes turns at two jobs: to get rid of the meetings in
the last round that has any, and to anneal the sum of squares without passing that round.
"""

import math
import random
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from schweizer.seeding.movements import Movement

DEFAULT_EFFORT = 9_000_000

# A turn is long in proportion to the square of the field, which counts its possible swaps.
_STEPS_PER_SWAP = 40
_FEWEST_TURNS = 4
# A small field is exhausted long before the effort is.
_FRUITLESS_TURNS = 200
# A swap is taken if its cost is at most the temperature times one of these, as in Metropolis' rule.
# They are whole hundredths, so that no machine's logarithm changes the result.
_LUCK = [round(-100 * math.log((index + 0.5) / 1024)) for index in range(1024)]
# Refuses even a swap that costs nothing, as one within a team would.
_NO_LUCK = -1
# What one late meeting costs, in that unit.
_LATE = 400
# Temperatures, in hundredths of the deadline, because a square grows by twice its root per round.
_HEATS = (900, 660, 480, 330, 225, 150, 90, 55, 30, 10)
# Below this heat a late meeting gets no cheaper, so that the annealing ends without one.
_FREEZING = 300


class Score(NamedTuple):
    """Over each criterion's last round with a meeting: the maximum, and the sum of squares."""

    last_round: int
    squares: int

    def __str__(self) -> str:
        return f"{self.last_round}/{self.squares}"


class Numbering(NamedTuple):
    """`order[0]` is the index of the contestant who gets number 1. `step` is when it was found."""

    order: tuple[int, ...]
    score: Score
    step: int


def best_numbering(
    movement: Movement,
    criteria: Sequence[Hashable | None],
    seed: int = 0,
    effort: int = DEFAULT_EFFORT,
) -> Numbering:
    """The lowest score found in about `effort` steps, the same on every machine.

    `criteria` has one entry for each number, where None clashes with nobody. The given order is
    kept unless another scores lower. Time and memory also grow with the square of the field.
    """
    return deque(improvements(movement, criteria, seed, effort), maxlen=1)[0]


def improvements(
    movement: Movement, criteria: Sequence[Hashable | None], seed: int, effort: int
) -> Iterator[Numbering]:
    """The given order, and then each better one on the way to `best_numbering`."""
    if len(criteria) != movement.size:
        raise ValueError(f"{len(criteria)} contestants for a movement of {movement.size}")
    search = _Search(movement, criteria, random.Random(seed))
    yield search.best
    length = max(1, min(_STEPS_PER_SWAP * movement.size**2, effort // (2 * _FEWEST_TURNS)))
    fruitless = 0
    while search.step < effort and fruitless < _FRUITLESS_TURNS and search.can_improve:
        before = search.best
        if fruitless % 2:
            # The numberings within reach may all be worse than the best.
            search.scramble()
        yield from search.shorten(length, effort)
        yield from search.anneal(min(length, effort - search.step))
        fruitless = fruitless + 1 if search.best is before else 0


class _Search:
    """Numbers count from 0 here, and a set of them is the bits of an integer.

    A team is all who share a criterion. A late meeting is one within a team after the deadline.
    """

    def __init__(
        self, movement: Movement, criteria: Sequence[Hashable | None], rng: random.Random
    ) -> None:
        self._random = rng.random
        self._meets = _last_meetings(movement)
        self._rounds = movement.rounds
        runs = [range(*ends) for ends in pairwise(accumulate(movement.blocks, initial=0))]
        self._block = [run for run in runs for _ in run]
        firsts: dict[Hashable, int] = {}
        self._team = [i if c is None else firsts.setdefault(c, i) for i, c in enumerate(criteria)]
        sizes = Counter(self._team)
        self._teams = [team for team, size in sizes.items() if size > 1]
        self._movers = [
            contestant
            for run in runs
            if len({self._team[contestant] for contestant in run}) > 1
            for contestant in run
            if sizes[self._team[contestant]] > 1
        ]
        self._last_round = lru_cache(2**16)(self._find_last_round)
        self._deadline = len(movement.rounds)
        self._late = [0] * movement.size
        self.step = 0
        self._order = list(range(movement.size))
        self._number = list(range(movement.size))
        self._members = [0] * movement.size
        for number, team in enumerate(self._team):
            self._members[team] |= 1 << number
        self.best = self._numbering()._replace(step=0)

    @property
    def can_improve(self) -> bool:
        return bool(self._movers) and self.best.score.last_round > 0

    def scramble(self) -> None:
        for one, block in enumerate(self._block):
            self._swap(one, block[int(self._random() * len(block))])

    def shorten(self, patience: int, effort: int) -> Iterator[Numbering]:
        """Brings the last round forward, until one round takes more than `patience` steps."""
        while self.can_improve and self.step < effort:
            self._set_deadline(self.best.score.last_round - 1)
            if not self._clear_late_meetings(min(self.step + patience, effort)):
                return
            self.best = self._numbering()
            yield self.best

    def anneal(self, steps: int) -> Iterator[Numbering]:
        """Cools once. A late meeting is allowed on the way, at a price."""
        last_round, members, order, team = self._last_round, self._members, self._order, self._team
        self._set_deadline(self.best.score.last_round)
        late = self._count_late()
        squares = self._numbering().score.squares
        for heat in _HEATS:
            temperature = heat * self._deadline
            price = _LATE * max(heat, _FREEZING) * self._deadline // 100
            end = self.step + steps // len(_HEATS)
            while self.step < end:
                one, other, more_late, luck = self._propose()
                if more_late * _LATE > luck:
                    continue
                both = 1 << one | 1 << other
                ours, theirs = members[team[order[one]]], members[team[order[other]]]
                growth = (
                    last_round(ours ^ both) ** 2
                    + last_round(theirs ^ both) ** 2
                    - last_round(ours) ** 2
                    - last_round(theirs) ** 2
                )
                if (100 * growth + more_late * price) * 100 > luck * temperature:
                    continue
                self._swap(one, other)
                late += more_late
                squares += growth
                if late or squares >= self.best.score.squares:
                    continue
                # The best may by now end before the deadline.
                if (found := self._numbering()).score < self.best.score:
                    self.best = found
                    yield found

    def _clear_late_meetings(self, end: int) -> bool:
        late = self._count_late()
        while late and self.step < end:
            one, other, more_late, luck = self._propose()
            if more_late * _LATE <= luck:
                self._swap(one, other)
                late += more_late
        return not late

    def _propose(self) -> tuple[int, int, int, int]:
        """Two numbers, the late meetings that their swap would add, and the luck that it has."""
        self.step += 1
        one = self._number[self._movers[int(self._random() * len(self._movers))]]
        block = self._block[one]
        other = block[int(self._random() * len(block))]
        ours = self._members[self._team[self._order[one]]]
        theirs = self._members[self._team[self._order[other]]]
        if ours == theirs:
            return one, other, 0, _NO_LUCK
        ours ^= 1 << one
        theirs ^= 1 << other
        here, there = self._late[one], self._late[other]
        more_late = (
            (there & ours).bit_count()
            + (here & theirs).bit_count()
            - (here & ours).bit_count()
            - (there & theirs).bit_count()
        )
        return one, other, more_late, _LUCK[int(self._random() * len(_LUCK))]

    def _swap(self, one: int, other: int) -> None:
        first, second = self._order[one], self._order[other]
        self._order[one], self._order[other] = second, first
        self._number[first], self._number[second] = other, one
        for contestant in first, second:
            self._members[self._team[contestant]] ^= 1 << one | 1 << other

    def _set_deadline(self, deadline: int) -> None:
        earlier, later = sorted((deadline, self._deadline))
        size = len(self._order)
        for round_number in range(earlier + 1, later + 1):
            pairs = {(min(m) - 1, max(m) - 1) for m in self._rounds[round_number - 1]}
            for a, b in pairs:
                if b < size and self._meets[a][b] == round_number:
                    self._late[a] ^= 1 << b
                    self._late[b] ^= 1 << a
        self._deadline = deadline

    def _count_late(self) -> int:
        teams = (self._members[self._team[contestant]] for contestant in self._order)
        return sum((self._late[n] & team).bit_count() for n, team in enumerate(teams)) // 2

    def _numbering(self) -> Numbering:
        lasts = [self._last_round(self._members[team]) for team in self._teams]
        score = Score(max(lasts, default=0), sum(last * last for last in lasts))
        return Numbering(tuple(self._order), score, self.step)

    def _find_last_round(self, members: int) -> int:
        numbers = []
        while members:
            numbers.append(members.bit_length() - 1)
            members ^= 1 << numbers[-1]
        if len(numbers) < 2:
            return 0
        # Counted as steps, or a large team would make a small effort take long.
        self.step += len(numbers) + len(numbers) ** 2 // 50
        pick = itemgetter(*numbers)
        last: int = max(map(max, map(pick, pick(self._meets))))
        return last


def _last_meetings(movement: Movement) -> list[list[int]]:
    """The last round in which each two numbers meet, or 0."""
    size = movement.size
    meets = [[0] * size for _ in range(size)]
    for round_number, meetings in enumerate(movement.rounds, 1):
        for a, b in meetings:
            if a <= size and b <= size:
                meets[a - 1][b - 1] = meets[b - 1][a - 1] = round_number
    return meets
