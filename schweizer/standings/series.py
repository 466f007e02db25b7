"""A table over several events, by points for places or by game points."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from schweizer.errors import Notice
from schweizer.errors.wording import counted, listed
from schweizer.model.arguments import as_fraction, number_text, place_points
from schweizer.model.names import plain
from schweizer.model.settings import Settings
from schweizer.standings import Placing, Ranking


class SeriesRules(NamedTuple):
    """`points` are those of the places. With none, the game points count."""

    points: tuple[int, ...] = ()
    best: int | None = None
    places: str = Settings.series_places

    @classmethod
    def of(cls, settings: Settings) -> "SeriesRules":
        points = place_points(settings.series_points) if settings.series_points else ()
        return cls(points, settings.series_best, settings.series_places)

    @property
    def sentence(self) -> str:
        """As they are to be stated beside the table."""
        worth = "The game points count."
        if self.points:
            points = [number_text(as_fraction(own)) for own in self.points]
            level = "on equal points" if self.places == "points" else "who share a rank"
            worth = (
                f"From first place down, the points are {listed(points, len(points))}."
                f" Players {level} split the points of their places."
            )
        best = f" Each player counts their best {counted(self.best, 'event')}." if self.best else ""
        return f"{worth}{best} Equal totals share a rank."


class Stage(NamedTuple):
    """An event of a series. `people` has the name in the series for each of its players."""

    title: str
    standings: Ranking
    people: Mapping[str, str]


class Outing(NamedTuple):
    """A player's part in one event."""

    place: int
    points: Fraction
    counts: bool = True


class SeriesPlacing(NamedTuple):
    """`outings` go by the events in their order, with None for one that was missed."""

    rank: int
    name: str
    points: Fraction
    outings: tuple[Outing | None, ...]

    @property
    def dropped(self) -> tuple[int, ...]:
        """The events that do not count, numbered from 1."""
        return tuple(n for n, outing in enumerate(self.outings, 1) if outing and not outing.counts)


class SeriesTable:
    def __init__(
        self, title: str, stages: Sequence[Stage], rules: SeriesRules, notices: Sequence[Notice]
    ) -> None:
        self.title, self.rules, self.notices = title, rules, notices
        self.events = [stage.title for stage in stages]
        by_event = [dict(_outings(stage, rules)) for stage in stages]
        placings = [
            _placing(name, [outings.get(name) for outings in by_event], rules.best)
            for name in {name for outings in by_event for name in outings}
        ]
        placings.sort(key=lambda own: (-own.points, plain(own.name), own.name))
        self.table: list[SeriesPlacing] = []
        for _, level in groupby(placings, key=lambda own: own.points):
            self.table += [own._replace(rank=len(self.table) + 1) for own in level]


def _outings(stage: Stage, rules: SeriesRules) -> Iterator[tuple[str, Outing]]:
    standings = stage.standings
    is_by_points = rules.places == "points" and standings.system.is_ranked_by_points
    above = 0
    for _, level in groupby(_field(standings), lambda p: p.points if is_by_points else p.rank):
        tied = list(level)
        share = as_fraction(sum(rules.points[above : above + len(tied)])) / len(tied)
        for placing in tied:
            points = share if rules.points else _game_points(placing)
            yield stage.people[placing.name], Outing(above + 1, points)
        above += len(tied)


def _field(standings: Ranking) -> list[Placing]:
    """Those who were paired, but for whoever has left for another section."""
    tournament = standings.tournament
    paired = frozenset().union(*(round_.paired for round_ in tournament.rounds))
    moved = tournament.moved_on
    return [own for own in standings.table if own.name in paired and own.name not in moved]


def _game_points(placing: Placing) -> Fraction:
    is_the_score = placing.sheet.scoring.is_the_score
    return placing.points if is_the_score else as_fraction(placing.row.earned)


def _placing(name: str, outings: list[Outing | None], best: int | None) -> SeriesPlacing:
    played = {index: outing for index, outing in enumerate(outings) if outing}
    for index in sorted(played, key=lambda index: -played[index].points)[best or len(played) :]:
        outings[index] = played[index]._replace(counts=False)
    points = sum((own.points for own in outings if own and own.counts), Fraction())
    return SeriesPlacing(0, name, points, tuple(outings))
