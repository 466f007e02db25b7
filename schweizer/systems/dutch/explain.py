"""A Dutch round in FIDE's terms, and the absolute criteria of C.04.3 (2026), article 2.1."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from schweizer.errors import Notice
from schweizer.matching import NoPerfectMatchingError, any_matching
from schweizer.model.arguments import as_fraction
from schweizer.model.games import BYE_NAME, Colour, Round
from schweizer.model.pairing import Board
from schweizer.model.rules import FixedBoard
from schweizer.model.tournament import Tournament
from schweizer.systems import pair_round
from schweizer.systems.checklist import checklist
from schweizer.systems.history import Float, Preference, Strength
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.masks import BoardSet, Cliques, Free, Masked
from schweizer.systems.swiss.rules import Rule, enforced, require_board, rules_in_force


@dataclass(frozen=True)
class DutchPlayer:
    """A player before the round. With the bye, `opponent` and `colour` are None.

    `score_group` is the score with any virtual points. `floats` holds the last round's, then that
    of the round before. `free_wins` are the rounds that bar the bye.
    """

    name: str
    score_group: Fraction
    colours: str
    preference: Preference | None
    floats: tuple[Float | None, Float | None]
    free_wins: tuple[int, ...]
    is_topscorer: bool
    board: int
    opponent: str | None
    colour: Colour | None

    @property
    def may_have_bye(self) -> bool:
        return not self.free_wins

    @property
    def must_have(self) -> Colour | None:
        """The colour of an absolute preference, unless the player is exempt as a topscorer."""
        if self.preference is None or self.is_topscorer:
            return None
        return self.preference.colour if self.preference.strength is Strength.ABSOLUTE else None


class Criterion(Enum):
    REMATCH = "C1"
    SECOND_BYE = "C2"
    SAME_COLOUR = "C3"
    INCOMPLETE = "C4"


@dataclass(frozen=True)
class Breach:
    """`rounds` are those of the earlier meetings or free wins."""

    criterion: Criterion
    players: tuple[str, ...]
    rounds: tuple[int, ...] = ()
    colour: Colour | None = None


class DutchExplanation:
    """`round` is the posted one if that is given, and else the next."""

    def __init__(self, before: Tournament, posted: Round | None) -> None:
        self.is_in_file = posted is not None
        self.notices: tuple[Notice, ...] = ()
        if posted is None:
            pairing = pair_round(before)
            posted, self.notices = pairing.as_round(), pairing.notices
        self.round, self.seed = posted, before.settings.seed
        self.boards: tuple[Board, ...] = ()
        self.field = Field(before)
        # By score group, and then by pairing number.
        self.players = {player.name: player for player in self._players()}

    @property
    def bye(self) -> str | None:
        bye = self.round.allocated_bye
        return bye.player if bye else None

    def player(self, name: str) -> DutchPlayer:
        """Raises InputError for someone who is not paired in the round."""
        require_board(self.field, name, None)
        return self.players[name]

    def breaches(self, name: str, other: str | None) -> list[Breach]:
        """The absolute criteria that this board, or this bye, would break.

        Raises PairingError if it goes against the director's own rules.
        """
        require_board(self.field, name, other)
        rules = rules_in_force(self.field, [FixedBoard(name, other, self.field.round)])
        breaches = self.own_breaches(name, other)
        if not breaches and not self._can_complete(rules):
            return [Breach(Criterion.INCOMPLETE, (name,) if other is None else (name, other))]
        return breaches

    def own_breaches(self, name: str, other: str | None) -> list[Breach]:
        """Those that need no look at the other boards."""
        player = self.players[name]
        if other is None:
            barred = Breach(Criterion.SECOND_BYE, (name,), player.free_wins)
            return [] if player.may_have_bye else [barred]
        breaches = []
        if met := self.field.history.cards[name].rounds_against(other):
            breaches.append(Breach(Criterion.REMATCH, (name, other), tuple(met)))
        if player.must_have and player.must_have == self.players[other].must_have:
            breaches.append(Breach(Criterion.SAME_COLOUR, (name, other), colour=player.must_have))
        return breaches

    def _can_complete(self, rules: list[Rule]) -> bool:
        field = self.field
        players = [self.players[name] for name in field.names]
        spent = BoardSet([set(field.ranks_of(tuple(card.meetings))) for card in field.cards])
        if field.bye is not None:
            spent.of.append(set())
            spent.add((rank, field.bye) for rank, p in enumerate(players) if not p.may_have_bye)
        alike = [[rank for rank, p in enumerate(players) if p.must_have == c] for c in "WB"]
        allowed = Masked(Free(field.size), spent, Cliques(field.size, alike))
        fixed = [rule for rule in rules if isinstance(rule, FixedBoard)]
        seated = {seat for board in fixed for seat in field.seats(board.white, board.black)}
        rest = [seat for seat in range(field.size) if seat not in seated]
        try:
            any_matching(enforced(rules, field, allowed).among(rest))
        except NoPerfectMatchingError:
            return False
        return True

    def _players(self) -> Iterator[DutchPlayer]:
        settings, number = self.field.settings, self.round.number
        boards = {bye.player: bye.board for bye in self.round.byes}
        boards |= {name: game.board for game in self.round.games for name in game.pair}
        most_so_far = (number - 1) * settings.points[0]
        for check in checklist(self.field.tournament, self.round):
            if check.name not in self.field.rank:
                # Of several byes, all but the last were given by hand.
                continue
            card = self.field.history.cards[check.name]
            has_bye = check.next_opponent == BYE_NAME
            colour: Colour = "W" if check.next_colour == "W" else "B"
            yield DutchPlayer(
                name=check.name,
                score_group=as_fraction(check.score),
                colours=check.colours,
                preference=check.preference,
                floats=check.floats,
                free_wins=tuple(card.free_wins),
                is_topscorer=number == settings.rounds and 2 * card.score > most_so_far,
                board=boards[check.name],
                opponent=None if has_bye else check.next_opponent,
                colour=None if has_bye else colour,
            )
