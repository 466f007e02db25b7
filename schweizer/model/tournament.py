"""The facts of a tournament. Scores, colours and floats are derived from them in `history`."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from schweizer.errors import Notice
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.settings import Settings

BYE_NAME = "BYE"
ALL_ROUNDS = range(1, MAX_ROUNDS + 1)


class Result(Enum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    WHITE_WINS_BY_FORFEIT = "+:-"
    BLACK_WINS_BY_FORFEIT = "-:+"
    DOUBLE_FORFEIT = "-:-"
    OPEN = "*"

    @property
    def is_forfeit(self) -> bool:
        return self in _FORFEITS


_FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)


class ByeKind(Enum):
    ALLOCATED = "pairing-allocated"
    FULL_POINT = "full-point"
    HALF_POINT = "half-point"
    ZERO_POINT = "zero-point"


# What a requested bye is worth, as a share of a win.
BYE_SHARES = {ByeKind.ZERO_POINT: 0, ByeKind.HALF_POINT: 0.5, ByeKind.FULL_POINT: 1}


class Registration(NamedTuple):
    """A player's pairing number, and the personal data of a TRF."""

    number: int
    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    born: str = ""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    rating: int | None = None
    active: bool = True
    registration: Registration | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Game:
    white: str
    black: str
    result: Result = Result.OPEN
    rated: bool = True

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.white, self.black))


@dataclass(frozen=True, slots=True)
class Bye:
    player: str
    kind: ByeKind = ByeKind.ALLOCATED


@dataclass(frozen=True)
class Round:
    """One pair may have several games in a round. A player with no game and no bye was absent."""

    number: int
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()

    @cached_property
    def boards(self) -> dict[frozenset[str], list[Game]]:
        """The games of each pair, in board order."""
        boards: dict[frozenset[str], list[Game]] = {}
        for game in self.games:
            boards.setdefault(game.pair, []).append(game)
        return boards

    @cached_property
    def present(self) -> frozenset[str]:
        """Everyone with a game or a bye."""
        seated = [game.white for game in self.games] + [game.black for game in self.games]
        return frozenset(seated + [bye.player for bye in self.byes])


@dataclass(frozen=True)
class ByeRequest:
    bye: Bye
    round: int
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class FixedBoard:
    """A board made by hand. With no Black, White has the pairing-allocated bye."""

    white: str
    black: str | None
    round: int
    line: int = field(default=0, compare=False)

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


@dataclass(frozen=True)
class Avoidance:
    players: tuple[str, ...]
    line: int = field(default=0, compare=False)
    rounds: range = ALL_ROUNDS


class VirtualPoints(NamedTuple):
    players: tuple[str, ...]
    rounds: range
    points: int


class Group(NamedTuple):
    label: str
    players: tuple[str, ...]


class Rules(NamedTuple):
    """What the director asks of the rounds to come."""

    bye_requests: tuple[ByeRequest, ...] = ()
    fixed_boards: tuple[FixedBoard, ...] = ()
    avoidances: tuple[Avoidance, ...] = ()
    groups: tuple[Group, ...] = ()
    virtual_points: tuple[VirtualPoints, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """Players in order of entry, and the rounds so far, numbered from 1 without gaps.

    `schedule` holds later rounds that are paired but have no finished game, and count for nothing.
    `notices` holds what the reader had to say, and `encoding` is the one to write the names in.
    """

    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()
    schedule: tuple[Round, ...] = ()
    settings: Settings = field(default_factory=Settings)
    rules: Rules = field(default_factory=Rules)
    event: str = "?"
    site: str = "?"
    trf_headers: tuple[str, ...] = ()
    source: str | None = field(default=None, compare=False)
    encoding: str = field(default="utf-8", compare=False)
    notices: tuple[Notice, ...] = field(default=(), compare=False)

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def requested_byes(self, round_number: int) -> tuple[Bye, ...]:
        """The byes that active players have asked for in a round to come."""
        byes = [request.bye for request in self.rules.bye_requests if request.round == round_number]
        active = {player.name for player in self.players if player.active} if byes else ()
        return tuple(bye for bye in byes if bye.player in active)

    def after(self, round_number: int) -> "Tournament":
        return replace(self, rounds=self.rounds[:round_number], schedule=())

    def before(self, round_: Round) -> "Tournament":
        """The tournament as it stood when this round was paired, with those who took part in it."""
        number, taking_part = round_.number, round_.present
        requests = [request for request in self.rules.bye_requests if request.round > number]
        if self.settings.is_swiss:
            # One bye is the pairing's. Any others were given by hand.
            allocated = [bye for bye in round_.byes if bye.kind is ByeKind.ALLOCATED]
            requests += [ByeRequest(bye, number) for bye in round_.byes if bye not in allocated]
            requests += [
                ByeRequest(Bye(b.player, ByeKind.FULL_POINT), number) for b in allocated[:-1]
            ]
        elif not round_.byes:
            # A script may have dropped the BYE games of those who sat this round out.
            taking_part = taking_part.union(*(later.present for later in self.rounds[number:]))
        # A rule that was added since then may name someone who was not there.
        boards = [
            board
            for board in self.rules.fixed_boards
            if board.round != number or taking_part.issuperset(board.players)
        ]
        return replace(
            self.after(number - 1),
            players=tuple(replace(p, active=p.name in taking_part) for p in self.players),
            rules=self.rules._replace(bye_requests=tuple(requests), fixed_boards=tuple(boards)),
        )

    def with_system(self, system: str | None) -> "Tournament":
        return replace(self, settings=replace(self.settings, system=system)) if system else self
