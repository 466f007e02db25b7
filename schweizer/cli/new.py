"""`schweizer new`."""

from pathlib import Path

import click

from schweizer.cli.list_options import ListReading, list_options
from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter
from schweizer.errors.wording import counted
from schweizer.event.creation import create_file
from schweizer.event.entrants import new_event
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.settings import SYSTEM_NAMES


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--players",
    metavar="LIST",
    required=True,
    help="A workbook or a text with names, and perhaps ratings, ids, titles, clubs and more.",
)
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), help="The length of the event.")
@click.option("--name", help="The name of the event.")
@click.option("--system", type=click.Choice(SYSTEM_NAMES), help="The pairing system.")
@click.option(
    "--cycles", type=click.IntRange(1, MAX_ROUNDS), help="Of a round robin or a gauntlet."
)
@click.option(
    "--lot",
    metavar="SEED",
    type=click.IntRange(0, 2**64),
    help="Draws a round robin's numbers. Otherwise they are in the order of the list.",
)
@list_options
@reporting
def new(
    file: Path,
    players: str,
    rounds: int | None,
    name: str | None,
    system: str | None,
    cycles: int | None,
    lot: int | None,
    reading: ListReading,
    reporter: Reporter,
) -> None:
    """Start an event from a list of players."""
    entrants = reading.read(players, reporter).entrants
    event = new_event(entrants, name=name, system=system, rounds=rounds, cycles=cycles, lot=lot)
    reporter.notices(str(file), event.notices)
    create_file(file, event.lines)
    rated = sum(entrant.rating is not None for entrant in entrants)
    reporter.note(f"{file}: {counted(len(entrants), 'player')}, {rated} of them rated")
