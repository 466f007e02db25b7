"""An engine's table."""

import json
from pathlib import Path

import pytest

from schweizer import Event
from tests.helpers import SHARED, game, games, needs_shared, read, rounds

BY_ENGINES = {"GameDuration": "00:00:01"}
SWISS = (
    "%GamesPerPair 2\n"
    + games("A>B B=A C+D D<C E", 1, **BY_ENGINES)
    + game("A", "C", "0-1", 2, "1. e4 {White disconnects}", Termination="abandoned")
    + games("C=A E>B B<E D", 2)
)


def rows(cli, text, *options):
    found = json.loads(cli("standings", "-", "--format", "json", *options, stdin=text).out)
    return {row["name"]: row for row in found}


def test_only_the_games_that_were_played_count(cli):
    table = rows(cli, SWISS)
    keys = ("games", "percent", "faults", "wins", "draws", "losses")
    assert tuple(table["A"])[-6:] == keys
    assert {name: [row[key] for key in keys] for name, row in table.items()} == {
        "A": [4, 50, 1, 1, 2, 1],
        "B": [4, 12.5, 0, 0, 1, 3],
        "C": [3, 83.3, 0, 2, 1, 0],
        "D": [1, 0, 0, 0, 0, 1],
        "E": [2, 100, 0, 2, 0, 0],
    }
    (own,) = (p for p in Event(SWISS.encode()).standings().players if p.name == "A")
    assert (own.wins, own.draws, own.losses, own.faults) == (1, 2, 1, 1)


def test_people_get_the_new_keys_and_the_old_text(cli):
    text = SWISS + '%PlayedBy "people"'
    assert tuple(rows(cli, text)["A"])[-4:] == ("withdrawn", "wins", "draws", "losses")
    assert "Faults" not in cli("standings", "-", stdin=text).out
    assert "Games  Wins  Draws  Losses  Percent  Faults" in cli("standings", "-", stdin=SWISS).out


def test_the_grid_has_the_points_against_each_line(cli):
    table = rows(cli, SWISS, "--head-to-head")
    cells = {name: table["A"]["opponents"][str(row["no"])] for name, row in table.items()}
    assert cells == {"A": "x", "B": "1.5/2", "C": "0.5/2", "D": "", "E": ""}


def test_byes_are_counted_by_rounds_and_the_fewest_come_first(cli):
    table = rows(cli, "%GamesPerPair 2\n" + rounds("A B>C C<B"), "--tiebreaks", "BYES")
    assert [(name, row["tiebreaks"]["BYES"]) for name, row in table.items()][:2] == [
        ("B", 0),
        ("A", 1),
    ]


@pytest.mark.parametrize("copies", [1, 200], ids=["scanned", "in a run"])
@pytest.mark.parametrize(
    ("result", "termination", "last_words", "fault"),
    [
        ("0-1", "abandoned", "{+0.3/5 0.1s, White disconnects}", ("crashes", "W")),
        ("1-0", "stalled connection", "{Black's connection stalls}", ("hangs", "B")),
        ("1-0", "abandoned", "{ book } { Black hangs }", ("hangs", "B")),
        ("0-1", "illegal move", "{White makes an illegal move: a1a9}", ("illegal moves", "W")),
        ("1-0", "Time forfeit", "{ White wins on time. }", ("time losses", "B")),
        ("1-0", "time", "", ("time losses", "B")),
        ("1/2-1/2", "abandoned", "{ White hangs, but cannot be mated }", ("hangs", "W")),
        ("1-0", "abandoned", "{ White crashes }", None),
        ("1/2-1/2", "abandoned", "{ White crashes }", None),
        ("0-1", "adjudication", "{ White is lost }", None),
    ],
)
def test_a_fault_is_read_as_each_runner_writes_it(result, termination, last_words, fault, copies):
    text = "".join(
        game("A", "B", result, 1, f"1. e4 {last_words}", Termination=termination, Number=number)
        for number in range(copies)
    )
    found = {g.fault and (g.fault.kind.value, g.fault.colour) for g in read(text).rounds[0].games}
    assert found == {fault}


def test_a_match_shows_no_buchholz(cli):
    text = "%GamesPerPair 2\n" + rounds("A>B B=A")
    assert "BH" not in cli("standings", "-", stdin=text).out
    assert "BH" in cli("standings", "-", "--tiebreaks", "BH", stdin=text).out
    assert "BH" in rows(cli, text)["A"]["tiebreaks"]


def test_the_report_has_what_engines_need_and_says_what_it_lacks(cli):
    run = cli("report", "-", "r.html", stdin=SWISS)
    page = Path("r.html").read_text("utf-8")
    assert "note: the report has no ratings, since the games are too few" in run.err
    assert "too few to support ratings" in page and "crashes 1" in page
    sections = ("head-to-head", "cards", "by-name", "slips")
    assert [key for key in sections if f'<section id="{key}"' in page] == ["head-to-head"]
    cli("report", "-", "r.html", "--sections", "cards", stdin=SWISS)
    assert '<section id="cards"' in Path("r.html").read_text("utf-8")


@needs_shared
def test_the_real_files_of_engines_are_known_as_such():
    found = {
        path.name
        for path in (SHARED / "real").glob("*.pgn")
        if Event(path).tournament.is_of_engines
    }
    assert {name.split("_")[0] for name in found} == {"chessgui", "cutechess", "tcec"}
    assert len(found) == 5
