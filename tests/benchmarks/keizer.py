"""A Keizer season beside a Swiss of the same size: the time of a round, and who meets whom.

python -m tests.benchmarks.keizer
"""

import random
import tempfile
from pathlib import Path
from statistics import fmean

from schweizer import Tournament, pair_round, read_tournament
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.model.settings import Settings
from schweizer.simulation.events import Rates, play_out, random_field, with_strengths
from schweizer.simulation.quality import quality_of
from tests.benchmarks.common import SCHWEIZER, heading, measure, row, timed

SYSTEMS = ("swiss", "keizer")
TURNS = 25


def season(system, size, nights, seed, absences):
    rng = random.Random(seed)
    field = with_strengths(random_field(size, rng), "good", rng)
    start = Tournament(players=(), settings=Settings(system=system, rounds=nights))
    event = play_out(start, field, Rates(absences=absences), rng)
    return event, {player.name: strength for player, strength in field}


def times(folder, size, nights, absences):
    """Of pairing the last night: the whole process, and the pairing alone. They take turns."""
    paths = [folder / f"{system}.pgn" for system in SYSTEMS]
    for system, path in zip(SYSTEMS, paths, strict=True):
        event, _ = season(system, size, nights, 1, absences)
        path.write_text(tournament_pgn(event.after(nights - 1)), "utf-8")
    events = list(map(read_tournament, paths))
    whole = [[measure([*SCHWEIZER, path, "-"]).seconds for path in paths] for _ in range(TURNS)]
    alone = [[timed(pair_round, event)[0] for event in events] for _ in range(TURNS)]
    return [list(map(min, zip(*turns, strict=True))) for turns in (whole, alone)]


def main():
    heading("Players × nights", "Away", "Process: Swiss, Keizer", "Ratio", "Pairing alone", "Ratio")
    for size, nights, absences in ((100, 40, 0), (100, 40, 0.25), (1000, 40, 0.25)):
        with tempfile.TemporaryDirectory() as folder:
            figures = times(Path(folder), size, nights, absences)
        cells = [(f"{a * 1000:.0f} ms, {b * 1000:.0f} ms", f"{b / a:.2f}") for a, b in figures]
        row(f"{size} × {nights}", f"{absences:.0%}", *cells[0], *cells[1])
    heading("30 players, 25 nights, 25% away", "Places between opponents, in 40 seasons")
    for system in SYSTEMS:
        seasons = (season(system, 30, 25, seed, 0.25) for seed in range(40))
        row(system, f"{fmean(quality_of(*own).mean_rank_gap for own in seasons):.1f}")


if __name__ == "__main__":
    main()
