"""Which events are on. A club's folder also holds those of years gone by."""

from contextlib import suppress
from datetime import date, timedelta

from schweizer.views.report.state import State
from schweizer.web.club import without_copies
from schweizer.web.editions import readable
from schweizer.web.folder import Section

_DAY = 24 * 3600
# Enough for a league that meets once a month. An event that rests longer has been given up.
_DAYS_WITH_GAMES_LEFT = 45
# The sections of one festival begin and end within this time.
_FESTIVAL = timedelta(days=14)


def events_on(sections: list[Section]) -> list[Section]:
    changed = {}
    for own in sections:
        with suppress(OSError):
            changed[own] = own.path.stat().st_mtime
    latest = max(changed.values(), default=0)
    recent = [own for own, time in changed.items() if _is_on(own, (latest - time) / _DAY)]
    return _without_bygones(without_copies(recent)) if recent[1:] else recent


def _is_on(own: Section, days_unchanged: float) -> bool:
    if days_unchanged < 1:
        return True
    event = readable(own) if days_unchanged < _DAYS_WITH_GAMES_LEFT else None
    return event is not None and event.state.has_games_left


def _without_bygones(sections: list[Section]) -> list[Section]:
    """Correcting a member changes the files of events that ended long ago."""
    states = {own: event.state for own in sections if (event := readable(own))}
    begun = (state.tournament.settings.first_day for state in states.values() if state.round)
    latest = max(filter(None, begun), default=date.min)
    return [own for own in sections if not (own in states and _ended_before(states[own], latest))]


def _ended_before(state: State, day: date) -> bool:
    """One that gives only its first day may have had a round each week."""
    settings = state.tournament.settings
    known = settings.last_day or settings.first_day
    length = timedelta(weeks=0 if settings.last_day else state.number)
    return known is not None and day - known > length + _FESTIVAL and state.is_over
