"""A real Dask cluster, on the loopback interface only."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.helpers import story
from tests.play.helpers import (
    assert_no_engine_is_left,
    eventually,
    finished_games,
    logs,
    playing,
    tournament_in,
    write_engines,
)

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """Starts a scheduler and so many workers. Returns its address, and the processes."""
    with ExitStack() as stack:

        def start(kind, *arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *local, *arguments]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def started(count):
            file = tmp_path / "scheduler.json"
            scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
            eventually(lambda: file.exists() and file.read_text().endswith("}"))
            address = json.loads(file.read_text())["address"]
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
            workers = [start("worker", address, *options) for _ in range(count)]
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=60)
            return address, scheduler, workers

        yield started


def searching(folder):
    return [pid for pid, log in logs(folder).items() if "go depth" in log]


def test_the_game_of_a_killed_worker_is_played_again(cluster, tmp_path):
    address, _, workers = cluster(2)
    write_engines(tmp_path, "ABCD", **{name: {"gate": tmp_path / "gate"} for name in "ABCD"})
    with playing(tmp_path, "--rounds", "2", "--cluster", address) as process:
        engine = psutil.Process(eventually(lambda: searching(tmp_path))[0])
        next(worker for worker in workers if worker.pid == engine.ppid()).kill()
        (tmp_path / "gate").touch()
        errors = process.communicate()[1]
    assert process.returncode == 0, errors
    assert story(tournament_in(tmp_path / "t.pgn"))[0] == "A<C D<B"
    assert [g.headers["Termination"] for g in finished_games(tmp_path / "t.pgn")] == ["normal"] * 4
    assert_no_engine_is_left(tmp_path)


def test_failures_on_a_cluster_stop_the_event_and_score_nothing(cli, cluster, tmp_path):
    address, scheduler, _ = cluster(1)
    arguments = ("--rounds", "1", "--cluster", address)
    write_engines(tmp_path, "AB", B={"fault": "dead"})
    run = cli("play", "t.pgn", "--engines", "e.toml", *arguments)
    assert run.code == 1
    assert run.err.startswith("e.toml: on worker tcp://127.0.0.1:")

    write_engines(tmp_path, "AB", A={"gate": tmp_path / "gate"})
    with playing(tmp_path, *arguments, "--timeout", "600"):
        eventually(lambda: searching(tmp_path))
    assert_no_engine_is_left(tmp_path)

    with playing(tmp_path, *arguments) as process:
        eventually(lambda: len(searching(tmp_path)) == 2)
        scheduler.kill()
        errors = process.communicate()[1]
    assert process.returncode == 1
    assert errors.endswith("the scheduler was lost; run the command again to resume\n"), errors
    assert finished_games(tmp_path / "t.pgn") == []


def test_a_scheduler_that_does_not_answer_is_an_error(cli, monkeypatch):
    monkeypatch.setattr("schweizer.play.cluster._TIME_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("play", "t.pgn", "--engines", "e.toml", "--cluster", address)
    assert run.code == 1
    assert run.err.startswith(f"{address}: no Dask scheduler answers")
