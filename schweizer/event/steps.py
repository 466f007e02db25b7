"""What a director does next, and the steps that are taken only as they were shown."""

import hashlib
from enum import Enum, auto
from typing import NamedTuple

from schweizer.errors import (
    ChangedError,
    EventOverError,
    InputError,
    NotYetError,
    PairingError,
    SchweizerError,
)
from schweizer.event.amend import Wishes, amend
from schweizer.event.change import Change
from schweizer.event.editor import Editor
from schweizer.event.rounds import post, undo
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedGame, as_posted
from schweizer.model.tournament import Tournament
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


def _round_to_pair(system: System) -> int:
    if any(round_.games for round_ in system.tournament.schedule):
        raise NotYetError("the round that is paired has no result yet")
    return system.round_to_pair()


def pair_as_shown(
    editor: Editor, number: int, games: int, missing: int, all_rounds: bool = False
) -> list[Pairing]:
    """Pairs on the strength of a `Step` with so many `games`, and so many results `missing`."""
    posted = [game for r in editor.tournament.posted_rounds.values() for game in r.games]
    if len(posted) != games:
        raise ChangedError("a round has been paired, changed or taken back in the meantime")
    if sum(not game.is_finished for game in posted) > missing:
        raise ChangedError("a result has been taken back in the meantime")
    return post(editor, all_rounds, number)


def stamp(shown: object) -> str:
    """Stands for something that was shown, where that cannot be kept until it is confirmed."""
    if isinstance(shown, Change):
        shown = shown.round, shown.before, shown.after, shown.lines
    return hashlib.blake2s(ascii(shown).encode(), digest_size=12).hexdigest()


def undo_trial(editor: Editor) -> Change:
    return undo(editor, force=True, expected=None, is_trial=True)


def undo_as_shown(editor: Editor, shown: str) -> Change:
    """`shown` is the stamp of a trial."""
    if stamp(undo_trial(editor)) != shown:
        raise ChangedError("the last round has changed since this was shown")
    return undo(editor, force=True, expected=None)


def amend_as_shown(editor: Editor, wishes: Wishes, number: int, shown: str) -> Change:
    """`shown` is the stamp of a trial."""
    trial = amend(editor, wishes, number, is_trial=True, expected=None)
    if stamp(trial) != shown:
        raise ChangedError(f"round {number} has changed since this amendment was shown")
    return amend(editor, wishes, number, is_trial=False, expected=trial)
