"""`schweizer serve` as a process of its own, with a full disk, a kill and a weak network."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from schweizer import Event
from schweizer.web.server import Server
from tests.helpers import ROOT, entrants, game, program, rounds, story

UNDER_WAY = entrants("ABCDEF") + rounds("A>D E<B C=F", "B*A F*C D*E")
SERVE = [sys.executable, "-m", "schweizer", "serve", "--port", "0", "--no-browser"]

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's mounts and signals")


class Director:
    def __init__(self, address):
        parts = urlsplit(address)
        self.port, self.key = parts.port, parse_qs(parts.query)["key"][0]

    def begin(self, path, **fields):
        """Sends all of a form but its last two bytes, and returns those with the connection."""
        body = urlencode(fields).encode()
        head = [
            f"POST {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Cookie: schweizer-{self.port}-director={self.key}",
            "Accept: application/json",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        connection = socket.create_connection(("127.0.0.1", self.port), 60)
        connection.sendall("\r\n".join([*head, "", ""]).encode() + body[:-2])
        return connection, body[-2:]

    def finish(self, connection, rest):
        with connection:
            connection.sendall(rest)
            (answer := HTTPResponse(connection)).begin()
            return json.load(answer)["messages"][0][1]

    def begin_result(self, *game_):
        return self.begin(
            "/results/cup/result", game=json.dumps([*game_, 1]), seen="*", result="1-0"
        )

    def enter(self, *game_):
        return self.finish(*self.begin_result(*game_))


@contextmanager
def serving(folder, *prefix):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [*prefix, *SERVE, folder]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield process, Director(process.stdout.readline().decode().split()[-1])
        finally:
            process.kill()


@linux
def test_a_disk_that_fills_up_loses_nothing_and_the_result_is_saved_once_there_is_room(tmp_path):
    mounted = [
        program("unshare"),
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=64k none "$0" && exec "$@"',
    ]
    if subprocess.run([*mounted, tmp_path, "true"]).returncode:
        pytest.skip("needs the right to mount a small disk")
    with serving(tmp_path, *mounted, tmp_path) as (process, director):
        disk = Path(f"/proc/{process.pid}/root{tmp_path}")
        # With room for a part of the new copy.
        text = UNDER_WAY + "; a remark\n" * 2000
        (disk / "cup.pgn").write_text(text)
        (disk / "photo").write_bytes(bytes(shutil.disk_usage(disk).free - 8192))
        assert director.enter(2, "B", "A").startswith("Not saved. The disk is full")
        assert sorted(file.name for file in disk.iterdir()) == ["cup.pgn", "photo"]
        assert (disk / "cup.pgn").read_text() == text
        (disk / "photo").unlink()
        assert director.enter(2, "B", "A").endswith("Saved.")
        assert story(Event((disk / "cup.pgn").read_bytes()).tournament)[1] == "B>A F*C D*E"


@linux
def test_a_kill_in_mid_write_leaves_every_result_that_was_confirmed(tmp_path):
    pairs = [(f"W{number}", f"B{number}") for number in range(200)]
    file, confirmed = tmp_path / "cup.pgn", []
    boards = (game(*pair, "*", 1, Board=number) for number, pair in enumerate(pairs, 1))
    file.write_text(f"; {'x' * 70}\n" * 50_000 + "".join(boards))

    def enter_all(director):
        with suppress(OSError, HTTPException):
            confirmed.extend(p for p in pairs if director.enter(1, *p).endswith("Saved."))

    def half_written():
        return list(tmp_path.glob(".schweizer-*"))

    with serving(tmp_path) as (process, director), ThreadPoolExecutor() as pool:
        entering = pool.submit(enter_all, director)
        while process.poll() is None and not entering.done():
            if len(confirmed) >= 3 and half_written():
                process.send_signal(signal.SIGSTOP)
                os.waitpid(process.pid, os.WUNTRACED)
                process.send_signal(signal.SIGKILL if half_written() else signal.SIGCONT)
    games = Event(file).boards().games
    assert half_written() and len(games) == len(pairs)
    assert [(g.white, g.black) for g in games if g.result.value == "1-0"] == confirmed
    with serving(tmp_path) as (_, director):
        assert director.enter(1, *pairs[len(confirmed)]).endswith("Saved.")
    assert [each.name for each in tmp_path.iterdir()] == ["cup.pgn"]


def test_a_form_that_stalls_is_waited_for_and_holds_nobody_up(tmp_path):
    (file := tmp_path / "cup.pgn").write_text(UNDER_WAY)
    with serving(tmp_path) as (_, director):
        stalled = [director.begin_result(2, "B", "A") for _ in range(20)]
        assert director.enter(2, "F", "C").endswith("Saved.")
        time.sleep(3.5)
        assert story(Event(file).tournament)[1] == "B*A F>C D*E"
        answers = [director.finish(*each) for each in stalled]
    assert answers[0] == "Round 2, board 1: B – A, 1-0. Saved."
    assert story(Event(file).tournament)[1] == "B>A F>C D*E"


def test_a_form_that_is_cut_off_changes_nothing(tmp_path):
    (file := tmp_path / "cup.pgn").write_text(UNDER_WAY)
    with serving(tmp_path) as (_, director):
        connection, _ = director.begin("/desk/cup/players", name="Gro", rating="1700")
        connection.shutdown(socket.SHUT_WR)
        (answer := HTTPResponse(connection)).begin()
        connection.close()
    assert (answer.status, file.read_text()) == (400, UNDER_WAY)


def test_stopping_the_server_lets_a_slow_edit_end(tmp_path, monkeypatch):
    (file := tmp_path / "cup.pgn").write_text(UNDER_WAY)
    has_begun = threading.Event()

    def slowly(descriptor):
        if not has_begun.is_set():
            has_begun.set()
            time.sleep(6)

    monkeypatch.setattr(os, "fsync", slowly)
    with ThreadPoolExecutor() as pool:
        with Server(tmp_path, port=0) as server:
            answer = pool.submit(Director(server.hall.directors_address).enter, 2, "B", "A")
            assert has_begun.wait(30)
        assert story(Event(file).tournament)[1] == "B>A F*C D*E"
    assert answer.result().endswith("Saved.")
