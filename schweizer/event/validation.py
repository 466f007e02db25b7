"""No edit may leave an event that cannot be paired or ranked because of it.

Each check tries the real thing on as little of the event as will show the fault, and runs only
if the edit has changed something that it depends on.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from schweizer.errors import (
    EventOverError,
    InputError,
    Notice,
    NotYetError,
    PairingError,
    SchweizerError,
)
from schweizer.model.games import Round
from schweizer.model.players import Player
from schweizer.model.rules import Rules
from schweizer.model.systems import SWISS
from schweizer.model.tournament import Tournament
from schweizer.systems import pair_round

Check = Callable[[Tournament], object]

# FIDE's rules run out of pairings only in small fields, and take seconds on large ones.
_FIDE_TRIAL_LIMIT = 64


def validate(before: Tournament, after: Tournament) -> list[Notice]:
    """Raises InputError for an edit that leaves the event stuck.

    A result is a fact, and so is only warned of. An event that was stuck already may be edited.
    """
    for check in _checks(before, after):
        if (fault := _fault(check, after)) and not _fault(check, before):
            if not _is_reshaped(before, after) and _results(before) != _results(after):
                return [Notice(fault.message)]
            hint = "; `schweizer retract` drops a line" if "drop" in fault.message else ""
            raise InputError(f"this would leave the event stuck: {fault.message}{hint}")
    return []


def _checks(before: Tournament, after: Tournament) -> Iterator[Check]:
    system = after.settings.system
    has_new_settings = before.settings != after.settings
    has_hard_rules = bool(after.rules.fixed_boards or after.rules.avoidances)
    if has_new_settings:
        yield _settings_work
    if _is_reshaped(before, after):
        yield _names_can_be_written
        if not system.is_swiss:
            yield _next_round_pairs
            return
        if has_hard_rules:
            yield _hard_rules_agree
        is_deserted = len(after.attending(max(after.posted_rounds, default=0) + 1)) < 2
        if has_hard_rules or has_new_settings or is_deserted:
            yield _next_round_pairs_by_cost
        has_new_rules = _hard_rules(before) != _hard_rules(after)
        is_small = len(after.players) <= _FIDE_TRIAL_LIMIT
        if system.follows_fide and is_small and (has_new_rules or has_new_settings):
            yield _next_round_pairs
    elif system.eliminates:
        yield _next_round_pairs


def _fault(check: Check, tournament: Tournament) -> SchweizerError | None:
    try:
        with suppress(EventOverError, NotYetError):
            check(tournament)
    except (InputError, PairingError) as fault:
        return fault
    return None


def _is_reshaped(before: Tournament, after: Tournament) -> bool:
    has_lost_a_round = len(after.posted_rounds) < len(before.posted_rounds)
    return has_lost_a_round or _outline(before) != _outline(after)


def _outline(tournament: Tournament) -> object:
    """What decides whether there is a next round, apart from the games."""
    field = [(player.name, player.active) for player in tournament.players]
    rules = tournament.rules
    byes = [
        request for request in rules.bye_requests if request.round > len(tournament.posted_rounds)
    ]
    return tournament.settings, field, rules._replace(bye_requests=tuple(byes))


def _hard_rules(tournament: Tournament) -> object:
    return tournament.rules.fixed_boards, tournament.rules.avoidances


def _results(tournament: Tournament) -> object:
    return [game for round_ in tournament.rounds for game in round_.games if game.is_finished]


def _settings_work(tournament: Tournament) -> None:
    from schweizer.standings import Standings

    two = Tournament(players=(Player("A"), Player("B")), settings=tournament.settings)
    Standings(two)
    pair_round(two.with_length(1) if two.settings.rounds else two)


def _names_can_be_written(tournament: Tournament) -> None:
    if any(player.name == "?" for player in tournament.players):
        raise InputError('"?" stands for an unknown player in PGN, and cannot be a name')


def _next_round_pairs(tournament: Tournament) -> None:
    pair_round(_after_posted_rounds(tournament))


def _next_round_pairs_by_cost(tournament: Tournament) -> None:
    ahead = _after_posted_rounds(tournament)
    length = ahead.settings.rounds
    # The look-ahead only ever warns.
    if length is None or length >= ahead.next_round:
        pair_round(ahead.with_length(ahead.next_round).with_system(SWISS.name))


def _hard_rules_agree(tournament: Tournament) -> None:
    """In every round to come, whatever the size of its field turns out to be."""
    from schweizer.systems.swiss.field import Field
    from schweizer.systems.swiss.rules import rules_in_force

    rules, posted = tournament.rules, tournament.posted_rounds
    for number in sorted({b.round for b in rules.fixed_boards if b.round >= tournament.next_round}):
        trial = replace(tournament, rounds=tuple(map(Round, range(1, number))))
        if number in posted:
            # Whoever has dropped out since is a matter for `amend`.
            everyone = tuple(replace(player, active=True) for player in tournament.players)
            hard = Rules(fixed_boards=rules.fixed_boards, avoidances=rules.avoidances)
            trial = replace(trial, players=everyone, rules=hard)
        if len(trial.attending(number)) % 2 == 0:
            trial = replace(trial, players=(*trial.players, Player("")))
        rules_in_force(Field(trial), ())


def _after_posted_rounds(tournament: Tournament) -> Tournament:
    """As it will stand when the next round is due. For pairing, an open game is a draw."""
    posted = {round_.number: round_ for round_ in tournament.rounds + tournament.schedule}
    rounds = (posted.get(number, Round(number)) for number in range(1, max(posted, default=0) + 1))
    return replace(tournament, rounds=tuple(rounds), schedule=())
