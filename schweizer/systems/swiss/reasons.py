"""What speaks against a board or a bye: who pays each cost, and for what."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction

from schweizer.model.arguments import COST_UNIT, as_fraction
from schweizer.model.games import Colour
from schweizer.model.pairing import Board
from schweizer.systems.history import Card, Float, bye_floor
from schweizer.systems.swiss.costs import CostModel
from schweizer.systems.swiss.terms import NamedCosts


class Cause(Enum):
    REMATCH = "rematch"
    CLUBMATES = "clubmates"
    SCORE_GAP = "score gap"
    COLOUR = "colour"
    FLOAT = "float"
    SECOND_BYE = "second bye"
    DROPPED_BYE = "dropped bye"
    NEWCOMER = "newcomer"
    ABOVE_FLOOR = "above the floor"


@dataclass(frozen=True)
class Reason:
    """One drawback, with the costs that it brings. Each cause fills only the facts that it has.

    `rounds` are those of the earlier meetings, floats or byes. `scores` are the two players', or
    the player's and the bye's floor. `run` and `surplus` of a colour count the coming game.
    """

    cause: Cause
    players: tuple[str, ...]
    costs: Mapping[str, Decimal] = field(default_factory=dict, compare=False)
    rounds: tuple[int, ...] = ()
    scores: tuple[Fraction, ...] = ()
    colour: Colour | None = None
    run: int = 0
    surplus: int = 0
    way: Float | None = None
    group: str = ""

    @property
    def cost(self) -> Decimal:
        return sum(self.costs.values(), Decimal())


def board_reasons(model: CostModel, board: Board) -> list[Reason]:
    """The weightiest first. Rank and ColourRank only settle ties, and are left out."""
    if board.white not in model.field.rank or board.black not in model.field.rank:
        return []
    reasons = [*_of_the_pair(model, board), *_of_each_player(model, board)]
    return sorted((reason for reason in reasons if reason.costs), key=lambda r: -r.cost)


def bye_reasons(model: CostModel, name: str) -> list[Reason]:
    rank = model.field.rank[name]
    card, floor = model.field.cards[rank], bye_floor(model.field.cards)
    reasons = []
    if repeated := _paid(model.bye, rank, "PairRepeated"):
        cause = Cause.SECOND_BYE if card.free_wins else Cause.DROPPED_BYE
        reasons.append(Reason(cause, (name,), repeated, tuple(card.free_wins or card.dropped_byes)))
    if above := _paid(model.bye, rank, "ScoreBYE"):
        cause = Cause.ABOVE_FLOOR if card.colours else Cause.NEWCOMER
        reasons.append(
            Reason(cause, (name,), above, scores=(as_fraction(card.score), as_fraction(floor)))
        )
    return reasons


def _of_the_pair(model: CostModel, board: Board) -> Iterator[Reason]:
    field = model.field
    upper, lower = field.seats(board.white, board.black)
    names = field.names[upper], field.names[lower]

    def paid(term: str) -> dict[str, Decimal]:
        return {term: board.costs[term]} if term in board.costs else {}

    met = tuple(field.cards[upper].rounds_against(names[1]))
    yield Reason(Cause.REMATCH, names, paid("PairRepeated"), met)
    scores = as_fraction(field.scores[upper]), as_fraction(field.scores[lower])
    yield Reason(Cause.SCORE_GAP, names, paid("Score"), scores=scores)
    if costs := paid("SameGroup"):
        groups = field.tournament.rules.groups
        label = next(group.label for group in groups if set(names) <= set(group.players))
        yield Reason(Cause.CLUBMATES, names, costs, group=label)


def _of_each_player(model: CostModel, board: Board) -> Iterator[Reason]:
    field = model.field
    white, black = field.rank[board.white], field.rank[board.black]
    yield _colour_reason(field.cards[white], "W", _paid(model.white, white, *model.white))
    yield _colour_reason(field.cards[black], "B", _paid(model.black, black, *model.black))
    upper, lower = sorted((white, black))
    if field.scores[upper] == field.scores[lower]:
        return
    for rank, way, terms in ((upper, Float.DOWN, model.down), (lower, Float.UP, model.up)):
        floats = field.cards[rank].floats
        rounds = tuple(n for n in (field.round - 2, field.round - 1) if floats.get(n) is way)
        run = 1
        while run < 3 and field.round - run in rounds:
            run += 1
        costs = _paid(terms, rank, "Float1", "Float2", "Float3")
        yield Reason(Cause.FLOAT, (field.names[rank],), costs, rounds, run=run, way=way)


def _colour_reason(card: Card, colour: Colour, costs: Mapping[str, Decimal]) -> Reason:
    colours = card.colours + colour
    run = len(colours) - len(colours.rstrip(colour))
    surplus = 2 * colours.count(colour) - len(colours)
    return Reason(Cause.COLOUR, (card.player.name,), costs, colour=colour, run=run, surplus=surplus)


def _paid(terms: NamedCosts, rank: int, *names: str) -> dict[str, Decimal]:
    costs = {name: terms[name].item(rank) for name in names}
    return {name: Decimal(cost) / COST_UNIT for name, cost in costs.items() if cost}
