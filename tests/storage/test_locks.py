"""A lock keeps other processes out, and ends with its holder."""

import subprocess
import sys
from pathlib import Path

import pytest

from schweizer.storage import locks
from tests.helpers import entrants, games

FILE = Path("e.pgn")
HOLD = """
import pathlib, sys
from schweizer.storage import locks
with getattr(locks, sys.argv[1])(pathlib.Path("e.pgn")):
    print("held", flush=True)
    sys.stdin.read()
"""
both_locks = pytest.mark.parametrize("lock", [locks.edit_lock, locks.play_lock])


@pytest.fixture(autouse=True)
def begun(cli, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", 0)
    FILE.write_text(entrants("ABCD") + games("A>C D*B", 1))


def assert_held(lock):
    # The first refusal must not have freed it.
    for _ in range(2):
        with pytest.raises(OSError, match="another") as refusal, lock(FILE):
            pass
        assert refusal.value.filename == "e.pgn"


@both_locks
def test_a_lock_holds_until_its_process_is_killed(lock):
    command = [sys.executable, "-c", HOLD, lock.__name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        assert_held(lock)
        holder.kill()
    with lock(FILE):
        assert_held(lock)
    assert list(Path().iterdir()) == [FILE]


@both_locks
def test_the_lock_files_of_a_power_cut_block_nobody(lock):
    Path("e.pgn.lock").touch()
    Path(".e.pgn.playing").touch()
    with lock(FILE):
        assert_held(lock)


def test_a_result_is_entered_after_a_power_cut_and_during_play(cli):
    Path("e.pgn.lock").touch()
    with locks.play_lock(FILE):
        assert cli("result", FILE, "2=1-0").code == 0


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows has an edit a lock file")
def test_a_lock_file_that_cannot_be_used_is_named(cli):
    Path("e.pgn.lock").touch()
    Path("e.pgn.lock").chmod(0o444)
    message = "e.pgn: its lock file e.pgn.lock is read-only; delete that\n"
    assert cli("result", FILE, "2=1-0") == (1, "", message)
