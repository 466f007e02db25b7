"""`schweizer number`."""

import os
from collections.abc import Iterator

import click

from schweizer.cli.commands.seeding.entry_list import (
    file_argument,
    note_columns,
    seed_option,
    sizes_value,
)
from schweizer.cli.options import encoding_option, reporting
from schweizer.cli.terminal import Reporter, emit, for_excel, opened, source_name
from schweizer.errors import InputError, Notice, blaming
from schweizer.errors.wording import listed
from schweizer.formats.seeding.contestants import EntryList, read_contestants
from schweizer.formats.seeding.list_file import ListFile
from schweizer.formats.seeding.movement_files import (
    MAX_NUMBERS,
    read_movement,
    require_end,
    starts_with_numbers,
)
from schweizer.seeding.movements import Movement, berger, howell, mitchell
from schweizer.seeding.numbering import DEFAULT_EFFORT, Numbering, improvements

_NAMED = {"howell": howell, "mitchell": lambda pairs: mitchell(pairs // 2), "berger": berger}


@click.command()
@file_argument
@click.option(
    "--movement",
    "name",
    metavar="NAME|FILE",
    help=f"In place of the leading numbers: {', '.join(_NAMED)}, or a file that holds them.",
)
@click.option(
    "--blocks",
    "--groups",
    metavar="SIZES",
    callback=sizes_value,
    help="Runs of numbers that nobody leaves: with 7,1 the last contestant keeps number 8.",
)
@click.option("--by", metavar="HEADING", help="The column with the criterion.")
@click.option(
    "--effort",
    metavar="STEPS",
    type=click.IntRange(0),
    default=DEFAULT_EFFORT,
    show_default=True,
    help="The length of the search. A million steps take about a second.",
)
@seed_option
@encoding_option
@reporting
def number(
    file: str,
    name: str | None,
    blocks: list[int] | None,
    by: str | None,
    effort: int,
    lot: int,
    encoding: str | None,
    reporter: Reporter,
) -> None:
    """Number contestants so that compatriots meet early.

    FILE, by default standard input, has a movement as `schweizer movement` prints it, and then
    lines of id,name,strength,criterion. With --movement it may be a spreadsheet's export. The lines
    are printed in the order of their numbers. Ctrl-C prints the best order so far.
    """
    with opened(file) as stream, blaming(source_name(file)):
        movement, entries = _read(ListFile(stream, encoding), name, by)
        if blocks is not None:
            entries.require(sum(blocks), "the blocks have")
            movement = movement._replace(blocks=tuple(blocks))
    reporter.notices(source_name(file), entries.notices())
    note_columns(entries, "criterion", entries.columns.criteria[:1], reporter)
    if not entries.columns.criteria:
        notice = Notice(
            'no column is headed "Country" or "Club"; name the criterion with --by',
            code="no-criterion",
        )
        reporter.notices(source_name(file), [notice])
    criteria = [next(iter(contestant.criteria), None) for contestant in entries.contestants]
    best = _follow(improvements(movement, criteria, lot, effort), effort, reporter)
    emit(for_excel(entries.reordered(best.order)))


def _read(text: ListFile, name: str | None, by: str | None) -> tuple[Movement, EntryList]:
    if starts_with_numbers(text) == (name is not None):
        raise InputError(
            "give the movement either as leading numbers or with --movement",
            min(text.start + 1, max(len(text.lines), 1)),
            code="movement-given-twice",
        )
    movement = read_movement(text) if name is None else None
    entries = read_contestants(text, [by] if by else [])
    movement = movement or _movement_called(str(name), entries)
    entries.require(movement.size, "the movement has")
    return movement, entries


def _movement_called(name: str, entries: EntryList) -> Movement:
    if (build := _NAMED.get(name.lower())) is None:
        if not os.path.lexists(name):
            raise click.UsageError(f"'{name}' is no file, and not {listed(_NAMED, last='or')}.")
        with opened(name) as stream, blaming(name):
            movement = read_movement(text := ListFile(stream))
            require_end(text)
        return movement
    count = len(entries.contestants)
    if not 2 <= count <= MAX_NUMBERS:
        raise InputError(
            "the list has {count:#contestant}; a movement needs 2 to {max_numbers}",
            entries.last_line,
            code="movement-size",
            count=count,
            max_numbers=MAX_NUMBERS,
        )
    if (movement := build(count)).size != count:
        raise InputError(
            "a Mitchell needs an even number of pairs, not {count}; add a line for the phantom",
            entries.last_line,
            code="odd-mitchell",
            count=count,
        )
    return movement


def _follow(search: Iterator[Numbering], effort: int, reporter: Reporter) -> Numbering:
    best = shown = next(search)
    try:
        reporter.note(f"the order given scores {best.score} (last round/sum of squares)")
        for best in search:
            # Small gains come in floods.
            is_due = best.step > shown.step + effort // 100
            if is_due or best.score.last_round < shown.score.last_round:
                reporter.note(f"step {best.step} of {effort}: {best.score}")
                shown = best
    except KeyboardInterrupt:
        reporter.note("interrupted")
    reporter.note(f"best score {best.score}, found at step {best.step}")
    return best
