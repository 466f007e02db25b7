"""`schweizer simulate`."""

import os
import statistics
from dataclasses import replace
from typing import Any

import click

from schweizer.cli.commands.trying.generate import event_options, rounds_option, with_length
from schweizer.cli.meter import metered
from schweizer.cli.options import expanded, format_option, reading
from schweizer.cli.terminal import Reporter, load, show
from schweizer.errors import Notice
from schweizer.model.arguments import MAX_PLAYERS
from schweizer.model.rules import Rules
from schweizer.model.tournament import Tournament
from schweizer.simulation.events import NOISE, Rates
from schweizer.simulation.quality import Quality
from schweizer.simulation.trials import Experiment
from schweizer.views.tables import Row

_LABELS = (
    "Boards across score groups",
    "Player-rounds at colour ±2",
    "Third colour running, or ±3",
    "Same float twice running",
    "Rematches",
    "Kendall tau against strength",
    "Strongest player wins",
    "Byes to a leader",
    "Byes above the lowest eligible score",
    "Second byes",
    "Mean score gap of a board, in rounds",
    "Same colour twice running",
)


@click.command()
@click.argument("files", metavar="[SETTINGS.pgn]...", nargs=-1, callback=expanded)
@click.option(
    "--players",
    type=click.IntRange(2, MAX_PLAYERS),
    help="If not given, a file's own entrants play.",
)
@rounds_option
@click.option("--events", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--ratings", type=click.Choice(list(NOISE)), default="good", show_default=True)
@event_options
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. [default: all cores]")
@format_option
@reading
def simulate(
    files: tuple[str, ...],
    players: int | None,
    rounds: int | None,
    events: int,
    ratings: str,
    games: int | None,
    spread: int,
    seed: int,
    jobs: int | None,
    form: str,
    reporter: Reporter,
    **rates: float,
) -> None:
    """Compare the settings of several files over many random events, on the same fields."""
    read = {file: load(file, reporter).tournament for file in files} or {
        "defaults": Tournament(players=())
    }
    field = next((t.players for t in read.values() if sum(p.active for p in t.players) > 1), None)
    if players is None and field is None:
        raise click.UsageError("Give --players, or a file with entrants.")
    rounds = rounds or next((t.settings.rounds for t in read.values() if t.settings.rounds), None)
    starts = []
    for tournament in read.values():
        # Rules name players, and so hold only for the file's own field.
        rules = tournament.rules if players is None and tournament.players == field else Rules()
        start = replace(tournament, rounds=(), schedule=(), rules=rules)
        starts.append(with_length(start, rounds, games, seed))
    experiment = Experiment(starts, players or field or (), ratings, Rates(**rates), seed, spread)
    with metered("Playing", reporter.quiet):
        trials = experiment.trials(events, jobs or os.cpu_count() or 1)
    results = {}
    for name, qualities in zip(read, zip(*trials, strict=True), strict=True):
        results[name] = [quality for quality in qualities if quality is not None]
        if stuck := events - len(results[name]):
            notice = Notice(
                "{stuck} of {events} events got stuck, and are left out",
                code="events-stuck",
                stuck=stuck,
                events=events,
            )
            reporter.notices(name, [notice])
    rows = [_summary(name, qualities) for name, qualities in results.items()]
    show(_by_measure(rows) if form == "text" else rows, form)


def _summary(name: str, qualities: list[Quality]) -> Row:
    row: dict[str, Any] = {"settings": name, "events": len(qualities)}
    for index, measure in enumerate(Quality._fields):
        values = [quality[index] for quality in qualities]
        is_enough = len(values) > 1
        row[measure] = round(statistics.fmean(values), 4) if is_enough else None
        row[f"{measure}_se"] = (
            round(statistics.stdev(values) / len(values) ** 0.5, 4) if is_enough else None
        )
    return row


def _by_measure(rows: list[Row]) -> list[Row]:
    def cell(row: Row, measure: str) -> str:
        digits = 3 if measure in ("kendall_tau", "strongest_wins", "mean_score_gap") else 2
        mean, error = row[measure], row[f"{measure}_se"]
        return "" if mean is None else f"{mean:.{digits}f} ± {error:.{digits}f}"

    return [
        {"mean ± standard error": label}
        | {f" {row['settings']}": cell(row, measure) for row in rows}
        for measure, label in zip(Quality._fields, _LABELS, strict=True)
    ]
