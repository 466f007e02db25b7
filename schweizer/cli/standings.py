"""`schweizer standings`."""

import click

from schweizer.cli.options import format_option, reporting, system_option
from schweizer.cli.terminal import Reporter, load, show
from schweizer.errors import blaming
from schweizer.model.tiebreaks import parse_tiebreaks
from schweizer.model.tournament import Tournament
from schweizer.standings import Standings
from schweizer.views.standings import standing_rows


def _codes(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else parse_tiebreaks(text)
    except ValueError as wanted:
        raise click.UsageError(f"Each tie-break must be {wanted}.") from None


@click.command()
@click.argument("file")
@click.option("--round", "number", type=click.IntRange(0), help="As they stood after this round.")
@click.option("--crosstable", is_flag=True, help="Show every round's opponent and result.")
@click.option(
    "--tiebreaks", metavar="CODES", callback=_codes, help="The order, such as BH/C1,BH,SB."
)
@system_option
@format_option
@reporting
def standings(
    file: str,
    number: int | None,
    crosstable: bool,
    tiebreaks: str | None,
    system: str | None,
    form: str,
    reporter: Reporter,
) -> None:
    """Show points and tie-breaks."""
    tournament = load(file, reporter).tournament
    with blaming(tournament.source):
        table = Standings(tournament, number, system, tiebreaks)
    reporter.notices(tournament.source, table.notices)
    show(standing_rows(table, crosstable, form), form)


def show_standings(tournament: Tournament) -> None:
    show(standing_rows(Standings(tournament), False, "text"), "text")
