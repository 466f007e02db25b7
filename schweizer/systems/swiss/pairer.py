"""From costs and rules to the boards of a round."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from schweizer.errors import InputError, Notice, listed
from schweizer.matching import NoPerfectMatchingError, cheapest_matching
from schweizer.model.arguments import COST_UNIT
from schweizer.model.history import Colour
from schweizer.model.pairing import Board, Pairing
from schweizer.model.tournament import FixedBoard, Round, Tournament
from schweizer.systems.swiss.costs import CostModel, Parts, earlier_byes, opposite
from schweizer.systems.swiss.field import Field, Seats
from schweizer.systems.swiss.lookahead import Outlook, look_ahead
from schweizer.systems.swiss.rules import Rule, enforce, impossible, rules_in_force


class Solution(NamedTuple):
    pairing: Pairing
    outlook: Outlook


class Pairer:
    def __init__(self, tournament: Tournament) -> None:
        self.field = Field(tournament)
        self._model = CostModel(self.field)

    def cheapest(self, also: Sequence[Rule] = ()) -> Solution:
        """The optimum, under further rules for this round alone if any are given."""
        field, rules = self.field, rules_in_force(self.field, also)
        fixed = [rule for rule in rules if isinstance(rule, FixedBoard)]
        costs = self._model.matrix()
        enforce(rules, field, costs)
        try:
            matching, outlook = look_ahead(field, fixed, costs, cheapest_matching(costs))
        except NoPerfectMatchingError as failure:
            raise impossible(field, rules, failure) from None
        except OverflowError:
            raise InputError("the weights are too large for exact arithmetic; lower them") from None
        whites = {board.white for board in fixed if not any(board is rule for rule in also)}
        notices = (*self._repeats(matching), *outlook.notices(field))
        return Solution(self._pairing(matching, whites, notices), outlook)

    def price(self, round_: Round) -> Pairing:
        """The costs of a round of this field that was paired some other way."""
        first_games = [games[0] for games in round_.meetings.values()]
        matching = [self.field.seats(game.white, game.black) for game in first_games]
        matching += [
            self.field.seats(b.player, None) for b in round_.byes if b.player in self.field.rank
        ]
        return self._pairing(sorted(matching), {game.white for game in first_games}, ())

    def _pairing(
        self, matching: list[Seats], whites: set[str], notices: tuple[Notice, ...]
    ) -> Pairing:
        field, tournament = self.field, self.field.tournament
        boards: list[Board] = []
        bye, bye_costs = None, {}
        for upper, lower in matching:
            if lower == field.bye:
                bye, bye_costs = field.names[upper], _decimals(self._model.parts(upper, lower, "W"))
                continue
            names = [field.names[upper], field.names[lower]]
            colour = self._colour(upper, lower, len(boards), whites)
            white, black = names if colour == "W" else reversed(names)
            costs = _decimals(self._model.parts(upper, lower, colour))
            games = tournament.settings.games_per_pair
            boards.append(Board(len(boards) + 1, white, black, costs, games))
        return Pairing(
            tournament=tournament,
            round=field.round,
            boards=tuple(boards),
            bye=bye,
            bye_costs=bye_costs,
            other_byes=tournament.requested_byes(field.round),
            notices=notices,
        )

    def _colour(self, upper: int, lower: int, boards_above: int, whites: set[str]) -> Colour:
        """The better-ranked player's colour, by the first rule that decides."""
        better, other = self.field.cards[upper], self.field.cards[lower]
        if whites & {better.player.name, other.player.name}:
            return "W" if better.player.name in whites else "B"
        if lean := self._model.colour_lean(upper, lower):
            return "W" if lean > 0 else "B"
        if met := better.meetings.get(other.player.name):
            return opposite(met[-1])
        if better.colours:
            return opposite(better.colours[-1])
        if other.colours:
            return "W" if other.colours[-1] == "W" else "B"
        top_is_black = self.field.tournament.settings.first_colour == "black"
        return "B" if (boards_above + top_is_black) % 2 else "W"

    def _repeats(self, matching: list[Seats]) -> Iterator[Notice]:
        field, rematches = self.field, []
        for upper, lower in matching:
            card, name = field.cards[upper], field.names[upper]
            if lower != field.bye and field.names[lower] in card.meetings:
                rematches.append(f'"{name}" - "{field.names[lower]}"')
            elif lower == field.bye and earlier_byes(card):
                yield Notice(f'"{name}" gets a second bye, or a bye after a forfeit win')
        if rematches:
            yield Notice(f"rematch in round {field.round}: {listed(rematches, 20)}")


def _decimals(parts: Parts) -> dict[str, Decimal]:
    return {name: Decimal(cost) / COST_UNIT for name, cost in parts.items()}
