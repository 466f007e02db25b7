"""What `schweizer play` shows while it runs."""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path

from schweizer.cli.commands.playing.outputs import Follower
from schweizer.cli.commands.showing.standings import show_standings
from schweizer.cli.meter import is_shown
from schweizer.cli.terminal import Reporter, inform, say
from schweizer.errors import Notice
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


class Display:
    """A line for each game, and on a terminal a live view of the games in progress.

    It passes the news on to its `followers`.
    """

    def __init__(self, path: Path, reporter: Reporter) -> None:
        self._path, self._reporter = path, reporter
        self.followers: list[Follower] = []
        self._seen: set[Hashable] = set()
        self._shown: Tournament | None = None
        self._faults: dict[str, Counter[FaultKind]] = {}
        self._bars = None
        if is_shown(reporter.quiet):
            # A script does not wait for rich.
            from schweizer.cli.commands.playing.bars import Bars

            self._bars = Bars()
        self._is_batch = False

    @property
    def watches_moves(self) -> bool:
        return any(follower.watches_moves for follower in self.followers)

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
        if self._bars:
            games = sum(len(round_.games) for round_ in rounds)
            self._bars.round_begins(title, games - to_play, games)

    def game_begins(self, fixture: Fixture) -> None:
        if self._bars:
            self._bars.game_begins(self._label(fixture))
        for follower in self.followers:
            follower.game_begins(fixture)

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        for follower in self.followers:
            follower.game_moves(fixture, game)

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        label, verdict = self._label(fixture), game.verdict
        line = f"{label}  {verdict.result.value}  {verdict.reason}"
        if self._bars:
            self._bars.game_ends(label, line, verdict.is_fault)
        elif verdict.is_fault or not self._reporter.quiet:
            inform(line)
        for follower in self.followers:
            follower.game_ends(fixture, game)

    def time_passes(self) -> None:
        for follower in self.followers:
            follower.time_passes()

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
        for follower in self.followers:
            follower.round_ends(tournament)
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
        if self._bars:
            self._bars.close()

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
