"""What Windows' shells, code pages and spreadsheets ask of the command line."""

import codecs
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from schweizer.cli import main
from schweizer.cli.terminal import is_terminal
from tests.helpers import entrants, games, read, story

IS_WINDOWS = sys.platform == "win32"
MARK = codecs.BOM_UTF8 if IS_WINDOWS else b""
FILE = Path("e.pgn")


@pytest.fixture(autouse=True)
def begun(cli):
    FILE.write_text(entrants(["Łukasz", "Zoë", "C", "D"]) + games("Łukasz>C D<Zoë", 1), "utf-8")
    Path("list.csv").write_text("Name,Rating\nŁukasz,2000\nZoë,1900\nC,1800\nD,1700\n", "utf-8")


def run(command, stdout=subprocess.PIPE):
    arguments = [sys.executable, "-m", "schweizer", *command.split()]
    return subprocess.run(arguments, stdout=stdout, stderr=subprocess.PIPE, timeout=120)


def redirected(command, mode="wb"):
    with Path("out.txt").open(mode) as file:
        assert run(command, file).returncode == 0
    return Path("out.txt").read_bytes()


def test_a_pattern_gives_the_files_in_the_order_of_their_names(cli):
    Path("season [1]").mkdir()
    months = {"c.pgn": "A>B", "B.pgn": "B>A", "a.pgn": "A=B"}
    for name, game in months.items():
        Path("season [1]", name).write_text(games(game, 1))
    named = [Path("season [1]", name) for name in reversed(months)]
    rate = ("rate", "--method", "elo", "--initial", 1500, "--format", "csv")
    expected = cli(*rate, *named).out
    assert cli(*rate, Path("season [1]", "*.pgn")).out == expected
    assert cli(*rate, Path("season [1]", "?.pgn").absolute()).out == expected
    assert cli(*rate, *reversed(named)).out != expected


@pytest.mark.parametrize("command", ["rate", "simulate"])
def test_a_pattern_without_a_match_is_named(cli, command):
    assert cli(command, "*.trf") == (1, "", "*.trf: no file matches this pattern\n")


def test_redirected_tables_and_messages_are_utf_8():
    assert " Łukasz ".encode() in redirected("standings e.pgn")
    assert run("standings Łódź.pgn").stderr.startswith("Łódź.pgn: ".encode())


def test_a_script_may_choose_another_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1250")
    assert " Łukasz ".encode("cp1250") in run("standings e.pgn").stdout


@pytest.mark.parametrize(
    ("command", "start"),
    [
        pytest.param("standings e.pgn --format csv", MARK + b"rank,", id="table"),
        pytest.param("pair e.pgn --append --format csv", MARK + b"round,", id="boards"),
        pytest.param("seed list.csv --groups 2x2", MARK + b"Name,", id="seeded list"),
        pytest.param("standings e.pgn --format json", b"[", id="json"),
        pytest.param("commands --format csv", b"command,", id="only ascii"),
    ],
)
def test_a_csv_file_is_marked_for_excel_on_windows_alone(command, start):
    assert redirected(command).startswith(start)


def test_no_mark_gets_into_a_pipe_or_the_middle_of_a_file():
    assert run("standings e.pgn --format csv").stdout.startswith(b"rank,")
    Path("out.txt").write_bytes(b"Spring\n")
    assert redirected("standings e.pgn --format csv", "ab").startswith(b"Spring\nrank,")


def test_marked_boards_are_replaced_without_a_backup(cli):
    for _ in range(2):
        assert cli("pair", FILE, "out.csv", "--format", "csv", "--quiet") == (0, "", "")
    assert Path("out.csv").read_bytes().startswith(MARK + b"round,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_answers_from_a_file_are_read_as_notepad_saves_them(cli, encoding):
    cli("pair", FILE, "--append")
    assert cli("result", FILE, stdin="½-½\r\n½-½\r\n".encode(encoding)).code == 0
    assert story(read(FILE.read_bytes()))[1].count("=") == 2


def test_a_pipe_that_nobody_reads_ends_the_program_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    done = run("standings -q e.pgn", writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_games_are_read_from_a_pipe_that_claims_it_can_seek(monkeypatch):
    class WindowsPipe(io.FileIO):
        def seekable(self):
            return True

        def seek(self, *_):
            return 0

        tell = seek

    reading, writing = os.pipe()
    os.write(writing, games("A>B C<D", 1, moves="1. e4").encode())
    os.close(writing)
    with io.TextIOWrapper(WindowsPipe(reading), "utf-8") as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert main(["convert", "-", "games.pgn", "--games"]) == 0
    assert story(read(Path("games.pgn").read_bytes())) == ["A>B C<D"]


def test_the_null_device_is_no_terminal():
    with Path(os.devnull).open() as null:
        assert not is_terminal(null)


@pytest.mark.parametrize("output", [os.devnull, "Łódź 2025.pgn"], ids=["null", "any letters"])
def test_an_output_may_have_any_name(cli, output):
    assert cli("pair", FILE, output, "--quiet") == (0, "", "")
