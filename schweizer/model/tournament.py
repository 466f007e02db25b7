"""The facts of a tournament. Scores, colours and floats are derived from them in `history`."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from schweizer.errors import Notice
from schweizer.model.games import (
    Bye,
    ByeKind,
    Round,
)
from schweizer.model.players import Player
from schweizer.model.rules import (
    ByeRequest,
    Rules,
)
from schweizer.model.settings import Settings
from schweizer.model.systems import SYSTEMS


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """Players in order of entry, and the rounds so far, numbered from 1 without gaps.

    `schedule` holds later rounds that are paired but have no finished game, and count for nothing.
    `notices` holds what the reader had to say, and `encoding` is that of the file's names.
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
