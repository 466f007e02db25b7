"""`schweizer series`."""

from pathlib import Path

import click

from schweizer.cli.options import expanded, reading
from schweizer.cli.terminal import Reporter, emit, load, show, source_name
from schweizer.event.series import series_of
from schweizer.model.arguments import MAX_ROUNDS, place_points
from schweizer.views.series import event_labels, series_rows
from schweizer.views.tables import FORMATS


def _points(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    try:
        return None if text is None else place_points(text)
    except ValueError as wanted:
        raise click.UsageError(f"--points must be {wanted}.") from None


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=expanded)
@click.option(
    "--points",
    metavar="LIST",
    callback=_points,
    help="What the places give, such as 10,8,6. Without it the game points count.",
)
@click.option(
    "--best", type=click.IntRange(1, MAX_ROUNDS), metavar="N", help="So many events count for each."
)
@click.option(
    "--places",
    type=click.Choice(("tiebreaks", "points")),
    help="points: those on equal points share their places. [default: tiebreaks]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice((*FORMATS, "html")),
    default="text",
    help="How to print the table. html is a page of its own.",
)
@reading
def series(
    files: tuple[str, ...],
    points: tuple[int, ...] | None,
    best: int | None,
    places: str | None,
    form: str,
    reporter: Reporter,
) -> None:
    """Add up several events, such as those of a Grand Prix.

    An option overrules what the files say with %SeriesPoints, %SeriesBest and %SeriesPlaces.
    """
    if len({Path(file).resolve() for file in files}) < len(files):
        raise click.UsageError("A file is named twice, and would count twice.")
    table = series_of({source_name(f): load(f, reporter) for f in files}, points, best, places)
    reporter.notices(None, table.notices)
    if form == "html":
        from schweizer.views.report.series import series_page

        emit(series_page(table).encode())
        return
    show(series_rows(table, form), form)
    if form == "text":
        reporter.note("; ".join(event_labels(table)))
        reporter.note(table.rules.sentence)
