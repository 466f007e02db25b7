"""The pairing systems. Each maps a tournament to its next round, and opens no file."""

import random
from dataclasses import replace

from schweizer.errors import EventOverError, PairingError, blaming, counted
from schweizer.pairing import Pairing
from schweizer.settings import MAX_ROUNDS
from schweizer.tournament import Tournament


def pair_round(tournament: Tournament) -> Pairing:
    """The next round. Raises PairingError if the event is over or its rules cannot all hold."""
    from schweizer.systems.swiss import pair_swiss

    with blaming(tournament.source):
        return pair_swiss(ready_to_pair(tournament))


def ready_to_pair(tournament: Tournament) -> Tournament:
    """Makes sure that a round is left, and draws the seed that `%Seed "0"` asks for."""
    settings = tournament.settings
    if settings.rounds is not None and tournament.next_round > settings.rounds:
        raise EventOverError(
            f"the event is over after {counted(settings.rounds, 'round')}; raise %Rounds to go on"
        )
    if tournament.next_round > MAX_ROUNDS:
        raise PairingError(f"the limit of {MAX_ROUNDS} rounds is reached")
    if settings.seed == 0:
        seed = random.SystemRandom().randrange(1, 10**9)
        return replace(tournament, settings=replace(settings, seed=seed))
    return tournament
