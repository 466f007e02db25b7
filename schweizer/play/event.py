"""Pairs and plays, round after round. The file is the only state, so any run can resume it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from schweizer.errors import EventOverError, InputError, InternalError, Notice, blaming
from schweizer.event.journal import Journal, playing
from schweizer.event.results import round_due
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.formats.pgn.escapes import new_line
from schweizer.formats.pgn.writer import RecordWriter
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedGame
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.play.config import read_engines
from schweizer.play.engines import Engine
from schweizer.play.fixtures import engines_of, fixture_for
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.openings import Book
from schweizer.play.referee import Adjudication
from schweizer.play.venues import Venue
from schweizer.systems import pair_round


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`overrides` replace the defaults of the engines file, and `rounds` is the last to play."""

    engines_file: Path
    overrides: Mapping[str, Any] = field(default_factory=dict)
    rounds: int | None = None
    book: Book | None = None
    adjudication: Adjudication = field(default_factory=Adjudication)
    read_as: ReadOptions = AS_FOUND


class Observer(Protocol):
    def notices(self, notices: Iterable[Notice]) -> None: ...

    def round_begins(self, number: int, to_play: int, games: int) -> None: ...

    def game_begins(self, fixture: Fixture) -> None: ...

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None: ...

    def round_ends(self, tournament: Tournament) -> None: ...


def play_event(path: Path, plan: Plan, venue: Venue, observer: Observer) -> Tournament:
    """Returns the tournament once it is over. A missing file is created."""
    engines = _Engines(plan, venue)
    with blaming(str(path)), playing(path, engines.entrants, plan.read_as) as journal:
        observer.notices(journal.prepare(engines.entrants))
        while True:
            tournament = journal.tournament
            if (number := round_due(tournament)) is None:
                if (pairing := _next_pairing(tournament, plan.rounds, observer)) is None:
                    return tournament
                # No round is posted that its engines cannot play.
                engines.of(tournament, journal.spellings, ())
                journal.post(pairing, tournament)
            elif plan.rounds and number > plan.rounds:
                return tournament
            else:
                _Round(number, journal, engines, observer).play()
                observer.round_ends(journal.tournament)


def _next_pairing(tournament: Tournament, last: int | None, observer: Observer) -> Pairing | None:
    settings = tournament.settings
    _require_end(settings, last)
    observer.notices(tournament.notices)
    # A knock-out may still owe the tie-breaks of its last round.
    if last and tournament.next_round > last and not settings.system.eliminates:
        return None
    if last and (settings.rounds or settings.system.is_swiss):
        tournament = tournament.with_length(max(last, settings.rounds or 0))
    try:
        pairing = pair_round(tournament)
    except EventOverError:
        return None
    if last and pairing.round > last:
        return None
    if not pairing.boards:
        raise InputError(f"round {pairing.round} has no game to play; check the %bye lines")
    observer.notices(pairing.notices)
    return pairing


class _Engines:
    """The engines file, read anew each time, since a late entrant may have been added to it."""

    def __init__(self, plan: Plan, venue: Venue) -> None:
        self.plan, self.venue = plan, venue
        self._checked: list[Engine] = []

    def entrants(self, settings: Settings) -> str:
        _require_end(settings, self.plan.rounds)
        engines = read_engines(self.plan.engines_file, self.plan.overrides)
        self._check(engines)
        return "".join(f"{new_line(engine.name, engine.rating)}\n" for engine in engines)

    def of(
        self, tournament: Tournament, spellings: Mapping[str, str], seated: Iterable[str]
    ) -> dict[str, Engine]:
        """Those of the active players and of any others who are seated, each one checked."""
        active = [player.name for player in tournament.players if player.active]
        engines = read_engines(self.plan.engines_file, self.plan.overrides)
        with blaming(str(self.plan.engines_file)):
            found = engines_of(dict.fromkeys([*active, *seated]), spellings, engines)
        self._check(list(found.values()))
        return found

    def _check(self, engines: Sequence[Engine]) -> None:
        if new := [engine for engine in engines if engine not in self._checked]:
            with blaming(str(self.plan.engines_file)):
                self.venue.check(new, bool(self.plan.book and self.plan.book.has_chess960))
            self._checked += new


class _Job(NamedTuple):
    game: PostedGame
    fixture: Fixture
    # The journal's count when the game was last seen to be open.
    edits_seen: int


class _Round:
    """The games of one round. Those not yet begun follow whatever a director changes."""

    def __init__(
        self, number: int, journal: Journal, engines: _Engines, observer: Observer
    ) -> None:
        self._number, self._journal = number, journal
        self._engines, self._observer = engines, observer
        self._running: dict[Future[PlayedGame | None], _Job] = {}
        self._waiting = self._jobs()
        self._listed_after = journal.edits_seen

    def play(self) -> None:
        journal, venue = self._journal, self._engines.venue
        edits_seen = journal.edits_seen
        posted = journal.tournament.posted_rounds.get(self._number)
        self._observer.round_begins(
            self._number, len(self._waiting), len(posted.games) if posted else 0
        )
        while self._waiting or self._running:
            for _ in range(min(len(self._waiting), venue.capacity - len(self._running))):
                job = self._waiting.popleft()
                self._running[venue.start(job.fixture)] = job
                self._observer.game_begins(job.fixture)
            self._save_finished_games()
            self._follow_edits()
        if round_due(journal.tournament) == self._number and journal.edits_seen == edits_seen:
            raise InternalError(f"the games of round {self._number} did not answer its pairings")

    def _save_finished_games(self) -> None:
        # Without a timeout, Windows would not let Ctrl-C through, and new workers would idle.
        done = wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done
        # The finished games are saved before a failed one ends the event.
        for future in sorted(done, key=lambda f: f.cancelled() or f.exception() is not None):
            job = self._running.pop(future)
            with blaming(str(self._engines.plan.engines_file)):
                played = future.result()
            if played is None:
                self._waiting.appendleft(job)
            else:
                notices = self._journal.record(job.game, played.pgn, job.edits_seen)
                self._observer.game_ends(job.fixture, played)
                self._observer.notices(notices)

    def _follow_edits(self) -> None:
        if self._journal.is_edited or self._journal.edits_seen != self._listed_after:
            # Someone may be halfway through an edit. If the error stays, the next round reports it.
            with suppress(InputError):
                self._waiting = self._jobs()
            self._listed_after = self._journal.edits_seen

    def _jobs(self) -> deque[_Job]:
        journal, plan = self._journal, self._engines.plan
        unplayed = journal.unplayed(self._number)
        edits_seen, tournament, names = journal.edits_seen, journal.tournament, journal.spellings
        # A game in progress is not begun again, under whatever name or colour.
        busy = {_seat(job.game, names) for job in self._running.values()}
        unplayed = [each for each in unplayed if _seat(each.game, names) not in busy]
        seated = [name for game, _ in unplayed for name in (game.white, game.black)]
        engines, writer = self._engines.of(tournament, names, seated), RecordWriter(tournament)
        return deque(
            _Job(
                each.game,
                fixture_for(each, writer, engines, plan.book, plan.adjudication),
                edits_seen,
            )
            for each in unplayed
        )


def _seat(game: PostedGame, names: Mapping[str, str]) -> tuple[frozenset[str | None], int]:
    return frozenset((names.get(game.white), names.get(game.black))), game.place


def _require_end(settings: Settings, rounds: int | None) -> None:
    if settings.system.is_swiss and not (rounds or settings.rounds):
        raise InputError('the event has no end; add a line such as %Rounds "5", or use --rounds')
