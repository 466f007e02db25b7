"""The signs that a file holds several events, or an event and its play-off."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.inference.sections import UNNAMED
from schweizer.model.games import Result
from schweizer.model.settings import Settings
from schweizer.systems import system_named

_PLAYOFF = (
    r"(?i)play.?off|tie.?br(eak|k)|\btb\b|armageddon|stichkampf|stechen|barrage|d[eé]partage"
    r"|desempate|spareggio"
)


def several_events(
    contents: Contents, names: Mapping[str, str], settings: Settings
) -> Iterator[Notice]:
    """Tells sections and a play-off from the changing tags of a runner, by who plays in them."""
    table = contents.table
    if len({terms.event for terms in table.distinct_terms} - {UNNAMED}) < 2:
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
    larger = [name for name, event in events.items() if len(event.games) > 1 and name != UNNAMED]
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
        if event is main or UNNAMED in (name, title) or not event.players <= main.players:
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
