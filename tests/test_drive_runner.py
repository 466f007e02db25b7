"""examples/drive_runner.py. CUTECHESS, FASTCHESS and XBOARD are the paths of real runners."""

import os
import subprocess
import sys

import chess.pgn
import pytest

from tests.helpers import EXAMPLES, ROOT, make_program, program, story, warnings
from tests.peers.cutechess import cutechess
from tests.peers.fastchess import fastchess
from tests.peers.xboard import xboard
from tests.play.helpers import tournament_in

DRIVER = [sys.executable, EXAMPLES / "drive_runner.py"]
ENGINES = ("A=a", "B 2=b", "C=c")
# Takes the options of cutechess-cli or fastchess, and tags every game as round 1. With "fragile" it
# fails after each game, and with "broken" it cannot start while there is a file of that name.
STAND_IN = """
import os, sys
words = sys.argv[1:]
assert words[0] == "-engine" and words[1].startswith("cmd=") and "-recover" in words
names = [word[5:] for word in words if word.startswith("name=")]
start = "".join(word[6:] for word in words if word.startswith("start="))
target = words[words.index("-pgnout") + 1]
assert target.startswith("file=") == ("fastchess" in sys.argv[0])
if "cmd=broken" in words and os.path.exists("broken"):
    sys.exit(1)
with open(target.removeprefix("file="), "a") as file:
    for _ in range(int(words[words.index("-games") + 1])):
        result = "1-0" if names[0] < names[1] else "0-1"
        file.write(f'[Event "?"]\\n[Round "1"]\\n[White "{names[0]}"]\\n[Black "{names[1]}"]\\n')
        file.write(f'[Result "{result}"]\\n[Start "{start}"]\\n\\n1. e4 {result}\\n\\n')
        names.reverse()
        if "cmd=fragile" in words:
            sys.exit(1)
"""


@pytest.fixture
def drive(tmp_path):
    for name in ("cutechess-cli", "fastchess"):
        make_program(tmp_path / name, STAND_IN)

    def run(*arguments, before=()):
        return subprocess.run(
            [*before, *DRIVER, "t.pgn", *arguments],
            cwd=tmp_path,
            env=os.environ | {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def tags(folder, name):
    """Of the runner's games, as python-chess reads them."""
    with (folder / "t.pgn").open() as stream:
        records = list(iter(lambda: chess.pgn.read_headers(stream), None))
    return [record.get(name) for record in records if "Board" not in record]


def assert_three_players_all_met(folder):
    tournament = tournament_in(folder / "t.pgn")
    assert [len(round_.games) for round_ in tournament.rounds] == [2, 2, 2]
    assert sorted(round_.byes[0].player for round_ in tournament.rounds) == ["A", "B 2", "C"]
    assert "*" not in "".join(story(tournament))
    assert not warnings(tournament)


def test_a_second_call_plays_on_and_goes_on_in_the_book(drive, tmp_path):
    runner = "./cutechess-cli"
    options = ("--", "-openings", "file=b.epd", "start=11", "-each", "tc=1")
    assert drive("2", runner, *ENGINES, *options).returncode == 0
    assert drive("1", runner, *ENGINES, *options).returncode == 0
    assert_three_players_all_met(tmp_path)
    assert tags(tmp_path, "Start") == ["11", "11", "12", "12", "13", "13"]


def test_a_runner_that_fails_in_mid_pair_is_started_for_the_other_game(drive, tmp_path):
    run = drive("3", "./fastchess", *ENGINES[:2], "C=fragile", "--", "-openings", "file=b.epd")
    assert run.returncode == 0
    assert_three_players_all_met(tmp_path)
    assert tags(tmp_path, "Start") == ["1", "1", "2", "2", "3", "3"]


def test_an_engine_that_cannot_start_holds_up_only_its_own_board_until_mended(drive, tmp_path):
    arguments = ("2", "./fastchess", "A=broken", "B=b", "C=c", "D=d")
    (tmp_path / "broken").touch()
    run = drive(*arguments)
    assert (run.returncode, len(tags(tmp_path, "White"))) == (1, 2)
    assert "did not play A - C in round 1" in run.stderr
    (tmp_path / "broken").unlink()
    assert drive(*arguments).returncode == 0
    assert [len(r.games) for r in tournament_in(tmp_path / "t.pgn").rounds] == [4, 4]


def test_a_misspelt_name_enters_nobody(drive, tmp_path):
    (tmp_path / "t.pgn").write_text(text := "%new A\n%new B\n")
    assert "no NAME=COMMAND is given for B" in drive("1", "./fastchess", "A=a", "Bb=b").stderr
    assert (tmp_path / "t.pgn").read_text() == text


def test_with_the_real_xboard(drive, tmp_path):
    runner = xboard()
    engines = [f"{name}={program('fairymax')}" for name in ("A", "B 2", "C")]
    options = ("--", "-depth", "1", "-lpf", EXAMPLES / "engines" / "openings.epd")
    display = (program("xvfb-run"), "--auto-servernum")
    assert drive("3", runner, *engines, *options, before=display).returncode == 0
    assert_three_players_all_met(tmp_path)
    positions = tags(tmp_path, "FEN")
    assert positions[::2] == positions[1::2] and len(set(positions)) == 3


@pytest.mark.parametrize("find", [cutechess, fastchess])
def test_with_a_real_runner_and_an_engine_that_crashes(drive, tmp_path, find):
    runner, stockfish = find(), program("stockfish")
    script = ROOT / "tests" / "play" / "scripted_engine.py"
    (tmp_path / "crash").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" fault=crash\n')
    (tmp_path / "crash").chmod(0o755)
    engines = (f"A={stockfish}", f"B 2={stockfish}", "C=./crash")
    book = (f"file={EXAMPLES / 'engines' / 'openings.epd'}", "format=epd", "order=sequential")
    each = ("depth=1", "proto=uci", "tc=inf") if find is cutechess else ("depth=1",)
    for rounds in ("2", "1"):
        run = drive(rounds, runner, *engines, "--", "-each", *each, "-openings", *book)
        assert run.returncode == 0
    assert_three_players_all_met(tmp_path)
    positions = tags(tmp_path, "FEN")
    assert positions[::2] == positions[1::2] and len(set(positions)) == 3
    assert tags(tmp_path, "Termination").count("abandoned") == 4
