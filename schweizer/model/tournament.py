"""The facts of a tournament. Scores, colours and floats are derived from them in `history`."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from schweizer.errors import Notice
from schweizer.model.arguments import MAX_GAMES, MAX_ROUNDS
from schweizer.model.boards import board_numbers
from schweizer.model.names import true_name
from schweizer.model.prizes import Category, PrizeList
from schweizer.model.settings import Settings
from schweizer.model.systems import SYSTEMS

BYE_NAME = "BYE"
ALL_ROUNDS = range(1, MAX_ROUNDS + 1)


class Mark(Enum):
    """A game's result for one of its players."""

    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()
    IN_PROGRESS = auto()


class Result(Enum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    WHITE_WINS_BY_FORFEIT = "+:-"
    BLACK_WINS_BY_FORFEIT = "-:+"
    DOUBLE_FORFEIT = "-:-"
    OPEN = "*"
    # An arbiter may give out less than the whole point (Laws of Chess, article 10.2).
    ONLY_WHITE_DRAWS = "1/2-0"
    ONLY_BLACK_DRAWS = "0-1/2"
    BOTH_LOSE = "0-0 played"

    @property
    def marks(self) -> tuple[Mark, Mark]:
        """White's and Black's."""
        return _MARKS[self]

    @property
    def mirrored(self) -> "Result":
        """The same for each player, had they had the other colour."""
        return next(result for result in Result if result.marks == self.marks[::-1])

    @property
    def is_forfeit(self) -> bool:
        return self in _FORFEITS


_MARKS = {
    Result.WHITE_WINS: (Mark.WIN, Mark.LOSS),
    Result.DRAW: (Mark.DRAW, Mark.DRAW),
    Result.BLACK_WINS: (Mark.LOSS, Mark.WIN),
    Result.WHITE_WINS_BY_FORFEIT: (Mark.FORFEIT_WIN, Mark.FORFEIT_LOSS),
    Result.BLACK_WINS_BY_FORFEIT: (Mark.FORFEIT_LOSS, Mark.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (Mark.FORFEIT_LOSS, Mark.FORFEIT_LOSS),
    Result.OPEN: (Mark.IN_PROGRESS, Mark.IN_PROGRESS),
    Result.ONLY_WHITE_DRAWS: (Mark.DRAW, Mark.LOSS),
    Result.ONLY_BLACK_DRAWS: (Mark.LOSS, Mark.DRAW),
    Result.BOTH_LOSE: (Mark.LOSS, Mark.LOSS),
}
_FORFEITS = (Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT)


class ByeKind(Enum):
    ALLOCATED = "pairing-allocated"
    FULL_POINT = "full-point"
    HALF_POINT = "half-point"
    ZERO_POINT = "zero-point"


# What a requested bye is worth, as a share of a win.
BYE_SHARES = {ByeKind.ZERO_POINT: 0, ByeKind.HALF_POINT: 0.5, ByeKind.FULL_POINT: 1}


class Profile(NamedTuple):
    """What a rating officer or a prize list needs to know of a player. Unknown is empty."""

    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    born: str = ""
    club: str = ""


class FormerRating(NamedTuple):
    """A rating that was changed after `last_round` had been paired."""

    last_round: int
    rating: int


class FormerListing(NamedTuple):
    """A name and a title, of which one was changed after `last_round` had been paired."""

    last_round: int
    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Player:
    """`number` is a pairing number that the file gives. `entered_for` is the first round that was
    paired after the player's entry."""

    name: str
    rating: int | None = None
    active: bool = True
    number: int | None = field(default=None, repr=False)
    profile: Profile = field(default=Profile(), repr=False)
    former_ratings: tuple[FormerRating, ...] = field(default=(), repr=False, compare=False)
    entered_for: int = field(default=1, repr=False, compare=False)
    former_listings: tuple[FormerListing, ...] = field(default=(), repr=False, compare=False)

    @property
    def true_name(self) -> str:
        """Without the number that tells two people of one name apart, as in "Smith (#12)"."""
        return true_name(self.name)

    def rating_in(self, round_number: int) -> int | None:
        """The rating with which that round was paired. The first one holds from the start."""
        for last_round, rating in self.former_ratings:
            if round_number <= last_round:
                return rating
        return self.rating

    def listing_in(self, round_number: int) -> tuple[str, str]:
        """The name and the title with which that round was paired."""
        for last_round, name, title in self.former_listings:
            if round_number <= last_round:
                return name, title
        return self.name, self.profile.title

    def as_in(self, round_number: int) -> "Player":
        """Rated and numbered without the changes that came after that round was paired."""
        if not self.former_ratings and not self.former_listings:
            return self
        return replace(
            self,
            rating=self.rating_in(round_number),
            former_ratings=tuple(r for r in self.former_ratings if r.last_round < round_number),
            former_listings=(FormerListing(MAX_ROUNDS, *self.listing_in(round_number)),),
        )


@dataclass(frozen=True, slots=True)
class Game:
    """In a round, `board` is the number under which it is posted. Before that it may be 0.

    `sitting` is what its record says of the game pair that it belongs to: see `sitting_of`.
    """

    white: str
    black: str
    result: Result = Result.OPEN
    rated: bool = True
    board: int = field(default=0, repr=False, compare=False)
    sitting: int = field(default=0, repr=False, compare=False)

    @property
    def is_finished(self) -> bool:
        return self.result is not Result.OPEN

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.white, self.black))


