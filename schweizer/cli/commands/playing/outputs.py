"""The files that `play` keeps up to date for spectators: a report, and a site."""

import errno
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from schweizer.cli.terminal import Reporter, event_at
from schweizer.errors import InputError, Notice
from schweizer.model.tournament import Tournament
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame

# In seconds, between two writes. None takes more than its share of the time, however long it is.
_REPORT_PAUSE, _REPORT_SHARE = 10, 0.02
_SITE_PAUSE, _SITE_SHARE = 5, 0.05
_RELAY_PAUSE = 1


class Follower:
    """Is told of the games as they are played. It need not care for all of it."""

    watches_moves = False

    def game_begins(self, fixture: Fixture) -> None: ...

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None: ...

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None: ...

    def time_passes(self) -> None: ...

    def round_ends(self, tournament: Tournament) -> None: ...


class _Chore:
    """Is done once it is wanted, and enough time has passed since it was last."""

    def __init__(self, work: Callable[[], None], pause: float, share: float) -> None:
        self._work, self._pause, self._share = work, pause, share
        self.is_wanted, self.due = False, 0.0

    def do_if_due(self) -> None:
        if self.is_wanted and (start := time.monotonic()) >= self.due:
            self.is_wanted = False
            self._work()
            now = time.monotonic()
            self.due = now + max(self._pause, (now - start) / self._share)


class ReportKeeper(Follower):
    def __init__(self, path: Path, reporter: Reporter, report: Path) -> None:
        self._path, self._reporter, self._report = path, reporter, report
        self._refresh = _Chore(self._read_and_write, _REPORT_PAUSE, _REPORT_SHARE)
        self._refresh.due = time.monotonic() + _REPORT_PAUSE

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        self._refresh.is_wanted = True

    def time_passes(self) -> None:
        self._refresh.do_if_due()

    def round_ends(self, tournament: Tournament) -> None:
        from schweizer.cli.commands.showing.report import write_report

        write_report(tournament, self._report)
        self._refresh.is_wanted = False

    def _read_and_write(self) -> None:
        # Someone may be halfway through an edit. If the error stays, the next round reports it.
        with suppress(InputError):
            self.round_ends(event_at(str(self._path), self._reporter).tournament)


class SiteKeeper(Follower):
    """A folder that cannot be used is an error at the start. Later it stops no game."""

    watches_moves = True

    def __init__(
        self, path: Path, reporter: Reporter, folder: Path, tell: Callable[[Iterable[Notice]], None]
    ) -> None:
        from schweizer.play.relay import Relay
        from schweizer.site import Site

        self._path, self._tell = path, tell
        self._site, self._relay = Site(folder, reporter.read_as), Relay()
        self._site.prepare(path)
        self._relayed = ""
        self._pages = _Chore(lambda: self._try(self._publish), _SITE_PAUSE, _SITE_SHARE)
        self._live = _Chore(lambda: self._try(self._write_live), _RELAY_PAUSE, _SITE_SHARE)

    def game_begins(self, fixture: Fixture) -> None:
        self._relay.game_begins(fixture)
        # It may be the first of a round that has just been posted.
        self._pages.is_wanted = True

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        self._relay.game_moves(fixture, game)

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        self._relay.game_ends(fixture, game)
        self._pages.is_wanted = True

    def time_passes(self) -> None:
        self._live.is_wanted = True
        self._live.do_if_due()
        self._pages.do_if_due()

    def close(self) -> None:
        """However play has ended."""
        self._relay.play_ends()
        self._try(self._write_live)
        if self._path.exists():
            self._try(lambda: self._site.publish(self._path))

    def _publish(self) -> None:
        try:
            self._site.publish(self._path, is_followed=True)
        except OSError as error:
            # Another process is publishing into the folder just now.
            if error.errno != errno.EBUSY:
                raise
            self._pages.is_wanted = True

    def _write_live(self) -> None:
        if (games := self._relay.pgn()) != self._relayed:
            self._site.relay(games)
            self._relayed = games

    def _try(self, work: Callable[[], object]) -> None:
        try:
            work()
        except (InputError, OSError) as error:
            notice = Notice("the site is not up to date: {reason}", code="site-stale", reason=error)
            self._tell([notice])
