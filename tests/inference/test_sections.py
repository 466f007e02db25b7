import pytest

from schweizer import Event, InputError
from tests.helpers import game, games, read, story

OPEN = games("A>B C>D", 1, Event="Open") + games("A>C B>D", 2, Event="Open")
JUNIORS = games("E>F G>H", 1, Event="Under 12")
ALL_PLAY_ALL = OPEN + games("D>A B>C", 3, Event="Open")


def advice(text):
    return [n.message for n in read(text).notices if n.code in ("several-events", "play-off")]


def chosen(text, name):
    return Event(text.encode(), event=name).tournament


def board_by_board(text, number):
    return "".join(games(word, number, Event=f"Match {word}") for word in text.split())


SEVERAL = {
    "sections": (OPEN + JUNIORS, '"Open" and "Under 12"'),
    "sections named by round": (
        games("A>B C>D", 1, Event="Open 1") + games("A>C B>D", 2, Event="Open 2") + JUNIORS,
        '"Open 1" and "Under 12"',
    ),
    "a player changes section": (
        games("A>B C>D E>F", 1, Event="X") + games("G>H I>J K>A", 2, Event="Y"),
        '"X" and "Y"',
    ),
    "a play-off by its name": (ALL_PLAY_ALL + games("A>B", 4, Event="Open, tie-break"), "play-off"),
    "a play-off by its games": (ALL_PLAY_ALL + games("A>B B=A", 4, Event="Blitz"), '"Blitz"'),
}
ONE = {
    "an Event for each match": board_by_board("A>B C>D E>F", 1),
    "matches of two rounds": board_by_board("A>B C>D", 1) + board_by_board("A>C B>D", 2),
    "an Event for each round": "".join(
        games(text, n, Event=f"Round {n}") for n, text in enumerate(("A>B C>D", "A>C B>D"), 1)
    ),
    "a new Event in an unfinished round": OPEN + games("D>A", 3, Event="Open again"),
    "a second cycle has begun": ALL_PLAY_ALL + games("B>A", 4, Event="Second cycle"),
    "two runners answer one pairing": games("A*B C*D E*F G*H", 1)
    + games("A>B C>D", 1, Event="Machine 1")
    + games("E>F G>H", 1, Event="Machine 2"),
    "some games have no Event": OPEN + games("E>F G>H", 1, Event="?"),
    "a knock-out's tie-break": "%System knockout\n"
    + games("A=B C>D", 1, Event="Cup")
    + games("B>A", 1, Event="Cup tie-break"),
}


@pytest.mark.parametrize("case", SEVERAL)
def test_several_events_get_a_warning_that_names_them(case):
    text, named = SEVERAL[case]
    (message,) = advice(text)
    assert named in message


@pytest.mark.parametrize("case", ONE)
def test_a_runners_changing_tags_are_one_event(case):
    assert advice(ONE[case]) == []


@pytest.mark.parametrize("name", ["Under 12", "under12", "12"])
def test_one_event_is_chosen_by_its_name_or_a_part_of_it(name):
    tournament = chosen(JUNIORS + OPEN, name)
    assert (story(tournament), tournament.event) == (["E>F G>H"], "Under 12")
    assert tournament.notices == ()


def test_a_whole_name_leaves_out_the_longer_ones():
    assert len(chosen(ALL_PLAY_ALL + games("A>B", 4, Event="Open playoff"), "Open").rounds) == 3


def test_a_game_with_no_event_goes_with_its_players():
    text = OPEN + JUNIORS + game("G", "E", round=2, Event=None)
    assert (story(chosen(text, "Under"))[1], len(chosen(text, "Open").players)) == ("G>E", 4)


def test_commands_about_other_sections_are_left_out():
    lines = "%new A 2000\n%new E 900\n%new Z\n%rename F X\n%remove X\n%bye G 3\n%avoid A H\n"
    tournament = chosen(lines + "%group Club A E B\n%EventName All\n" + OPEN + JUNIORS, "Open")
    assert [player.name for player in tournament.players] == list("AZBCD")
    assert [tuple(group) for group in tournament.rules.groups] == [("Club", ("A", "B"))]
    assert (tournament.rules.avoidances, tournament.event) == ((), "Open")


def test_an_unknown_event_lists_those_of_the_file():
    with pytest.raises(InputError, match='Event "Blitz"; the file has "Open" and "Under 12"'):
        chosen(OPEN + JUNIORS, "Blitz")
