"""`schweizer report`."""

from pathlib import Path

import click

from schweizer.cli.options import reading
from schweizer.cli.terminal import Reporter, deliver, load, require_two_files
from schweizer.errors import blaming
from schweizer.event.output import write_output
from schweizer.model.tournament import Tournament
from schweizer.views.report import report_html


@click.command()
@click.argument("file")
@click.argument("target", metavar="OUT.html")
@reading
def report(file: str, target: str, reporter: Reporter) -> None:
    """Write one page with pairings, standings, crosstable, cards and charts."""
    require_two_files(file, target, "name another file for the report")
    source = load(file, reporter)
    with blaming(source.tournament.source):
        deliver(report_html(source.tournament).encode(), target, source)


def write_report(tournament: Tournament, path: Path) -> None:
    write_output(path, report_html(tournament).encode(), None)
