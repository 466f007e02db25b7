"""`schweizer status`."""

from dataclasses import asdict

import click

from schweizer.cli.options import format_option, reading
from schweizer.cli.terminal import Reporter, emit, read_file, say, show, source_name
from schweizer.event import steps
from schweizer.views.tables import as_json


@click.command()
@click.argument("file")
@format_option
@reading
def status(file: str, form: str, reporter: Reporter) -> None:
    """Print ready, playing or over, for a script.

    The exit code is 0 for each of them, and 1 for an event that cannot go on. JSON and CSV add the
    round and the winner.
    """
    source = read_file(file, reporter)
    reporter.notices(source_name(file), source.reading_notices)
    found = steps.status(source)
    if form == "text":
        say(found.state)
    elif form == "json":
        emit(as_json(asdict(found)).encode())
    else:
        show([asdict(found)], form)
