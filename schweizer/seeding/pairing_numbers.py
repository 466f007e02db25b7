"""The numbers under which the players are listed, exported and ranked by TPN."""

from schweizer.model.numbers import seeding_list, table_order
from schweizer.model.players import Player
from schweizer.model.tournament import Tournament
from schweizer.seeding.round_robin import table_as_played


def pairing_numbers(tournament: Tournament) -> dict[str, int]:
    """In seeding order: those that the file gives if everyone has one, and otherwise from 1.

    In a round robin they are the table's, and whoever has no place in it comes last.
    """
    system = tournament.settings.system
    players = table_order(tournament) if system.has_schedule else seeding_list(tournament)
    given = {player.name: player.number for player in players if player.number}
    are_given = len(given) == len(players)
    # Only the search for clubmates overrules given numbers.
    if system.is_all_play_all and (tournament.rules.groups or not are_given):
        in_table = _in_table_order(players, tournament)
        if in_table != players:
            players, are_given = in_table, False
    if are_given:
        return given
    return {player.name: number for number, player in enumerate(players, 1)}


def _in_table_order(players: list[Player], tournament: Tournament) -> list[Player]:
    table = table_as_played(tournament)
    if table is None:
        return players
    places = {name: place for place, name in enumerate(table.names)}
    return sorted(players, key=lambda player: places.get(player.name, len(places)))
