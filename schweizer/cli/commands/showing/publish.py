"""`schweizer publish`."""

from pathlib import Path

import click

from schweizer.cli.options import reading
from schweizer.cli.terminal import Reporter, inform_of
from schweizer.errors import SchweizerError
from schweizer.errors.wording import counted, listed


@click.command()
@click.argument("source", type=click.Path(path_type=Path))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@reading
def publish(source: Path, folder: Path, reporter: Reporter) -> None:
    """Write a web site of an event, or of a folder of events.

    It works from any web space and from the disk. Run it again to bring DIR up to date: only what
    has changed is written, and only its own files are ever replaced or deleted.
    """
    from schweizer.site import Site

    if reporter.read_as.event is not None and source.is_dir():
        raise click.UsageError("--event needs one file, and not a folder.")
    done = Site(folder, reporter.read_as, reporter.strict).publish(source)
    for name, notices in done.notices.items():
        reporter.notices(name, notices)
    for error in done.errors:
        inform_of(error)
    if done.taken_off:
        reporter.note(
            f"note: taken off the site, since {source} lacks it: {listed(done.taken_off)}"
        )
    removed = f", {done.removed} removed" if done.removed else ""
    files = f"{counted(done.written, 'file')} written{removed}"
    reporter.note(f"{folder / 'index.html'}: {counted(done.events, 'event')}, {files}")
    if done.errors:
        raise SchweizerError(
            "{count:#event} could not be published; the rest of the site is up to date",
            code="partly-published",
            count=len(done.errors),
        )
