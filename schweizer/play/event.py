"""Pairs and plays, round after round. The file is the only state, so any run can resume it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from schweizer import storage
from schweizer.errors import EventOverError, InputError, InternalError, Notice, blaming
from schweizer.event.splices import Editor, Splice, copy_spliced
from schweizer.formats.pgn.entries import read_contents
from schweizer.formats.pgn.escapes import new_line, read_settings
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.formats.tail import Tail
from schweizer.inference.reader import PgnFile, require_players
from schweizer.model.pairing import Pairing
from schweizer.model.settings import NEW, Settings
from schweizer.model.tournament import Tournament
from schweizer.play.config import read_engines
from schweizer.play.engines import Engine
from schweizer.play.fixtures import engines_of, open_fixtures
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.journal import Journal, journal
from schweizer.play.openings import Book
from schweizer.play.pairings import cut_stale_pairings
from schweizer.play.recovery import cut_torn_record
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


class Observer(Protocol):
    def notices(self, notices: Iterable[Notice]) -> None: ...

    def round_begins(self, number: int, to_play: int, games: int) -> None: ...

    def game_begins(self, fixture: Fixture) -> None: ...

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None: ...

    def round_ends(self, tournament: Tournament) -> None: ...


def play_event(path: Path, plan: Plan, venue: Venue, observer: Observer) -> Tournament:
    """Returns the tournament once it is over. A missing file is created."""
    event = _Event(plan, venue, observer)
    with blaming(str(path)):
        if not path.exists():
            _require_end(Settings(), plan.rounds)
            storage.create(path, event.entrants().encode())
        with journal(path) as opened:
            return event.run(opened)


class _Event:
    def __init__(self, plan: Plan, venue: Venue, observer: Observer) -> None:
        self._plan, self._venue, self._observer = plan, venue, observer
        self._checked: list[Engine] = []

    def entrants(self) -> str:
        engines = read_engines(self._plan.engines_file, self._plan.overrides)
        self._check(engines)
        return "".join(f"{new_line(engine.name, engine.rating)}\n" for engine in engines)

    def run(self, journal: Journal) -> Tournament:
        editor = self._prepare(journal)
        while True:
            if (number := editor.file.current_round) is None:
                if (pairing := self._pair(editor.file)) is None:
                    return editor.file.tournament
                journal.append(
                    pairing_pgn(pairing, is_counted=True), editor.file.contents.edit_encoding
                )
                editor = self._read(journal)
            elif self._plan.rounds and number > self._plan.rounds:
                return editor.file.tournament
            else:
                editor = self._play_round(journal, editor, number)
                self._observer.round_ends(editor.file.tournament)

    def _enter_players(self, path: Path) -> None:
        """Enters every engine in a file that has no players, in a write that cannot tear."""
        with path.open("rb") as stream:
            contents = read_contents(stream)
        if contents.mentions or any(d.command is NEW for d in contents.directives):
            return
        if not contents.is_blank:
            require_players(contents)
        _require_end(read_settings(contents.directives), self._plan.rounds)
        tail = Tail.of(path)
        lines = tail.separator + tail.encoded(self.entrants(), contents.edit_encoding)
        end = tail.offset + len(tail.data)
        with storage.replacing(path) as new, path.open("rb") as old:
            copy_spliced(old, new, [Splice(end, end, lines)])
            if not end:
                new.write(lines)

    def _prepare(self, journal: Journal) -> Editor:
        self._observer.notices(list(cut_torn_record(journal.path)))
        journal.hold()
        self._enter_players(journal.path)
        editor = self._read(journal)
        if notices := list(cut_stale_pairings(editor)):
            self._observer.notices(notices)
            return self._read(journal)
        return editor

    def _read(self, journal: Journal) -> Editor:
        journal.hold()
        return Editor(journal.path)

    def _pair(self, file: PgnFile) -> Pairing | None:
        """The next round, if there is one. Its engines have been checked."""
        tournament, last = file.tournament, self._plan.rounds
        settings = tournament.settings
        _require_end(settings, last)
        self._observer.notices(tournament.notices)
        # A knock-out may still owe the tie-breaks of its last round.
        if last and tournament.next_round > last and not settings.system.eliminates:
            return None
        if last and (settings.rounds or settings.system.is_swiss):
            settings = replace(settings, rounds=max(last, settings.rounds or 0))
        try:
            pairing = pair_round(replace(tournament, settings=settings))
        except EventOverError:
            return None
        if last and pairing.round > last:
            return None
        if not pairing.boards:
            raise InputError(f"round {pairing.round} has no game to play; check the %bye lines")
        self._observer.notices(pairing.notices)
        self._engines(file, [])
        return pairing

    def _engines(self, file: PgnFile, seated: Iterable[str]) -> dict[str, Engine]:
        """Reads the engines file anew, since a late entrant may have been added to it."""
        active = [player.name for player in file.tournament.players if player.active]
        engines = read_engines(self._plan.engines_file, self._plan.overrides)
        with blaming(str(self._plan.engines_file)):
            found = engines_of(dict.fromkeys([*active, *seated]), file, engines)
        self._check(list(found.values()))
        return found

    def _check(self, engines: Sequence[Engine]) -> None:
        if new := [engine for engine in engines if engine not in self._checked]:
            with blaming(str(self._plan.engines_file)):
                self._venue.check(new, bool(self._plan.book and self._plan.book.has_chess960))
            self._checked += new

    def _play_round(self, journal: Journal, editor: Editor, number: int) -> Editor:
        file, plan, edits_seen = editor.file, self._plan, journal.edits_seen
        slots = [slot for slot in file.placement.rounds[number] if slot.black is not None]
        engines = self._engines(file, (n for slot in slots if slot.is_open for n in slot.players))
        fixtures = open_fixtures(editor, number, engines, plan.book, plan.adjudication)
        self._observer.round_begins(number, len(fixtures), len(slots))
        with blaming(str(plan.engines_file)):
            self._play(fixtures, journal, file.contents.edit_encoding)
        editor = self._read(journal)
        if editor.file.current_round == number and journal.edits_seen == edits_seen:
            raise InternalError(f"the games of round {number} did not answer its pairings")
        return editor

    def _play(self, fixtures: Iterable[Fixture], journal: Journal, encoding: str) -> None:
        waiting = deque(fixtures)
        running: dict[Future[PlayedGame | None], Fixture] = {}
        while waiting or running:
            for _ in range(min(len(waiting), self._venue.capacity - len(running))):
                fixture = waiting.popleft()
                running[self._venue.start(fixture)] = fixture
                self._observer.game_begins(fixture)
            # Without a timeout, Windows would not let Ctrl-C through, and new workers would idle.
            done = wait(running, timeout=1, return_when=FIRST_COMPLETED).done
            # The finished games are saved before a failed one ends the event.
            for future in sorted(done, key=lambda f: f.cancelled() or f.exception() is not None):
                fixture = running.pop(future)
                if (game := future.result()) is None:
                    waiting.appendleft(fixture)
                else:
                    journal.append(game.pgn, encoding)
                    self._observer.game_ends(fixture, game)


def _require_end(settings: Settings, rounds: int | None) -> None:
    if settings.system.is_swiss and not (rounds or settings.rounds):
        raise InputError('the event has no end; add a line such as %Rounds "5", or use --rounds')