def sitting_of(round_tag: Any, game_tag: Any) -> Any:
    """A number that two games on one opening share, in whatever order they ended.

    Runners give both the same Round tag, and `play` gives them the Game tags 1 and 2, 3 and 4 ...
    A missing tag is 0. It works on arrays too.
    """
    return round_tag * MAX_GAMES + (game_tag + 1) // 2


@dataclass(frozen=True, slots=True)
class Bye:
    player: str
    kind: ByeKind = ByeKind.ALLOCATED
    board: int = field(default=0, repr=False, compare=False)


@dataclass(frozen=True)
class Round:
    """One pair may have several games in a round. A player with no game and no bye was absent.

    The games of a pair share a board, and each bye has a number of its own. Those that come
    without one are numbered here, in order.
    """

    number: int
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()

    def __post_init__(self) -> None:
        if not all(game.board for game in self.games):
            numbers = board_numbers({game.pair: game.board for game in self.games})
            games = (replace(game, board=numbers[game.pair]) for game in self.games)
            object.__setattr__(self, "games", tuple(games))
        if self.byes:
            taken = {game.board for game in self.games}
            claims = dict(enumerate(bye.board for bye in self.byes))
            places = board_numbers(claims, taken, lowest=len(taken) + 1)
            byes = (replace(bye, board=places[index]) for index, bye in enumerate(self.byes))
            object.__setattr__(self, "byes", tuple(byes))

    @property
    def has_open_games(self) -> bool:
        return not all(game.is_finished for game in self.games)

    @property
    def has_results(self) -> bool:
        return any(game.is_finished for game in self.games)

    @property
    def allocated_bye(self) -> Bye | None:
        """The pairing's own. Of several, all but the last were given by hand."""
        return next((bye for bye in reversed(self.byes) if bye.kind is ByeKind.ALLOCATED), None)

    @cached_property
    def meetings(self) -> dict[frozenset[str], list[Game]]:
        """The games of each pair, in the order of the file."""
        meetings: dict[frozenset[str], list[Game]] = {}
        for game in self.games:
            meetings.setdefault(game.pair, []).append(game)
        return meetings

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


class RollCall(NamedTuple):
    """Players named for one round, as being there or as being away."""

    round: int
    players: tuple[str, ...]
    are_present: bool


class FixedTable(NamedTuple):
    """A player whose board always has this number."""

    player: str
    board: int


