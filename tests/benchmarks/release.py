"""The main job and the other commands, beside an earlier release in the same run.

    python -m tests.benchmarks.release CHECKOUT [small] [commands] [limit] [engines]

CHECKOUT is a folder with that release's source, as `git worktree add` makes it. Both versions
run on this Python and its libraries, and on events that the release generated.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import scale
from tests.benchmarks.common import heading, measure, row
from tests.benchmarks.reading import long_comments, short_comments, write_event
from tests.helpers import ROOT

PAIR = "in.pgn out.pgn"
COMMANDS = (PAIR, "standings in.pgn", "result posted.pgn 1=1-0")
MEGABYTES = 200
# At exit, since `-X importtime` misses what `import_module` loads.
COUNT_MODULES = """
import atexit, runpy, sys
atexit.register(lambda: print(sum(name.split(".")[0] == "schweizer" for name in sys.modules)))
runpy.run_module("schweizer", run_name="__main__")
"""


def python_on(checkout):
    """With -P, the current folder does not put this checkout ahead of the other."""
    return ["env", f"PYTHONPATH={checkout}", sys.executable, "-P"]


def arguments(command, folder):
    return [
        folder / word if "." in word and word[0].isalpha() else word for word in command.split()
    ]


def run(checkout, command, folder):
    return measure([*python_on(checkout), "-m", "schweizer", *arguments(command, folder)])


def make_swiss(release, size, played, folder):
    """Leaves in.pgn, and posted.pgn, which has the next round too."""
    source = folder / "in.pgn"
    source.unlink(missing_ok=True)
    run(release, f"generate in.pgn --players {size} --rounds {played} --seed 1", folder)
    source.write_text(source.read_text().replace(f'%Rounds "{played}"\n', ""))
    post(release, folder)


def post(release, folder):
    shutil.copy(folder / "in.pgn", folder / "posted.pgn")
    run(release, "pair posted.pgn --append", folder)


def run_afresh(checkout, command, folder):
    """On a copy, so that each edit has something to write and no output is in the way."""
    with tempfile.TemporaryDirectory() as name:
        for path in folder.iterdir():
            if path.name in command.split():
                shutil.copy(path, name)
        return run(checkout, command, Path(name))


def compare(label, command, release, turns, folder):
    """The best run of each, in turns, so that a busy moment falls on both alike."""
    runs = [[run_afresh(own, command, folder) for own in (ROOT, release)] for _ in range(turns)]
    ours, theirs = (min(own) for own in zip(*runs, strict=True))
    row(
        label,
        f"`{command}`",
        *(f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB" for usage in (ours, theirs)),
        f"{ours.seconds / theirs.seconds:.2f}",
        f"{ours.megabytes / theirs.megabytes:.2f}",
    )


def modules(checkout, folder):
    (folder / "out.pgn").unlink(missing_ok=True)
    command = [*python_on(checkout), "-c", COUNT_MODULES, *arguments(PAIR, folder)]
    return int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def main(release, parts):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "small" in parts:
            make_swiss(release, 50, 4, folder)
            heading("The main job", "This version", "The release", "Share")
            ours, theirs = modules(ROOT, folder), modules(release, folder)
            row("Modules of Schweizer loaded", ours, theirs, f"{ours / theirs:.2f}")
        heading("Event", "Command", "This version", "The release", "Share of its time", "Of memory")
        if "small" in parts:
            compare("50 players, round 5", PAIR, release, 20, folder)
        for size, turns in ((scale.USUAL, 9), (10 * scale.USUAL, 3)) if "commands" in parts else ():
            fields = scale.fields_of(size)
            (folder / "e.pgn").unlink(missing_ok=True)
            run(release, scale.GENERATE.format(**fields), folder)
            scale.add_inputs(folder)
            for command in scale.COMMANDS.values():
                compare(f"{size} players", command.format(**fields), release, turns, folder)
        if "limit" in parts:
            make_swiss(release, 10_000, 4, folder)
            for command in COMMANDS:
                compare("10,000 players, round 5", command, release, 3, folder)
        if "engines" in parts:
            for length, movetext in (("long", long_comments), ("short", short_comments)):
                write_event(folder / "in.pgn", MEGABYTES, movetext)
                post(release, folder)
                for command in COMMANDS:
                    compare(f"{MEGABYTES} MB, {length} comments", command, release, 3, folder)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1], "schweizer").is_dir():
        print(f"Skipped: no checkout of a release was given.\n\n{__doc__}")
    else:
        main(Path(sys.argv[1]).resolve(), sys.argv[2:] or ["small", "commands", "limit", "engines"])
