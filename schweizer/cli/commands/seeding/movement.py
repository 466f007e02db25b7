"""`schweizer movement`."""

import click

from schweizer.cli.commands.seeding.entry_list import file_argument
from schweizer.cli.terminal import emit, opened, source_name
from schweizer.errors import blaming
from schweizer.formats.seeding.list_file import ListFile
from schweizer.formats.seeding.movement_files import (
    MAX_NUMBERS,
    movement_text,
    read_first_round,
    require_end,
)
from schweizer.seeding import movements


@click.group()
def movement() -> None:
    """Print a movement, as `schweizer number` reads it."""


@movement.command()
@click.argument("pairs", type=click.IntRange(2, MAX_NUMBERS))
def howell(pairs: int) -> None:
    """The endless Howell. In an odd field, one pair rests in each round."""
    _print(movements.howell(pairs))


@movement.command()
@click.argument("tables", type=click.IntRange(2, MAX_NUMBERS // 2))
def mitchell(tables: int) -> None:
    """The Mitchell, with a skip if the number of tables is even."""
    _print(movements.mitchell(tables))


@movement.command()
@file_argument
def cyclic(file: str) -> None:
    """A cyclic Howell from its first round.

    FILE, by default standard input, has the number of rounds, the meetings in a round, 2, the
    numbers of moving and of stationary pairs, and the meetings of round 1.
    """
    with opened(file) as stream, blaming(source_name(file)):
        found = read_first_round(text := ListFile(stream))
        require_end(text)
    _print(found)


@movement.command()
@click.argument("players", type=click.IntRange(2, MAX_NUMBERS))
def berger(players: int) -> None:
    """FIDE's Berger table, White first. In an odd field, one player rests in each round."""
    _print(movements.berger(players))


def _print(table: movements.Movement) -> None:
    emit(movement_text(table).encode())
