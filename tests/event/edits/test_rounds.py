from pathlib import Path

import pytest

from schweizer import Event
from schweizer.systems import system_of
from tests.helpers import entrants, games, read, rounds, story

FILE = Path("e.pgn")


def test_a_fresh_pairing_says_so_if_the_posted_round_differs(cli):
    FILE.write_text(entrants("ABCD"))
    posted = cli("pair", FILE, "--append", "--format", "json").out
    assert cli("boards", FILE, "--format", "json").out == posted
    assert "warning" not in cli("pair", FILE, "--format", "text").err
    cli("amend", FILE, "--reverse", "A")
    assert "differs from this fresh pairing" in cli("pair", FILE, "--format", "text").err


def test_games_that_only_enter_the_players_are_no_posted_round(cli):
    FILE.write_text(games("A*B C*D", 1))
    assert cli("pair", FILE, "out.pgn", "--strict").code == 0


def test_a_round_paired_again_to_another_file_replaces_the_first(cli):
    FILE.write_text(entrants("ABCDEF"))
    for lines in ("", "%remove C\n%bye F 1 0.5\n"):
        FILE.write_text(FILE.read_text() + lines)
        FILE.write_text(FILE.read_text() + cli(FILE, "-").out)
    by_hand = FILE.read_text().rsplit("*", 4)
    assert story(read("1-0".join(by_hand))) == ["A>D E>B F:½"]
    cli("result", FILE, "1=1-0", "2=1-0")
    assert story(Event(FILE).tournament) == ["A>D E>B F:½"]


def test_a_second_list_that_begins_as_the_first_ended_is_no_second_game(cli):
    FILE.write_text(entrants("ABCD"))
    for lines in ("", "%remove C\n%bye A 1 1\n"):
        FILE.write_text(FILE.read_text() + lines)
        FILE.write_text(FILE.read_text() + cli(FILE, "-").out)
    cli("result", FILE, "1=1-0")
    assert story(Event(FILE).tournament) == ["B>D A:1"]


def test_undo_tells_a_knock_outs_second_game_from_a_tie_break(cli):
    FILE.write_text("%System knockout\n%GamesPerPair 2\n" + entrants("AB"))
    cli("pair", FILE, "--append")
    cli("result", FILE, "1.1=1-0")
    assert "--force" in cli("undo", FILE).err
    cli("result", FILE, "1.2=1-0")
    level = FILE.read_bytes()
    cli("pair", FILE, "--append")
    assert (cli("undo", FILE).err, FILE.read_bytes()) == (
        "The tie-breaks of round 1 are taken back\n",
        level,
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (rounds("A>B C>D"), 1),
        (rounds("A>B C>D", "A*C B*D"), 2),
        (rounds("A>B C*D", "A*C B*D"), 2),
        (rounds("A>B C*D", "A>C B>D"), 2),
        ("%System roundrobin\n" + rounds("A>D B*C", "D*C A*B", "B*D C*A"), 1),
        ("%System roundrobin\n" + rounds("A>D B*C", "D>C A*B", "B*D C*A"), 2),
        ("%System roundrobin\n" + rounds("A>D B*C", "D*C A*B", "B>D C*A"), 1),
    ],
    ids=[
        "the last",
        "the posted one",
        "past a postponed game",
        "with only a postponed game left",
        "in a schedule",
        "in a schedule, past a postponed game",
        "in a schedule, with a game played early",
    ],
)
def test_the_current_round(text, expected):
    assert system_of(read(text)).current_round.number == expected


def test_people_are_shown_the_labels_that_result_takes(cli):
    FILE.write_text("%GamesPerPair 2\n" + entrants("ABC"))
    lines = cli("pair", FILE, "--append").out.splitlines()
    assert [line.split()[1] for line in lines[1:]] == ["1.1", "1.2", "2"]
