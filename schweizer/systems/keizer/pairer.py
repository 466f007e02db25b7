"""A Keizer round: the first legal one from the top of the ranking, found without trying any."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from schweizer.errors import Notice
from schweizer.errors.wording import phrase
from schweizer.model.games import BYE_NAME, ByeKind, Round
from schweizer.model.pairing import Board, Pairing
from schweizer.model.rules import FixedBoard
from schweizer.model.tournament import Tournament
from schweizer.systems.candidates import Candidates, Sides, sides_in
from schweizer.systems.keizer.sheet import KeizerSheet
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.rules import hard_rules


class WhiteBy(Enum):
    HAND = auto()
    BALANCE = auto()
    RETURN_GAME = auto()
    RANK = auto()


class KeizerPairer:
    """`scores` has the whole ranking in order, and `names` those of it who are to be paired.

    With a `posted` round it seats those who are `free`, and keeps as many boards as it can.
    """

    def __init__(
        self, before: Tournament, posted: Round | None = None, free: set[str] | None = None
    ) -> None:
        self.field = field = Field(before)
        assert isinstance(field.history.sheet, KeizerSheet)
        self.cards, self.scores = field.history.cards, field.history.sheet.ranking()
        self.rank = {name: rank for rank, name in enumerate(self.scores, 1)}
        self.names = [
            name for name in self.scores if name in (field.rank if free is None else free)
        ]
        self.rules = hard_rules(field)
        self.window = field.history.system.rematch_after or 0
        byes = (bye for round_ in before.rounds for bye in round_.byes)
        self.byes = Counter(bye.player for bye in byes if bye.kind is ByeKind.ALLOCATED)
        self.seatings = self._seatings(sides_in(posted))

    def _seatings(self, standing: set[Sides]) -> list[Sides]:
        """The rules in their order. What is `standing` breaks none of them anew."""
        candidates = Candidates(self.field, self.rules, self.names)
        has_bye = [name for name in self.names if frozenset((name, BYE_NAME)) in standing]
        candidates.give_bye(
            has_bye + [name for name in self.names if self.byes[name] == count]
            for count in sorted({self.byes[name] for name in self.names})
        )
        # The latest meetings are shunned first, which leaves the oldest for any rematch.
        for number in reversed(range(max(self.field.round - self.window, 1), self.field.round)):
            met = ((name, self.cards[name].opponents.get(number, "")) for name in self.names)
            candidates.avoid(s for s in met if s[0] < s[1] and frozenset(s) not in standing)
        candidates.keep(standing)
        candidates.give_bye([name] for name in reversed(self.names))
        candidates.settle_from_the_top()
        return sorted(candidates.boards, key=self._precedence)

    def _precedence(self, sides: Sides) -> tuple[bool, int]:
        return BYE_NAME in sides, min(self.rank[name] for name in sides - {BYE_NAME})

    def pairing(self) -> Pairing:
        tournament, number = self.field.tournament, self.field.round
        games = (sides for sides in self.seatings if BYE_NAME not in sides)
        boards = tuple(self.board(min(s), max(s), board) for board, s in enumerate(games, 1))
        return Pairing(
            tournament=tournament,
            round=number,
            boards=boards,
            bye=next((min(s - {BYE_NAME}) for s in self.seatings if BYE_NAME in s), None),
            other_byes=tournament.requested_byes(number),
            notices=tuple(self._rematches(boards)),
        )

    def board(self, one: str, other: str, number: int) -> Board:
        white, _ = self.white(one, other)
        return Board(number, white, other if white == one else one, game_count=self.field.games)

    def white(self, one: str, other: str) -> tuple[str, WhiteBy]:
        """Who has it, and the first rule that decides it."""
        for rule in self.rules:
            if isinstance(rule, FixedBoard) and set(rule.players) == {one, other}:
                return rule.white, WhiteBy.HAND
        lead = self.cards[one].colour_difference - self.cards[other].colour_difference
        if lead:
            return other if lead > 0 else one, WhiteBy.BALANCE
        met = self.cards[one].meetings.get(other, "")
        if len(met) % 2:
            return other if met[-1] == "W" else one, WhiteBy.RETURN_GAME
        return max(one, other, key=self.rank.__getitem__), WhiteBy.RANK

    def met_too_recently(self, one: str, other: str) -> int | None:
        """In which round, if they have."""
        card = self.cards[one]
        return card.rounds_against(other)[-1] if other in card.recent else None

    def _rematches(self, boards: tuple[Board, ...]) -> Iterator[Notice]:
        board = '"{white}" - "{black}", who met in round {round}'
        if rematches := [
            phrase(board, white=b.white, black=b.black, round=number)
            for b in boards
            if (number := self.met_too_recently(b.white, b.black))
        ]:
            yield Notice(
                "rematch in round {round}: {rematches:many}",
                code="rematch",
                round=self.field.round,
                rematches=rematches,
            )
