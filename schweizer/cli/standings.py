"""`schweizer standings`."""

from dataclasses import replace

import click

from schweizer.cli.options import format_option, reporting
from schweizer.cli.terminal import Reporter, load, show
from schweizer.errors import InputError, blaming, counted
from schweizer.model.arguments import parse_tiebreaks
from schweizer.model.tournament import Tournament
from schweizer.standings import Standings
from schweizer.views.standings import standing_rows


@click.command()
@click.argument("file")
@click.option("--round", "number", type=click.IntRange(0), help="As they stood after this round.")
@click.option("--crosstable", is_flag=True, help="Show every round's opponent and result.")
@click.option("--tiebreaks", metavar="CODES", help="The order, such as BH/C1,BH,SB.")
@format_option
@reporting
def standings(
    file: str,
    number: int | None,
    crosstable: bool,
    tiebreaks: str | None,
    form: str,
    reporter: Reporter,
) -> None:
    """Show points and tie-breaks."""
    tournament = load(file, reporter).tournament
    if tiebreaks is not None:
        try:
            settings = replace(tournament.settings, tiebreaks=(parse_tiebreaks(tiebreaks),))
        except ValueError as wanted:
            raise click.UsageError(f"Each tie-break must be {wanted}.") from None
        tournament = replace(tournament, settings=settings)
    with blaming(tournament.source):
        if number is not None and number > len(tournament.rounds):
            raise InputError(
                f"there are results for only {counted(len(tournament.rounds), 'round')}"
            )
        table = Standings(tournament if number is None else tournament.after(number))
    reporter.notices(tournament.source, table.notices)
    show(standing_rows(table, crosstable, form), form)


def show_standings(tournament: Tournament) -> None:
    show(standing_rows(Standings(tournament), False, "text"), "text")
