"""What `seed` and `number` share."""

from collections.abc import Sequence

import click

from schweizer.cli.terminal import STANDARD_STREAM, Reporter
from schweizer.errors.wording import quoted
from schweizer.formats.seeding.contestants import EntryList
from schweizer.formats.seeding.movement_files import parse_sizes

file_argument = click.argument("file", default=STANDARD_STREAM)
seed_option = click.option(
    "--seed", "lot", type=int, default=0, help="Another seed gives another draw."
)


def sizes_value(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    try:
        return None if text is None else parse_sizes(text)
    except ValueError as error:
        raise click.BadParameter(f"{error}.") from None


def note_columns(entries: EntryList, role: str, columns: Sequence[int], reporter: Reporter) -> None:
    """Headings are recognised by guesswork, so the user is told which were taken."""
    if entries.headings:
        names = quoted("".join(entries.headings[index : index + 1]) for index in columns)
        reporter.note(f"{role}: {names or 'no column'}")
