"""Scripted engines, and ways to watch a running event."""

import io
import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import chess.pgn
import psutil

from schweizer.play.books.positions import Opening
from schweizer.play.engines.setup import Engine
from schweizer.play.game import Fixture, play_game
from schweizer.play.referee import Adjudication
from tests.helpers import read

SCRIPT = Path(__file__).with_name("scripted_engine.py")
_OWN_GROUP = {} if sys.platform == "win32" else {"process_group": 0}
# In seconds. It only keeps a broken test from waiting for ever.
PATIENCE = 120
# Knights out and back, for ever.
SHUFFLE = "g1f3,g8f6,f3g1,f6g8"


def scripted(**settings):
    return [sys.executable, "-S", "-E", str(SCRIPT), *(f"{k}={v}" for k, v in settings.items())]


def engine(script=None, **keys):
    keys = keys if keys.keys() & {"tc", "movetime", "nodes"} else {"depth": 1} | keys
    return Engine(name="E", command=tuple(scripted(**script or {})), **keys)


def opening(moves="", **keys):
    return Opening(moves=tuple(map(chess.Move.from_uci, moves.split())), **keys)


def play(white, black, start=None, **adjudication):
    """One game, as python-chess reads its record."""
    tags = {"White": "W", "Black": "B"}
    fixture = Fixture(tags, white, black, start or Opening(), Adjudication(**adjudication))
    game = chess.pgn.read_game(io.StringIO(play_game(fixture).pgn))
    assert not game.errors
    return game


def ending(game):
    return game.headers["Result"], game.headers["Termination"], game.end().comments[-1]


def write_engines(folder, names, **own):
    """An engines file of scripted engines that log to the folder, with `own` scripts for some."""
    tables = [
        f"[engines.{json.dumps(name, ensure_ascii=False)}]\n"
        f"command = {json.dumps(scripted(log=folder, **own.get(name, {})))}\n"
        for name in names
    ]
    (folder / "e.toml").write_text("[defaults]\ndepth = 1\n" + "".join(tables), encoding="utf-8")


def finished_games(path):
    """As python-chess reads them."""
    with path.open(encoding="utf-8") as stream:
        games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not [error for game in games for error in game.errors]
    return [game for game in games if "Termination" in game.headers]


def tournament_in(path):
    return read(path.read_bytes())


def cuts(head, whole, step):
    """Sizes to cut a file to. Wine takes minutes over them all, so Windows gets a sample."""
    return range(len(head), len(whole), step * 23 if sys.platform == "win32" else step)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def logs(folder):
    return {int(path.stem): path.read_text() for path in folder.glob("[0-9]*.log")}


def searching(folder):
    """The engines that have been asked for a move in a game."""
    return [pid for pid, log in logs(folder).items() if "searching" in log]


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_no_engine_is_left(folder):
    assert logs(folder)
    eventually(lambda: not any(map(is_alive, logs(folder))))


@contextmanager
def playing(folder, *arguments, **popen):
    """`schweizer play` as a process of its own."""
    command = [sys.executable, "-m", "schweizer", "play", "t.pgn", "--engines", "e.toml"]
    popen = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True} | popen
    with subprocess.Popen([*command, *arguments], cwd=folder, **_OWN_GROUP, **popen) as process:
        try:
            yield process
        finally:
            process.kill()
