"""`schweizer add`."""

from pathlib import Path

import click

from schweizer.cli.options import reporting
from schweizer.cli.terminal import Reporter, say
from schweizer.errors import InputError
from schweizer.event.edits import append_line
from schweizer.event.splices import editing
from schweizer.formats.pgn.escapes import escape_line, parse_escape
from schweizer.formats.pgn.tags import escaped


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("name", metavar="COMMAND")
@click.argument("values", metavar="VALUE...", nargs=-1, required=True)
@reporting
def add(file: Path, name: str, values: tuple[str, ...], reporter: Reporter) -> None:
    """Add an escape command to the file, once it is checked.

    For example: add event.pgn bye "Noor Haddad" 4 0.5. `schweizer commands` lists them all.
    """
    texts = [" ".join(value.split()) for value in values]
    typed = " ".join([f"%{name.removeprefix('%')}", *(f'"{escaped(text)}"' for text in texts)])
    if (directive := parse_escape(typed, 0, 0)) is None:
        raise InputError(f"%{name} is no command; `schweizer commands` lists them")
    line = escape_line(directive.command, *texts)
    with editing(file) as editor:
        known = editor.file.tournament.notices
        edited = append_line(editor, line)
    say(line)
    news = [notice for notice in edited.tournament.notices if notice not in known]
    reporter._replace(strict=False).notices(str(file), news)
