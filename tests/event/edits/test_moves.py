import subprocess
import sys
from pathlib import Path

import pytest

from schweizer import Event, InputError
from schweizer.event.file import editor
from tests.helpers import ROOT, entrants, games, rounds, warnings

DATA = '%player A "club=Oak" "born=2015" "id=1500123"\n%Prizes Overall 10\n'
UPPER = '%EventName "Upper"\n' + entrants("ABCD") + DATA + rounds("A>C B=D", "A>B C=D")
LOWER = entrants("WXYZ") + rounds("W>Y X>Z", "W>X Y>Z")
# Dies as a power cut would, with no cleaning up, before it saves a file for the Nth time.
DYING = """
import os, sys
from schweizer import Event, storage
left, replacing = [int(sys.argv[1])], storage.replacing
def counting(*arguments):
    left[0] -= 1
    return replacing(*arguments) if left[0] else os._exit(9)
storage.replacing = counting
Event(sys.argv[2]).move("A", Event(sys.argv[3]), points=True)
"""


@pytest.fixture(autouse=True)
def sections(cli):
    Path("upper.pgn").write_text(UPPER)
    Path("lower.pgn").write_text(LOWER)


def homes(name="A", files=("lower.pgn", "upper.pgn")):
    return [file for file in files if name in Event(file).tournament.active_names]


def points(file, name="A"):
    return next(own.points for own in Event(file).standings().players if own.name == name)


def die_at(step):
    paths = [Path(name).resolve() for name in ("upper.pgn", "lower.pgn")]
    return subprocess.run([sys.executable, "-c", DYING, str(step), *paths], cwd=ROOT).returncode


def test_the_data_and_the_points_go_along_and_the_results_stay(cli):
    run = cli("move", "upper.pgn", "lower.pgn", "a", "--points")
    assert (run.code, run.err, homes()) == (0, "", ["lower.pgn"])
    old, new = Event("upper.pgn"), Event("lower.pgn")
    assert new.tournament.players[-1].profile == old.tournament.players[0].profile
    assert (new.tournament.players[-1].rating, points("lower.pgn"), points("upper.pgn")) == (
        2500,
        2,
        2,
    )
    assert "carried over from Upper" in cli("standings", "lower.pgn").out
    assert "A" not in [award.name for award in old.prizes()]
    first = new.pair().boards[0]
    assert {first.white, first.black} == {"A", "W"}
    assert "arriving" not in Path("lower.pgn").read_text()


def test_without_the_points_and_before_the_first_round():
    Path("upper.pgn").write_text(entrants("ABCD") + DATA + "%avoid A B\n")
    Event("upper.pgn").move("A", Event("lower.pgn"))
    assert [player.name for player in Event("upper.pgn").tournament.players] == list("BCD")
    assert (homes(), points("lower.pgn")) == (["lower.pgn"], 0)


def test_there_and_back_counts_no_point_twice_and_restores_the_prize():
    upper, lower = Event("upper.pgn"), Event("lower.pgn")
    upper.move("A", lower, points=True)
    with Path("lower.pgn").open("a") as file:
        file.write("\n" + games("A>W X=Y Z", 3))
    lower.move("A", upper, points=True)
    assert (homes(), points("upper.pgn"), upper.prizes()[0].name) == (["upper.pgn"], 3, "A")
    assert lower.tournament.rules.without_prize == ("A",)


def test_a_penalty_and_a_corrected_name_come_back_with_the_player():
    upper, lower = Event("upper.pgn"), Event("lower.pgn")
    upper.move("A", lower, points=True)
    lower.add("adjust", "A", 2, -3)
    lower.add("rename", "A", "Ann")
    lower.move("Ann", upper, points=True)
    assert [player.name for player in upper.tournament.players] == ["Ann", *"BCD"]
    assert (homes("Ann"), points("upper.pgn", "Ann")) == (["upper.pgn"], -1)
    assert upper.tournament.notices == () and "%moved" not in Path("upper.pgn").read_text()


def test_what_stays_behind_is_named(cli):
    lines = ['%bye "A" "3" "0.5"', '%absent "4" "A"', '%table "A" "2"', '%adjust "A" "4" "1"']
    Path("upper.pgn").write_text(UPPER + "\n".join([*lines, "%Points 3 1 0\n"]))
    assert cli("move", "upper.pgn", "lower.pgn", "A", "--strict").code == 1
    assert homes() == ["upper.pgn"]
    said = cli("move", "upper.pgn", "lower.pgn", "A", "--points").err
    assert all(line in said for line in lines) and "score a game differently" in said


def test_a_comeback_in_the_old_section_gets_a_warning():
    Event("upper.pgn").move("A", Event("lower.pgn"))
    assert "has moved to lower.pgn" in warnings(Event("upper.pgn").add("comeback", "A"))[0]


