"""`schweizer boards`."""

import click

from schweizer.cli.options import format_option, reading
from schweizer.cli.terminal import Reporter, read_file, show
from schweizer.event.rounds import posted_with_notices
from schweizer.views.boards import board_rows


@click.command()
@click.argument("file")
@click.option("--round", "number", type=click.IntRange(1), help="By default, the current one.")
@format_option
@reading
def boards(file: str, number: int | None, form: str, reporter: Reporter) -> None:
    """Show a round as it is posted, with its results so far."""
    source = read_file(file, reporter)
    posted, notices = posted_with_notices(source, number)
    reporter.notices(source.tournament.source, notices)
    show(board_rows(posted, form), form)
