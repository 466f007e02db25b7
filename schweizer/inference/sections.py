"""Several events in one file: the choice of one, and the signs that one should be chosen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import quoted
from schweizer.formats.pgn.entries import Contents
from schweizer.formats.spelling import name_key
from schweizer.model.commands import EVENT_NAME, RENAME
from schweizer.model.games import Result
from schweizer.model.settings import Settings
from schweizer.systems import system_named

_UNNAMED = "?"
_PLAYOFF = (
    r"(?i)play.?off|tie.?br(eak|k)|\btb\b|armageddon|stichkampf|stechen|barrage|d[eé]partage"
    r"|desempate|spareggio"
)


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
            or (terms.event == _UNNAMED and not members.isdisjoint(map(name_key, (w.name, b.name))))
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


def several_events(
    contents: Contents, names: Mapping[str, str], settings: Settings
) -> Iterator[Notice]:
    """Tells sections and a play-off from the changing tags of a runner, by who plays in them."""
    table = contents.table
    if len({terms.event for terms in table.distinct_terms} - {_UNNAMED}) < 2:
        return
    events: dict[str, _EventGames] = {}
    rows = zip(table.white, table.black, table.terms, table.line, strict=True)
    for white, black, terms, line in rows:
        if black.name:
            event = events.get(terms.event) or events.setdefault(terms.event, _EventGames(line))
            event.add(frozenset((names[white.name], names[black.name])), terms.outcome, line)
    if sections := _sections(events):
        yield Notice(
            "the Events {sections:quoted} have players of their own, but are read as one"
            " tournament",
            (events[sections[1]].first_line,),
            code="several-events",
            remedy="choose-event",
            sections=sections,
        )
    elif not system_named(settings.system).extends_meetings and (found := _playoff(events)):
        main, playoff = found
        yield Notice(
            'the Event "{playoff}" looks like a play-off, but its games count in "{main}"',
            (events[playoff].first_line,),
            code="play-off",
            remedy="leave-out-play-off",
            playoff=playoff,
            main=main,
        )


class _EventGames:
    def __init__(self, line: int) -> None:
        self.first_line = self.last_line = line
        self.players: set[str] = set()
        self.games: Counter[frozenset[str]] = Counter()
        self.has_pairings = False

    def add(self, pair: frozenset[str], outcome: object, line: int) -> None:
        self.players |= pair
        self.games[pair] += 1
        self.has_pairings |= outcome is Result.OPEN
        self.last_line = line


def _sections(events: dict[str, _EventGames]) -> list[str]:
    """One Event for each part of the field that keeps to itself, if there are several."""
    # A runner may name an Event after the match that it plays.
    larger = [name for name, event in events.items() if len(event.games) > 1 and name != _UNNAMED]
    homes = defaultdict(list)
    for name, event in events.items():
        for player in event.players:
            homes[player].append(name)
    # A few players may have changed sections.
    closed = [
        name
        for name in larger
        if 4 * sum(len(homes[player]) > 1 for player in events[name].players)
        < len(events[name].players)
    ]
    if len(closed) > 1:
        return closed
    parts = []
    reached: set[str] = set()
    for name in larger:
        if name not in reached:
            parts.append(name)
            waiting = [name]
            while waiting:
                players = events[waiting.pop()].players
                fresh = {other for player in players for other in homes.pop(player, ())} - reached
                reached |= fresh
                waiting += fresh
    return parts if len(parts) > 1 else []


def _playoff(events: dict[str, _EventGames]) -> tuple[str, str] | None:
    """The main Event, and a later one in which some of its players settle their places."""
    title = max(events, key=lambda name: events[name].games.total())
    main = events[title]
    for name, event in events.items():
        if event is main or _UNNAMED in (name, title) or not event.players <= main.players:
            continue
        is_called_so = re.search(_PLAYOFF, name) and not re.search(_PLAYOFF, title)
        is_extra_match = (
            len(events) == 2
            and event.first_line > main.last_line
            and not main.has_pairings
            and 2 * len(event.players) <= len(main.players)
            and all(0 < main.games[pair] < count for pair, count in event.games.items())
        )
        if is_called_so or is_extra_match:
            return title, name
    return None
