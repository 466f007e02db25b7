"""`schweizer rate`."""

from typing import Any

import click

from schweizer.cli.meter import metered_reading
from schweizer.cli.options import Decorator, expanded, reading
from schweizer.cli.terminal import Reporter, emit, opened, show, source_name
from schweizer.errors import blaming
from schweizer.event.rating import CURVES, RANGES, Choices, Rater, read_curve
from schweizer.inference.periods import Selection
from schweizer.ratings import METHODS
from schweizer.views.ratings import (
    accuracy_rows,
    errors_remark,
    rating_rows,
    readable_rows,
    roster_lines,
)
from schweizer.views.tables import FORMATS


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
@click.option("--min-games", type=click.IntRange(0), metavar="N", help="List nobody with fewer.")
@click.option("--as-played", is_flag=True, help="Ignore %rename, so that versions stay apart.")
@click.option(
    "--without-faults",
    is_flag=True,
    help="Leave out the games that a crash, an illegal move or a stall ended.",
)
@click.option("--roster", is_flag=True, help="Print %new lines for the next event.")
@click.option("--compare", is_flag=True, help="Rank the methods by how well they predict.")
@click.option(
    "--format",
    "form",
    type=click.Choice([*FORMATS, "html"]),
    default="text",
    help="How to print the table. html is a page of its own.",
)
@click.option("--title", help="The heading of that page.")
@reading
def rate(
    files: tuple[str, ...],
    method: str,
    curve: str | None,
    as_played: bool,
    without_faults: bool,
    roster: bool,
    compare: bool,
    form: str,
    title: str | None,
    reporter: Reporter,
    **numbers: Any,
) -> None:
    """Compute ratings. Several files are successive rating periods."""
    if roster and compare:
        raise click.UsageError("Choose one of --roster and --compare.")
    if form == "html" and (roster or compare):
        raise click.UsageError("--format html is for the rating list itself.")
    if title is not None and form != "html":
        raise click.UsageError("--title needs --format html.")
    choices = Choices(**numbers, curve=curve)
    choices.check(None if compare else method)
    if curve is not None and curve not in CURVES:
        with opened(curve) as stream, blaming(source_name(curve)):
            choices = choices._replace(curve=read_curve(stream))
    selection = Selection(as_played, without_faults, compare, is_alone=len(files) == 1)
    rater = Rater(reporter.read_as, selection)
    for file in files:
        with opened(file) as stream, metered_reading(stream, reporter.quiet):
            notices = rater.read(stream, source_name(file))
        reporter.notices(source_name(file), notices)
    if compare:
        table = rater.compare(choices)
        reporter.notices(None, rater.notices)
        show(accuracy_rows(table), form)
        return
    ratings = rater.rate(method, choices, for_next_event=roster)
    reporter.notices(None, ratings.notices)
    if roster:
        emit("".join(f"{line}\n" for line in roster_lines(ratings.players)).encode())
    elif form == "html":
        from schweizer.views.report.rating_list import rating_list_page

        emit(rating_list_page(ratings, title or "Rating list").encode())
    elif form == "text":
        show(readable_rows(ratings.players), form)
        if remark := errors_remark(ratings.players):
            reporter.note(f"note: {remark}")
    else:
        show(rating_rows(ratings.players, 3), form)
