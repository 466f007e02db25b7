"""What every edit must pass: it leaves the event able to go on, and moves no point in silence.

The event's system says what cannot be, and what to try.
"""

from collections.abc import Iterator
from contextlib import suppress

from schweizer.errors import (
    EventOverError,
    InputError,
    Notice,
    NotYetError,
    PairingError,
    SchweizerError,
)
from schweizer.errors.wording import Problem, phrase
from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.games import Round
from schweizer.model.players import Player
from schweizer.model.scores import ScoreSheet
from schweizer.model.tournament import Tournament
from schweizer.systems import idle_commands, pair_round, ranking_system, system_of
from schweizer.systems.base import System, Trial


def validate(before: Tournament, after: Tournament) -> list[Notice]:
    """Raises InputError for an edit that leaves the event stuck, or that its system rules out.

    A result is a fact, and so is only warned of. An event that was stuck already may be edited.
    """
    notices = []
    entered = _rounds_with_new_results(before, after)
    # A round's first result is not to blame for how that round was posted.
    earlier = before.with_posted_rounds() if entered else before
    failure = _failed_trial(before, after)
    fault = failure or _new_fault(earlier, after)
    if fault and entered:
        notices.append(Notice(fault.problem))
    elif failure:
        raise InputError(
            "this would leave the event stuck: {reason}",
            code="would-be-stuck",
            reason=failure.problem,
        )
    elif fault:
        raise InputError(
            "this does not fit the event: {reason}", code="would-not-fit", reason=fault.problem
        )
    elif fault := _new_fault(before.with_posted_rounds(), after.with_posted_rounds()):
        notices.append(
            Notice(
                "amend the posted round or take it back, since {reason}",
                code="posted-round-unfit",
                reason=fault.problem,
            )
        )
    if before.settings.system != after.settings.system and after.posted_rounds:
        notices.append(
            Notice(
                "the rounds so far now count as those of {noun}",
                is_warning=False,
                code="system-changed",
                noun=system_of(after).noun,
            )
        )
    known = idle_commands(before)
    notices += (notice for own, notice in idle_commands(after).items() if own not in known)
    return [*notices, *_new_shares(before, after), *_moved_points(before, after, entered)]


def faults_of(tournament: Tournament) -> list[Notice]:
    """What a result that was only warned of has left wrong, for as long as it is."""
    system = system_of(tournament)
    failures = (_failure(trial, tournament) for trial in system.trials(tournament))
    faults = [*filter(None, failures), *system.faults()]
    return [Notice(fault.problem) for fault in faults[:1]]


def _rounds_with_new_results(before: Tournament, after: Tournament) -> set[int]:
    """None, if the edit has seated anyone otherwise."""
    old, new = before.posted_rounds, after.posted_rounds
    if old.keys() != new.keys():
        return set()
    changed = {number for number in old if old[number].games != new[number].games}
    return changed if all(_seats(old[n]) == _seats(new[n]) for n in changed) else set()


def _seats(round_: Round) -> list[tuple[str, str]]:
    return sorted((game.white, game.black) for game in round_.games)


def _failed_trial(before: Tournament, after: Tournament) -> SchweizerError | None:
    trials: list[Trial] = [_try_settings] if before.settings != after.settings else []
    for trial in (*trials, _try_names, *system_of(after).trials(before)):
        if (failure := _failure(trial, after)) and not _failure(trial, before):
            return failure
    return None


def _failure(trial: Trial, tournament: Tournament) -> SchweizerError | None:
    try:
        with suppress(EventOverError, NotYetError):
            trial(tournament)
    except (InputError, PairingError) as failure:
        return failure
    return None


def _try_settings(tournament: Tournament) -> None:
    from schweizer.standings import Ranking

    two = Tournament(players=(Player("A"), Player("B")), settings=tournament.settings)
    Ranking(two)
    pair_round(two.with_length(1) if two.settings.rounds else two)


