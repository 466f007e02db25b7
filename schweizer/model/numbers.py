"""The order of the players before any game: by rating, by given numbers, or by lot."""

import heapq
import random
from collections.abc import Iterable

from schweizer.model.names import plain
from schweizer.model.players import Player
from schweizer.model.profiles import FIDE_TITLES, understood
from schweizer.model.tournament import Tournament

# Once this round is paired, corrected data changes no number (FIDE Handbook C.04.2).
FIXED_FROM_ROUND = 4

_TITLE_RANKS = {title: rank for rank, title in enumerate(FIDE_TITLES)}


def seeding_list(tournament: Tournament) -> list[Player]:
    """By the numbers that the file gives. Everyone else slots in by the initial order."""
    settings = tournament.settings
    is_fide_order = settings.system.follows_fide and settings.initial_order == "fide"

    def strength(player: Player) -> tuple[int, int]:
        rating = player.rating
        if settings.system.follows_fide:
            rating = player.rating_in(_fixed_from(player))
        return -(rating or 0), _title_rank(player) if is_fide_order else 0

    others = [player for player in tournament.players if not player.number]
    if settings.seed is not None or settings.system.eliminates:
        lots = draw_lots((player.name for player in tournament.players), settings.seed)
        others.sort(key=lambda player: lots[player.name])
    elif is_fide_order:
        others.sort(key=_listed_name)
    others.sort(key=strength)
    numbered = _numbered(tournament)
    return list(heapq.merge(numbered, others, key=strength)) if numbered else others


def table_order(tournament: Tournament) -> list[Player]:
    """For a round robin: by the file's numbers if all have one, or else by lot or by entry."""
    numbered = _numbered(tournament)
    if len(numbered) == len(tournament.players):
        return numbered
    players = list(tournament.players)
    if tournament.settings.numbers_by_lot is None or tournament.settings.system.has_challenger:
        return players
    lots = draw_lots((player.name for player in players), tournament.settings.numbers_by_lot)
    # Whoever entered after round 1 was paired missed the draw, and comes last.
    rounds = tournament.rounds + tournament.schedule
    in_time = (n for n, p in enumerate(players, 1) if not rounds or p.name in rounds[0].present)
    drawn = max(in_time, default=len(players))
    return sorted(players[:drawn], key=lambda player: lots[player.name]) + players[drawn:]


def draw_lots(names: Iterable[str], *occasion: object) -> dict[str, float]:
    """One lot for each name in turn. Python keeps `random()` the same in every version."""
    urn = random.Random(repr(occasion))
    return {name: urn.random() for name in names}


def _numbered(tournament: Tournament) -> list[Player]:
    numbered = [player for player in tournament.players if player.number]
    if tournament.settings.initial_order != "listed":
        numbered.sort(key=lambda player: player.number or 0)
    return numbered


def _fixed_from(player: Player) -> int:
    return max(FIXED_FROM_ROUND, player.entered_for)


def _title_rank(player: Player) -> int:
    _, title = player.listing_in(_fixed_from(player))
    return _TITLE_RANKS.get(understood("title", title), len(FIDE_TITLES))


def _listed_name(player: Player) -> str:
    name, _ = player.listing_in(_fixed_from(player))
    return plain(name)
