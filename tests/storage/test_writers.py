"""Edits beside a runner that keeps the file open, and beside other users of the file."""

import os
import sys
from pathlib import Path

import pytest

from schweizer import Event, storage
from schweizer.storage import disk, writers
from tests.helpers import entrants, games, program, story

FILE = Path("e.pgn")
posix = pytest.mark.skipif(os.name != "posix", reason="Windows replaces no open file")
windows = pytest.mark.skipif(os.name != "nt", reason="only Windows denies access to an open file")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs leases and /proc")


@pytest.fixture(autouse=True)
def begun(cli, monkeypatch):
    monkeypatch.setattr(writers, "PATIENCE", 0)
    monkeypatch.setattr(disk, "PATIENCE", 0)
    FILE.write_text(entrants("ABCD") + games("A>C D*B", 1))


@pytest.mark.parametrize(
    "command",
    [
        "result 2=1-0",
        "add new E",
        "retract new A",
        "undo --force",
        "pair --append",
        "amend --reverse A",
    ],
)
def test_no_edit_costs_a_runner_its_later_games(cli, command):
    with FILE.open("a") as runner:
        code, _, err = cli(command.split()[0], FILE, *command.split()[1:])
        runner.write(games("D=B", 1))
    assert (code, "has this file open" in err) == (1, True)
    assert (story(Event(FILE).tournament), list(Path().iterdir())) == (["A>C D=B"], [FILE])
    assert cli("result", FILE, "2=1-0", "--round", 1).code == 0


def test_an_output_keeps_the_runner_that_holds_it(cli):
    with Path("out.pgn").open("a") as runner:
        assert cli(FILE, "out.pgn").code == 0
        runner.write(games("X=Y", 2))
    assert story(Event("out.pgn").tournament)[1].endswith("X=Y")


@posix
def test_a_viewer_is_no_obstacle(cli):
    with FILE.open():
        assert cli("result", FILE, "2=1-0").code == 0


def while_we_wait(monkeypatch, action):
    monkeypatch.setattr(disk, "PATIENCE", 60)
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: action())


def opened_by_excel(path):
    """Others may only read it. Returns what closes it."""
    import _winapi

    share_read = 1
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, share_read, 0, _winapi.OPEN_EXISTING, 0, 0)
    return lambda: _winapi.CloseHandle(handle)


@windows
def test_an_edit_waits_for_a_reader(cli, monkeypatch):
    while_we_wait(monkeypatch, FILE.open().close)
    assert cli("result", FILE, "2=1-0").code == 0
    assert story(Event(FILE).tournament) == ["A>C D>B"]


@windows
def test_a_game_that_is_added_while_the_rename_waits_is_kept(monkeypatch):
    def finish_a_game():
        with runner:
            runner.write(games("D=B", 1))

    while_we_wait(monkeypatch, finish_a_game)
    with (
        pytest.raises(OSError, match="has just changed this file"),
        storage.replacing(FILE, storage.version_of(FILE)),
    ):
        runner = FILE.open("a")
    assert story(Event(FILE).tournament) == ["A>C D=B"]


@windows
def test_a_finished_game_waits_for_a_program_that_holds_the_file(monkeypatch):
    while_we_wait(monkeypatch, opened_by_excel(FILE))
    storage.append(FILE, games("D=B", 1).encode())
    assert story(Event(FILE).tournament) == ["A>C D=B"]


@windows
def test_an_output_that_excel_holds_is_named_and_left_whole(cli):
    cli("result", FILE, "2=1-0")
    command = ("pair", FILE, "out.csv", "--format", "csv", "--quiet")
    cli(*command)
    before = Path("out.csv").read_bytes()
    close = opened_by_excel("out.csv")
    refusal = cli(*command)
    close()
    assert refusal == (1, "", "out.csv: another program has this file open; close it there\n")
    assert Path("out.csv").read_bytes() == before
    assert sorted(Path().iterdir()) == [FILE, Path("out.csv")]


@linux
def test_without_a_lease_the_writer_is_still_found_and_named(cli, monkeypatch):
    def not_the_owner(*arguments):
        raise PermissionError

    monkeypatch.setattr(writers.fcntl, "fcntl", not_the_owner)
    with FILE.open("a"):
        assert f"process {os.getpid()})" in cli("result", FILE, "2=1-0").err
    assert cli("result", FILE, "2=1-0").code == 0


def test_lsof_tells_a_writer_from_a_reader():
    program("lsof")
    with FILE.open():
        assert not writers.lsof_sees_writer(FILE)
    with FILE.open("a"):
        assert writers.lsof_sees_writer(FILE)


@posix
def test_a_game_that_slips_in_at_the_rename_is_carried_over(cli, monkeypatch):
    rename = Path.replace

    def append_then_rename(*paths):
        with FILE.open("a") as runner:
            runner.write(games("D=B", 1))
        rename(*paths)

    monkeypatch.setattr(Path, "replace", append_then_rename)
    assert cli("result", FILE, "1=0-1").code == 0
    assert story(Event(FILE).tournament) == ["A<C D=B"]


def test_a_second_hard_link_is_warned_of(cli):
    os.link(FILE, "other.pgn")
    assert "another hard link" in cli("result", FILE, "2=1-0").err


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_a_member_of_the_group_leaves_the_file_to_the_group():
    owner, member, group = 1001, 1002, 1500
    event = Event(FILE)
    # Everything is imported while the source can still be read.
    event.enter_result(event.boards().games[1], "0-1")
    os.chown(FILE, owner, group)
    FILE.chmod(0o664)
    Path().chmod(0o777)
    if (child := os.fork()) == 0:
        try:
            os.chroot(".")
            os.setgroups([group])
            os.setgid(member)
            os.setuid(member)
            event.enter_result(event.boards().games[1], "1-0")
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert story(event.tournament) == ["A>C D>B"]
    assert (FILE.stat().st_gid, FILE.stat().st_mode & 0o777) == (group, 0o664)
