"""`schweizer explain`."""

from collections.abc import Iterator, Mapping

import click

from schweizer.cli.meter import metered
from schweizer.cli.options import format_option, reading
from schweizer.cli.standings import explain_tiebreaks
from schweizer.cli.terminal import Reporter, emit, load, say, show, source_name
from schweizer.errors import blaming
from schweizer.formats.spelling import find_player, is_bye_name
from schweizer.model.tournament import BYE_NAME
from schweizer.systems.explain import explain_round
from schweizer.views.answers import answer
from schweizer.views.explanation import Answer
from schweizer.views.tables import as_json, render


@click.command()
@click.argument("file")
@click.argument("name", required=False)
@click.argument("other", required=False)
@click.option("--round", "number", type=click.IntRange(1), help="Explain this earlier round.")
@click.option("--tiebreaks", is_flag=True, help="Show each term of NAME's tie-breaks instead.")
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
    with blaming(source_name(file)):
        names = [_player(text, read.spellings) for text in (name, other) if text is not None]
        with metered("Pairing", reporter.quiet):
            explanation = explain_round(read.tournament, number)
            reply = answer(explanation, *names)
        if read.tournament.settings.seed == 0:
            seed = explanation.field.settings.seed
            reporter.note(f'Lots were drawn afresh, with %Seed "{seed}"')
        reporter.notices(source_name(file), explanation.notices)
        _show(reply, form)


def _player(text: str, spellings: Mapping[str, str]) -> str:
    return BYE_NAME if is_bye_name(text) else find_player(text, spellings)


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
    for heading, lines, table in (*reply.words, *reply.figures):
        yield from ("", heading, *(f"  {line}" for line in lines))
        if table:
            yield from ("", *render(table, "text").splitlines())
