"""`rate` beside Ordo, on the same games in one file and in two that overlap.

python -m tests.benchmarks.rating [--ordo PATH] [--games N]
"""

import argparse
import random
import tempfile
from pathlib import Path

from tests.benchmarks.common import SCHWEIZER, heading, measure, row


def write_games(path, count, players=2000, first=0):
    """Game pairs between random players, of which the games from `first` on are written."""
    rng = random.Random(1)
    strengths = [rng.gauss(0, 200) for _ in range(players)]
    with path.open("w") as stream:
        for number in range(count):
            if number % 2 == 0:
                black, white = rng.sample(range(players), 2)
            white, black = black, white
            p = 1 / (1 + 10 ** ((strengths[black] - strengths[white] - 30) / 400))
            chances = [p * p, 2 * p * (1 - p), (1 - p) ** 2]
            (result,) = rng.choices(["1-0", "1/2-1/2", "0-1"], chances)
            if number >= first:
                stream.write(
                    f'[Event "List"]\n[Site "?"]\n[Date "2026.01.01"]\n'
                    f'[Round "{number // 2 + 1}"]\n'
                    f'[White "Engine {white}"]\n[Black "Engine {black}"]\n[Result "{result}"]\n\n'
                    f"1. e4 e5 2. Nf3 Nc6 {result}\n\n"
                )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--ordo", type=Path)
    parser.add_argument("--games", type=int, default=300_000)
    arguments = parser.parse_args()
    count = arguments.games
    heading(f"{count:,} games", "`rate`", "Ordo", "Time to Ordo's", "Memory to Ordo's")
    with tempfile.TemporaryDirectory() as name:
        whole, early, late = (Path(name) / f"{stem}.pgn" for stem in ("whole", "early", "late"))
        for players in (200, 2000):
            write_games(whole, count, players)
            write_games(early, count // 2, players)
            write_games(late, count, players, first=count * 9 // 20)
            ordo = arguments.ordo and measure([arguments.ordo, "-q", "-W", "-D", "-p", whole], 3)
            for label, files in (("one file", [whole]), ("two that overlap", [early, late])):
                own = measure([*SCHWEIZER, "rate", *files], 3)
                ratios = [f"{a / b:.2f}" for a, b in zip(own, ordo, strict=True)] if ordo else "--"
                row(f"{players:,} players, {label}", own, ordo or "-", *ratios)


if __name__ == "__main__":
    main()
