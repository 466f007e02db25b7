"""`schweizer rate`."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import click
import numpy as np

from schweizer.cli.options import Decorator, format_option, reporting
from schweizer.cli.terminal import Reporter, emit, opened, show, source_name
from schweizer.errors import InputError, Notice, blaming
from schweizer.formats.curves import read_curve_table
from schweizer.formats.encoding import read_text
from schweizer.formats.spelling import find_player
from schweizer.inference.periods import PeriodReader
from schweizer.ratings import METHODS, elo
from schweizer.ratings.compare import compare as compare_methods
from schweizer.ratings.pool import Options, Pool
from schweizer.views.ratings import rating_rows, roster_lines

_BAR_FROM = 5 * 10**6
_USED_BY = {
    "initial": "elo glicko glicko2 sonas ingo harkness",
    "average": "ordo edo",
    "anchor": "ordo edo",
    "white_advantage": "ordo",
    "k": "elo",
    "curve": "elo",
    "deviation": "glicko glicko2",
    "drift": "glicko",
    "tau": "glicko2",
    "weight": "sonas",
}


def _number(name: str, help: str, low: float, high: float = 10**5) -> Decorator:
    return click.option(name, type=click.FloatRange(low, high), metavar="NUMBER", help=help)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--method", type=click.Choice(list(METHODS)), default="ordo", show_default=True)
@_number("--initial", "The rating of a newcomer.", 0)
@_number("--average", "ordo, edo: the mean rating, or the anchor's. [default: 2300]", -(10**5))
@click.option(
    "--anchor", metavar="NAME[=RATING]", help="ordo, edo: the player whose rating is fixed."
)
@_number("--white-advantage", "ordo: use this value instead of fitting one.", -1000, 1000)
@_number("--k", "elo: one K factor for everybody.", 0, 1000)
@click.option("--curve", metavar="fide|normal|FILE", help="elo: where expected scores come from.")
@_number("--deviation", "glicko: the deviation of a rating in the file. [default: 350]", 1, 350)
@_number("--drift", "glicko: c, its growth in a period. [default: 34.6]", 0, 350)
@_number("--tau", "glicko2: how fast volatility may change. [default: 0.5]", 0.1, 2)
@_number("--weight", "sonas: the weight of a game. [default: 1]", 0, 10)
@click.option("--roster", is_flag=True, help="Print %new lines for the next event.")
@click.option("--compare", is_flag=True, help="Rank the methods by how well they predict.")
@format_option
@reporting
def rate(
    files: tuple[str, ...],
    method: str,
    roster: bool,
    compare: bool,
    form: str,
    reporter: Reporter,
    **chosen: Any,
) -> None:
    """Compute ratings. Several files are successive rating periods."""
    chosen = {name: value for name, value in chosen.items() if value is not None}
    for name, value in chosen.items():
        flag = f"--{name.replace('_', '-')}"
        if method not in _USED_BY[name].split() and not compare:
            users = ", ".join(_USED_BY[name].split())
            raise click.UsageError(f"{flag} has no effect on {method}; it is for --method {users}.")
        if isinstance(value, float) and math.isnan(value):
            raise click.UsageError(f"{flag} takes a number.")
    if roster and compare:
        raise click.UsageError("Choose one of --roster and --compare.")
    reader = PeriodReader(with_rounds=compare)
    for file in files:
        with _with_progress(file, reporter) as stream, blaming(source_name(file)):
            notices = reader.read(stream, source_name(file))
        reporter.notices(source_name(file), notices)
    pool = reader.pool()
    if len(pool.games) == 0:
        raise InputError("there is no played game to rate", source=source_name(files[-1]))
    options = _options(chosen, pool)
    if compare:
        table = compare_methods(pool, replace(options, anchor=None))
        show(
            [
                {k: round(v, 5) if isinstance(v, float) else v for k, v in a._asdict().items()}
                for a in table
            ],
            form,
        )
        return
    rated = METHODS[method](pool, options)
    reporter.notices(None, rated.notices)
    if roster:
        is_adrift = method in _USED_BY["average"].split() and not {"average", "anchor"} & set(
            chosen
        )
        if is_adrift and not np.isnan(pool.ratings).all():
            mean = round(float(np.nanmean(pool.ratings)))
            message = (
                f"the mean is {Options.average:g}; to keep that of the files, give --average {mean}"
            )
            reporter.notices(None, [Notice(message)])
        emit("".join(f"{line}\n" for line in roster_lines(pool, rated)).encode())
    else:
        show(rating_rows(pool, rated, 1 if form == "text" else 3), form)


def _options(chosen: dict[str, Any], pool: Pool) -> Options:
    if (anchor := chosen.get("anchor")) is not None:
        name, _, rating = anchor.rpartition("=")
        if (
            name
            and anchor not in pool.names
            and rating.removeprefix("-").replace(".", "", 1).isdecimal()
        ):
            anchor, chosen["average"] = name, float(rating)
        chosen["anchor"] = find_player(anchor, {name: name for name in pool.names})
    if (curve := chosen.get("curve")) in ("fide", "normal"):
        chosen["curve"] = elo.fide_curve if curve == "fide" else elo.normal_curve
    elif curve is not None:
        with opened(curve) as stream, blaming(source_name(curve)):
            chosen["curve"] = elo.table_curve(*read_curve_table(read_text(stream)))
    return Options(**chosen)


@contextmanager
def _with_progress(file: str, reporter: Reporter) -> Iterator[BinaryIO]:
    with opened(file) as stream:
        size = Path(file).stat().st_size if Path(file).is_file() else 0
        if size < _BAR_FROM or reporter.quiet or not sys.stderr.isatty():
            yield stream
            return
        from rich.console import Console
        from rich.progress import wrap_file

        console = Console(stderr=True)
        with wrap_file(
            stream, size, description="Reading", console=console, transient=True
        ) as watched:
            yield watched
