"""`schweizer explain` and `check`."""

from collections.abc import Iterator
from dataclasses import asdict

import click

from schweizer.cli.commands.showing.standings import explain_tiebreaks
from schweizer.cli.meter import metered
from schweizer.cli.options import format_option, reading, system_option
from schweizer.cli.remedies import TERMINAL
from schweizer.cli.terminal import Reporter, emit, inform, load, say, show, source_name
from schweizer.errors import blaming
from schweizer.errors.wording import counted
from schweizer.event.questions import checked, explained
from schweizer.systems.check import DIFFERENCE
from schweizer.systems.explanation import Answer
from schweizer.views.tables import as_json, render


@click.command()
@click.argument("file")
@click.argument("name", required=False)
@click.argument("other", required=False)
@click.option("--round", "number", type=click.IntRange(1), help="Explain this earlier round.")
@click.option("--tiebreaks", is_flag=True, help="Show each term of NAME's score and tie-breaks.")
@format_option
@reading
def explain(
    file: str,
    name: str | None,
    other: str | None,
    number: int | None,
    tiebreaks: bool,
    form: str,
    reporter: Reporter,
) -> None:
    """Say why the round is paired as it is, in sentences and then in figures.

    With NAME, explains that player's board and the nearest alternatives. With NAME and OTHER, says
    what speaks against their meeting. Either may be BYE. A round that is paired but has no results
    is explained as it stands in the file.
    """
    if tiebreaks and (name is None or other is not None):
        raise click.UsageError("--tiebreaks takes one NAME.")
    read = load(file, reporter)
    if tiebreaks and name is not None:
        explain_tiebreaks(read, name, number, form, reporter)
        return
    with metered("Pairing", reporter.quiet):
        reply = explained(read, [text for text in (name, other) if text is not None], number)
    if read.tournament.settings.seed == 0:
        reporter.note(f'Lots were drawn afresh, with %Seed "{reply.seed}"')
    reporter.notices(source_name(file), reply.notices)
    with blaming(source_name(file)):
        _show(reply, form)


def _show(reply: Answer, form: str) -> None:
    if form == "text":
        say(*list(_lines(reply))[1:])
    elif reply.obstacle is not None:
        raise reply.obstacle
    elif form == "json":
        emit(as_json(reply.data).encode())
    else:
        show(reply.rows, form)


def _lines(reply: Answer) -> Iterator[str]:
    """Each passage after a blank line."""
    for passage in (*reply.words, *reply.figures):
        yield from ("", passage.headed(TERMINAL), *(f"  {line}" for line in passage.lines))
        if passage.table:
            yield from ("", *render(passage.table, "text").splitlines())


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
