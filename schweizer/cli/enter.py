"""`schweizer enter`."""

import click

from schweizer.cli.list_options import ListReading, list_options
from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, event_at, say, source_name
from schweizer.event.creation import enter_players
from schweizer.event.entrants import Admission, Correction


@click.command()
@click.argument("file")
@click.argument("players", metavar="LIST")
@click.option("--dry-run", is_flag=True, help="Only say what would change.")
@list_options
@reporting
def enter(file: str, players: str, dry_run: bool, reading: ListReading, reporter: Reporter) -> None:
    """Add a list of players to an event, and update those who are in it.

    A row means the player with its id, or else with its name. An empty cell clears nothing, and
    nobody is removed.
    """
    entrants = reading.read(players, reporter).entrants
    with event_at(file, reporter).file.editing() as editor:
        update, change = enter_players(editor, entrants, source_name(players), dry_run)
    reporter.notices(source_name(players), update.notices)
    reporter.edited(file, change)
    changed = [admission for admission in update.admissions if admission.lines]
    say(*map(_described, changed))
    entered = sum(admission.is_new for admission in changed)
    summary = (
        f"{entered} entered, {len(changed) - entered} updated,"
        f" {len(update.admissions) - len(changed)} unchanged"
    )
    reporter.note(f"{file}: {summary}{', if this were no dry run' if dry_run else ''}")


def _described(admission: Admission) -> str:
    verb = "Entered" if admission.is_new else "Updated"
    changes = ", ".join(map(_change_text, admission.changes))
    return f"{verb} {admission.name}: {changes}" if changes else f"{verb} {admission.name}"


def _change_text(change: Correction) -> str:
    field, old, new = change
    return f"{field} {old} -> {new}" if old else f"{field} {new}"
