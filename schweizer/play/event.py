"""Pairs and plays, round after round. The file is the only state, so any run can resume it."""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from schweizer.errors import EventOverError, InputError, InternalError, Notice, blaming
from schweizer.event.posted import round_due
from schweizer.formats.pgn.commands.escapes import new_line
from schweizer.formats.pgn.writer import RecordWriter
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedGame
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.play.field import EngineField, Plan
from schweizer.play.fixtures import fixture_for
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.journal import Journal, playing
from schweizer.play.live import LiveGame, Ply, live_game
from schweizer.play.logs import add_to_log, faults_log
from schweizer.play.venues import Venue
from schweizer.systems import pair_all, pair_round, system_named, system_of

__all__ = ["Observer", "Plan", "play_event"]

# Without a limit to the wait, Windows would not let Ctrl-C through, and new workers would idle.
_WAIT = 1.0
_WAIT_WHILE_WATCHED = 0.1
# Workers idle at the end of each batch of a gauntlet's rounds, which so many games each makes rare.
_GAMES_A_WORKER = 8


class Observer(Protocol):
    """Every call comes from the thread that plays the event."""

    @property
    def watches_moves(self) -> bool:
        """Asked as each game starts. Only then do its moves leave the worker, for `game_moves`."""

    def notices(self, notices: Iterable[Notice]) -> None: ...

    def round_begins(self, tournament: Tournament, numbers: range, to_play: int) -> None:
        """The rounds of these `numbers` are posted, and have so many open games."""

    def game_begins(self, fixture: Fixture) -> None: ...

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        """Once the engines are ready, and after new moves. The last may come only as the PGN."""

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None: ...

    def time_passes(self) -> None:
        """At least once a second while games are played."""

    def round_ends(self, tournament: Tournament) -> None:
        """Also after each set of games of a knock-out's round."""


def play_event(path: Path, plan: Plan, venue: Venue, observer: Observer) -> Tournament:
    """Returns the tournament once it is over. A missing file is created."""
    field = EngineField(plan, venue, observer.notices)

    def entrants(settings: Settings) -> str:
        _require_end(settings, plan.rounds)
        return "".join(f"{new_line(engine.name, engine.rating)}\n" for engine in field.everyone())

    with blaming(str(path)), playing(path, entrants, plan.read_as) as journal:
        observer.notices(journal.prepare(entrants))
        if plan.replays_faults:
            # No result is taken back unless its engines can play.
            field.of(journal.tournament, journal.spellings)
            observer.notices(journal.reopen_faults(plan.rounds))
        event = _Event(path, plan, journal, field, venue, observer)
        while True:
            tournament = journal.tournament
            if (number := round_due(tournament)) is None:
                if (pairing := _next_pairing(tournament, plan.rounds, observer)) is None:
                    break
                # No round is posted that its engines cannot play.
                engines = field.of(tournament, journal.spellings)
                if said := journal.rate_newcomers({n: e.rating for n, e in engines.items()}):
                    observer.notices(said)
                    continue
                observer.notices([*pairing.notices, *_unanswered_openings(pairing, plan)])
                journal.post(_with_later_rounds(pairing, event), tournament)
            elif plan.rounds and number > plan.rounds:
                break
            else:
                _Round(_played_together(number, tournament, event), event).play()
                observer.round_ends(journal.tournament)
        return tournament


def _next_pairing(tournament: Tournament, last: int | None, observer: Observer) -> Pairing | None:
    settings, system = tournament.settings, system_of(tournament)
    _require_end(settings, last)
    observer.notices(tournament.notices)
    # A knock-out may still owe the tie-breaks of its last round.
    if last and tournament.next_round > last and not system.extends_meetings:
        return None
    if last and (settings.rounds or system.is_open_ended):
        tournament = tournament.with_length(max(last, settings.rounds or 0))
    try:
        pairing = pair_round(tournament)
    except EventOverError:
        return None
    if last and pairing.round > last:
        return None
    if not pairing.boards:
        raise InputError(
            "round {round} has no game to play; check the %bye lines",
            code="nothing-to-play",
            round=pairing.round,
        )
    return pairing


def _unanswered_openings(pairing: Pairing, plan: Plan) -> Iterator[Notice]:
    """Elsewhere a later round may bring the return game."""
    is_odd = any((board.earlier_games + board.game_count) % 2 for board in pairing.boards)
    if plan.book and is_odd and system_of(pairing.tournament).extends_meetings:
        yield Notice(
            "an odd number of games lets an opening decide that only one side has had with White;"
            " give %GamesPerPair, %GamesInRound and the tie-breaks even numbers",
            code="opening-unanswered",
        )


class _Event(NamedTuple):
    path: Path
    plan: Plan
    journal: Journal
    field: EngineField
    venue: Venue
    observer: Observer


def _batch(number: int, tournament: Tournament, event: _Event) -> range:
    """This round, and in a gauntlet, whose rounds are single meetings, enough for all workers."""
    settings, workers = tournament.settings, event.venue.capacity
    if not system_of(tournament).rounds_overlap or workers <= settings.games_per_pair:
        return range(number, number + 1)
    end = number + math.ceil(_GAMES_A_WORKER * workers / settings.games_per_pair)
    return range(number, min(end, (event.plan.rounds or end) + 1))


def _with_later_rounds(pairing: Pairing, event: _Event) -> list[Pairing]:
    count = len(_batch(pairing.round, pairing.tournament, event))
    return pair_all(pairing.tournament)[:count] if count > 1 else [pairing]


