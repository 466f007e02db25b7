"""A real Dask cluster, on the loopback interface only."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from unittest.mock import Mock

import psutil
import pytest

from schweizer.play.engines.setup import TimeControl
from schweizer.play.event import Plan, play_event
from tests.helpers import story
from tests.play.helpers import (
    PATIENCE,
    assert_no_engine_is_left,
    eventually,
    finished_games,
    logs,
    playing,
    searching,
    tournament_in,
    write_engines,
)

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """Starts a scheduler and so many workers. Returns its address, and the processes."""
    with ExitStack() as stack:

        def start(kind, *arguments, environment=None):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *local, *arguments]
            process = subprocess.Popen(
                command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def started(count, nanny="--no-nanny", environment=None):
            file = tmp_path / "scheduler.json"
            # The scheduler is to need no Schweizer, so it gets one that cannot be imported.
            (broken := tmp_path / "broken").mkdir()
            (broken / "schweizer.py").write_text("raise ModuleNotFoundError")
            without = os.environ | {"PYTHONPATH": str(broken)}
            scheduler = start(
                "scheduler", "--port", "0", "--scheduler-file", file, environment=without
            )
            eventually(lambda: file.exists() and file.read_text().endswith("}"))
            address = json.loads(file.read_text())["address"]
            options = [nanny, "--nthreads", "1", "--local-directory", tmp_path]
            workers = [
                start("worker", address, *options, environment=environment) for _ in range(count)
            ]
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=60)
            return address, scheduler, workers

        yield started


def test_the_game_of_a_killed_worker_is_played_again(cluster, tmp_path):
    address, _, workers = cluster(2)
    write_engines(tmp_path, "ABCD", **{name: {"gate": tmp_path / "gate"} for name in "ABCD"})
    errors = tmp_path / "errors"
    with (
        errors.open("w") as stream,
        playing(tmp_path, "--rounds", "2", "--cluster", address, stderr=stream) as process,
    ):
        engine = psutil.Process(eventually(lambda: searching(tmp_path))[0])
        next(worker for worker in workers if worker.pid == engine.ppid()).kill()
        eventually(lambda: "was lost; its games start again" in errors.read_text())
        (tmp_path / "gate").touch()
        assert process.wait(PATIENCE) == 0, errors.read_text()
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
        errors = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1
    assert errors.endswith("the scheduler was lost; run the command again to resume\n"), errors
    assert finished_games(tmp_path / "t.pgn") == []


@pytest.mark.parametrize("place", ["here", "on a cluster"])
def test_the_observer_sees_a_game_as_it_is_played(cluster, tmp_path, place):
    from schweizer.play.cluster import cluster as remote
    from schweizer.play.venues import this_machine

    def game_moves(fixture, game):
        if len(game.plies) == 3:
            seen.append(game)
            (tmp_path / "gate").touch()

    seen = []
    write_engines(tmp_path, "AB", B={"score": -40, "gate": tmp_path / "gate", "at": 2})
    plan = Plan(engines_file=tmp_path / "e.toml", rounds=1, overrides={"tc": TimeControl(100)})
    with this_machine(1) if place == "here" else remote(cluster(1)[0], None) as venue:
        play_event(tmp_path / "t.pgn", plan, venue, Mock(game_moves=game_moves))
    [game] = seen
    assert [(ply.san, ply.score) for ply in game.plies] == [("f3", 31), ("e5", -40), ("g4", 31)]
    assert (game.black_clock, game.white_clock) == tuple(ply.clock for ply in game.plies[1:])
    assert_no_engine_is_left(tmp_path)


def test_a_scheduler_that_does_not_answer_is_an_error(cli, monkeypatch):
    monkeypatch.setattr("schweizer.play.cluster._TIME_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("play", "t.pgn", "--engines", "e.toml", "--cluster", address)
    assert run.code == 1
    assert run.err.startswith(f"{address}: no Dask scheduler answers")


def test_an_engine_does_not_get_what_dask_sets_for_its_workers(cluster, tmp_path):
    names = "OMP_NUM_THREADS,MKL_NUM_THREADS,OPENBLAS_NUM_THREADS"
    plain = {name: value for name, value in os.environ.items() if name not in names.split(",")}
    address, _, _ = cluster(1, "--nanny", plain | {"MKL_NUM_THREADS": "7"})
    write_engines(tmp_path, "AB", A={"shows": names})
    own = plain | {"OMP_NUM_THREADS": "4"}
    with playing(tmp_path, "--rounds", "1", "--cluster", address, env=own) as process:
        assert process.wait(PATIENCE) == 0
    shown = "OMP_NUM_THREADS=4\nMKL_NUM_THREADS=7\nOPENBLAS_NUM_THREADS=None\n"
    assert shown in "".join(logs(tmp_path).values())
