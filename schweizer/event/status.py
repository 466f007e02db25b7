"""How far an event has come, and what its director does next."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from schweizer.errors import (
    EventOverError,
    InputError,
    Notice,
    NotYetError,
    PairingError,
    SchweizerError,
    blaming,
)
from schweizer.event.posted import only_enters_players
from schweizer.inference.source import Source
from schweizer.model.posted import PostedGame, as_posted
from schweizer.model.tournament import Tournament
from schweizer.standings import Ranking
from schweizer.systems import pair_round, system_of
from schweizer.systems.base import System


@dataclass(frozen=True)
class Status:
    """`round` is the one to pair, the one being played, or the last.

    There is a `winner` once the event is over, unless first place is shared.
    """

    state: Literal["ready", "playing", "over"]
    round: int
    winner: str | None = None


class Duty(Enum):
    ENTER_PLAYERS = auto()
    PAIR = auto()
    ENTER_RESULTS = auto()
    # Something in the rules or settings keeps the next round from being paired.
    MEND = auto()
    NONE = auto()


class Step(NamedTuple):
    """`to_pair` is the round that could be paired now, even though results are `missing`.

    `games` counts all that are posted, since a knock-out pairs extra games under the same round.
    """

    duty: Duty
    to_pair: int | None
    missing: tuple[PostedGame, ...]
    games: int
    obstacle: SchweizerError | None = None


def next_step(tournament: Tournament) -> Step:
    system = system_of(tournament)
    posted, current = tournament.posted_rounds.values(), system.current_round
    missing = tuple(game for r in posted if r.has_open_games for game in as_posted(r).open_games)
    to_pair, obstacle = None, None
    try:
        to_pair = _round_to_pair(system)
    except (InputError, PairingError) as error:
        obstacle = error
    if current is not None and current.has_open_games:
        duty = Duty.ENTER_RESULTS
    elif obstacle is None:
        duty = Duty.PAIR
    elif isinstance(obstacle, EventOverError):
        duty = Duty.ENTER_RESULTS if missing else Duty.NONE
    elif obstacle.code == "results-missing":
        duty = Duty.ENTER_RESULTS
    elif isinstance(obstacle, NotYetError) and not posted:
        duty = Duty.ENTER_PLAYERS
    else:
        duty = Duty.MEND
    return Step(duty, to_pair, missing, sum(len(r.games) for r in posted), obstacle)


def lasting_faults(tournament: Tournament) -> list[Notice]:
    """What must be put right before the event can end, such as a loser who plays on."""
    from schweizer.event.file.validation import faults_of

    return faults_of(tournament)


def status_of(source: Source) -> Status:
    """Raises what stands in the way, if the event is neither ready, being played nor over."""
    tournament = source.tournament
    first = tournament.posted_rounds.get(1)
    if first and not tournament.rounds and only_enters_players(source, first):
        tournament = tournament.after(0)
    step = next_step(tournament)
    if step.duty is Duty.ENTER_RESULTS:
        current = system_of(tournament).current_round
        is_under_way = current is not None and current.has_open_games
        return Status(
            "playing", current.number if current and is_under_way else step.missing[0].round
        )
    if step.to_pair is not None:
        if system_of(tournament).may_have_no_pairing:
            pair_round(tournament)
        return Status("ready", step.to_pair)
    with blaming(tournament.source):
        if step.obstacle is not None and step.duty is not Duty.NONE:
            raise step.obstacle
        leaders = Ranking(tournament).leaders
    return Status("over", len(tournament.rounds), leaders[0] if len(leaders) == 1 else None)


def _round_to_pair(system: System) -> int:
    if any(round_.games for round_ in system.tournament.schedule):
        raise NotYetError("the round that is paired has no result yet", code="round-unplayed")
    return system.round_to_pair()
