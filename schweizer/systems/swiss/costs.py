"""The cost model: what each board and the bye cost, in whole millionths.

Every rule is tabulated once. The solver's matrix and a board's named costs both add up these
tables, so an explanation comes from the very numbers that chose the pairing.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from schweizer.errors import InputError
from schweizer.matching import MAX_COST, Integers
from schweizer.model.history import Card, Colour, Float
from schweizer.model.settings import Settings
from schweizer.systems.swiss.field import Field

Parts = dict[str, int]

_ROWS_AT_ONCE = 64


def colour_costs(card: Card, colour: Colour, settings: Settings) -> Parts:
    if settings.games_per_pair % 2 == 0:
        return {}
    surplus = card.colour_difference * (1 if colour == "W" else -1)
    return {
        "Colour": settings.colour * 4 * max(surplus, 0),
        "Colour2": settings.colour2 * card.colours.endswith(colour),
        "Colour3": settings.colour3 * card.colours.endswith(2 * colour),
        "ColourLimit": settings.colour_limit * (surplus >= 2),
    }


def colour_rank_cost(card: Card, colour: Colour, settings: Settings) -> int:
    """Paid only by the better-ranked player of a board."""
    return settings.colour_rank * (settings.games_per_pair % 2) * card.colours.endswith(colour)


def float_costs(card: Card, way: Float, round_number: int, settings: Settings) -> Parts:
    last, before = (card.floats.get(round_number - ago) is way for ago in (1, 2))
    if last and before:
        return {"Float3": settings.float3}
    if last:
        return {"Float2": settings.float2}
    return {"Float1": settings.float1} if before else {}


def bye_costs(field: Field) -> list[Parts]:
    settings = field.tournament.settings
    # A missed round is valued as a win, so that a late entrant is not sat out at once.
    scores = [
        score + (field.round - 1 - len(card.attended)) * settings.round_win
        for card, score in zip(field.cards, field.scores, strict=True)
    ]
    lowest = min(scores)
    return [
        {
            "PairRepeated": settings.pair_repeated * earlier_byes(field.cards[rank]),
            "ScoreBYE": _rounded_up(
                settings.score_bye * 2 * (scores[rank] - lowest), settings.points[0]
            ),
            "Rank": _squared(settings.rank, group[-1] - rank, len(group)),
        }
        for group in field.score_groups
        for rank in group
    ]


def earlier_byes(card: Card) -> int:
    return card.free_wins + len(card.dropped_byes)


class CostModel:
    """Boards are given as two ranks in the field, `upper` being the better one."""

    def __init__(self, field: Field) -> None:
        self.field = field
        settings = self._settings = field.tournament.settings
        cards, groups = field.cards, field.score_groups
        colours: tuple[Colour, Colour] = ("W", "B")
        self._colour = {c: [colour_costs(card, c, settings) for card in cards] for c in colours}
        self._colour_rank = {
            c: [colour_rank_cost(card, c, settings) for card in cards] for c in colours
        }
        self._group_of = [index for index, group in enumerate(groups) for _ in group]
        self._floats = {way: self._float_table(way) for way in Float}
        self._places = np.array(field.places())
        self._pattern = [
            [_squared(settings.rank, off, len(group) // 2 or 1) for off in range(len(group))]
            for group in groups
        ]
        scores = {field.scores[group.start] for group in groups}
        self._score_gap = {
            gap: _squared(settings.score, 2 * gap, settings.points[0])
            for gap in {abs(one - other) for one in scores for other in scores}
        }
        self._clubs: dict[int, set[int]] = defaultdict(set)
        for index, club in enumerate(field.tournament.rules.groups):
            for rank in field.ranks_of(club.players):
                self._clubs[rank].add(index)
        self._bye = bye_costs(field) if field.bye is not None else []
        self._require_costs_to_fit()

    def parts(self, upper: int, lower: int, colour: Colour) -> Parts:
        """The named costs, zeros left out, of the board on which `upper` has `colour`."""
        if lower == self.field.bye:
            return added([self._bye[upper]])
        field, settings = self.field, self._settings
        meetings = len(field.cards[upper].meetings.get(field.names[lower], ""))
        clubmates = not self._clubs[upper].isdisjoint(self._clubs[lower])
        group = self._group_of[upper]
        if group == self._group_of[lower]:
            off = self._off_pattern(self._places[upper], self._places[lower], group)
            placing = [{"Rank": self._pattern[group][int(off)]}]
        else:
            placing = [self._floats[Float.DOWN][upper], self._floats[Float.UP][lower]]
        return added(
            [
                {
                    "PairRepeated": settings.pair_repeated * meetings,
                    "SameGroup": settings.same_group * clubmates,
                    "Score": self._score_gap[field.scores[upper] - field.scores[lower]],
                },
                self._colour[colour][upper],
                self._colour[opposite(colour)][lower],
                *placing,
                {"ColourRank": self._colour_rank[colour][upper]},
            ]
        )

    def colour_lean(self, upper: int, lower: int) -> int:
        """How much more the board costs when `upper` has Black rather than White."""

        def cost(colour: Colour) -> int:
            own, other = self._colour[colour][upper], self._colour[opposite(colour)][lower]
            return sum(own.values()) + sum(other.values()) + self._colour_rank[colour][upper]

        return cost("B") - cost("W")

    def matrix(self) -> Integers:
        """The symmetric matrix of all boards, each with its cheaper colours, and of the bye."""
        field = self.field
        matrix = np.zeros((field.size, field.size), dtype=np.int64)
        self._fill_boards(matrix)
        if field.bye is not None:
            matrix[field.bye, :-1] = matrix[:-1, field.bye] = _totals(self._bye)
        rows, columns, costs = [], [], []
        for rank, card in enumerate(field.cards):
            for name, meetings in card.meetings.items():
                if name in field.rank:
                    rows.append(rank)
                    columns.append(field.rank[name])
                    costs.append(self._settings.pair_repeated * len(meetings))
        matrix[rows, columns] += np.array(costs, dtype=np.int64)
        clubs = [np.array(field.ranks_of(club.players)) for club in field.tournament.rules.groups]
        for rank, own in self._clubs.items():
            if own:
                # An index that is listed twice is still added to once.
                clubmates = np.concatenate([clubs[club] for club in own])
                matrix[rank, clubmates] += self._settings.same_group
        return matrix

    def _fill_boards(self, matrix: Integers) -> None:
        field = self.field
        white, black = _totals(self._colour["W"]), _totals(self._colour["B"])
        upper_white, upper_black = white + self._colour_rank["W"], black + self._colour_rank["B"]
        down, up = _totals(self._floats[Float.DOWN]), _totals(self._floats[Float.UP])
        scores = [field.scores[group.start] for group in field.score_groups]
        for index, group in enumerate(field.score_groups):
            pattern = np.array(self._pattern[index])
            gaps = np.array([self._score_gap[abs(scores[index] - score)] for score in scores])
            floating_up = (gaps[self._group_of] + up)[group.stop :]
            for start in group[::_ROWS_AT_ONCE]:
                rows = slice(start, min(start + _ROWS_AT_ONCE, group.stop))
                columns = slice(start, len(field.cards))
                block = np.minimum(
                    upper_white[rows, None] + black[columns],
                    upper_black[rows, None] + white[columns],
                )
                places = self._places[start : group.stop]
                off = self._off_pattern(self._places[rows, None], places, index)
                block[:, : len(places)] += pattern[off]
                block[:, len(places) :] += down[rows, None] + floating_up
                # Below its diagonal the block has the two players' roles the wrong way round.
                corner = np.triu(block[:, : len(block)], 1)
                block[:, : len(block)] = corner + corner.T
                matrix[rows, columns] = block
                matrix[columns, rows] = block.T

    def _off_pattern(self, one: Integers, other: Integers, group: int) -> Integers:
        """By how many places two players of one score group miss the pattern."""
        size = len(self.field.score_groups[group])
        if self.field.pattern == "fold":
            return abs(one + other - (size - 1))
        distance = min(size // 2, 1) if self.field.pattern == "adjacent" else size // 2
        return abs(abs(one - other) - distance)

    def _float_table(self, way: Float) -> list[Parts]:
        """What each player pays for leaving their score group, with their half of Rank."""
        table = []
        for group in self.field.score_groups:
            for rank in group:
                from_edge = group[-1] - rank if way is Float.DOWN else rank - group.start
                parts = float_costs(self.field.cards[rank], way, self.field.round, self._settings)
                parts["Rank"] = _rounded_up(self._settings.rank * from_edge**2, 2 * len(group) ** 2)
                table.append(parts)
        return table

    def _require_costs_to_fit(self) -> None:
        # The other terms are at most a few weights, which MAX_WEIGHT keeps far below MAX_COST.
        cards, settings = self.field.cards, self._settings
        meetings = max(len(met) for card in cards for met in (*card.meetings.values(), ""))
        largest = {
            "PairRepeated": settings.pair_repeated * max(meetings, *map(earlier_byes, cards)),
            "Score": max(self._score_gap.values()),
            "Colour": settings.colour * 8 * max(abs(card.colour_difference) for card in cards),
            "ScoreBYE": max((parts["ScoreBYE"] for parts in self._bye), default=0),
        }
        if sum(largest.values()) > MAX_COST // 2:
            name = max(largest, key=largest.__getitem__)
            raise InputError(f"%{name} makes costs too large for exact arithmetic; lower it")


def opposite(colour: str) -> Colour:
    return "B" if colour == "W" else "W"


def added(all_parts: Iterable[Parts]) -> Parts:
    total: Parts = {}
    for parts in all_parts:
        for name, cost in parts.items():
            if cost:
                total[name] = total.get(name, 0) + cost
    return total


def _totals(table: list[Parts]) -> Integers:
    return np.array([sum(parts.values()) for parts in table], dtype=np.int64)


def _squared(weight: int, numerator: int, denominator: int) -> int:
    return _rounded_up(weight * numerator**2, denominator**2)


def _rounded_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
