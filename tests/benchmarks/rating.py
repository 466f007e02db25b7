"""`rate --method ordo` on a million games, beside python-chess merely reading their tags.

python -m tests.benchmarks.rating [GAMES]
"""

import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.common import SCHWEIZER, heading, measure, row
from tests.benchmarks.reading import THEIRS

PLAYERS = 2000


def write_games(path, count, players=PLAYERS):
    rng = random.Random(1)
    strengths = [rng.gauss(0, 200) for _ in range(players)]
    with path.open("w") as stream:
        for number in range(count):
            white, black = rng.sample(range(players), 2)
            p = 1 / (1 + 10 ** ((strengths[black] - strengths[white] - 30) / 400))
            result = rng.choices(["1-0", "1/2-1/2", "0-1"], [p * p, 2 * p * (1 - p), (1 - p) ** 2])[
                0
            ]
            stream.write(
                f'[Event "List"]\n[Site "?"]\n[Date "2026.01.01"]\n[Round "{number + 1}"]\n'
                f'[White "Engine {white}"]\n[Black "Engine {black}"]\n[Result "{result}"]\n\n'
                f"1. e4 e5 2. Nf3 Nc6 {result}\n\n"
            )


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        write_games(path := Path(folder) / "games.pgn", count)
        own = measure([*SCHWEIZER, "rate", path])
        other = measure([sys.executable, "-c", THEIRS, path])
    heading("Games", "Reading and rating", "read_headers alone", "Times as long")
    shown = f"{own.seconds:.1f} s, {own.megabytes:.0f} MB"
    row(count, shown, f"{other.seconds:.1f} s", f"{own.seconds / other.seconds:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
