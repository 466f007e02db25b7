"""`schweizer rate`."""

from typing import Any

import click

from schweizer.cli.meter import metered_reading
from schweizer.cli.options import Decorator, expanded, format_option, reading
from schweizer.cli.terminal import Reporter, emit, opened, show, source_name
from schweizer.errors import blaming
from schweizer.event.rating import CURVES, RANGES, Choices, Rater, read_curve
from schweizer.ratings import METHODS
from schweizer.views.ratings import accuracy_rows, rating_rows, roster_lines


def _number(flag: str, help: str) -> Decorator:
    low, high = RANGES[flag.removeprefix("--").replace("-", "_")]
    return click.option(flag, type=click.FloatRange(low, high), metavar="NUMBER", help=help)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=expanded)
@click.option("--method", type=click.Choice(list(METHODS)), default="ordo", show_default=True)
@_number("--initial", "The rating of a newcomer.")
@_number("--average", "ordo, edo: the mean rating, or the anchor's. [default: 2300]")
@click.option(
    "--anchor",
    metavar="NAME[=RATING]",
    multiple=True,
    help="ordo, edo: a player whose rating is fixed. May be given several times.",
)
@_number("--white-advantage", "ordo: use this value instead of fitting one.")
@_number("--k", "elo: one K factor for everybody.")
@click.option("--curve", metavar="fide|normal|FILE", help="elo: where expected scores come from.")
@_number("--deviation", "glicko: the deviation of a rating in the file. [default: 350]")
@_number("--drift", "glicko: c, its growth in a period. [default: 34.6]")
@_number("--tau", "glicko2: how fast volatility may change. [default: 0.5]")
@_number("--weight", "sonas: the weight of a game. [default: 1]")
@click.option("--roster", is_flag=True, help="Print %new lines for the next event.")
@click.option("--compare", is_flag=True, help="Rank the methods by how well they predict.")
@format_option
@reading
def rate(
    files: tuple[str, ...],
    method: str,
    curve: str | None,
    roster: bool,
    compare: bool,
    form: str,
    reporter: Reporter,
    **numbers: Any,
) -> None:
    """Compute ratings. Several files are successive rating periods."""
    if roster and compare:
        raise click.UsageError("Choose one of --roster and --compare.")
    choices = Choices(**numbers, curve=curve)
    choices.check(None if compare else method)
    if curve is not None and curve not in CURVES:
        with opened(curve) as stream, blaming(source_name(curve)):
            choices = choices._replace(curve=read_curve(stream))
    rater = Rater(reporter.read_as, with_rounds=compare)
    for file in files:
        with opened(file) as stream, metered_reading(stream, reporter.quiet):
            notices = rater.read(stream, source_name(file))
        reporter.notices(source_name(file), notices)
    if compare:
        show(accuracy_rows(rater.compare(choices)), form)
        return
    ratings = rater.rate(method, choices, for_next_event=roster)
    reporter.notices(None, ratings.notices)
    if roster:
        emit("".join(f"{line}\n" for line in roster_lines(ratings.players)).encode())
    else:
        show(rating_rows(ratings.players, 1 if form == "text" else 3), form)
