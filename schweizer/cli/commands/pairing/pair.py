"""`schweizer pair` and `status`."""

from dataclasses import asdict
from typing import Any

import click

from schweizer.cli.next_round import Request, append_next_round, write_next_round
from schweizer.cli.options import format_option, reading, system_option
from schweizer.cli.terminal import (
    STANDARD_STREAM,
    Reporter,
    emit,
    read_file,
    say,
    show,
    source_name,
)
from schweizer.event.status import status_of
from schweizer.views.tables import FORMATS, as_json


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="[OUT]", required=False)
@click.option("--append", is_flag=True, help="Add the round to IN itself, and print its boards.")
@click.option(
    "--format",
    "form",
    type=click.Choice(("pgn", "javafo", *FORMATS)),
    help="Write the round in this form. Without OUT it goes to standard output.",
)
@click.option(
    "--all",
    "whole_schedule",
    is_flag=True,
    help="All remaining rounds of a round robin or a gauntlet.",
)
@system_option
@reading
def pair(source: str, target: str | None, append: bool, reporter: Reporter, **wishes: Any) -> None:
    """Pair the next round.

    Reads the tournament in IN and writes its next round, and only that, to OUT. Either may be - for
    standard input or output. A TRF is answered with JaVaFo's list, unless OUT ends in .pgn.
    """
    request = Request(**wishes)
    if append and (target is not None or source == STANDARD_STREAM):
        raise click.UsageError("--append takes one file, and adds the round to it.")
    if append and request.system:
        raise click.UsageError("With --append, name the system in the file, with %System.")
    if append:
        append_next_round(source, request, reporter)
    elif target is None and request.form is None:
        raise click.UsageError("Name the file for the round, or use --append.")
    else:
        write_next_round(source, target or STANDARD_STREAM, request, reporter)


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
    found = status_of(source)
    if form == "text":
        say(found.state)
    elif form == "json":
        emit(as_json(asdict(found)).encode())
    else:
        show([asdict(found)], form)
