"""What `schweizer play` shows while it runs, and the report that it keeps."""

import sys
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from rich.progress import TaskID

from schweizer.cli.commands.showing.report import write_report
from schweizer.cli.commands.showing.standings import show_standings
from schweizer.cli.meter import progress_bars
from schweizer.cli.terminal import Reporter, event_at, inform, say
from schweizer.errors import InputError, Notice
from schweizer.errors.wording import counted
from schweizer.model.games import Bye, FaultKind
from schweizer.model.posted import as_posted
from schweizer.model.tournament import Tournament
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame
from schweizer.play.logs import faults_log
from schweizer.standings.balance import faults_by_engine, faults_text
from schweizer.systems import system_of
from schweizer.systems.base import System
from schweizer.views.standings import points_text
from schweizer.views.tables import printable

# In mid-round, the report waits this many seconds, and takes no more than this share of the time.
_REPORT_PAUSE = 10
_REPORT_SHARE = 0.02


class Display:
    """A line for each game, and on a terminal a live view of the games in progress."""

    watches_moves = False

    def __init__(self, path: Path, reporter: Reporter, report: Path | None) -> None:
        self._path, self._reporter, self._report = path, reporter, report
        self._seen: set[Hashable] = set()
        self._shown: Tournament | None = None
        self._faults: dict[str, Counter[FaultKind]] = {}
        self._report_due = time.monotonic() + _REPORT_PAUSE
        self._live = progress_bars(reporter.quiet)
        self._round = self._live.add_task("", count="")
        self._games: dict[str, TaskID] = {}
        self._finished = self._total = 0
        self._is_batch = False

    def notices(self, notices: Iterable[Notice]) -> None:
        """The file is read again for each round, and mostly has the same to say."""
        new = [notice for notice in notices if notice.gist not in self._seen]
        self._seen.update(notice.gist for notice in new)
        self._reporter.notices(str(self._path), new)

    def round_begins(self, tournament: Tournament, numbers: range, to_play: int) -> None:
        system, posted = system_of(tournament), tournament.posted_rounds
        rounds = [posted[number] for number in numbers if number in posted]
        # A knock-out's later sets are named for what they follow.
        added = system.added_games(as_posted(rounds[0])) if rounds else []
        title = system.stage_of(numbers[0], min((game.place - 1 for game in added), default=0))
        self._is_batch = len(numbers) > 1
        if self._is_batch:
            title = f"Rounds {numbers[0]} to {numbers[-1]}"
        byes = [] if added else [_bye_text(system, r.number, bye) for r in rounds for bye in r.byes]
        self._reporter.note("; ".join([f"{title}: {counted(to_play, 'game')} to play", *byes]))
        games = sum(len(round_.games) for round_ in rounds)
        self._finished, self._total = games - to_play, games
        self._live.reset(self._round, description=title, total=games)
        self._count()
        if not self._live.disable:
            self._live.start()

    def game_begins(self, fixture: Fixture) -> None:
        if (label := self._label(fixture)) not in self._games:
            self._games[label] = self._live.add_task(f"  {label}", total=None, count="")

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        """The terminal shows no moves."""

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        label, verdict = self._label(fixture), game.verdict
        self._live.remove_task(self._games.pop(label))
        self._finished += 1
        self._count()
        line = f"{label}  {verdict.result.value}  {verdict.reason}"
        if self._live.live.is_started:
            self._live.console.print(line, style="red" if verdict.is_fault else None)
        elif verdict.is_fault or not self._reporter.quiet:
            inform(line)
        is_mid_round = self._finished < self._total
        if self._report and is_mid_round and time.monotonic() > self._report_due:
            self._refresh_report()

    def round_ends(self, tournament: Tournament) -> None:
        self.close()
        if tournament is self._shown:
            return
        self._shown = tournament
        if not system_of(tournament).owes_games:
            say(f"Standings after round {len(tournament.rounds)}")
            show_standings(tournament)
            say("")
            sys.stdout.flush()
        self._write_report(tournament)
        self._tell_faults(faults_by_engine(tournament))

    def _tell_faults(self, faults: dict[str, Counter[FaultKind]]) -> None:
        if not faults or faults == self._faults:
            return
        self._faults = faults
        for engine in sorted(faults, key=lambda engine: -faults[engine].total()):
            inform(f"Faults of {engine}: {faults_text(faults[engine])}")
        advice = "--replay-faults plays these games again"
        if (log := faults_log(self._path)).exists():
            advice = f"{log} has the engines' last lines, and {advice}"
        self._reporter.note(advice)

    def close(self) -> None:
        if self._live.live.is_started:
            self._live.stop()

    def _count(self) -> None:
        count = f"{self._finished}/{self._total}"
        self._live.update(self._round, completed=self._finished, count=count)

    def _refresh_report(self) -> None:
        start = time.monotonic()
        # Someone may be halfway through an edit. If the error stays, the next round reports it.
        with suppress(InputError):
            self._write_report(event_at(str(self._path), self._reporter).tournament)
        now = time.monotonic()
        self._report_due = now + max(_REPORT_PAUSE, (now - start) / _REPORT_SHARE)

    def _write_report(self, tournament: Tournament) -> None:
        if self._report:
            write_report(tournament, self._report)

    def _label(self, fixture: Fixture) -> str:
        """The rounds of a batch have one board each."""
        tags = fixture.tags
        where = "Round" if self._is_batch else "Board"
        return printable(f"{where} {tags[where]}.{tags['Game']}: {tags['White']} - {tags['Black']}")


def _bye_text(system: System, number: int, bye: Bye) -> str:
    """Such as "bye for Wren, worth 2 points"."""
    text = f"{system.bye_name(bye.kind, number)} for {bye.player}"
    points = points_text(system.scoring.of_bye(bye.kind, number))
    if points == "0" or not system.is_ranked_by_points:
        return text
    return f"{text}, worth {points} point{'s' * (points != '1')}"
