"""Random events with and without %Rounds: how many have a rematch, and the slowest round.

python -m tests.benchmarks.lookahead [EVENTS]
"""

import random
import sys
import tempfile
from pathlib import Path

from schweizer import Player, Tournament
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.model.settings import Settings
from tests.benchmarks.common import SCHWEIZER, heading, measure, row, timed
from tests.helpers import played

SIZES = [(5, 5), (6, 5), (8, 7), (10, 9), (14, 12), (20, 19)]


def event(size, length, seed, settings):
    """Whether any pair or bye was repeated, and the slowest round with its history."""
    rng = random.Random(seed)
    players = tuple(Player(f"P{number}", rng.randint(1400, 2600)) for number in range(size))
    tournament, steps = Tournament(players=players, settings=settings), []
    for _ in range(length):
        seconds, following = timed(played, tournament, rng)
        steps.append((seconds, tournament))
        tournament = following
    boards = [frozenset((g.white, g.black)) for r in tournament.rounds for g in r.games]
    boards += [bye.player for r in tournament.rounds for bye in r.byes]
    return len(set(boards)) < len(boards), max(steps, key=lambda step: step[0])


def main(count):
    heading("Players × rounds", "Repeats without", "With %Rounds", "Slowest round, whole process")
    for size, length in SIZES:
        without = sum(event(size, length, seed, Settings())[0] for seed in range(count))
        planned = [event(size, length, seed, Settings(rounds=length)) for seed in range(count)]
        _, slowest = max((step for _, step in planned), key=lambda step: step[0])
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "in.pgn").write_text(tournament_pgn(slowest))
            seconds = measure([*SCHWEIZER, "--strict", path, "-"]).seconds
        repeats = sum(repeated for repeated, _ in planned)
        row(
            f"{size} × {length}",
            f"{without} of {count}",
            f"{repeats} of {count}",
            f"{seconds:.2f} s",
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