def _played_together(number: int, tournament: Tournament, event: _Event) -> range:
    last = max(n for n in _batch(number, tournament, event) if n in tournament.posted_rounds)
    return range(number, last + 1)


class _Job(NamedTuple):
    game: PostedGame
    fixture: Fixture
    # The journal's count when the game was last seen to be open.
    edits_seen: int


class _Round:
    """The games of a round, or of a batch. Those not yet begun follow what a director changes."""

    # Late news of one game must not pass for news of another, in whatever round.
    _watch_numbers = itertools.count()

    def __init__(self, numbers: range, event: _Event) -> None:
        self._numbers = numbers
        self._path, self._plan, self._journal, self._field, self._venue, self._observer = event
        self._running: dict[Future[PlayedGame | None], _Job] = {}
        self._watched: dict[int, tuple[Future[PlayedGame | None], list[Ply]]] = {}
        self._waiting = self._jobs()
        self._listed_after = self._journal.edits_seen

    def play(self) -> None:
        journal = self._journal
        edits_seen = journal.edits_seen
        self._observer.round_begins(journal.tournament, self._numbers, len(self._waiting))
        while self._waiting or self._running:
            while self._waiting and len(self._running) < self._venue.capacity:
                self._start(self._waiting.popleft())
            # Only now, so that no worker waits for what the observer does.
            self._observer.time_passes()
            timeout = _WAIT_WHILE_WATCHED if self._watched else _WAIT
            self._save(wait(self._running, timeout, FIRST_COMPLETED).done)
            self._pass_on_news()
            self._follow_edits()
        due = round_due(journal.tournament)
        if due in self._numbers and journal.edits_seen == edits_seen:
            raise InternalError(
                "the games of round {round} did not answer its pairings",
                code="games-unanswered",
                round=due,
            )

    def _start(self, job: _Job) -> None:
        watched_as = next(self._watch_numbers) if self._observer.watches_moves else None
        future = self._venue.start(job.fixture, watched_as)
        self._running[future] = job
        if watched_as is not None:
            self._watched[watched_as] = future, []
        self._observer.game_begins(job.fixture)

    def _save(self, done: Iterable[Future[PlayedGame | None]]) -> None:
        # The finished games are saved before a failed one ends the event.
        for future in sorted(done, key=lambda f: f.cancelled() or f.exception() is not None):
            job = self._running.pop(future)
            with blaming(str(self._plan.engines_file)):
                played = future.result()
            if played is None:
                self._waiting.appendleft(job)
            else:
                notices = self._journal.record(job.game, played.pgn, job.edits_seen)
                notices += self._log(job.game, played)
                self._observer.game_ends(job.fixture, played)
                self._observer.notices(notices)

    def _log(self, game: PostedGame, played: PlayedGame) -> list[Notice]:
        title = f"Round {game.round}, board {game.label}: {game.white} - {game.black}"
        title += f"  {played.verdict.result.value}  {played.verdict.reason}"
        notices = []
        if self._plan.log:
            notices += add_to_log(self._plan.log, title, played.dialogue)
        if played.verdict.is_fault:
            notices += add_to_log(faults_log(self._path), title, played.last_lines)
        return notices

    def _pass_on_news(self) -> None:
        self._watched = {n: each for n, each in self._watched.items() if each[0] in self._running}
        moved = set()
        for news in self._venue.news():
            if isinstance(news, Notice):
                self._observer.notices([news])
            elif news.game in self._watched:
                _, plies = self._watched[news.game]
                plies[news.start :] = news.plies
                moved.add(news.game)
        for future, plies in (self._watched[number] for number in sorted(moved)):
            fixture = self._running[future].fixture
            game = live_game(plies, fixture.opening, fixture.white, fixture.black)
            self._observer.game_moves(fixture, game)

    def _follow_edits(self) -> None:
        if self._journal.is_edited or self._journal.edits_seen != self._listed_after:
            # Someone may be halfway through an edit. If the error stays, the next round reports it.
            with suppress(InputError):
                self._waiting = self._jobs()
            self._listed_after = self._journal.edits_seen

    def _jobs(self) -> deque[_Job]:
        journal, plan = self._journal, self._plan
        unplayed = [each for n in self._numbers for each in journal.unplayed(n, plan.openings_by)]
        edits_seen, tournament, names = journal.edits_seen, journal.tournament, journal.spellings
        # A game in progress is not begun again, under whatever name or colour.
        busy = {_seat(job.game, names) for job in self._running.values()}
        unplayed = [each for each in unplayed if _seat(each.game, names) not in busy]
        seated = [name for each in unplayed for name in (each.game.white, each.game.black)]
        engines, writer = self._field.of(tournament, names, seated), RecordWriter(tournament)
        jobs: deque[_Job] = deque()
        for each in unplayed:
            fixture = fixture_for(each, writer, engines, plan.book, plan.adjudication)
            fixture = fixture._replace(keeps_dialogue=plan.log is not None)
            jobs.append(_Job(each.game, fixture, edits_seen))
        return jobs


def _seat(game: PostedGame, names: Mapping[str, str]) -> tuple[int, frozenset[str | None], int]:
    return game.round, frozenset((names.get(game.white), names.get(game.black))), game.place


def _require_end(settings: Settings, rounds: int | None) -> None:
    if system_named(settings.system).is_open_ended and not (rounds or settings.rounds):
        raise InputError(
            'the event has no end; add a line such as %Rounds "5", or use --rounds',
            code="length-needed",
        )
