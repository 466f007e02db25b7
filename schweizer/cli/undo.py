"""`schweizer undo`."""

from pathlib import Path

import click

from schweizer import storage
from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, complain
from schweizer.errors import InputError, counted
from schweizer.formats.pgn.edits import remove_round
from schweizer.formats.pgn.splices import editing


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Even if the round has results. A backup is kept.")
@reporting
def undo(file: Path, force: bool, reporter: Reporter) -> None:
    """Take back the last round."""
    with editing(file) as editor:
        tournament = editor.file.tournament
        if not (rounds := tournament.rounds + tournament.schedule):
            raise InputError("there is no round to take back")
        number = rounds[-1].number
        slots = editor.file.placement.rounds[number]
        played = [slot for slot in slots if slot.is_finished_game or slot.entry.has_moves]
        if played and not force:
            raise InputError(
                f"round {number} has {counted(len(played), 'game')} with a result or moves;"
                " --force takes it back and keeps a backup",
                played[0].entry.line,
            )
        if played:
            complain(f"{file}: the file as it was is kept as {storage.back_up(file)}")
        remove_round(editor, number)
    reporter.note(f"Round {number} is taken back")
