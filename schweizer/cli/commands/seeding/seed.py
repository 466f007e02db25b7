"""`schweizer seed`."""

import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click

from schweizer.cli.commands.seeding.entry_list import (
    file_argument,
    note_columns,
    seed_option,
    sizes_value,
)
from schweizer.cli.options import reading
from schweizer.cli.terminal import (
    STANDARD_STREAM,
    Reporter,
    emit,
    for_excel,
    opened,
    say,
    source_name,
)
from schweizer.errors import InputError, Notice, blaming
from schweizer.errors.wording import counted
from schweizer.event.edits.create import create_file
from schweizer.formats.lists.workbook import is_workbook
from schweizer.formats.packing import HEAD_SIZE, content_of, peeked, without_packing_suffix
from schweizer.formats.seeding.contestants import MAX_CRITERIA, read_contestants
from schweizer.formats.seeding.list_file import ListFile
from schweizer.formats.seeding.movement_files import read_sizes, starts_with_numbers
from schweizer.inference.source import format_of, read_source
from schweizer.seeding.groups import Criteria, groups_by_rating, groups_by_strength, imbalance


@click.command()
@file_argument
@click.option(
    "--groups",
    "sizes",
    metavar="SIZES",
    callback=sizes_value,
    help="In place of the leading numbers: 1,5x11 is a group of 1 and five of 11.",
)
@click.option(
    "--by",
    metavar="HEADING",
    multiple=True,
    help=f"A column to balance; up to {MAX_CRITERIA}. Countries and clubs are found without it.",
)
@click.option(
    "--prefix", help="For a PGN: write PREFIX-1.pgn and so on. By default, FILE without its .pgn."
)
@seed_option
@reading
def seed(
    file: str,
    sizes: list[int] | None,
    by: tuple[str, ...],
    prefix: str | None,
    lot: int,
    reporter: Reporter,
) -> None:
    """Divide contestants into level, balanced groups.

    FILE, by default standard input, has the number of groups, their sizes, and then lines of
    id,name,strength,criterion. The lines are printed group after group. With --groups, FILE may be
    a spreadsheet's export, or a PGN, which is split into one new tournament file for each group.
    """
    if len(by) > MAX_CRITERIA:
        raise click.UsageError(f"--by can be given at most {MAX_CRITERIA} times.")
    with opened(file) as stream, blaming(source_name(file)):
        whole, is_tournament = _examined(stream, file)
        if not is_tournament:
            if prefix is not None or reporter.read_as.event is not None:
                raise click.UsageError("--prefix and --event are for a PGN, and this is a list.")
            text = ListFile(whole, reporter.read_as.encoding)
            _seed_list(text, source_name(file), sizes, by, lot, reporter)
        elif sizes is None or by:
            raise click.UsageError("A PGN needs --groups, and its %group lines stand for --by.")
        else:
            stem = (
                "group"
                if file == STANDARD_STREAM
                else str(Path(without_packing_suffix(file)).with_suffix(""))
            )
            _seed_tournament(whole, source_name(file), sizes, prefix or stem, lot, reporter)


def _examined(stream: BinaryIO, file: str) -> tuple[BinaryIO, bool]:
    """The stream, still whole, and whether it holds a tournament."""
    with blaming(source_name(file)):
        head, stream = peeked(content_of(stream, may_be_workbook=True).stream, HEAD_SIZE)
    if is_workbook(head):
        return stream, False
    stream, form = format_of(stream, file)
    return stream, form is not None


def _seed_list(
    text: ListFile,
    name: str,
    sizes: list[int] | None,
    by: Sequence[str],
    lot: int,
    reporter: Reporter,
) -> None:
    if starts_with_numbers(text) == (sizes is not None):
        raise InputError(
            "give the sizes of the groups either as leading numbers or with --groups",
            min(text.start + 1, max(len(text.lines), 1)),
            code="groups-given-twice",
        )
    sizes = sizes or read_sizes(text)
    entries = read_contestants(text, by)
    entries.require(sum(sizes), "the groups have")
    reporter.notices(name, entries.notices())
    contestants, (strength, rating, balanced, _) = entries.contestants, entries.columns
    criteria = [[(n, text) for n, text in enumerate(c.criteria) if text] for c in contestants]
    if strength is None and rating is None:
        notice = Notice(
            'no column is headed "Strength" or "Rating", so all count as equally strong',
            code="no-strength",
        )
        reporter.notices(name, [notice])
    note_columns(entries, "strength", [n for n in (strength, rating) if n is not None], reporter)
    note_columns(entries, "criteria", balanced, reporter)
    if rating is None:
        strengths = [contestant.strength for contestant in contestants]
        groups = groups_by_strength(sizes, strengths, criteria, lot)
        _summarise(groups, "strength", strengths, criteria, reporter)
    else:
        ratings = [contestant.rating for contestant in contestants]
        groups = groups_by_rating(sizes, ratings, criteria, lot)
        _summarise(groups, "rating", ratings, criteria, reporter)
    emit(for_excel(entries.reordered(chain(*groups))))


def _seed_tournament(
    stream: BinaryIO, name: str, sizes: list[int], prefix: str, lot: int, reporter: Reporter
) -> None:
    from schweizer.formats.pgn.commands.sections import section_lines

    tournament = read_source(stream, name, reporter.read_as).tournament
    reporter.notices(name, tournament.notices)
    players = [player for player in tournament.players if player.active]
    if len(players) != sum(sizes):
        raise InputError(
            "the groups have {count:#place}, but the file has {players:#active player}",
            code="group-sizes",
            count=sum(sizes),
            players=len(players),
        )
    paths = [Path(f"{prefix}-{number}.pgn") for number in range(1, len(sizes) + 1)]
    if taken := next(filter(os.path.lexists, paths), None):
        raise InputError(
            "this file exists already; choose another --prefix",
            source=str(taken),
            code="file-exists",
        )
    labels = defaultdict(list)
    for label, members in tournament.rules.groups:
        for member in members:
            labels[member].append(label)
    ratings = [player.rating for player in players]
    criteria = [labels[player.name] for player in players]
    groups = groups_by_rating(sizes, ratings, criteria, lot)
    _summarise(groups, "rating", ratings, criteria, reporter)
    for path, group in zip(paths, groups, strict=True):
        create_file(path, section_lines(tournament, [players[index] for index in group]))
        say(str(path))


def _summarise(
    groups: list[list[int]],
    measure: str,
    values: Sequence[float | None],
    criteria: Criteria,
    reporter: Reporter,
) -> None:
    for number, group in enumerate(groups, 1):
        known = [value for index in group if (value := values[index]) is not None]
        mean = f", mean {measure} {sum(known) / len(known):.2f}" if known else ""
        reporter.note(f"group {number}: {counted(len(group), 'contestant')}{mean}")
    if any(criteria) and not reporter.quiet:
        found, bound = imbalance(groups, criteria)
        reporter.note(f"imbalance {float(found):.2f}, lower bound {float(bound):.2f}")
