"""`schweizer report`."""

from pathlib import Path

import click

from schweizer.cli.options import reading
from schweizer.cli.terminal import Reporter, deliver, load, require_two_files
from schweizer.errors import blaming
from schweizer.event.output import write_output
from schweizer.model.tournament import Tournament
from schweizer.views.report import report_html, report_page
from schweizer.views.report.documents import DOCUMENTS, Documents

_SECONDS_IN_PLAY = 10
_OTHER_NAMES = {"boards": "pairings", "names": "by-name", "players": "start-list"}


def _sections(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str]:
    if text is None:
        return []
    known = {key.replace("-", ""): key for key in DOCUMENTS} | _OTHER_NAMES
    keys = []
    for word in text.replace(",", " ").split() or [text]:
        key = known.get(word.lower().replace("-", "").replace("_", ""))
        if key is None:
            raise click.UsageError(f'There is no section "{word}"; take {", ".join(DOCUMENTS)}.')
        keys.append(key)
    return keys


@click.command()
@click.argument("file")
@click.argument("target", metavar="OUT.html")
@click.option("--round", "number", type=click.IntRange(0), help="As the event stood at this round.")
@click.option(
    "--sections",
    metavar="LIST",
    callback=_sections,
    help=f"Only these, in this order: {', '.join(DOCUMENTS)}.",
)
@click.option(
    "--refresh",
    type=click.IntRange(0, 86_400),
    metavar="SECONDS",
    help="How often the page reloads itself; 0 is never. [default: 15, until the event is over]",
)
@reading
def report(
    file: str,
    target: str,
    number: int | None,
    sections: list[str],
    refresh: int | None,
    reporter: Reporter,
) -> None:
    """Write one page to show or print: pairings, standings, crosstable and more."""
    require_two_files(file, target, "name another file for the report")
    source = load(file, reporter)
    with blaming(source.tournament.source):
        event = Documents(source.tournament, number)
        reporter.notices(source.tournament.source, event.check(sections))
        deliver(report_page(event, sections, refresh).encode(), target, source)


def write_report(tournament: Tournament, path: Path) -> None:
    """For `play`, which may be started again for more rounds: the page always reloads itself."""
    write_output(path, report_html(tournament, refresh=_SECONDS_IN_PLAY).encode(), None)