def _try_names(tournament: Tournament) -> None:
    if any(player.name == "?" for player in tournament.players):
        raise InputError(
            '"?" stands for an unknown player in PGN, and cannot be a name', code="reserved-name"
        )


def _new_fault(before: Tournament, after: Tournament) -> InputError | None:
    """They are counted, since an old one reads otherwise once its player is renamed."""
    faults = list(system_of(after).faults())
    known = [fault.problem for fault in system_of(before).faults()] if faults else []
    if len(faults) <= len(known):
        return None
    return next((fault for fault in faults if fault.problem not in known), faults[-1])


def _new_shares(before: Tournament, after: Tournament) -> Iterator[Notice]:
    """A slip of the pen makes a new reason, and a share with no third value has no limit."""
    old = before.settings.absence_shares
    for reason, own in after.settings.reasons_to_be_away.items():
        if reason not in old:
            yield Notice(
                '"{reason}" is a new reason, beside {known:many}',
                is_warning=False,
                code="new-reason",
                reason=reason,
                known=list(old),
            )
        elif own.cap is None and old[reason].cap is not None:
            yield Notice(
                '"{reason}" no longer has its limit of {count:#time}',
                is_warning=False,
                code="limit-lifted",
                reason=reason,
                count=old[reason].cap,
            )


def _moved_points(before: Tournament, after: Tournament, entered: set[int]) -> Iterator[Notice]:
    """As the standings count them. A new result speaks for itself, as does today's seating."""
    if entered and system_of(after).is_result_local:
        return
    old_system, new_system = (ranking_system(each)[0] for each in (before, after))
    old, new = old_system.sheet(), new_system.sheet()
    if not entered and old.gains == new.gains:
        yield from _setbacks(old_system, new_system, new)
        yield from _revaluations(old, new, is_warning=before.settings != after.settings)
    renamed = old.scores.keys() - new.scores.keys()
    moves, is_overwritten = [], before.settings != after.settings
    for round_, was, now in zip(old.rounds, old.gains, new.gains, strict=False):
        is_exempt = round_.number in entered or not renamed.isdisjoint(round_.present)
        is_under_way = round_.has_open_games and round_ is old.rounds[-1]
        if was == now or is_exempt or (is_under_way and before.settings == after.settings):
            continue
        for name in (name for name in old.scores if name not in renamed):
            if was.get(name, 0) != now.get(name, 0):
                had, has = (decimal_text(gains.get(name, 0), POINT) for gains in (was, now))
                move = '"{name}" in round {round} from {had} to {has}'
                moves.append(phrase(move, name=name, round=round_.number, had=had, has=has))
                is_overwritten |= name in round_.present
    if moves:
        # A bye for a round that someone missed is an everyday matter.
        yield _points_moved(moves, is_overwritten)


def _points_moved(moves: list[Problem], is_warning: bool) -> Notice:
    return Notice(
        "this changes the points of {moves:listed}",
        is_warning=is_warning,
        code="points-moved",
        moves=moves,
    )


def _revaluations(old: ScoreSheet, new: ScoreSheet, is_warning: bool) -> Iterator[Notice]:
    """Where a score is more than the games' points. Points by hand speak for themselves."""
    if old.adjustments != new.adjustments or not new.rounds:
        return
    move = '"{name}" from {had} to {has}'
    if moves := [
        phrase(move, name=name, had=decimal_text(had, POINT), has=decimal_text(has, POINT))
        for name, had in old.scores.items()
        if (has := new.scores.get(name, had)) != had
    ]:
        yield _points_moved(moves, is_warning)


def _setbacks(before: System, after: System, sheet: ScoreSheet) -> Iterator[Notice]:
    """Where more than points ranks the players, such as a stage that they have reached."""
    if before.name != after.name or not sheet.rounds:
        return
    with suppress(InputError):
        old, new = (system.merits(sheet) for system in (before, after))
        if names := [name for name in new if new[name].key < old[name].key]:
            yield Notice(
                "this puts {names:quoted} lower in the standings, though no result has changed",
                code="rank-lost",
                names=names,
            )
