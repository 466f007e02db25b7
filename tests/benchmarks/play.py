"""What `schweizer play` adds to a move, and what a second game at once gains. Needs stockfish.

python -m tests.benchmarks.play
"""

import json
import random
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from unittest import mock

import chess

from schweizer.play.engines import Engine
from schweizer.play.game import Fixture, play_game
from schweizer.play.openings import Book
from schweizer.play.process import Process
from schweizer.play.referee import Adjudication, by_rule
from tests.benchmarks.common import SCHWEIZER, heading, measure, row
from tests.helpers import EXAMPLES
from tests.play.helpers import finished_games, scripted

BOOK = EXAMPLES / "engines" / "openings.pgn"
MOVES = 80
GAMES = 16


def event(command, depth, games, *options):
    """The seconds of the whole process for one round of so many games, and their plies."""
    with tempfile.TemporaryDirectory() as folder:
        file, engines = Path(folder) / "t.pgn", Path(folder) / "e.toml"
        file.write_text('%Rounds "1"\n%GamesPerPair "2"\n')
        tables = "".join(f"[engines.E{number}]\n" for number in range(games))
        engines.write_text(f"[defaults]\ncommand = {json.dumps(command)}\n{tables}")
        limits = ["--depth", depth, "--max-moves", MOVES]
        usage = measure([*SCHWEIZER, "play", file, "--engines", engines, *limits, *options])
        return usage.seconds, sum(int(game.headers["PlyCount"]) for game in finished_games(file))


def long_game():
    rng, board = random.Random(1), chess.Board()
    while board.ply() < 2 * MOVES:
        board.push(rng.choice(list(board.legal_moves)))
        if by_rule(board):
            board.pop()
    return ",".join(move.uci() for move in board.move_stack)


def against_stockfish():
    """The plies of a few games, and for each the seconds of nobody's turn and of our work."""
    stockfish, book = Engine(name="S", command="stockfish", depth=8), Book(BOOK)
    pauses, ask, start = [], Process.reply, time.process_time()

    async def stamped(*arguments):
        reply = await ask(*arguments)
        stamps.append((time.perf_counter(), reply.seconds))
        return reply

    for index in range(4):
        stamps = []
        with mock.patch.object(Process, "reply", stamped):
            play_game(Fixture({}, stockfish, stockfish, book[index], Adjudication(max_moves=MOVES)))
        # Before its first move an engine sets up the game.
        pauses += [end - before - own for (before, _), (end, own) in pairwise(stamps[1:])]
    return len(pauses), sum(pauses) / len(pauses), (time.process_time() - start) / len(pauses)


def main():
    heading("Overhead", "Plies", "Per ply")
    seconds, plies = event(scripted(moves=long_game()), 1, 60)
    row("Whole process, engines that answer at once", plies, f"{1000 * seconds / plies:.2f} ms")

    plies, pause, processor = against_stockfish()
    row("From a move of Stockfish at depth 8 to the next `go`", plies, f"{1000 * pause:.2f} ms")
    row("Our processor time in those games", plies, f"{1000 * processor:.2f} ms")

    heading("Games at once", f"Seconds for {GAMES} games at depth 8", "Games a minute", "Gain")
    rates = []
    for concurrency in (1, 2):
        seconds, _ = event("stockfish", 8, GAMES, "--openings", BOOK, "-j", concurrency)
        rates.append(60 * GAMES / seconds)
        row(concurrency, f"{seconds:.1f}", f"{rates[-1]:.0f}", f"{rates[-1] / rates[0]:.2f}")


if __name__ == "__main__":
    main()
