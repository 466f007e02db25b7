"""`schweizer enter`."""

import click

from schweizer.cli.list_options import ListReading, list_options
from schweizer.cli.options import event_option, reporting
from schweizer.cli.terminal import Reporter, event_at, say, source_name
from schweizer.event.creation import enter_players
from schweizer.event.entrants import Admission, Correction
from schweizer.formats.options import ReadOptions


@click.command()
@click.argument("file")
@click.argument("players", metavar="LIST")
@click.option("--dry-run", is_flag=True, help="Only say what would change.")
@list_options
@event_option
@reporting
def enter(
    file: str,
    players: str,
    dry_run: bool,
    reading: ListReading,
    event: str | None,
    reporter: Reporter,
) -> None:
    """Add a list of players to an event, and update those who are in it.

    A row means the player with its id, or else with its name. An empty cell clears nothing, and
    nobody is removed.
    """
    entrants = reading.read(players, reporter).entrants
    target = event_at(file, reporter._replace(read_as=ReadOptions(None, event)))
    if reading.options.encoding and target.tournament.encoding != "utf-8":
        # The list's code page is the event's too, but only if that is in a code page at all.
        read_as = ReadOptions(reading.options.encoding, event)
        target = event_at(file, reporter._replace(read_as=read_as))
    make = target.try_out if dry_run else target.edit
    update, change = make(enter_players, entrants, source_name(players))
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
