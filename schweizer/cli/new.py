"""`schweizer new`."""

from collections import defaultdict
from pathlib import Path

import click

from schweizer import storage
from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, opened, source_name
from schweizer.errors import InputError, blaming, counted
from schweizer.formats.encoding import read_text
from schweizer.formats.pgn.escapes import command_named, escape_line, new_line
from schweizer.formats.spreadsheet import Entrant, read_entrants
from schweizer.model.arguments import MAX_NAME_LENGTH, MAX_ROUNDS
from schweizer.model.settings import GROUP


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--players",
    metavar="LIST.csv",
    required=True,
    help="A spreadsheet's export with names, and perhaps ratings and clubs.",
)
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), help="The length of the event.")
@click.option("--name", help="The name of the event.")
@reporting
def new(file: Path, players: str, rounds: int | None, name: str | None, reporter: Reporter) -> None:
    """Start an event from a list of players."""
    with opened(players) as stream, blaming(source_name(players)):
        entrants = read_entrants(read_text(stream))
    given = {"EventName": " ".join((name or "").split())[:MAX_NAME_LENGTH], "Rounds": rounds}
    lines = [
        escape_line(command_named(command), value) for command, value in given.items() if value
    ]
    create_event(file, lines + entry_lines(entrants))
    rated = sum(entrant.rating is not None for entrant in entrants)
    reporter.note(f"{file}: {counted(len(entrants), 'player')}, {rated} of them rated")


def entry_lines(entrants: list[Entrant]) -> list[str]:
    clubs: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in entrants:
        if entrant.club:
            clubs[entrant.club.casefold()].append(entrant)
    return [new_line(entrant.name, entrant.rating) for entrant in entrants] + [
        escape_line(GROUP, members[0].club, *(member.name for member in members))
        for members in clubs.values()
    ]


def create_event(path: Path, lines: list[str]) -> None:
    try:
        storage.create(path, "".join(f"{line}\n" for line in lines).encode())
    except FileExistsError:
        raise InputError(
            "this file exists already; choose another name", source=str(path)
        ) from None