def test_only_a_move_ends_the_scoring_for_a_club_and_a_trf_keeps_that():
    def clubs(event):
        return {own.name: own.points for own in event.club_standings()}

    Path("upper.pgn").write_text(UPPER + "%group Oak B\n%noprize B\n%remove B\n")
    upper = Event("upper.pgn")
    assert clubs(upper) == {"Oak": 2.5}
    upper.move("A", Event("lower.pgn"))
    assert clubs(upper) == clubs(Event(upper.to_trf().encode())) == {"Oak": 0.5}


def test_a_posted_board_is_pointed_out_and_its_points_are_not_known():
    upper = Event("upper.pgn")
    upper.pair()
    with pytest.raises(InputError, match="still has a game to finish in round 3"):
        upper.move("A", Event("lower.pgn"), points=True)
    assert 'still seats "A"' in upper.move("A", Event("lower.pgn")).notices[0].message


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        (LOWER + "%new A\n", [], 'has a "A" already'),
        (LOWER + "%new A\n%remove A\n", [], 'has a "A" already'),
        (LOWER + "%new A\n%remove A\n%player A born=1960\n", [], 'has a "A" already'),
        (LOWER + "%player W id=1500123\n", [], 'has a "W" already'),
        ("%System knockout\n" + entrants("WXYZ") + rounds("W>Z X>Y"), [], "knock-out"),
        ("%System keizer\n" + LOWER, ["--points"], "cannot be carried"),
        ("%System keizer\n%KeizerTop 4\n" + LOWER, [], "%KeizerTop is 4"),
    ],
    ids=range(7),
)
def test_a_refusal_changes_neither_file(cli, target, options, cause):
    Path("lower.pgn").write_text(target)
    run = cli("move", "upper.pgn", "lower.pgn", "A", *options)
    assert run.code == 1 and cause in run.err
    assert (Path("upper.pgn").read_text(), Path("lower.pgn").read_text()) == (UPPER, target)


def test_nobody_moves_twice_or_into_their_own_section(cli):
    assert "one file" in cli("move", "upper.pgn", "./upper.pgn", "A").err
    cli("move", "upper.pgn", "lower.pgn", "A")
    assert "has left this section already" in cli("move", "upper.pgn", "lower.pgn", "A").err


@pytest.mark.parametrize(("step", "home"), [(1, "upper"), (2, "upper"), (3, "lower"), (4, "lower")])
@pytest.mark.parametrize("first", [("lower.pgn", "upper.pgn"), ("upper.pgn", "lower.pgn")])
def test_killed_at_any_step_the_player_is_in_just_one_section(step, home, first):
    assert die_at(step) == (9 if step < 4 else 0)
    assert homes(files=first) == [f"{home}.pgn"]
    if home == "upper":
        assert (Path("upper.pgn").read_text(), Path("lower.pgn").read_text()) == (UPPER, LOWER)
    else:
        assert points("lower.pgn") == 2


@pytest.mark.parametrize("command", [("-",), ("--append",)])
def test_the_next_pairing_has_the_player_and_says_why(cli, command):
    die_at(3)
    run = cli("pair", "lower.pgn", *command)
    assert "was cut short, and is now finished" in run.err
    assert "A" in run.out.replace('"', " ").split()


def test_a_move_that_never_happened_is_not_finished_by_a_later_one():
    die_at(2)
    Path("third.pgn").write_text(entrants("PQ"))
    Event("upper.pgn").move("A", Event("third.pgn"))
    assert homes(files=("lower.pgn", "upper.pgn", "third.pgn")) == ["third.pgn"]


def test_with_the_old_section_out_of_reach_it_waits_and_warns():
    die_at(3)
    Path("upper.pgn").rename("away.pgn")
    cause, waiting = warnings(Event("lower.pgn").tournament)
    assert "upper.pgn is not there" in cause and "is not finished" in waiting
    Path("upper.pgn").write_text(entrants("PQ"))
    assert "knows neither the player nor the move" in warnings(Event("lower.pgn").tournament)[0]
    Path("away.pgn").replace("upper.pgn")
    assert homes() == ["lower.pgn"]


def test_a_full_disk_under_the_old_section_takes_the_move_back_at_once(monkeypatch):
    write = editor.write_spliced

    def failing(store, *arguments):
        if store.name == "upper.pgn" and hasattr(store, "path"):
            raise OSError(28, "No space left on device")
        return write(store, *arguments)

    monkeypatch.setattr(editor, "write_spliced", failing)
    with pytest.raises(OSError, match="No space"):
        Event("upper.pgn").move("A", Event("lower.pgn"))
    assert (Path("upper.pgn").read_text(), Path("lower.pgn").read_text()) == (UPPER, LOWER)
