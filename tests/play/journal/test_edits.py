"""A director edits the file while its games are played."""

import pytest

from schweizer import Event
from tests.helpers import entrants, story
from tests.play.helpers import finished_games, write_engines
from tests.play.instant import run


def play_with(path, edit):
    """Makes the edit while the first of three games is being played."""
    path.write_text(entrants("ABCDEF"))
    write_engines(path.parent, "ABCDEF")
    edits = [edit]

    def during(fixture):
        if edits:
            edits.pop()(Event(path))

    return story(run(path, during, rounds=1))


def test_a_game_that_is_given_a_result_is_not_played(path):
    def forfeit(event):
        event.enter_result(event.boards().games[2], "-:+")

    assert play_with(path, forfeit) == ["A>D E<B C-F"]
    assert len([game for game in finished_games(path) if game.next()]) == 2


def test_amended_boards_are_played_in_place_of_the_old(path):
    assert play_with(path, lambda event: event.amend(absent=["E", "F"])) == ["A>D C<B"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda event: event.enter_result(event.boards().games[0], "1/2"), "A=D E<B C>F"),
        (lambda event: event.amend(absent=["A", "D"]), "E<B C>F"),
    ],
    ids=["a result", "an amendment"],
)
def test_a_game_whose_pairing_went_while_it_ran_is_kept_aside(path, edit, expected):
    assert play_with(path, edit) == [expected]
    (kept,) = finished_games(path.with_name("t.pgn.1.bak"))
    assert (kept.headers["White"], kept.headers["Result"]) == ("A", "1-0")


def test_a_marker_left_by_a_crash_keeps_nobody_out(path):
    path.with_name(".t.pgn.playing").touch()
    assert len(run(path, rounds=1).rounds) == 1
    assert not list(path.parent.glob(".*"))
