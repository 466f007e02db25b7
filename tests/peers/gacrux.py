"""Cross-checks against Gacrux, FIDE's reference program.

    python -m tests.peers.gacrux [tiebreaks] [theirs] [ours] [EVENTS]

tiebreaks: our standings of random events against its tie-break checker.
theirs: its generated events, through our PGN and our checker.
ours: our Dutch events, through its pairing checker.
"""

import contextlib
import io
import itertools
import random
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from unittest import mock

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker
from gacrux.tournamentgenerator import tournamentgenerator

from schweizer import PairingError, Tournament
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.writer import pairing_numbers, tournament_trf
from schweizer.model.settings import Settings
from schweizer.model.systems import DUTCH
from schweizer.simulation.events import Rates, play_out, random_field, with_strengths
from schweizer.standings import Standings
from schweizer.systems.check import DIFFERENCE, findings
from tests.helpers import read

MESSY = Rates(forfeits=0.05, byes=0.04, late=0.08, withdrawals=0.1)
VALUES = (
    "BH",
    "BH/C1",
    "BH/C2",
    "BH/M1",
    "BH/M2",
    "SB",
    "SB/C1",
    "WIN",
    "WON",
    "BPG",
    "BWG",
    "PS",
    "ARO",
    "TPR",
    "KS",
)


def run(program, trf, *arguments):
    """The lines that one of Gacrux's command-line programs prints for this file."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder) / "in.trf", Path(folder) / "out.txt"
        source.write_text(trf, "utf-8")
        argv = ["gacrux", "-i", str(source), "-b", "utf-8", "-o", str(target), "-dT", *arguments]
        with mock.patch.object(sys, "argv", argv), contextlib.redirect_stdout(io.StringIO()):
            program().common_main()
        return target.read_text().strip().splitlines()


def our_event(seed, **settings):
    rng = random.Random(seed)
    size = rng.randint(14, 30)
    start = Tournament(players=(), settings=Settings(rounds=rng.randint(4, 7), **settings))
    return play_out(start, with_strengths(random_field(size, rng), "good", rng), MESSY, rng)


def tiebreaks(seed):
    """Every value, and the ranks under an order that lets direct encounter come first or later."""
    codes = list(VALUES)
    codes.insert(seed % 3, "DE")
    event = our_event(seed, tiebreaks=tuple(codes))
    lines = run(tiebreakchecker, tournament_trf(event), "-s", "-t", "PTS", *codes)
    theirs = {int(cells[0]): cells[1:] for cells in map(str.split, lines[1:])}
    numbers, differences = pairing_numbers(event), []
    for standing in Standings(event).table:
        ours = {"rank": standing.rank, "points": standing.points} | standing.tiebreaks
        for (key, value), other in zip(ours.items(), theirs[numbers[standing.name]], strict=True):
            if key != "DE" and (value or 0) != Fraction(other):
                differences.append(f"{standing.name}: {key} is {value}, against {other}")
    return differences


def theirs(seed):
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        argv = [
            "gacrux",
            "-g",
            str(seed),
            "1",
            "-p",
            str(rng.randint(16, 30)),
            "-o",
            f"{folder}/e.trf",
        ]
        argv += ["-N", str(rng.randint(5, 7)), *["-a"] * (seed % 5 == 0)]
        with mock.patch.object(sys, "argv", argv):
            generator = tournamentgenerator()
            generator.read_command_line()
            generator.process_tournaments()
        event = read(tournament_pgn(read(Path(folder, "e.trf").read_bytes())))
    assert len(event.rounds) >= 5
    return [found for found in findings(event.with_system("dutch")) if found.kind == DIFFERENCE]


def ours(seed):
    variants = [
        {},
        {"acceleration": "baku"},
        {"points": (3000, 1000, 0)},
        {"first_colour": "black"},
    ]
    event = our_event(seed, system=DUTCH, **variants[seed % 4])
    lines = run(pairingchecker, tournament_trf(event), "-c", "-m", "dutch")
    assert sum("Round #" in line for line in lines) == len(event.rounds), lines
    return [] if lines[-1] == "Check: True" else lines


def main(arguments):
    count = next((int(word) for word in arguments if word.isdigit()), 500)
    checks = {check.__name__: check for check in (tiebreaks, theirs, ours)}
    failed = 0
    for name in [word for word in arguments if word in checks] or checks:
        done = different = stuck = 0
        for seed in itertools.count():
            try:
                differences = checks[name](seed)
            except PairingError:
                stuck += 1
                continue
            if differences:
                print(f"seed {seed}:", *differences[:5], sep="\n  ")
            done, different = done + 1, different + bool(differences)
            if done == count:
                break
        print(
            f"{name}: {different} of {done} events differ; {stuck} more had no legal pairing",
            flush=True,
        )
        failed += different
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
