"""The events of a series: which they are, by which rules, and who is who among their players."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from schweizer.errors import InputError, Notice, blaming
from schweizer.errors.wording import phrase
from schweizer.event.copies import originals_of
from schweizer.event.members import Member, in_order, people_in
from schweizer.formats.lists.identity import name_words
from schweizer.formats.spelling import name_key
from schweizer.inference.source import Source
from schweizer.standings import Ranking
from schweizer.standings.series import SeriesRules, SeriesTable, Stage

_UNTITLED = "Series"


def series_of(
    events: Mapping[str, Source],
    points: tuple[int, ...] | None = None,
    best: int | None = None,
    places: str | None = None,
) -> SeriesTable:
    """In this order, by the rules of the latest that has any. The arguments overrule those."""

    def overruled(own: SeriesRules) -> SeriesRules:
        return SeriesRules(points or own.points, best or own.best, places or own.places)

    titles = {key: _title(key, source) for key, source in events.items()}
    in_time = sorted(events, key=lambda key: in_order(events[key].tournament))
    settings = {key: events[key].tournament.settings for key in in_time}
    own_rules = {key: SeriesRules.of(own) for key, own in settings.items()}
    stated = {key: overruled(own) for key, own in own_rules.items() if own != SeriesRules()}
    rules = next(reversed(stated.values()), overruled(SeriesRules()))
    members, stages = people_in(events), []
    people: dict[str, dict[str, str]] = {key: {} for key in events}
    for member in members:
        for key, player in member.entries:
            people[key][player.name] = member.name
    for key, source in events.items():
        with blaming(source.tournament.source):
            stages.append(Stage(titles[key], Ranking(source.tournament), people[key]))
    notices = [*_about_events(events, stages), *_about_people(members)]
    if others := [titles[key] for key, own in stated.items() if own != rules]:
        notices.append(
            Notice(
                "the rules are those of {latest}, and not those of {others:listed}",
                code="series-rules-differ",
                latest=titles[next(reversed(stated))],
                others=others,
            )
        )
    title = next((own.series for own in reversed(settings.values()) if own.series), _UNTITLED)
    return SeriesTable(title, stages, rules, notices)


def series_among(events: Mapping[str, Source]) -> dict[str, dict[str, Source]]:
    """The events of a folder that name each series, by its `name_key`, in time and less copies."""
    named = {key: own for key, own in events.items() if own.tournament.settings.series}
    copies = originals_of(named)
    found: dict[str, dict[str, Source]] = {}
    for key in sorted(named.keys() - copies, key=lambda k: (in_order(named[k].tournament), k)):
        series = name_key(named[key].tournament.settings.series or "")
        found.setdefault(series, {})[key] = named[key]
    return found


def series_tables(events: Mapping[str, Source]) -> dict[str, SeriesTable | InputError]:
    """Each series of a folder, or why one of its events cannot be ranked."""
    tables: dict[str, SeriesTable | InputError] = {}
    for name, own in series_among(events).items():
        try:
            tables[name] = series_of(own)
        except InputError as error:
            tables[name] = error
    return tables


def _title(key: str, source: Source) -> str:
    name = source.tournament.event
    return PurePath(key).name if name.strip() in ("", "?") else name


def _about_events(events: Mapping[str, Source], stages: Sequence[Stage]) -> Iterator[Notice]:
    for copy, original in originals_of(events).items():
        yield Notice(
            "{copy} has the games of {original}, and both count",
            code="series-has-copy",
            copy=copy,
            original=original,
        )
    systems = ((stage.title, stage.standings.system) for stage in stages)
    if unfinished := [
        title
        for title, system in systems
        if system.tournament.has_open_games or not (system.has_no_end or system.is_over)
    ]:
        yield Notice(
            "not over yet, and counted as it stands: {titles:listed}",
            is_warning=False,
            code="series-unfinished",
            titles=unfinished,
        )


def _about_people(members: Sequence[Member]) -> Iterator[Notice]:
    joined = '{others:quoted} as "{name}"'
    if read := [
        phrase(joined, others=m.other_names, name=m.name) for m in members if m.other_names
    ]:
        yield Notice("read {joined:listed}", is_warning=False, code="series-joined", joined=read)
    alike: dict[frozenset[str], Member] = {}
    for member in members:
        other = alike.setdefault(name_words(member.name), member)
        if {e.event for e in other.entries}.isdisjoint(e.event for e in member.entries):
            yield Notice(
                '"{name}" and "{other_name}" count as two players',
                code="similar-name",
                remedy="rename",
                name=member.name,
                other_name=other.name,
            )
