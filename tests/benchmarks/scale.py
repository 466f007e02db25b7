"""Every command on a large open and on ten times its field, and the limits from both sides.

python -m tests.benchmarks.scale
"""

import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.common import SCHWEIZER, heading, measure, row, timed
from tests.helpers import game

USUAL = 200
# Each is run on a fresh copy of the event. The first one makes it.
COMMANDS = [
    "generate e.pgn --players {size} --rounds 9 --seed 1 --forfeits 0.02 --byes 0.02",
    "pair e.pgn out.pgn",
    "pair e.pgn --append",
    "result e.pgn 1=0-0",
    "add e.pgn Debug 1",
    "undo e.pgn --force",
    "explain e.pgn",
    "explain e.pgn {name}",
    "standings e.pgn --crosstable",
    "rate e.pgn",
    "rate e.pgn --compare",
    "report e.pgn out.html",
    "convert e.pgn out.trf",
    "check e.pgn",
    "seed e.pgn --groups 4x{quarter}",
    "simulate --players {size} --rounds 9 --events 4",
]
MEMORY_CAP, TIME_CAP = 2**31, 60


def entrants(count, width=1):
    return "".join(f'%new "{number:0{width}}"\n' for number in range(count))


def rounds(count):
    return "".join(game("A", "B", round=number, Board=1) for number in range(1, count + 1))


LIMITS = {
    "10,000 players": (entrants(10_000), entrants(10_001)),
    "1,000 rounds": (rounds(999), rounds(1000)),
    "1,000 characters": (entrants(1000, 1000), entrants(1000, 1001)),
    "A weight of 10⁹": (entrants(100) + "%Rank 1e9", entrants(100) + "%Rank 1.1e9"),
}


def commands(size, folder):
    event, usages = folder / "event.pgn", []
    fields = {"size": size, "quarter": size // 4, "name": f"{7:0{len(str(size))}}"}
    for index, command in enumerate(COMMANDS):
        (own := folder / f"{size}-{index}").mkdir()
        if index:
            shutil.copy(event, own / "e.pgn")
        words = [
            own / w if "." in w and w[0].isalpha() else w for w in command.format(**fields).split()
        ]
        usages.append(measure([*SCHWEIZER, *words]))
        if not index:
            text = (own / "e.pgn").read_text()
            event.write_text(text.replace('%Rounds "9"\n', ""))
    return usages


def capped(text, folder):
    (folder / "in.pgn").write_text(text)
    seconds, run = timed(
        lambda: subprocess.run(
            [*SCHWEIZER, folder / "in.pgn", "-"],
            capture_output=True,
            timeout=TIME_CAP,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
    )
    assert b"internal error" not in run.stderr, run.stderr
    return f"{'refused' if run.returncode else 'paired'} in {seconds:.1f} s"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        heading("Command", f"{USUAL} players", f"{10 * USUAL} players", "Times as long")
        for command, *both in zip(
            COMMANDS, commands(USUAL, folder), commands(10 * USUAL, folder), strict=True
        ):
            words = command.split()
            label = " ".join(
                [words[0], *(w for w in words[1:3] if w in ("--append", "--compare", "{name}"))]
            )
            shown = [f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB" for usage in both]
            row(
                f"`{label.replace('{name}', 'NAME')}`",
                *shown,
                f"{both[1].seconds / both[0].seconds:.1f}",
            )
        heading("Limit", "At it", "Just past it")
        for limit, texts in LIMITS.items():
            row(limit, *(capped(text, folder) for text in texts))


if __name__ == "__main__":
    main()
