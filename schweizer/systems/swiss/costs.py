"""The cost of every board and of the bye, added up from the terms when it is asked for.

The solver and a board's named costs draw on the same terms, so an explanation comes from the very
numbers that chose the pairing. Memory is linear in the field.
"""

from functools import cached_property, lru_cache
from itertools import chain, repeat

import numpy as np

from schweizer.matching import Costs, Flags, Integers
from schweizer.model.history import Float
from schweizer.systems.swiss import terms
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.masks import Cliques
from schweizer.systems.swiss.terms import Terms

# The cells of shared rows that are kept for the next player of the same class.
_KEPT_CELLS = 4_000_000


class CostModel:
    """Boards are given as arrays of ranks in the field, `upper` being the better one."""

    def __init__(self, field: Field) -> None:
        terms.require_boards_to_fit(field)
        self.field = field
        self._count = count = len(field.cards)
        self._scores = np.array(field.scores)
        self.white, self.black = terms.colour_costs(field, "W"), terms.colour_costs(field, "B")
        self.down, self.up = (terms.float_costs(field, way) for way in (Float.DOWN, Float.UP))
        self._rank_white = terms.colour_rank_cost(field, "W")
        self._rank_black = terms.colour_rank_cost(field, "B")
        self._pattern, self._origins = terms.pattern_costs(field)
        self._clubs = Cliques(
            count, (field.ranks_of(club.players) for club in field.tournament.rules.groups)
        )
        self._rematches = _Rematches(field)
        self._white, self._black = self._total(self.white), self._total(self.black)
        self._upper_white = self._white + self._rank_white
        self._upper_black = self._black + self._rank_black
        self._down, self._up = self._total(self.down), self._total(self.up)
        self._shared_rows = lru_cache(_KEPT_CELLS // (2 * count))(self._new_shared_rows)

    @cached_property
    def bye(self) -> Terms:
        return terms.bye_costs(self.field)

    @cached_property
    def byes(self) -> Integers:
        return self._total(self.bye)

    def parts(self, upper: Integers, lower: Integers, upper_is_white: Flags) -> Terms:
        """The named costs of boards with the given colours."""
        white = np.where(upper_is_white, upper, lower)
        black = np.where(upper_is_white, lower, upper)
        across = self._scores[upper] != self._scores[lower]
        parts = {
            "PairRepeated": self._rematches.costs(upper, lower),
            "SameGroup": self._same_group(upper, lower),
            "Score": self._score(upper, lower),
        }
        for name in self.white:
            parts[name] = self.white[name][white] + self.black[name][black]
        for name in self.down:
            parts[name] = np.where(across, self.down[name][upper] + self.up[name][lower], 0)
        parts["Rank"] = np.where(across, parts["Rank"], self._in_pattern(upper, lower))
        parts["ColourRank"] = np.where(
            upper_is_white, self._rank_white[upper], self._rank_black[upper]
        )
        return parts

    def colour_lean(self, upper: Integers, lower: Integers) -> Integers:
        """How much more each board costs when `upper` has Black rather than White."""
        with_white, with_black = self._colourings(upper, lower)
        return with_black - with_white

    def boards(self, upper: Integers, lower: Integers) -> Integers:
        """The whole cost of boards, each with its cheaper colours."""
        across = self._scores[upper] != self._scores[lower]
        floats = self._down[upper] + self._up[lower]
        placing = np.where(across, floats, self._in_pattern(upper, lower))
        ties = self._rematches.costs(upper, lower) + self._same_group(upper, lower)
        return self._shared(upper, lower) + placing + ties

    def fill_row(self, rank: int, row: Integers) -> None:
        """Writes `boards` for one player against all, from the row that their class shares."""
        start, stop = self.field.group_starts.item(rank), self.field.group_stops.item(rank)
        as_lower, as_upper = self._shared_rows(self._models.item(rank))
        pattern = self._pattern_row(rank, start, stop)
        np.add(as_lower[:start], self._up[rank], out=row[:start])
        np.add(as_lower[start:rank], pattern[: rank - start], out=row[start:rank])
        np.add(as_upper[rank:stop], pattern[rank - start :], out=row[rank:stop])
        np.add(as_upper[stop:], self._down[rank], out=row[stop:])
        opponents, costs = self._rematches.of(rank)
        row[opponents] += costs
        if self._clubs:
            # An index that is listed twice is still added to once.
            row[self._clubs.opponents(rank)] += self.field.settings.same_group

    @cached_property
    def _models(self) -> Integers:
        """For each player, the first one with the same score and the same colour costs."""
        traits = (self._scores, self._white, self._black, self._rank_white, self._rank_black)
        first: dict[tuple[int, ...], int] = {}
        classes = zip(*(trait.tolist() for trait in traits), strict=True)
        return np.array([first.setdefault(class_, rank) for rank, class_ in enumerate(classes)])

    def _new_shared_rows(self, model: int) -> tuple[Integers, Integers]:
        """What a class pays against everyone, as the lower and as the upper player."""
        start, stop = self.field.group_starts[model], self.field.group_stops[model]
        own, everyone = np.array([model]), np.arange(self._count)
        as_lower, as_upper = self._shared(everyone, own), self._shared(own, everyone)
        as_lower[:start] += self._down[:start]
        as_upper[stop:] += self._up[stop:]
        return as_lower, as_upper

    def _shared(self, upper: Integers, lower: Integers) -> Integers:
        cheaper: Integers = np.minimum(*self._colourings(upper, lower))
        return self._score(upper, lower) + cheaper

    def _colourings(self, upper: Integers, lower: Integers) -> tuple[Integers, Integers]:
        with_white = self._upper_white[upper] + self._black[lower]
        return with_white, self._upper_black[upper] + self._white[lower]

    def _score(self, upper: Integers, lower: Integers) -> Integers:
        return terms.score_cost(self.field, self._scores[upper] - self._scores[lower])

    def _same_group(self, upper: Integers, lower: Integers) -> Integers:
        if not self._clubs:
            return np.zeros_like(upper)
        return np.where(self._clubs.holds(upper, lower), self.field.settings.same_group, 0)

    def _in_pattern(self, upper: Integers, lower: Integers) -> Integers:
        """Has a meaning only for two players of one score group."""
        return self._pattern.take(self._origins[upper] + self.field.places[lower], mode="clip")

    def _pattern_row(self, rank: int, start: int, stop: int) -> Integers:
        by_place = self._pattern[self._origins.item(rank) :][: stop - start]
        if self.field.pattern == "random":
            return by_place[self.field.places[start:stop]]
        return by_place

    def _total(self, costs: Terms) -> Integers:
        return sum(costs.values(), np.zeros(self._count, dtype=np.int64))


class RoundCosts(Costs):
    """The model as the solver sees it. The seat after the last player, if any, is the bye."""

    def __init__(self, model: CostModel, size: int) -> None:
        super().__init__(size)
        self._model = model
        self._bye = len(model.field.cards)

    def pairs(self, one: Integers, other: Integers) -> Integers:
        upper, lower = np.minimum(one, other), np.maximum(one, other)
        if self.size == self._bye:
            return self._model.boards(upper, lower)
        upper = np.minimum(upper, self._bye - 1)
        boards = self._model.boards(upper, np.minimum(lower, self._bye - 1))
        return np.where(lower == self._bye, self._model.byes[upper], boards)

    def row(self, vertex: int) -> Integers:
        if vertex == self._bye:
            return np.append(self._model.byes, 0)
        row = np.empty(self.size, dtype=np.int64)
        self._model.fill_row(vertex, row[: self._bye])
        if self.size > self._bye:
            row[-1] = self._model.byes[vertex]
        return row


class _Rematches:
    """PairRepeated for the pairs that have met, in the order of their ranks."""

    def __init__(self, field: Field) -> None:
        self._count = len(field.cards)
        all_meetings = [card.meetings for card in field.cards]
        ranks = np.repeat(np.arange(self._count), list(map(len, all_meetings)))
        names = chain.from_iterable(all_meetings)
        opponents = np.fromiter(map(field.rank.get, names, repeat(-1)), np.int64)
        times = np.fromiter(map(len, chain.from_iterable(map(dict.values, all_meetings))), np.int64)
        in_field = opponents >= 0
        codes = (ranks * self._count + opponents)[in_field]
        order = np.argsort(codes)
        # The last entry is past every board, so that a search always ends on one.
        self._codes = np.append(codes[order], self._count**2)
        self._costs = np.append(terms.rematch_cost(field, times[in_field][order]), 0)
        self._opponents = self._codes % self._count
        self._starts = np.searchsorted(self._codes, np.arange(self._count + 1) * self._count)

    def costs(self, one: Integers, other: Integers) -> Integers:
        codes = one * self._count + other
        found = np.searchsorted(self._codes, codes)
        return np.where(self._codes[found] == codes, self._costs[found], 0)

    def of(self, rank: int) -> tuple[Integers, Integers]:
        """One player's past opponents, and what each would cost."""
        own = slice(self._starts.item(rank), self._starts.item(rank + 1))
        return self._opponents[own], self._costs[own]
