import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from schweizer import ChangedError, Event, Result
from schweizer.event.file import editor
from tests.helpers import entrants, game, games, rounds, story

FILE = Path("e.pgn")


@pytest.fixture
def event():
    event = Event(entrants("ABCDEF").encode())
    event.pair()
    return event


def test_an_edit_goes_through_if_only_something_else_has_changed(event):
    first, second, _ = event.boards().games
    event.enter_result(second, "0-1")
    event.add("rename", "A", "Z")
    event.amend(move=[("Z", 9)])
    event.enter_result(first, Result.DRAW)
    assert story(event.tournament) == ["Z=D E<B C*F"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda event: event.enter_result(event.boards().games[0], "0-1"),
        lambda event: event.amend(swap=[("D", "B")]),
        lambda event: event.amend(reverse="A"),
        lambda event: event.undo(),
    ],
    ids=["another result", "another opponent", "other colours", "taken back"],
)
def test_an_edit_is_refused_if_its_game_has_changed(event, meanwhile):
    seen = event.boards().games[0]
    meanwhile(event)
    before = event.to_bytes()
    with pytest.raises(ChangedError):
        event.enter_result(seen, "1-0")
    assert event.to_bytes() == before


def test_the_same_edit_twice_does_nothing_twice(event):
    seen = event.boards()
    for _ in range(2):
        event.enter_results(dict.fromkeys(seen.games, "1-0"))
    event.pair(round=2)
    with pytest.raises(ChangedError):
        event.pair(round=2)
    second = event.boards()
    event.undo(expected=second)
    with pytest.raises(ChangedError):
        event.undo(expected=second, force=True)
    assert story(event.tournament) == ["A>D E>B C>F"]


@pytest.mark.parametrize(
    "tags",
    [
        ({"Board": 2}, {"Board": 1}),
        ({"Board": 5}, {"Board": 1}),
        ({"round": "1.16"}, {"round": "1.1"}),
    ],
    ids=["out of order", "a deleted board", "in the Round tag"],
)
def test_every_view_has_one_numbering(cli, tags):
    FILE.write_text(
        "".join(
            game(*names, "*", **{"round": 1} | own)
            for names, own in zip(["AB", "CD"], tags, strict=True)
        )
    )

    def first_board(*command):
        rows = json.loads(cli(*command, "--format", "json").out)
        return next(row["white"] for row in rows if row["board"] == 1)

    cli("convert", FILE, "copy.pgn")
    views = [("boards", FILE), ("boards", "copy.pgn"), ("explain", FILE)]
    assert [first_board(*view) for view in views] == ["C"] * 3
    assert cli("result", FILE, "1=1-0").out == "Board 1: C - D  1-0\n"


def test_explain_keeps_the_posted_numbers_after_a_correction(cli):
    FILE.write_text(entrants("ABCDEF") + rounds("A>D E<B C>F"))
    posted = json.loads(cli("pair", FILE, "--append", "--format", "json").out)
    cli("result", FILE, "--round", 1, "1=0-1")
    explained = json.loads(cli("explain", FILE, "--format", "json").out)
    assert [(r["board"], r["white"]) for r in explained] == [
        (r["board"], r["white"]) for r in posted
    ]


def test_a_result_for_a_round_in_another_file_warns_and_keeps_a_backup(cli):
    FILE.write_text(text := rounds("A>B C>D"))
    assert (cli("result", FILE, "1=0-1", "--strict").code, list(Path().iterdir())) == (1, [FILE])
    code, _, err = cli("result", FILE, "1=0-1")
    assert (code, story(Event(FILE).tournament)) == (0, ["A<B C>D"])
    assert re.search(r"warning: .* corrects round 1.*\n.*kept as e.pgn.1.bak", err)
    assert Path("e.pgn.1.bak").read_text() == text
    assert "warning" not in cli("result", FILE, "1=1-0", "--round", 1).err


def test_a_round_appended_twice_takes_a_runners_game_and_a_typed_one(cli):
    FILE.write_text(entrants("ABCD") + "%GamesPerPair 2\n")
    round_ = cli(FILE, "-").out
    FILE.write_text(FILE.read_text() + round_ * 2 + game("D", "B", round=1, moves="1. e4"))
    assert cli("result", FILE, "2.2=1-0", "1.2=0-1").code == 0
    assert story(Event(FILE).tournament) == ["A*C C<A D>B B>D"]


def test_strict_stops_at_a_fault_of_the_file_but_not_at_open_games(cli):
    FILE.write_text(text := games("A>B C*D E*F", 1))
    assert cli("result", FILE, "2=1-0", "--strict").code == 0
    FILE.write_text(text := f"{text}{{ oops")
    code, _, err = cli("result", FILE, "2=1-0", "--strict")
    assert (code, "never closed" in err, FILE.read_text()) == (1, True, text)


def test_a_correction_in_a_knock_out_names_the_player_who_is_out(cli):
    FILE.write_text("%System knockout\n" + entrants("ABCD") + rounds("A>D C<B"))
    cli("pair", FILE, "--append")
    code, _, err = cli("result", FILE, "--round", 1, "1=0-1")
    assert (code, 'warning: "D" beat "A" in round 1, but the loser plays on' in err) == (0, True)
    assert cli("amend", FILE, "--swap", "A", "D").code == 0
    cli("result", FILE, "D=win")
    assert '"D" has won' in cli(FILE, "-").err


def test_a_result_reads_the_file_once_and_an_unchanged_file_is_not_read_again(event, monkeypatch):
    readings, read = [], editor.read_source
    monkeypatch.setattr(editor, "read_source", lambda *given: readings.append(1) or read(*given))
    monkeypatch.setattr(editor, "read_pgn", None)
    event = Event(event.to_bytes())
    event.enter_result(event.boards().games[0], "1-0")
    assert event.boards().games[0].result is Result.WHITE_WINS
    assert len(readings) == 1


@pytest.mark.parametrize("system", ["swiss", "roundrobin"])
def test_in_a_plain_file_any_result_in_any_order_changes_only_itself(system):
    rng = random.Random(system)
    event = Event(f"%System {system}\n%Cycles 3\n{entrants('ABCDE')}".encode())
    for _ in range(7):
        event.pair()
        event.enter_result(event.boards(max(event.tournament.posted_rounds)).games[0], "1/2")

    def every_game():
        return [g for number in event.tournament.posted_rounds for g in event.boards(number).games]

    for _ in range(100):
        before, result = every_game(), rng.choice([*Result, Result.OPEN, Result.OPEN])
        chosen = rng.choice(before)
        event.enter_result(chosen, result)
        assert every_game() == [replace(g, result=result) if g is chosen else g for g in before]


def test_a_whole_rounds_results_that_land_on_a_postponed_game_warn_and_keep_a_backup(cli):
    FILE.write_text(text := rounds("A>B C*D", "A*C B*D"))
    assert "warning: this is round 1" in cli("result", FILE, "1=1-0", "2=0-1").err
    assert Path("e.pgn.1.bak").read_text() == text