class Rules(NamedTuple):
    """What the director asks of the rounds to come, and of the prize list."""

    bye_requests: tuple[ByeRequest, ...] = ()
    fixed_boards: tuple[FixedBoard, ...] = ()
    avoidances: tuple[Avoidance, ...] = ()
    groups: tuple[Group, ...] = ()
    virtual_points: tuple[VirtualPoints, ...] = ()
    roll_calls: tuple[RollCall, ...] = ()
    tables: tuple[FixedTable, ...] = ()
    categories: tuple[Category, ...] = ()
    prizes: tuple[PrizeList, ...] = ()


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

    @cached_property
    def active_names(self) -> frozenset[str]:
        return frozenset(player.name for player in self.players if player.active)

    @property
    def posted_rounds(self) -> dict[int, Round]:
        """Every round with a game, played or not, by its number."""
        return {round_.number: round_ for round_ in self.rounds + self.schedule if round_.games}

    @property
    def current_round(self) -> Round | None:
        """The first round with an open game that the next has not overtaken, or else the last.

        A round is overtaken once the next has a result. Where rounds are posted one at a time, it
        is enough for the next to be posted after it has begun: its open games are postponed.
        A gauntlet's rounds are played side by side, and none overtakes another.
        """
        posted = self.posted_rounds
        for round_ in posted.values():
            following = posted.get(round_.number + 1)
            is_postponed = round_.has_results and not self.settings.system.has_schedule
            is_overtaken = following is not None and (following.has_results or is_postponed)
            if round_.has_open_games and (self.settings.system.has_challenger or not is_overtaken):
                return round_
        return posted[max(posted)] if posted else None

    def requested_byes(self, round_number: int) -> tuple[Bye, ...]:
        """The byes that active players have asked for in a round to come."""
        byes = [request.bye for request in self.rules.bye_requests if request.round == round_number]
        return tuple(bye for bye in byes if bye.player in self.active_names)

    def absent(self, round_number: int) -> set[str]:
        """Those known to be away in a round: named as absent, or left off its list of attendance.

        Of two roll calls that name a player, the later holds. One that only takes back an absence
        begins no list.
        """
        is_present: dict[str, bool] = {}
        unless_named = True
        for call in (call for call in self.rules.roll_calls if call.round == round_number):
            if call.are_present and not is_present.keys() >= set(call.players):
                unless_named = False
            is_present.update(dict.fromkeys(call.players, call.are_present))
        if not is_present:
            return set()
        return {p.name for p in self.players if not is_present.get(p.name, unless_named)}

    def excused(self, round_number: int) -> set[str]:
        """Those who are absent from a round to come, or have a requested bye in it."""
        byes = self.requested_byes(round_number)
        return self.absent(round_number).union(bye.player for bye in byes)

    def attending(self, round_number: int) -> set[str]:
        """Those who are to be paired in a round: active, not absent, and with no requested bye."""
        return set(self.active_names) - self.excused(round_number)

    def after(self, round_number: int) -> "Tournament":
        return replace(self, rounds=self.rounds[:round_number], schedule=())

    def before(self, round_: Round) -> "Tournament":
        """The tournament as it stood when this round was paired, with those who took part in it."""
        number, taking_part = round_.number, round_.present
        requests = [request for request in self.rules.bye_requests if request.round > number]
        if self.settings.system.is_swiss:
            # One bye is the pairing's. Any others were given by hand.
            allocated = [bye for bye in round_.byes if bye.kind is ByeKind.ALLOCATED]
            requests += [ByeRequest(bye, number) for bye in round_.byes if bye not in allocated]
            requests += [
                ByeRequest(Bye(b.player, ByeKind.FULL_POINT), number) for b in allocated[:-1]
            ]
        elif not round_.byes and not self.settings.system.has_challenger:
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
            players=tuple(
                replace(p.as_in(number), active=p.name in taking_part) for p in self.players
            ),
            rules=self.rules._replace(
                bye_requests=tuple(requests),
                fixed_boards=tuple(boards),
                roll_calls=tuple(call for call in self.rules.roll_calls if call.round != number),
            ),
        )

    def with_length(self, rounds: int) -> "Tournament":
        return replace(self, settings=replace(self.settings, rounds=rounds))

    def with_system(self, system: str | None) -> "Tournament":
        if system is None:
            return self
        given = self.settings.given | {"System"}
        return replace(self, settings=replace(self.settings, system=SYSTEMS[system], given=given))
