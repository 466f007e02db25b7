"""`schweizer players`."""

import click

from schweizer.cli.options import format_option, reading
from schweizer.cli.terminal import Reporter, load, show
from schweizer.views.players import for_reading, player_rows


@click.command()
@click.argument("file")
@format_option
@reading
def players(file: str, form: str, reporter: Reporter) -> None:
    """Show the start list, with pairing numbers."""
    rows = player_rows(load(file, reporter).tournament)
    show(for_reading(rows) if form == "text" else rows, form)
