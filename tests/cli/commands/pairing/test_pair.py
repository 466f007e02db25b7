import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import schweizer
from schweizer.model.commands import COMMANDS
from tests.helpers import EXAMPLES, ROOT, entrants, game, games, read, rounds

EVENT = entrants("ABCDE") + rounds("A>C D<B E")


@pytest.fixture(autouse=True)
def _event(cli):
    Path("in.pgn").write_text(EVENT)


def files():
    return sorted(path.name for path in Path().iterdir())


def test_the_main_job_writes_the_round_and_says_what_it_did(cli):
    assert cli("in.pgn", "out.pgn") == (0, "", "Round 2: 2 boards, bye: C\n")
    assert len(read(EVENT + Path("out.pgn").read_text()).schedule[0].games) == 2
    assert files() == ["in.pgn", "out.pgn"]
    assert cli("pair", "-", "-", "--quiet", stdin=EVENT) == (0, Path("out.pgn").read_text(), "")


def test_the_same_input_gives_the_same_bytes_in_every_process():
    Path("in.pgn").write_text("".join(f"%new P{n}\n" for n in range(41)) + "%Rank 0\n%Seed 5")
    outputs = {
        subprocess.check_output(
            [sys.executable, "-m", "schweizer", "in.pgn", "-"],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_help_version_and_commands(cli):
    assert cli("--version") == (0, f"schweizer {schweizer.__version__}\n", "")
    assert "schweizer IN OUT" in cli("--help").out
    listing = json.loads(cli("commands", "--format", "json").out)
    assert {row["command"]: row["default"] for row in listing}['%Score "weight"'] == "25"
    assert len(cli("commands").out.splitlines()) == len(COMMANDS) + 1


def test_every_escape_command_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [command.name for command in COMMANDS if f"`%{command.name}" not in page] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Usage"),
        (("in.pgn",), "Name the file for the round"),
        (("a.pgn", "b.pgn", "c.pgn"), "unexpected extra argument"),
        (("--nonsense",), "No such option"),
        (("explian", "in.pgn"), "did you mean 'explain'"),
        (("missing.pgn", "out.pgn"), "missing.pgn: No such file"),
        (("in.pgn", "nowhere/out.pgn"), "out.pgn: No such file"),
        (("in.pgn", "."), ".: "),
        (("in.pgn", "./in.pgn"), "--append"),
        (("in.pgn", "out.pgn", "--append"), "--append takes one file"),
    ],
)
def test_every_error_exits_with_1_and_changes_nothing(cli, arguments, message):
    code, out, err = cli(*arguments)
    assert (code, out, files(), Path("in.pgn").read_text()) == (1, "", ["in.pgn"], EVENT)
    assert message in err


def test_bad_input_names_file_and_line_and_leaves_out_alone(cli):
    Path("in.pgn").write_text('%new "A"\n%remvoe "A"\n')
    Path("out.pgn").write_text("old")
    code, _, err = cli("in.pgn", "out.pgn")
    assert (code, Path("out.pgn").read_text()) == (1, "old")
    assert err.startswith("in.pgn:2: %remvoe is no command")


@pytest.mark.parametrize(
    "precious",
    [
        games("X>Y", 1),
        "%new X\n",
        "Round 2 results\n" + games("A>C", 2),
        "my notes",
        "1 2 3 go",
        games("X*Y"),
        game("A", "C", round=1, moves="1. e4 {my notes}"),
        "round,board,white,black,result\n2,1,A,B,1-0\n",
        game("A", "B", "*", 2, "1. e4"),
        "%Score x",
    ],
)
def test_what_only_out_holds_is_kept_in_a_new_backup(cli, precious):
    for backup in ("out.pgn.1.bak", "out.pgn.2.bak"):
        Path("out.pgn").write_text(precious)
        code, _, err = cli("in.pgn", "out.pgn")
        assert (code, Path(backup).read_text()) == (0, precious)
        assert (
            f"warning: it held results or other text that in.pgn lacks, and is kept as {backup}"
            in err
        )


@pytest.mark.parametrize(
    "old",
    ["", games("A*B C", 1), games("D<B A>C", 1), entrants("AB")],
    ids=["empty", "pairings", "results", "entrants"],
)
def test_out_needs_no_backup_if_in_has_it_all(cli, old):
    Path("out.pgn").write_text(old)
    assert (cli("in.pgn", "out.pgn").code, files()) == (0, ["in.pgn", "out.pgn"])


def test_strict_makes_warnings_errors_and_quiet_hides_only_notes(cli):
    Path("in.pgn").write_text(games("A>B C>D A>C B*D", 1))
    assert [line.split(": ")[1] for line in cli("in.pgn", "-").err.splitlines()][:2] == [
        "note",
        "warning",
    ]
    assert cli("in.pgn", "-", "--quiet").err.count("\n") == 1
    assert (cli("--strict", "in.pgn", "out.pgn").code, files()) == (1, ["in.pgn"])


def test_seed_zero_reports_the_seed_even_when_quiet(cli):
    assert 'lots drawn with %Seed "' in cli("-", "-", "-q", stdin=EVENT + "%Seed 0").err


def test_control_characters_never_reach_the_terminal(cli, monkeypatch):
    Path("in.pgn").write_text('%new "A"\n%new "B"\n%new "\x1b[2J\x9b\u202e"', "utf-8")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True, raising=False)
    tables = [(command, "in.pgn", "--format", "csv") for command in ("players", "standings")]
    others = [("in.pgn", "-"), ("explain", "in.pgn"), ("pair", "in.pgn", "--append")]
    for arguments in (*tables, *others):
        _, out, err = cli(*arguments)
        assert r"\x1b[2J\x9b\u202e" in out
        assert "\x1b" not in out + err


def test_json_and_csv_need_no_pgn_parser(cli):
    Path("in.pgn").write_text(entrants(["=1+1", "Li, Jo", "C"]) + "%GamesPerPair 2")
    assert json.loads(cli("pair", "in.pgn", "--format", "json").out) == [
        {"round": 1, "board": 1, "white": "=1+1", "black": "Li, Jo", "result": "*"},
        {"round": 1, "board": 1, "white": "Li, Jo", "black": "=1+1", "result": "*"},
        {"round": 1, "board": 2, "white": "C", "black": "BYE", "result": "1-0"},
    ]
    for _ in range(2):
        assert cli("in.pgn", "out.csv", "--format", "csv").code == 0
    rows = list(csv.reader(io.StringIO(Path("out.csv").read_text())))
    assert (rows[1], files()) == (["1", "1", "'=1+1", "Li, Jo", "*"], ["in.pgn", "out.csv"])


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("example", ["first_round", "club", "weights"])
def test_the_examples_saved_on_windows_give_the_same_round(cli, example, codec):
    text = (EXAMPLES / f"{example}.pgn").read_text("utf-8")
    resaved = text.replace("\n", "\r\n").encode(codec)
    words = "-", "--format", "json", "--quiet"
    assert cli(*words, stdin=resaved) == cli(*words, stdin=text)
