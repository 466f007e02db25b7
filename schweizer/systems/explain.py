"""Why a round is as it is, in the terms of the system that paired it."""

from schweizer.errors import InputError
from schweizer.model.tournament import Tournament
from schweizer.systems import ready_to_pair
from schweizer.systems.check import as_paired
from schweizer.systems.explain_dutch import DutchExplanation
from schweizer.systems.swiss.explain import Explanation


def explain_round(
    tournament: Tournament, number: int | None = None
) -> Explanation | DutchExplanation:
    """The round of this number as it is posted, or else the next one as it would be paired."""
    system = tournament.settings.system
    if not system.is_swiss:
        raise InputError(f'%System "{system}" has no costs to explain')
    wanted = number or tournament.next_round
    posted = tournament.posted_rounds.get(wanted)
    if posted is None and wanted != tournament.next_round:
        raise InputError(f"round {number} has no games, and is not the next one")
    before = ready_to_pair(tournament if posted is None else as_paired(tournament, posted))
    return Explanation(before, posted) if system.has_costs else DutchExplanation(before, posted)
