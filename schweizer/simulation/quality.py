"""How good an event's pairings were."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from schweizer.model.history import History
from schweizer.model.tournament import Tournament


class Quality(NamedTuple):
    """Counts over one event. The final order is by score and Buchholz."""

    boards_across_score_groups: float
    colour_imbalance: float
    third_colours: float
    repeated_floats: float
    rematches: float
    kendall_tau: float
    strongest_wins: float


def quality_of(tournament: Tournament, strengths: Mapping[str, float]) -> Quality:
    history = History(tournament)
    took_part = frozenset().union(*(round_.present for round_ in tournament.rounds))
    cards = [card for name, card in history.cards.items() if name in took_part]
    imbalance = third = 0
    for card in cards:
        surplus = 0
        for index, colour in enumerate(card.colours):
            surplus += 1 if colour == "W" else -1
            imbalance += abs(surplus) >= 2
            third += abs(surplus) >= 3 or card.colours.endswith(3 * colour, 0, index + 1)
    floats = [(card, number, way) for card in cards for number, way in card.floats.items()]
    standing = [(card.score, history.buchholz(card)) for card in cards]
    places = np.unique(np.array(standing), axis=0, return_inverse=True)[1].ravel()
    truth = np.array([strengths[card.player.name] for card in cards])
    # A tie counts neither for nor against.
    agreement = sum(
        np.sign(places - place) @ np.sign(truth - own)
        for place, own in zip(places, truth, strict=True)
    )
    winners = places == places.max()
    return Quality(
        boards_across_score_groups=(len(floats) - sum(len(card.free_wins) for card in cards)) / 2,
        colour_imbalance=imbalance,
        third_colours=third,
        repeated_floats=sum(card.floats.get(number - 1) is way for card, number, way in floats),
        rematches=sum(len(met) - 1 for card in cards for met in card.meetings.values()) / 2,
        kendall_tau=float(agreement / (len(cards) * (len(cards) - 1))),
        strongest_wins=float(winners[truth.argmax()] / winners.sum()),
    )
