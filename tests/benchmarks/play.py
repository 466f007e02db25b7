"""The processor time of one match under `schweizer play` and its peers. Needs stockfish, and POSIX.

python -m tests.benchmarks.play [--fastchess PATH] [--release PATH] [--games N...]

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
from statistics import median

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
    parser.add_argument("--games", type=int, nargs="+", default=[20, 100])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--variants", action="store_true", help="also -j 2 and --restart")
    arguments = parser.parse_args()
    runners = {"`play`": ours(SCHWEIZER)}
    if arguments.variants:
        runners["`play -j 2`"] = ours(SCHWEIZER, "-j", 2)
        runners["`play --restart`"] = ours(SCHWEIZER, "--restart")
    if arguments.fastchess:
        runners["fastchess"] = fastchess(arguments.fastchess.absolute())
    if arguments.release:
        runners["The release"] = ours([arguments.release.absolute()])
    for command in runners.values():
        # So that no run pays for compiling modules, or for a cold disk.
        match(command, 2)
    for games in arguments.games:
        title = f"{games} games of Stockfish at {NODES} nodes"
        heading(title, "Processor", "Clock", "Processor time of `play` to this", "Games alike")
        # The runners take turns, since a machine's speed drifts.
        turns = [[match(own, games) for own in runners.values()] for _ in range(arguments.repeats)]
        for index, name in enumerate(runners):
            processor, seconds = (median(turn[index][part] for turn in turns) for part in (0, 1))
            ratios = [turn[0][0] / turn[index][0] for turn in turns]
            ratio = (
                f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})" if index else ""
            )
            same = (turns[0][index][2] & turns[0][0][2]).total()
            row(name, f"{processor:.1f} s", f"{seconds:.1f} s", ratio, same)


if __name__ == "__main__":
    main()
