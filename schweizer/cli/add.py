"""`schweizer add`."""

import click

from schweizer.cli.options import reading
from schweizer.cli.terminal import Reporter, event_at, say


@click.command()
@click.argument("file")
@click.argument("name", metavar="COMMAND")
@click.argument("values", metavar="VALUE...", nargs=-1, required=True)
@reading
def add(file: str, name: str, values: tuple[str, ...], reporter: Reporter) -> None:
    """Add an escape command to the file, once it is checked.

    For example: add event.pgn bye "Noor Haddad" 4 0.5. `schweizer commands` lists them all.
    """
    change = event_at(file, reporter).add(name, *values)
    say(*change.lines)
    reporter.edited(file, change)
