import pytest

from tests.helpers import entrants, games, read, rounds, story

FIRST = entrants("ABCDE") + rounds("A>B C>D E")
SECOND = games("A>C B>D", 2)


@pytest.mark.parametrize("request_", ["%bye E 2 0.5\n", games("E=BYE", 2)], ids=["line", "game"])
@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("%remove E\n", "", "A>C B>D"),
        ("%remove E\n", "%comeback E\n", "A>C B>D"),
        ("%remove E\n%comeback E\n", "", "A>C B>D E:½"),
        ("", "%remove E\n", "A>C B>D E:½"),
    ],
    ids=["left before", "came back later", "came back in time", "left afterwards"],
)
def test_a_bye_counts_unless_its_player_left_first(request_, before, after, expected):
    second = story(read(FIRST + request_ + before + SECOND + after))[1]
    assert sorted(second.split()) == expected.split()


def test_a_withdrawal_above_the_players_games_takes_no_bye_away():
    text = "%remove A\n%bye A 2 0.5\n" + rounds("A>B C>D", "B>C D")
    assert story(read(text))[1] == "B>C D A:½"


def test_the_later_of_a_line_and_a_bye_game_holds():
    played = games("A>B E<BYE", 1)
    assert story(read(played + "%bye E 1 0.5")) == ["A>B E:½"]
    assert story(read("%bye E 1 0.5\n" + played)) == ["A>B E:0"]
