"""What a director does next, and the steps that are taken only as they were shown."""

from enum import Enum, auto
from typing import NamedTuple

from schweizer.errors import (
    ChangedError,
    EventOverError,
    InputError,
    NotYetError,
    PairingError,
    SchweizerError,
    blaming,
)
from schweizer.event.editor import Editor
from schweizer.event.facts import Status
from schweizer.event.rounds import only_enters_players, post
from schweizer.inference.source import Source
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedGame, as_posted
from schweizer.model.tournament import Tournament
from schweizer.standings import Standings
from schweizer.systems import system_of
from schweizer.systems.base import System


class Task(Enum):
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

    task: Task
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
        task = Task.ENTER_RESULTS
    elif obstacle is None:
        task = Task.PAIR
    elif isinstance(obstacle, EventOverError):
        task = Task.ENTER_RESULTS if missing else Task.NONE
    elif isinstance(obstacle, NotYetError) and not posted:
        task = Task.ENTER_PLAYERS
    else:
        task = Task.MEND
    return Step(task, to_pair, missing, sum(len(r.games) for r in posted), obstacle)


def status(source: Source) -> Status:
    """Raises what stands in the way, if the event is neither ready, being played nor over."""
    tournament = source.tournament
    first = tournament.posted_rounds.get(1)
    if first and not tournament.rounds and only_enters_players(source, first):
        tournament = tournament.after(0)
    step = next_step(tournament)
    if step.task is Task.ENTER_RESULTS:
        current = system_of(tournament).current_round
        is_under_way = current is not None and current.has_open_games
        return Status(
            "playing", current.number if current and is_under_way else step.missing[0].round
        )
    if step.to_pair is not None:
        return Status("ready", step.to_pair)
    with blaming(tournament.source):
        if step.obstacle is not None and step.task is not Task.NONE:
            raise step.obstacle
        leaders = Standings(tournament).leaders
    return Status("over", len(tournament.rounds), leaders[0] if len(leaders) == 1 else None)


def _round_to_pair(system: System) -> int:
    if any(round_.games for round_ in system.tournament.schedule):
        raise NotYetError("the round that is paired has no result yet", code="round-unplayed")
    return system.round_to_pair()


def pair_as_shown(
    editor: Editor, number: int, games: int, missing: int, all_rounds: bool = False
) -> list[Pairing]:
    """Pairs on the strength of a `Step` with so many `games`, and so many results `missing`."""
    posted = [game for r in editor.tournament.posted_rounds.values() for game in r.games]
    if len(posted) != games:
        raise ChangedError(
            "a round has been paired, changed or taken back in the meantime", code="changed"
        )
    if sum(not game.is_finished for game in posted) > missing:
        raise ChangedError("a result has been taken back in the meantime", code="changed")
    return post(editor, all_rounds, number)
