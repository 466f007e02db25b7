"""What follows from all the events of the folder together, worked out once until one changes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from schweizer.errors import InputError, SchweizerError
from schweizer.event.copies import originals_of
from schweizer.event.members import Member, club_members, in_order
from schweizer.event.series import series_tables
from schweizer.formats.spelling import name_key
from schweizer.inference.source import Source
from schweizer.standings.series import SeriesTable
from schweizer.web.context import hall, section
from schweizer.web.folder import Section


def members_here() -> list[Member]:
    members: list[Member] = _answer(club_members, _versions(hall().folder.sections()))
    return members


def members_elsewhere() -> list[Member]:
    """From the other events, so that an entry here does not have the list worked out again."""
    others = [other for other in hall().folder.sections() if other is not section()]
    members: list[Member] = _answer(club_members, _versions(others))
    return members


def readable_sections() -> list[Section]:
    """In the order of their events."""
    found = {}
    for each in hall().folder.sections():
        with suppress(SchweizerError, OSError):
            found[each] = in_order(each.tournament)
    return sorted(found, key=found.__getitem__)


def series_key(own: Section) -> str:
    """Of the series that an event counts for, or empty. It never fails."""
    with suppress(SchweizerError, OSError):
        return name_key(own.tournament.settings.series or "")
    return ""


def series_here() -> dict[str, SeriesTable | InputError]:
    """By `series_key`. A change to an event that is in no series has none worked out again."""
    named = [each for each in hall().folder.sections() if series_key(each)]
    tables: dict[str, SeriesTable | InputError] = _answer(series_tables, _versions(named))
    return tables


def series_of_event(own: Section) -> SeriesTable | None:
    found = series_here().get(key) if (key := series_key(own)) else None
    return found if isinstance(found, SeriesTable) else None


def copies(sections: Sequence[Section]) -> dict[Section, Section]:
    """Each of these events that is a copy of another, with that one."""
    by_key = {each.key: each for each in sections}
    originals = _answer(originals_of, _versions(sections)) if sections[1:] else {}
    return {by_key[copy]: by_key[original] for copy, original in originals.items()}


def without_copies(sections: Sequence[Section]) -> list[Section]:
    found = copies(sections)
    return [each for each in sections if each not in found]


def _versions(sections: Sequence[Section]) -> tuple[tuple[Section, str], ...]:
    return tuple((each, each.version()) for each in sections)


@lru_cache(maxsize=12)
def _answer(
    question: Callable[[Mapping[str, Source]], Any], versions: tuple[tuple[Section, str], ...]
) -> Any:
    sources = {}
    for each, _ in versions:
        # The Events page says what is wrong with it.
        with suppress(SchweizerError, OSError):
            sources[each.key] = each.read()
    return question(sources)
