"""The orders in which players stand before any game: by the file's numbers, or by lot."""

import random
from collections.abc import Iterable, Sequence

from schweizer.model.players import Player
from schweizer.model.tournament import Tournament


def by_given_numbers(tournament: Tournament) -> list[Player]:
    """Those to whom the file gives a number."""
    numbered = [player for player in tournament.players if player.number]
    if tournament.settings.initial_order != "listed":
        numbered.sort(key=lambda player: player.number or 0)
    return numbered


def numbers_of(players: Sequence[Player]) -> dict[str, int]:
    """In this order: those that the file gives if everyone has one, and otherwise from 1."""
    given = {player.name: player.number for player in players if player.number}
    if len(given) == len(players):
        return given
    return {player.name: number for number, player in enumerate(players, 1)}


def by_lot(players: Iterable[Player], tournament: Tournament, seed: int | None) -> list[Player]:
    """All entrants draw, so that a player's lot does not depend on who else is sorted."""
    lots = draw_lots((player.name for player in tournament.players), seed)
    return sorted(players, key=lambda player: lots[player.name])


def draw_lots(names: Iterable[str], *occasion: object) -> dict[str, float]:
    """One lot for each name in turn. Python keeps `random()` the same in every version."""
    urn = random.Random(repr(occasion))
    return {name: urn.random() for name in names}
