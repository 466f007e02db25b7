"""An event's settings, categories and prizes, as text that a form shows and takes."""

import re
from collections.abc import Mapping, Sequence

from schweizer.errors import Notice
from schweizer.errors.wording import Problem
from schweizer.event.change import Change, Retyped
from schweizer.event.edits.lines import checked_directive, checked_line, remove_lines
from schweizer.event.file.editor import Editor
from schweizer.formats.pgn.commands.escapes import Directive, command_named, starting_lines
from schweizer.model.arguments import Command
from schweizer.model.commands import CATEGORY, EVENT_NAME, PRIZES
from schweizer.model.settings import SETTING_FIELDS
from schweizer.model.tournament import Tournament
from schweizer.standings.categories import category_named
from schweizer.systems import system_named, system_of

SETTINGS = (EVENT_NAME, *SETTING_FIELDS)


def setting_text(tournament: Tournament, command: Command) -> str:
    """The value in force, or "" where there is none."""
    if command is EVENT_NAME:
        return "" if tournament.event == "?" else tournament.event
    value = getattr(tournament.settings, SETTING_FIELDS[command])
    if value is None:
        return ""
    values = value if isinstance(value, tuple) else (value,)
    texts = (command.argument(i).write(each) for i, each in enumerate(values))
    return ("; " if command.last == "repeats" else " ").join(texts)


def configure(editor: Editor, changes: Mapping[Command, Retyped]) -> Change:
    """An empty text restores the default."""
    tournament = editor.tournament
    lines: list[str] = []
    replaced = set(changes)
    # A preset overrides what stands before it.
    for command in sorted(changes, key=lambda command: command is not command_named("Preset")):
        setting = Problem("setting", "{command:%}", None, {"command": command.name})
        changes[command].require_as_shown(setting, setting_text(tournament, command))
        if not (wanted := changes[command].wanted):
            continue
        values = _values(command, wanted)
        if command is command_named("System") and not tournament.posted_rounds:
            (system,) = checked_directive(command.name, values).values
            lines[:0] = starting_lines(system)
            outdated = [c for c in _outdated_by(system, tournament) if c not in changes]
            replaced.update(outdated)
            if outdated:
                notice = Notice(
                    "{commands:%} went with the former system, and not into this one",
                    is_warning=False,
                    code="settings-dropped",
                    commands=[each.name for each in outdated],
                )
                editor.notices.append(notice)
        else:
            lines.append(checked_line(command.name, values))
    doomed = [d for d in editor.file.contents.directives if d.command in replaced]
    return remove_lines(editor, doomed, lines)


def _outdated_by(system: str, tournament: Tournament) -> list[Command]:
    """What the former system began with, and a length that only it was in need of."""
    old, new = system_of(tournament), system_named(system)
    if old.name == new.name:
        return []
    outdated = [
        command_named(name)
        for name, value in old.starting_settings
        if setting_text(tournament, command_named(name)) == value
    ]
    if old.is_open_ended and not new.is_open_ended and tournament.settings.rounds:
        outdated.append(command_named("Rounds"))
    return outdated


def set_category(editor: Editor, label: str, conditions: Sequence[str]) -> Change:
    line = checked_line(CATEGORY.name, [label, *conditions])
    return remove_lines(editor, _labelled(editor, label, CATEGORY), [line])


def remove_category(editor: Editor, label: str) -> Change:
    """Its prizes go with it."""
    return remove_lines(editor, _labelled(editor, label, CATEGORY, PRIZES))


def set_prizes(editor: Editor, label: str, text: str) -> Change:
    category_named(editor.tournament, label)
    prizes = _values(PRIZES, text)
    lines = [checked_line(PRIZES.name, [label, *prizes])] if prizes else []
    return remove_lines(editor, _labelled(editor, label, PRIZES), lines)


def _labelled(editor: Editor, label: str, *commands: Command) -> list[Directive]:
    own = (d for d in editor.file.contents.directives if d.command in commands)
    return [directive for directive in own if directive.values[0].casefold() == label.casefold()]


def _values(command: Command, text: str) -> list[str]:
    """Only a semicolon parts a list, since a name, a date or a sum may hold a comma."""
    if command.last == "repeats":
        return [part.strip() for part in text.split(";") if part.strip()]
    return re.split(r"[;\s]+", text) if len(command.arguments) > 1 else [text]
