import json
from pathlib import Path

import pytest

from tests.helpers import entrants, rounds

DUTCH = "%System dutch\n%Rounds 5\n"
# A and B have had White twice. G has had the bye, and F a forfeit win.
EVENT = DUTCH + entrants("ABCDEFG") + rounds("A>D B=E C<F G", "A>G B>C F+D E")


@pytest.fixture
def explain(cli):
    def run(*arguments, text=EVENT):
        Path("e.pgn").write_text(text)
        return cli("explain", "e.pgn", *arguments)

    return run


def test_each_player_has_a_score_group_a_preference_floats_and_a_right_to_the_bye(explain):
    rows = {row["name"]: row for row in json.loads(explain("--format", "json").out)}
    keys = "score_group preference strength last_float float_before may_have_bye"
    assert {name: [rows[name][key] for key in keys.split()] for name in "ABCFG"} == {
        "A": [2, "Black", "absolute", None, None, True],
        "B": [1.5, "Black", "absolute", "down", None, True],
        "C": [0, "White", "mild", "up", None, True],
        "F": [2, "White", "strong", "down", None, False],
        "G": [1, "White", "strong", None, "down", False],
    }
    assert "Absolute preference for Black, after White and White." in explain("A").out


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        ("A D", "A and D met in round 1, and no two players may meet twice (C1)."),
        ("F BYE", "F had a bye or a win by forfeit in round 2, which bars the bye (C2)."),
        ("A B", "A and B must both have Black, and so may not meet (C3)."),
        ("D F", "That would mean"),
    ],
)
def test_a_proposed_board_is_told_which_rule_it_breaks(explain, names, sentence):
    assert sentence in explain(*names.split()).out


def test_topscorers_may_meet_in_the_last_round_whatever_their_colours(explain):
    reply = json.loads(explain("A", "B", "--format", "json", text=EVENT + "%Rounds 3").out)
    assert (reply["allowed"], reply["breaks"]) == (True, [])


def test_a_rule_of_the_directors_is_named(explain):
    assert '%avoid "A" and "C" (line 1)' in explain("A", "C", text="%avoid A C\n" + EVENT).out
