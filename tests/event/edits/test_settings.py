import pytest

from schweizer import Event
from schweizer.event.change import Retyped
from schweizer.event.edits.settings import configure, setting_text
from schweizer.formats.pgn.commands.escapes import command_named
from tests.helpers import entrants


def change(event, **wanted):
    commands = {command_named(name): text for name, text in wanted.items()}
    changes = {c: Retyped(setting_text(event.tournament, c), text) for c, text in commands.items()}
    return event.file.edit(configure, changes)


def test_what_a_system_began_with_leaves_with_it():
    event = Event(entrants("ABCD").encode())
    change(event, System="gauntlet")
    assert event.tournament.settings.games_per_pair == 2
    (notice,) = change(event, System="swiss").notices
    assert "%GamesPerPair" in notice.message
    assert [board.game_count for board in event.pair().boards] == [1, 1]


def test_what_the_director_chose_stays():
    event = Event(entrants("ABCD").encode())
    change(event, System="gauntlet")
    change(event, GamesPerPair="4")
    change(event, System="swiss")
    assert event.tournament.settings.games_per_pair == 4


@pytest.mark.parametrize(("also", "length"), [({}, 14), ({"Rounds": "9"}, 9)])
def test_a_round_robin_has_its_own_length(also, length):
    event = Event(f"%Rounds 5\n{entrants('ABCDEFGH')}".encode())
    change(event, System="roundrobin", Cycles="2", **also)
    assert len(event.pair_all()) == length


def test_one_swiss_keeps_the_length_of_the_other():
    event = Event(f"%Rounds 5\n{entrants('ABCD')}".encode())
    change(event, System="dutch")
    assert event.tournament.settings.rounds == 5


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *(
            (text, (3, 1, 0))
            for text in ("3-1-0", "3 1 0", "3/1/0", "3, 1, 0", "3,1,0", "3 – 1 – 0")
        ),
        *((text, (1, 0.5, 0)) for text in ("1-½-0", "1 1/2 0", "1-0,5-0", "1/0.5/0", "1:0.5:0")),
    ],
)
def test_points_as_people_write_them(typed, points):
    event = Event(b'%Points "2" "1" "0"\n')
    change(event, Points=typed)
    assert event.tournament.settings.points == tuple(1000 * each for each in points)
