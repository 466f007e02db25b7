"""Our Swiss system: the next round is the one of least total cost."""

from schweizer.pairing import Pairing
from schweizer.systems.swiss.pairer import Pairer
from schweizer.tournament import Tournament


def pair_swiss(tournament: Tournament) -> Pairing:
    return Pairer(tournament).cheapest().pairing
