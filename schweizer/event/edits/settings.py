"""An event's settings, as text that a form shows and takes."""

import re
from collections.abc import Mapping

from schweizer.errors import Notice
from schweizer.errors.wording import phrase
from schweizer.event.change import Change, Retyped
from schweizer.event.edits.lines import checked_directive, checked_line, remove_lines
from schweizer.event.edits.prizes import PrizeForm
from schweizer.event.file.editor import Editor
from schweizer.formats.pgn.commands.escapes import command_named, starting_lines
from schweizer.model.arguments import Command
from schweizer.model.commands import CATEGORY, EVENT_NAME, PRIZES
from schweizer.model.settings import SETTING_FIELDS
from schweizer.model.tournament import Tournament
from schweizer.systems import system_named, system_of

SETTINGS = (EVENT_NAME, *SETTING_FIELDS)


def setting_text(tournament: Tournament, command: Command) -> str:
    """The value in force, or "" where there is none."""
    if command is EVENT_NAME:
        return "" if tournament.event == "?" else tournament.event
    value = getattr(tournament.settings, SETTING_FIELDS[command])
    lines = map(command.written, command.lines_for(value))
    if command.is_keyed:
        return "; ".join(map(": ".join, lines))
    texts = next(lines, [])
    if len(command.arguments) > 1:
        return "-".join("½" if text == "0.5" else text for text in texts)
    return "; ".join(texts)


def configure(
    editor: Editor, changes: Mapping[Command, Retyped], prizes: PrizeForm | None = None
) -> Change:
    """An empty text restores the default."""
    tournament = editor.tournament
    lines: list[str] = []
    replaced = set(changes)
    if prizes is not None and prizes.is_changed:
        lines += prizes.lines(tournament)
        replaced.update((CATEGORY, PRIZES))
    # A preset overrides what stands before it.
    for command in sorted(changes, key=lambda command: command is not command_named("Preset")):
        setting = phrase("{command:%}", command=command.name)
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
        elif command.is_keyed:
            lines += (checked_line(command.name, _parts(command, each)) for each in values)
        else:
            lines.append(checked_line(command.name, values))
    doomed = [d for d in editor.file.contents.directives if d.command in replaced]
    return remove_lines(editor, doomed, lines)


def join_series(editor: Editor, name: str, points: str, best: str, places: str) -> Change:
    """With no `name`, the event leaves its series."""
    texts = {"Series": name, "SeriesPoints": points, "SeriesBest": best, "SeriesPlaces": places}
    typed = {
        command: Retyped(setting_text(editor.tournament, command), text)
        for command, text in zip(map(command_named, texts), texts.values(), strict=True)
    }
    return configure(editor, {c: own for c, own in typed.items() if own.seen != own.wanted})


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


def _values(command: Command, text: str) -> list[str]:
    """Only a semicolon parts a list, since a name, a date or a sum may hold a comma."""
    if command.last == "repeats" or command.is_keyed:
        return [part.strip() for part in text.split(";") if part.strip()]
    return [text] if len(command.arguments) == 1 else _parts(command, text)


def _parts(command: Command, text: str) -> list[str]:
    """Points are written 3-1-0, 1 1/2 0 or 3/1/0, and a half may be 0,5."""
    # A key may be several words.
    separators = [r"\s*:\s*"] * command.is_keyed + [r"(?:[-–:;\s]|, )+", r"\s*/\s*", ","]
    ways = (re.split(between, text) for between in separators)
    return next((parts for parts in ways if command.takes(len(parts))), text.split())
