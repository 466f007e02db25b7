"""A round by board and by name."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from schweizer.model.games import ByeKind, Colour, Result
from schweizer.model.history import bye_points, game_points
from schweizer.model.posted import PostedGame, as_posted
from schweizer.model.systems import System
from schweizer.views.markup import score_text
from schweizer.views.report.people import Person
from schweizer.views.report.state import State

# A board with more games than this has one line, with the score of the match.
MOST_GAMES_LISTED = 4

_BYES = {
    ByeKind.ALLOCATED: "bye",
    ByeKind.FULL_POINT: "full-point bye",
    ByeKind.HALF_POINT: "half-point bye",
    ByeKind.ZERO_POINT: "zero-point bye",
}
_SCHEDULED_BYES = {ByeKind.ALLOCATED: "walkover", ByeKind.ZERO_POINT: "rest"}


class Line(NamedTuple):
    """A game, or a long match. `result` is empty until there is one."""

    round: int
    board: str
    white: Person
    black: Person
    result: str


class Unpaired(NamedTuple):
    """Someone with no board. `points` is empty where there are none to speak of."""

    person: Person
    reason: str
    points: str = ""


class Seat(NamedTuple):
    """Where to go. `colour` is that of the first game, and `reason` is why there is no board."""

    person: Person
    board: int | None = None
    colour: Colour | None = None
    opponent: Person | None = None
    reason: str = ""


class Pairings:
    """The round on show. It has no lines before round 1."""

    def __init__(self, state: State, people: Mapping[str, Person]) -> None:
        self._state = state
        self._people = {name: self._as_paired(person) for name, person in people.items()}
        self.games = as_posted(state.round).games if state.round else ()
        self.lines = list(self._lines())
        self.postponed = [self.line(game) for game in state.postponed]
        self.byes = list(self._byes())
        self.points = self._points_before()

    def line(self, game: PostedGame) -> Line:
        white, black = self._people[game.white], self._people[game.black]
        return Line(game.round, game.label, white, black, result_text(game.result))

    def lines_of(self, name: str) -> list[Line]:
        return self._lines_by_name.get(name, [])

    @cached_property
    def _lines_by_name(self) -> dict[str, list[Line]]:
        found: dict[str, list[Line]] = {}
        for line in self.lines:
            for person in (line.white, line.black):
                found.setdefault(person.name, []).append(line)
        return found

    def seats(self) -> dict[str, Seat]:
        """By name, in alphabetical order. Whoever has left and has no board is not among them."""
        people = self._people
        seats = {bye.person.name: Seat(bye.person, reason=bye.reason) for bye in self.byes}
        for game in reversed(self.games):
            white, black = people[game.white], people[game.black]
            seats[white.name] = Seat(white, game.board, "W", black)
            seats[black.name] = Seat(black, game.board, "B", white)
        if not self._state.system.eliminates:
            idle = [p for p in people.values() if p.active and p.name not in seats]
            system = self._state.system
            is_odd_one_out = system.is_all_play_all and len(idle) == 1 and not self.byes
            is_rest = is_odd_one_out or system.has_challenger
            seats |= {p.name: Seat(p, reason="rest" if is_rest else "not paired") for p in idle}
        return dict(sorted(seats.items(), key=lambda item: item[1].person.sort_key))

    def _as_paired(self, person: Person) -> Person:
        player = self._state.standings.by_name[person.name].sheet.player
        if not player.former_ratings:
            return person
        return person._replace(rating=player.rating_in(self._state.number))

    def _lines(self) -> Iterator[Line]:
        for _, board in groupby(self.games, key=lambda game: game.board):
            games = list(board)
            if len(games) <= MOST_GAMES_LISTED:
                yield from map(self.line, games)
            else:
                first = games[0]
                yield self.line(first)._replace(board=str(first.board), result=self._score(games))

    def _score(self, games: list[PostedGame]) -> str:
        worth = game_points(self._state.tournament.settings)
        finished = [game for game in games if game.result is not Result.OPEN]
        points = {games[0].white: 0, games[0].black: 0}
        for game in finished:
            points[game.white] += worth[game.result][0]
            points[game.black] += worth[game.result][1]
        score = "-".join(map(score_text, points.values()))
        if len(finished) == len(games):
            return score
        return f"{score} ({len(finished)} of {len(games)})" if finished else ""

    def _byes(self) -> Iterator[Unpaired]:
        state = self._state
        for bye in as_posted(state.round).byes if state.round else ():
            points = bye_points(bye.kind, state.tournament.settings)
            shown = score_text(points) if state.system.is_swiss else ""
            yield Unpaired(self._people[bye.player], bye_text(bye.kind, state.system), shown)

    def _points_before(self) -> dict[str, int]:
        """Empty where they say nothing: in round 1, a knock-out, or a round that is far ahead."""
        earlier = self._state.number - 1
        if self._state.system.eliminates or not 0 < earlier <= len(self._state.tournament.rounds):
            return {}
        return {s.name: s.running_scores[earlier - 1] for s in self._state.standings.table}


def result_text(result: Result) -> str:
    if result is Result.OPEN:
        return ""
    return str(result.value).removesuffix(" played").replace("1/2", "½")


def bye_text(kind: ByeKind, system: System) -> str:
    if system.has_schedule and kind in _SCHEDULED_BYES:
        return _SCHEDULED_BYES[kind]
    return "bye" if system.eliminates else _BYES[kind]
