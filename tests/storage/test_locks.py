"""A lock keeps other processes out, and ends with its holder."""

import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from schweizer import Event
from schweizer.storage import locks
from tests.helpers import entrants, games, story

FILE = Path("e.pgn")
HOLD = """
import pathlib, sys
from schweizer.storage import locks
with getattr(locks, sys.argv[1])(pathlib.Path("e.pgn")):
    print("held", flush=True)
    sys.stdin.read()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs flock, links or modes")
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
    Path(".e.pgn.lock").touch()
    Path(".e.pgn.playing").touch()
    with lock(FILE):
        assert_held(lock)


def test_a_result_is_entered_after_a_power_cut_and_during_play(cli):
    Path(".e.pgn.lock").touch()
    with locks.play_lock(FILE):
        assert cli("result", FILE, "2=1-0").code == 0


@pytest.mark.skipif(os.name == "posix" and os.geteuid() == 0, reason="root may write anything")
def test_a_lock_file_that_cannot_be_used_is_named(cli):
    Path(".e.pgn.lock").touch()
    Path(".e.pgn.lock").chmod(0o444)
    message = "e.pgn: its lock file .e.pgn.lock is read-only; delete that\n"
    assert cli("result", FILE, "2=1-0") == (1, "", message)


def test_threads_take_turns_although_each_removes_the_lock_file():
    inside = []

    def company(number):
        with locks.edit_lock(FILE, 60):
            inside.append(number)
            time.sleep(0.0005)
            count = len(inside)
            inside.remove(number)
        return count

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(company, range(300))) == {1}


@posix
def test_a_waiter_does_not_hold_a_lock_file_that_was_removed_under_it(monkeypatch):
    import fcntl

    def flock_after_the_holder_has_left(descriptor, operation):
        monkeypatch.setattr(fcntl, "flock", flock)
        Path(".e.pgn.lock").unlink()
        flock(descriptor, operation)

    flock = fcntl.flock
    monkeypatch.setattr(fcntl, "flock", flock_after_the_holder_has_left)
    with locks.edit_lock(FILE, 60):
        assert_held(locks.edit_lock)


@posix
@both_locks
def test_a_symbolic_link_leads_to_the_same_lock(lock):
    Path("other").mkdir()
    (link := Path("other/link.pgn")).symlink_to(FILE.resolve())
    with lock(link):
        assert_held(lock)


@posix
@both_locks
def test_another_user_may_open_the_lock_file_whatever_the_umask(lock):
    umask = os.umask(0o077)
    try:
        with lock(FILE):
            (side_file,) = Path().glob(".e.pgn.*")
            assert side_file.stat().st_mode & 0o777 == 0o666
    finally:
        os.umask(umask)


@both_locks
def test_a_missing_folder_is_not_made(lock):
    with pytest.raises(FileNotFoundError) as refusal, lock(Path("missing", FILE)):
        pass
    assert (refusal.value.filename, list(Path().iterdir())) == (str("missing" / FILE), [FILE])


@posix
def test_a_file_with_the_longest_name_is_edited(cli):
    assert cli("result", FILE.rename("e" * 251 + ".pgn"), "2=1-0").code == 0


@posix
def test_an_edit_works_on_nfs_which_locks_only_what_is_open_for_writing(cli, monkeypatch):
    import fcntl

    def flock_of_nfs(descriptor, operation):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        flock(descriptor, operation)

    flock = fcntl.flock
    monkeypatch.setattr(fcntl, "flock", flock_of_nfs)
    assert cli("result", FILE, "2=1-0").code == 0
    assert story(Event(FILE).tournament) == ["A>C D>B"]
