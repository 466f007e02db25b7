"""Those who are to be paired, as FIDE sees them (C.04.3, 2026, article 1)."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from schweizer.matching.sets import Vertices, holds, members, set_of
from schweizer.model.games import BYE_NAME, COLOURS, Colour, opposite
from schweizer.systems.history import Card, Float, History, Preference, Strength

# A set of ranks in the field. It may hold the bye.
Players = Vertices
_Trait = TypeVar("_Trait")


class DutchField:
    """A player's index here is their rank: by score, and then by pairing number.

    The bye has the next index, and is among the `seats` if the field is odd.
    """

    def __init__(self, history: History, names: Collection[str]) -> None:
        tournament = history.system.tournament
        self.history, self.round = history, tournament.next_round
        self.cards = [card for name, card in history.cards.items() if name in names]
        self.cards.sort(key=lambda card: -card.pairing_score(self.round))
        self.scores = [card.pairing_score(self.round) for card in self.cards]
        self.names = [*(card.player.name for card in self.cards), BYE_NAME]
        self.rank = {card.player.name: rank for rank, card in enumerate(self.cards)}
        self.bye = len(self.cards)
        self.seats: Players = (1 << self.bye + self.bye % 2) - 1
        self.score_groups = list(_sets(self.scores).values())
        self.topscorers = self.who(self._is_topscorer)
        floats = [card.recent_floats(self.round) for card in self.cards]
        self._floats = {ago: _sets([ways[ago - 1] for ways in floats]) for ago in (1, 2)}
        self._preferences = _sets([card.preference for card in self.cards])
        self.by_imbalance = _sets([abs(card.colour_difference) for card in self.cards])
        self.by_games_played = _sets([len(card.colours) for card in self.cards])
        self.must_have = {c: self.due(c, Strength.ABSOLUTE) & ~self.topscorers for c in COLOURS}
        self._last_two = _sets([card.colours[-2:] for card in self.cards])

    def who(self, is_so: Callable[[Card], object]) -> Players:
        return set_of(rank for rank, card in enumerate(self.cards) if is_so(card))

    def seat_of(self, name: str) -> int:
        """A player's rank. Anything else, as BYE does, has the bye's."""
        return self.rank.get(name, self.bye)

    def in_order(self, *names: str) -> list[Card]:
        return [self.cards[rank] for rank in members(self.named(names))]

    @property
    def groups_with_the_next(self) -> Iterator[tuple[Players, Players]]:
        return pairwise([*self.score_groups, 0])

    def group_of(self, rank: int) -> Players:
        return next(group for group in self.score_groups if holds(group, rank))

    def named(self, names: Collection[str]) -> Players:
        """Those of them who are in the field."""
        return set_of(self.rank[name] for name in names if name in self.rank)

    def floated(self, way: Float, rounds_ago: int) -> Players:
        return self._floats[rounds_ago].get(way, 0)

    def due(self, colour: Colour, *strengths: Strength) -> Players:
        """With a preference for the colour, of one of these strengths or else of any."""
        return sum(self._preferences.get(Preference(colour, s), 0) for s in strengths or Strength)

    def twice_without(self, colour: Colour) -> Players:
        return self._last_two.get(2 * opposite(colour), 0)

    @cached_property
    def places(self) -> dict[str, int]:
        """From 0, the order of the pairing numbers without those who have never been paired."""
        paired = set(self.rank).union(*(round_.paired for round_ in self.history.sheet.rounds))
        return {name: n for n, name in enumerate(filter(paired.__contains__, self.history.cards))}

    def _is_topscorer(self, card: Card) -> bool:
        """In the last round, with more than half of the points that could be had (1.8)."""
        settings = self.history.settings
        most = (self.round - 1) * settings.points[0]
        is_last = self.round == settings.rounds
        return is_last and 2 * self.history.score_by_games(card, self.round) > most


def _sets(traits: list[_Trait]) -> dict[_Trait, Players]:
    """Those who have each trait."""
    players: dict[_Trait, Players] = {}
    for rank, trait in enumerate(traits):
        players[trait] = players.get(trait, 0) | 1 << rank
    return players
