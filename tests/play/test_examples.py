import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import EXAMPLES, program, story, warnings
from tests.play.helpers import finished_games, tournament_in

DRIVER = [sys.executable, EXAMPLES / "drive_runner.py"]
# Takes the options of cutechess-cli or fastchess, and tags every game as round 1.
STAND_IN = """
import sys
words = sys.argv[1:]
assert words[0] == "-engine" and words[1].startswith("cmd=") and words[-1] == "tc=1"
names = [word[5:] for word in words if word.startswith("name=")]
target = words[words.index("-pgnout") + 1]
assert target.startswith("file=") == ("fastchess" in sys.argv[0])
with open(target.removeprefix("file="), "a") as file:
    for _ in range(int(words[words.index("-games") + 1])):
        result = "1-0" if names[0] < names[1] else "0-1"
        file.write(f'[Event "?"]\\n[Round "1"]\\n[White "{names[0]}"]\\n[Black "{names[1]}"]\\n')
        file.write(f'[Result "{result}"]\\n\\n1. e4 {result}\\n\\n')
        names.reverse()
"""


@pytest.fixture
def example(tmp_path):
    program("stockfish"), program("fairymax")
    return shutil.copytree(EXAMPLES / "engines", tmp_path, dirs_exist_ok=True)


def test_the_swiss_of_real_engines(cli, example):
    run = cli("play", "swiss.pgn", "--engines", "engines.toml", "--openings", "openings.pgn", "-j2")
    assert run.code == 0
    tournament = tournament_in(example / "swiss.pgn")
    assert [(len(r.games), len(r.byes)) for r in tournament.rounds] == [(4, 1)] * 3
    assert not tournament.notices
    for game in finished_games(example / "swiss.pgn"):
        assert game.headers["Termination"] == "normal"
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]


def test_the_cutechess_file_and_the_epd_book(cli, example):
    options = ("--openings", "openings.epd", "--depth", 2, "--rounds", 2, "--resign", "500/2")
    assert cli("play", "new.pgn", "--engines", "engines.json", *options).code == 0
    games = finished_games(example / "new.pgn")
    assert len({game.headers["FEN"] for game in games}) == 2
    assert {game.headers["Termination"] for game in games} <= {"normal", "adjudication"}


def assert_three_players_all_met(path):
    tournament = tournament_in(path)
    assert [len(round_.games) for round_ in tournament.rounds] == [2, 2, 2]
    assert sorted(round_.byes[0].player for round_ in tournament.rounds) == ["A", "B 2", "C"]
    assert "*" not in "".join(story(tournament))
    assert not warnings(tournament)


@pytest.mark.parametrize("name", ["cutechess-cli", "fastchess"])
def test_the_driver_with_a_stand_in_for_a_runner(tmp_path, name):
    (runner := tmp_path / name).write_text(f"#!{sys.executable}{STAND_IN}")
    runner.chmod(0o755)
    arguments = ["t.pgn", "3", runner, "A=a", "B 2=b", "C=c", "--", "-each", "tc=1"]
    subprocess.run([*DRIVER, *arguments], cwd=tmp_path, check=True)
    assert_three_players_all_met(tmp_path / "t.pgn")


def test_the_driver_with_the_real_xboard(tmp_path):
    engines = [f"{name}={program('fairymax')}" for name in ("A", "B 2", "C")]
    arguments = ["t.pgn", "3", program("xboard"), *engines, "--", "-depth", "1"]
    subprocess.run(
        [program("xvfb-run"), "--auto-servernum", *DRIVER, *arguments],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        check=True,
        timeout=120,
    )
    assert_three_players_all_met(tmp_path / "t.pgn")
