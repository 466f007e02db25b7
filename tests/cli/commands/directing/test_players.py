import json
from pathlib import Path

import pytest

from tests.helpers import SHARED, entrants, needs_shared
from tests.workbooks import xlsx

LIST = "Name;Title;FIDE ID;Rating;Born;Email\nZed;;;2000;;z@z\nMia;WFM;15001;2000;2012-03-04;\n"


def players(cli, file="e.pgn"):
    return json.loads(cli("players", file, "--format", "json").out)


def test_new_says_what_became_of_each_column_and_players_shows_it(cli):
    code, _, err = cli("new", "e.pgn", "--players", "-", stdin=LIST)
    assert (code, err.splitlines()[1]) == (0, 'left out: "Email"')
    cli("add", "e.pgn", "remove", "Zed")
    assert players(cli)[1] == {
        "number": 2,
        "name": "Mia",
        "rating": 2000,
        "title": "WFM",
        "federation": None,
        "fide_id": "15001",
        "born": "2012-03-04",
        "sex": None,
        "club": None,
        "active": True,
    }
    assert cli("players", "e.pgn").out.splitlines() == [
        "No  Name  Rating  Title  FIDE id  Born        Status",
        " 1  Zed     2000                              withdrawn",
        " 2  Mia     2000  WFM    15001    2012-03-04",
    ]


def test_an_event_from_new_that_becomes_dutch_is_in_fide_order(cli):
    cli("new", "e.pgn", "--players", "-", "--rounds", 3, stdin=LIST)
    cli("add", "e.pgn", "System", "dutch")
    assert [player["name"] for player in players(cli)] == ["Mia", "Zed"]


def test_strict_stops_new_before_it_writes(cli):
    code, _, _ = cli("new", "e.pgn", "--players", "-", "--strict", stdin=LIST + "Al;Dr;;;;")
    assert (code, Path("e.pgn").exists()) == (1, False)


def test_enter_says_what_changes_and_a_dry_run_changes_nothing(cli):
    Path("e.pgn").write_text(before := entrants(["Zed", "Al"]).rstrip())
    Path("late.xlsx").write_bytes(xlsx(A=[line.split(";") for line in LIST.splitlines()]))
    said = (
        "Updated Zed: rating 2500 -> 2000\n"
        "Entered Mia: rating 2000, title WFM, id 15001, born 2012/03/04\n"
    )
    assert cli("enter", "e.pgn", "late.xlsx", "--dry-run").out == said
    assert Path("e.pgn").read_text() == before
    assert cli("enter", "e.pgn", "late.xlsx").out == said
    assert [(p["name"], p["rating"]) for p in players(cli)] == [
        ("Al", 2490),
        ("Zed", 2000),
        ("Mia", 2000),
    ]
    assert "0 entered, 0 updated, 2 unchanged" in cli("enter", "e.pgn", "late.xlsx").err


@pytest.mark.parametrize("command", ["seed --groups 2x1", "number --movement berger"])
def test_seed_and_number_skip_a_total_read_a_workbook_and_stop_at_the_limit(cli, command):
    rows = [["Name", "Rating", "Club"], ["A", 1900, "-"], ["B", 1800, "-"], ["Total", 3700]]
    code, out, err = cli(*command.split(), stdin=xlsx(A=rows))
    assert (code, sorted(out.splitlines())) == (0, ["A,1900,-", "B,1800,-", "Name,Rating,Club"])
    assert 'warning: left out, as no player: "Total" on line 4' in err
    code, _, err = cli(*command.split(), stdin="1,A,1,X\n" * 30_000)
    assert (code, "<stdin>:20001: the list goes on" in err) == (1, True)


@needs_shared
def test_a_rating_corrected_after_round_5_leaves_the_numbers(cli):
    file = SHARED / "cases" / "dutch_rating_after_round5.pgn"
    assert (players(cli, file)[10]["name"], players(cli, file)[10]["rating"]) == ("Player 11", 2700)
    boards = cli(file, "-").out.replace('"]\n[Black "Player', "")
    assert "Player 07 09" in boards
    assert "Player 11 06" in boards
