"""`schweizer undo`."""

import click

from schweizer.cli.options import reading
from schweizer.cli.terminal import Reporter, event_at
from schweizer.event.change import games_among


@click.command()
@click.argument("file")
@click.option("--force", is_flag=True, help="Even if the round has results. A backup is kept.")
@reading
def undo(file: str, force: bool, reporter: Reporter) -> None:
    """Take back the last round."""
    change = event_at(file, reporter).undo(force=force)
    reporter.edited(file, change)
    first = games_among(change.before)[0]
    if first.place > 1:
        what = f"The tie-breaks of round {change.round} are"
    elif first.round != change.round:
        what = f"Rounds {first.round} to {change.round} are"
    else:
        what = f"Round {change.round} is"
    reporter.note(f"{what} taken back")
