"""One list of players as several events, by its section column or by rating limits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.event.admissions import list_update
from schweizer.event.edits.create import create_file, file_stem
from schweizer.formats.lists.entrant import Entrant
from schweizer.formats.pgn.commands.escapes import escape_line
from schweizer.formats.pgn.commands.sections import section_lines
from schweizer.model.arguments import MAX_NAME_LENGTH, rating_value
from schweizer.model.clubs import club_key
from schweizer.model.commands import EVENT_NAME
from schweizer.model.tournament import Tournament

_OPEN = "Open"


class Division(NamedTuple):
    """The entrants of each section by its label. The notices' lines are those of the list."""

    sections: dict[str, list[Entrant]]
    notices: list[Notice]


def rating_limits(values: str | Iterable[object]) -> list[int]:
    """From the highest down, out of numbers or a text such as "1800, 1400"."""
    texts = re.split(r"[,;\s]+", values.strip()) if isinstance(values, str) else map(str, values)
    try:
        return sorted({rating_value("limit").parse(text) for text in texts}, reverse=True)
    except ValueError:
        raise InputError(
            "the limits must be ratings with commas between them, such as 1800,1400",
            code="bad-limits",
        ) from None


def divided(entrants: Sequence[Entrant], limits: Sequence[int]) -> Division:
    """With no `limits`, by the list's own column."""
    return _by_rating(entrants, limits) if limits else Division(_by_column(entrants), [])


def _by_column(entrants: Sequence[Entrant]) -> dict[str, list[Entrant]]:
    if not any(entrant.section for entrant in entrants):
        raise InputError(
            "this list has no column of sections", code="no-sections", remedy="name-section-column"
        )
    labels: dict[str, str] = {}
    sections: dict[str, list[Entrant]] = {}
    for entrant in entrants:
        if not entrant.section:
            raise InputError(
                '"{name}" has no section', entrant.line, code="section-missing", name=entrant.name
            )
        label = labels.setdefault(club_key(entrant.section).replace("-", ""), entrant.section)
        sections.setdefault(label, []).append(entrant)
    return sections


def _by_rating(entrants: Sequence[Entrant], limits: Sequence[int]) -> Division:
    labels = [_OPEN, *(f"U{limit}" for limit in limits)]
    sections: dict[str, list[Entrant]] = {label: [] for label in labels}
    for entrant in entrants:
        sections[labels[sum((entrant.rating or 0) < limit for limit in limits)]].append(entrant)
    notices = []
    if unrated := [entrant.name for entrant in entrants if entrant.rating is None]:
        notices.append(
            Notice(
                "the unrated play in {section}: {names:quoted}",
                is_warning=False,
                code="unrated-in-section",
                section=labels[-1],
                names=unrated,
            )
        )
    if empty := [label for label, own in sections.items() if not own]:
        notices.append(
            Notice(
                "nobody is left for {sections:listed}, which gets no file",
                code="section-empty",
                sections=empty,
            )
        )
    return Division({label: own for label, own in sections.items() if own}, notices)


def create_sections(path: Path, model: Tournament, division: Division) -> dict[str, Path]:
    """All of the files or none, each named after `path` and with the settings of the `model`."""
    model = replace(model, settings=replace(model.settings, club_prizes=None))
    empty = Tournament(players=(), settings=model.settings)
    files: dict[str, Path] = {}
    try:
        for label, entrants in division.sections.items():
            title = label if model.event == "?" else f"{model.event}, {label}"
            name = escape_line(EVENT_NAME, title[-MAX_NAME_LENGTH:])
            file = path.with_name(f"{path.stem}-{file_stem(label)}.pgn")
            if file in files.values():
                # Two labels may differ only in a sign, as A+ and A do.
                file = file.with_stem(f"{file.stem}-{len(files) + 1}")
            create_file(
                file, [name, *section_lines(model, ()), *list_update(entrants, empty).lines]
            )
            files[label] = file
    except BaseException:
        for file in files.values():
            file.unlink()
        raise
    return files
