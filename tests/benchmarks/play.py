"""The processor time of one match under `schweizer play` and its peers. Needs stockfish, and POSIX.

python -m tests.benchmarks.play [--fastchess PATH] [--release PATH] [--games N]

`--release` is the `schweizer` program of another version. A peer that is not named is left out.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import chess

from tests.benchmarks.common import SCHWEIZER, heading, row
from tests.play.helpers import finished_games

NODES = 1000
ROOT = Path(__file__).parents[2]
STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"


def write_book(path, count):
    rng, lines = random.Random(1), []
    while len(lines) < count:
        board = chess.Board()
        for _ in range(4):
            board.push(rng.choice(list(board.legal_moves)))
        if not board.is_game_over():
            lines.append(f"{board.fen()}\n")
    path.write_text("".join(lines))


def ours(program, *options):
    def command(folder, games):
        (folder / "t.pgn").write_text(f'%Rounds "1"\n%GamesPerPair "{games}"\n')
        tables = f"[defaults]\ncommand = {json.dumps(STOCKFISH)}\n[engines.A]\n[engines.B]\n"
        (folder / "e.toml").write_text(tables)
        files = ["t.pgn", "--engines", "e.toml", "--openings", "book.epd"]
        return [*program, "play", *files, "--nodes", NODES, *options]

    return command


def fastchess(program):
    def command(folder, games):
        engines = [word for n in "AB" for word in ("-engine", f"cmd={STOCKFISH}", f"name={n}")]
        book = ["-openings", "file=book.epd", "format=epd", "order=sequential"]
        length = ["-rounds", games // 2, "-repeat"]
        return [
            program,
            *engines,
            "-each",
            f"nodes={NODES}",
            *book,
            *length,
            "-pgnout",
            "file=t.pgn",
        ]

    return command


def match(command, games):
    """The processor seconds, engines included; the seconds on the clock; and the games."""
    with tempfile.TemporaryDirectory() as name:
        write_book((folder := Path(name)) / "book.epd", games // 2)
        words = list(map(str, command(folder, games)))
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        # A peer that is another version of ours must not find this one on its path.
        environment = os.environ | {"PYTHONPATH": str(ROOT) if words[0] == sys.executable else ""}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        subprocess.run(
            words, cwd=folder, env=environment, check=True, capture_output=True, timeout=3600
        )
        seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        played = Counter(
            (game.headers["FEN"], *game.mainline_moves())
            for game in finished_games(folder / "t.pgn")
        )
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, seconds, played


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--fastchess", type=Path)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    runners = {
        "`play`": ours(SCHWEIZER),
        "`play -j 2`": ours(SCHWEIZER, "-j", 2),
        "`play --restart`": ours(SCHWEIZER, "--restart"),
    }
    if arguments.fastchess:
        runners["fastchess"] = fastchess(arguments.fastchess.absolute())
    if arguments.release:
        runners["The release"] = ours([arguments.release.absolute()])

    title = f"{arguments.games} games of Stockfish at {NODES} nodes"
    heading(title, "Processor", "Clock", "Processor time of `play` to this", "Games as in `play`")
    first = None
    for name, command in runners.items():
        # So that no run pays for compiling modules, or for a cold disk.
        match(command, 2)
        processor, seconds, played = match(command, arguments.games)
        own_time, own_games = first = first or (processor, played)
        same = (played & own_games).total()
        row(name, f"{processor:.1f} s", f"{seconds:.1f} s", f"{own_time / processor:.2f}", same)


if __name__ == "__main__":
    main()
