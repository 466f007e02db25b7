"""The choice of one event from a file that holds several."""

from collections import defaultdict
from dataclasses import replace

from schweizer.errors import InputError
from schweizer.errors.wording import quoted
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.spelling import name_key
from schweizer.model.commands import EVENT_NAME, RENAME

UNNAMED = "?"


def one_event(contents: Contents, wanted: str) -> Contents:
    """The games of that Event, and the commands but for those about the players of the others.

    A game with no Event goes with its players.
    """
    table = contents.table
    events = events_meant([terms.event for terms in table.distinct_terms], wanted)
    inside = table.where([terms.event in events for terms in table.terms])
    members = {name_key(side.name) for side in inside.sides}
    table = table.where(
        [
            terms.event in events
            or (terms.event == UNNAMED and not members.isdisjoint(map(name_key, (w.name, b.name))))
            for w, b, terms in zip(table.white, table.black, table.terms, strict=True)
        ]
    )
    members = {name_key(side.name) for side in table.sides}
    outsiders = _outsiders(contents, members)
    directives = (d.without(lambda name: name_key(name) in outsiders) for d in contents.directives)
    return replace(
        contents,
        table=table,
        directives=[d for d in directives if d is not None and d.command is not EVENT_NAME],
        event=inside.terms[-1].event,
    )


def events_meant(events: list[str], wanted: str) -> set[str]:
    """The Event of that name, or else all whose names hold it, as "Open" is in "Open, round 2"."""
    events = list(dict.fromkeys(events))
    key = name_key(wanted)
    found = {event for event in events if name_key(event) == key}
    found = found or {event for event in events if key and key in name_key(event)}
    if not found:
        known = f"; the file has {quoted(events)}" if events else ""
        raise InputError(
            'no game has the Event "{wanted}"{known}',
            code="no-such-event",
            wanted=wanted,
            known=known,
        )
    return found


def _outsiders(contents: Contents, members: set[str]) -> set[str]:
    """The keys of the names that belong to other events only, and of what they are renamed to."""
    links = defaultdict(list)
    for directive in contents.directives:
        if directive.command is RENAME:
            old, new = map(name_key, directive.values)
            links[old].append(new)
            links[new].append(old)

    def with_renames(keys: set[str]) -> set[str]:
        reached, waiting = set(keys), list(keys)
        while waiting:
            fresh = set(links.get(waiting.pop(), ())) - reached
            reached |= fresh
            waiting += fresh
        return reached

    return with_renames(set(map(name_key, contents.mentions))) - with_renames(members)
