import json
from pathlib import Path

import pytest

from schweizer import Event, PairingError, Status
from tests.helpers import entrants, games, rounds


def status(text):
    return Event(text.encode()).status()


@pytest.mark.parametrize(
    ("system", "length", "winner"),
    [
        ("swiss\n%Rounds 2", 2, "A"),
        ("dutch\n%Rounds 2", 2, "A"),
        ("roundrobin", 3, "A"),
        ("knockout", 2, "A"),
        ("gauntlet", 3, None),
    ],
)
def test_an_event_is_ready_and_playing_in_turn_until_it_is_over(system, length, winner):
    event = Event(f"%System {system}\n{entrants('ABCD')}".encode())
    for number in range(1, length + 1):
        assert event.status() == Status("ready", number)
        event.pair()
        for game in event.boards().games:
            assert event.status() == Status("playing", number)
            event.enter_result(game, "1-0" if game.white < game.black else "0-1")
    assert event.status() == Status("over", length, winner)


def test_a_level_knock_out_is_ready_under_the_same_round():
    assert status("%System knockout\n" + rounds("A=B")) == Status("ready", 1)


def test_a_shared_first_place_has_no_winner():
    assert status("%Rounds 1\n" + rounds("A=B")) == Status("over", 1, None)


def test_a_match_is_won_by_whoever_has_more():
    assert status("%System gauntlet\n" + rounds("A<B")) == Status("over", 1, "B")


def test_a_postponed_game_holds_up_only_the_end():
    event = entrants("ABCD") + rounds("A>C D*B", "B>A C>D")
    assert status(event) == Status("ready", 3)
    assert status("%Rounds 2\n" + event) == Status("playing", 1)


def test_games_that_only_enter_the_players_are_not_being_played():
    assert status(games("A*B C*D")) == Status("ready", 1)


def test_a_script_tells_the_end_from_an_error(cli):
    Path("over.pgn").write_text("%Rounds 1\n" + rounds("A>B"))
    assert cli("status", "over.pgn") == (0, "over\n", "")
    found = json.loads(cli("status", "over.pgn", "--format", "json").out)
    assert found == {"state": "over", "round": 1, "winner": "A"}
    code, out, err = cli("status", "-", stdin="%System dutch\n" + entrants("AB"))
    assert (code, out) == (1, "") and "add %Rounds" in err


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (entrants("A"), "too-few-players"),
        (entrants("AB") + "%avoid A B\n", "rules-conflict"),
        ("%System dutch\n%Rounds 3\n" + entrants("AB") + rounds("A>B"), "no-legal-pairing"),
    ],
)
def test_what_stops_the_pairing_stops_the_status(text, code):
    for ask in (Event.status, Event.pair):
        with pytest.raises(PairingError) as caught:
            ask(Event(text.encode()))
        assert caught.value.code == code
