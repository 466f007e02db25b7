"""FIDE's test for endorsing a Dutch pairing program, against bbpPairings.

    python -m tests.peers.endorsement PROGRAM FOLDER [EVENTS]

Each side generates EVENTS random tournaments (5,000 unless given), and the other side checks every
round. Both are called by their engine command lines, ours within this process. FOLDER gets a log,
from which a stopped run goes on, and the file and report of each event that differs.
"""

import argparse
import contextlib
import io
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from schweizer.cli import main as schweizer

NO_LEGAL_PAIRING = 1
SCORINGS = (
    {"PointsForWin": 3, "PointsForDraw": 1},
    {"PointsForWin": 2, "PointsForDraw": 1, "PointsForPAB": 1},
    {"PointsForWin": 3, "PointsForDraw": 2, "PointsForLoss": 1},
    {"PointsForPAB": 0.5},
)


def configuration(seed):
    """Mostly small fields: there the rules' hard cases are common, and Gacrux is quick."""
    rng = random.Random(seed)
    if seed % 100 == 0:
        players, rounds = rng.randint(31, 80), rng.randint(7, 11)
    else:
        players = rng.randint(9, 30)
        rounds = rng.randint(5, max(5, min(9, players // 2)))
    values = {
        "PlayersNumber": players,
        "RoundsNumber": rounds,
        "DrawPercentage": rng.randint(10, 50),
        "ForfeitRate": rng.randint(6, 30),
        "RetiredRate": rng.randint(5, 40),
        "HalfPointByeRate": rng.randint(3, 30),
    }
    if rng.random() < 0.2:
        values |= rng.choice(SCORINGS)
    return "".join(f"{key}={value}\n" for key, value in values.items())


def our_engine(*arguments):
    """The exit code, and the output or else the error. A warning is no difference in pairing."""
    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        status = schweizer(["--dutch", *map(str, arguments)])
    return status, (errors if status else output).getvalue()


def engine_at(program):
    def engine(*arguments):
        command = [program, "--dutch", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr

    return engine


def trial(way, seed, peer, folder):
    """One event, from generator to checker. Every fifth of ours has Baku acceleration."""
    generator, checker = (our_engine, peer) if way == "ours" else (peer, our_engine)
    recipe, event = folder / "configuration.txt", folder / f"{way}-{seed}.trf"
    recipe.write_text(configuration(seed))
    event.unlink(missing_ok=True)
    flags = ["-b"] if way == "ours" and seed % 5 == 1 else []
    status, message = generator("-g", recipe, "-o", event, "-s", seed, *flags)
    if status == NO_LEGAL_PAIRING:
        event.unlink(missing_ok=True)
        return {"way": way, "seed": seed, "rounds": 0, "differs": False}
    if status:
        raise RuntimeError(f"{event.name} was not generated: {message}")
    status, report = checker(event, "-c")
    lines = [line for line in report.splitlines() if line]
    rounds = sum(": Round #" in line for line in lines)
    differs = bool(status) or not rounds or len(lines) > rounds
    if differs:
        event.with_suffix(".txt").write_text(report)
    else:
        event.unlink()
    return {"way": way, "seed": seed, "rounds": rounds, "differs": differs}


def cpu_seconds():
    return sum(os.times()[:4])


def is_event(record):
    """The generator gives up on a tournament that runs out of legal pairings."""
    return record["rounds"] or record["differs"]


def run(peer, folder, count):
    """Every record, old or new. The two ways take turns, so that a stopped run has tried both."""
    log = folder / "log.jsonl"
    log.touch()
    records = {"theirs": [], "ours": []}
    for record in map(json.loads, log.read_text().splitlines()):
        records[record["way"]].append(record)
    done = {way: sum(bool(is_event(record)) for record in own) for way, own in records.items()}
    while min(done.values()) < count:
        way = min(done, key=done.get)
        start = cpu_seconds()
        record = trial(way, len(records[way]) + 1, peer, folder)
        record["seconds"] = round(cpu_seconds() - start, 2)
        with log.open("a") as stream:
            print(json.dumps(record), file=stream)
        records[way].append(record)
        done[way] += bool(is_event(record))
    return records


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", help="the path of bbpPairings")
    parser.add_argument("folder", type=Path)
    parser.add_argument("events", type=int, nargs="?", default=5_000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    failed = False
    for way, records in run(engine_at(options.program), options.folder, options.events).items():
        events = [record for record in records if is_event(record)]
        seeds = [record["seed"] for record in events if record["differs"]]
        print(
            f"{way}: {len(seeds)} of {len(events)} events differ {seeds};"
            f" {sum(record['rounds'] for record in events)} rounds;"
            f" {len(records) - len(events)} more had no legal pairing;"
            f" {sum(record['seconds'] for record in records):.0f} CPU seconds"
        )
        failed |= bool(seeds)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
