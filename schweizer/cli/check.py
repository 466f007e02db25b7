"""`schweizer check`."""

from dataclasses import asdict

import click

from schweizer.cli.meter import metered
from schweizer.cli.options import format_option, reading, system_option
from schweizer.cli.terminal import Reporter, inform, load, show
from schweizer.errors.wording import counted
from schweizer.event.questions import checked
from schweizer.systems.check import DIFFERENCE


@click.command()
@click.argument("file")
@system_option
@format_option
@reading
def check(file: str, system: str | None, form: str, reporter: Reporter) -> int:
    """Pair every round again, and report the differences.

    Exits with 0 only if there are none. Rematches, second byes and colour violations are listed
    too.
    """
    tournament = load(file, reporter).tournament.with_system(system)
    with metered("Checking", reporter.quiet):
        found = checked(tournament)
    system = f'%System "{tournament.settings.system}"'
    show([asdict(finding) for finding in found], form)
    if differences := sum(finding.kind == DIFFERENCE for finding in found):
        where = counted(differences, "round")
        inform(f"{tournament.source}: differs from {system} in {where}")
        return 1
    reporter.note(f"Every round agrees with {system}")
    return 0
