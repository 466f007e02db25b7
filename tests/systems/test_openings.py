from collections import Counter, defaultdict

import pytest

from schweizer import Event
from schweizer.systems import system_of
from tests.helpers import entrants


def games_with_openings(settings, names, sharing):
    event = Event(f'%System "roundrobin"\n{settings}\n{entrants(names)}'.encode())
    event.pair_all()
    system = system_of(event.tournament)
    return [
        (game, system.openings(number, sharing)[game.board, game.place])
        for number in event.tournament.posted_rounds
        for game in event.boards(number).games
    ]


@pytest.mark.parametrize("sharing", ["meeting", "round"])
@pytest.mark.parametrize("order", ["berger", "fide"])
@pytest.mark.parametrize("names", ["ABCDE", "ABCDEF"])
@pytest.mark.parametrize("games", [1, 2, 3])
def test_each_opening_is_played_once_with_each_colour(games, names, order, sharing):
    settings = f"%Cycles 2\n%GamesPerPair {games}\n%CycleOrder {order}"
    played = games_with_openings(settings, names, sharing)
    seen = Counter((game.white, game.black, opening) for game, opening in played)
    assert all(count == seen[b, w, opening] == 1 for (w, b, opening), count in seen.items())
    by_seat = defaultdict(set)
    for game, opening in played:
        by_seat[game.round, game.place].add(opening)
    assert {len(own) for own in by_seat.values()} == {1 if sharing == "round" else len(names) // 2}
    used = {opening for _, opening in played}
    assert used == set(range(len(used)))
