"""Our Swiss system: the next round is the one of least total cost."""

from schweizer.model.pairing import Pairing
from schweizer.model.tournament import Tournament
from schweizer.systems.swiss.pairer import Pairer


def pair_swiss(tournament: Tournament) -> Pairing:
    return Pairer(tournament).cheapest().pairing
