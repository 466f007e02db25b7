"""Reading speed beside python-chess's `read_headers`, and the time for awkward files.

python -m tests.benchmarks.reading [MEGABYTES]
"""

import random
import sys
import tempfile
import textwrap
from pathlib import Path

from tests.benchmarks.common import heading, measure, row

OURS = "import sys, schweizer; schweizer.read_tournament(sys.argv[1])"
THEIRS = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as stream:
    while chess.pgn.read_headers(stream) is not None: pass
"""
TAGS = '[Event "Test"]\n[Site "?"]\n[Date "2026.01.01"]\n[Round "{}"]\n[White "{}"]\n[Black "{}"]\n'
TAGS += '[Result "1-0"]\n[ECO "C20"]\n[PlyCount "140"]\n[TimeControl "60+1"]\n\n'


def long_comments(rng):
    """A search report and a principal variation after every move, one move to a line."""
    variation = " ".join(rng.choices(["Nf3", "e5", "O-O", "Bxc6+", "Rad8", "h4"], k=30))
    report = "{d=31, sd=54, mt=48211, s=91233001, n=4398223110, pv=%s, h=12.5, wv=0.31,}"
    return "".join(f"{n}. e4 {report % variation}\ne5 {report % variation}\n" for n in range(1, 71))


def short_comments(rng):
    """Score, depth and time, wrapped at 80 columns as cutechess-cli does."""
    moves = (
        f"{n}. e4 {{+0.{rng.randrange(99)}/19 1.5s}} e5 {{-0.10/21 0.84s}}" for n in range(1, 71)
    )
    return textwrap.fill(" ".join(moves), 80) + "\n"


def write_event(path, megabytes, movetext):
    rng = random.Random(1)
    texts = [movetext(rng) for _ in range(20)]
    names = [f"Engine {number}" for number in range(1000)]
    with path.open("w") as stream:
        for number in range(1, 1001):
            rng.shuffle(names)
            for white, black in zip(names[::2], names[1::2], strict=True):
                stream.write(f"{TAGS.format(number, white, black)}{rng.choice(texts)}1-0\n\n")
            if stream.tell() >= megabytes * 10**6:
                return


def run(script, path):
    return measure([sys.executable, "-c", script, path], repeats=2)


def near_names(count):
    """Half of the players stop after round 1, and as many with similar names start."""
    return "".join(
        TAGS.format(number, f"{word} {n:05}a", f"{word} {n:05}b") + "1-0\n\n"
        for number, word in ((1, "Stockfish"), (2, "Stockfysh"))
        for n in range(count // 4)
    )


AWKWARD = {
    "One line of 20 MB": lambda n: TAGS.format(1, "A", "B") + "1. e4 {x} " * 2_000_000 * n + "1-0",
    "2,500 unclosed braces": lambda n: "".join(
        TAGS.format(1, "A", "B") + f"1. e4 {{{i}\n" for i in range(2500 * n)
    ),
    "2,500 near-identical names": lambda n: near_names(2500 * n),
}


def main(megabytes):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "event.pgn"
        heading("Comments", "File", "Schweizer", "read_headers", "Times as fast")
        cases = [(long_comments, megabytes / 10), (long_comments, megabytes)]
        for movetext, size in [*cases, (short_comments, megabytes / 5)]:
            write_event(path, size, movetext)
            size = path.stat().st_size / 10**6
            # In turns, so that a busy moment falls on both alike.
            turns = [(run(OURS, path), run(THEIRS, path)) for _ in range(4 if size < 150 else 1)]
            own, other = map(min, zip(*turns, strict=True))
            row(
                movetext.__name__.split("_")[0],
                f"{size:.0f} MB",
                f"{size / own.seconds:.0f} MB/s, peak {own.megabytes:.0f} MB",
                f"{size / other.seconds:.0f} MB/s",
                f"{other.seconds / own.seconds:.1f}",
            )
        heading("File", "Time", "Four times as much", "Times as long")
        for name, text in AWKWARD.items():
            times = []
            for scale in (1, 4):
                path.write_text(text(scale))
                times.append(run(OURS, path).seconds)
            row(name, *(f"{time:.2f} s" for time in times), f"{times[1] / times[0]:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
