"""The pairing systems. Each maps a tournament to its next round, and opens no file."""

import random
from collections.abc import Callable
from dataclasses import replace

from schweizer.errors import EventOverError, InputError, Notice, PairingError, blaming, counted
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.pairing import Pairing
from schweizer.model.systems import DUTCH, GAUNTLET, KNOCKOUT, ROUND_ROBIN, System
from schweizer.model.tournament import Tournament
from schweizer.systems.tables import at_tables


def pair_round(tournament: Tournament) -> Pairing:
    """The next round. Raises PairingError if the event is over or its rules cannot all hold."""
    with blaming(tournament.source):
        pairing = at_tables(_pairer_of(tournament.settings.system)(ready_to_pair(tournament)))
    if _is_round_robin_paired_as_swiss(tournament):
        message = (
            "the TRF's record 092 says round robin, but this round is paired as a Swiss;"
            " name the system with --system, %System or record 192"
        )
        return replace(pairing, notices=(*pairing.notices, Notice(message)))
    return pairing


def pair_all(tournament: Tournament) -> list[Pairing]:
    """Every remaining round of a round robin or a gauntlet."""
    from schweizer.systems import gauntlet, round_robin

    system = tournament.settings.system
    with blaming(tournament.source):
        if not system.has_schedule:
            raise InputError(
                'only %System "roundrobin" or "gauntlet" has a schedule that is known in advance'
            )
        scheduler = gauntlet if system.has_challenger else round_robin
        return list(map(at_tables, scheduler.remaining_rounds(ready_to_pair(tournament))))


def ready_to_pair(tournament: Tournament) -> Tournament:
    """Makes sure that a round is left, and draws the seed that `%Seed "0"` asks for."""
    settings = tournament.settings
    if (
        settings.system.is_swiss
        and settings.rounds is not None
        and tournament.next_round > settings.rounds
    ):
        raise EventOverError(
            f"the event is over after {counted(settings.rounds, 'round')}; raise %Rounds to go on"
        )
    rules = tournament.rules
    lines = [
        r.line for kind in (rules.bye_requests, rules.fixed_boards, rules.avoidances) for r in kind
    ]
    if lines and not settings.system.is_swiss:
        message = f'%bye, %pair and %avoid are for a Swiss, not for %System "{settings.system}"'
        raise InputError(message, min(lines) or None)
    if rules.roll_calls and not settings.system.is_swiss:
        raise InputError(
            f'%attend and %absent are for a Swiss, not for %System "{settings.system}"'
        )
    if tournament.next_round > MAX_ROUNDS:
        raise PairingError(f"the limit of {MAX_ROUNDS} rounds is reached")
    return with_lots_drawn(tournament)


def with_lots_drawn(tournament: Tournament) -> Tournament:
    if tournament.settings.seed != 0:
        return tournament
    seed = random.SystemRandom().randrange(1, 10**9)
    return replace(tournament, settings=replace(tournament.settings, seed=seed))


def _is_round_robin_paired_as_swiss(tournament: Tournament) -> bool:
    if not tournament.trf_headers or "System" in tournament.settings.given:
        return False
    from schweizer.standings.round_robin import is_called_round_robin

    return is_called_round_robin(tournament)


def _pairer_of(system: System) -> Callable[[Tournament], Pairing]:
    """Imported only when it is needed."""
    if system == DUTCH:
        from schweizer.systems.dutch import pair_dutch

        return pair_dutch
    if system == GAUNTLET:
        from schweizer.systems.gauntlet import pair_gauntlet

        return pair_gauntlet
    if system == KNOCKOUT:
        from schweizer.systems.knockout import pair_knockout

        return pair_knockout
    if system == ROUND_ROBIN:
        from schweizer.systems.round_robin import pair_round_robin

        return pair_round_robin
    from schweizer.systems.swiss import pair_swiss

    return pair_swiss
