"""`schweizer undo`."""

from pathlib import Path

import click

from schweizer import storage
from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, complain
from schweizer.errors import InputError, counted
from schweizer.event.edits import remove_games
from schweizer.event.splices import editing
from schweizer.inference.slots import Slot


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
        # A whole schedule was added at once, and goes at once.
        numbers = [round_.number for round_ in tournament.schedule or rounds[-1:]]
        slots = [slot for number in numbers for slot in editor.file.placement.rounds[number]]
        number = numbers[-1]
        what = f"Rounds {numbers[0]} to {number} are" if numbers[1:] else f"Round {number} is"
        if tournament.settings.system.eliminates and (extra := _pending_tiebreaks(slots)):
            slots, what = extra, f"The tie-breaks of round {number} are"
        played = [slot for slot in slots if slot.is_finished_game or slot.entry.has_moves]
        if played and not force:
            raise InputError(
                f"round {number} has {counted(len(played), 'game')} with a result or moves;"
                " --force takes it back and keeps a backup",
                played[0].entry.line,
            )
        if played:
            complain(f"{file}: the file as it was is kept as {storage.back_up(file)}")
        remove_games(editor, slots)
    reporter.note(f"{what} taken back")


def _pending_tiebreaks(slots: list[Slot]) -> list[Slot]:
    """The open games, if they were all added below the rest of the round for pairs that played."""
    waiting = [slot for slot in slots if slot.is_open]
    played = {slot.pair for slot in slots if slot.is_finished_game}
    are_last = waiting == slots[len(slots) - len(waiting) :]
    return waiting if are_last and all(slot.pair in played for slot in waiting) else []
