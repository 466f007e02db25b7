"""What the players see of each event, made once for all of them.

A large event takes a second to read and rank. If every phone waited for that, they would take up
all the server's threads, and the director's next result would queue behind them. So one request
makes the new edition, and the others get the last one meanwhile.
"""

import threading
import time
from weakref import WeakKeyDictionary

from flask import g

from schweizer.event.replay import has_moves
from schweizer.views.report.documents import Documents
from schweizer.web.folder import Section
from schweizer.web.memo import Memo

# An edition that took more seconds to rank than this is kept for a while, whatever changes.
_QUICK = 0.15
_TIMES_AS_LONG = 8
_LONGEST_KEPT = 4


class Edition(Memo):
    """One reading of a file. Raises SchweizerError or OSError if it cannot be read or ranked."""

    def __init__(self, section: Section) -> None:
        super().__init__(section.version())
        source = section.read()
        self.has_moves = has_moves(source)
        start = time.thread_time()
        self.event = Documents(source.tournament, untitled=section.key)
        # Every phone's page needs these.
        self.available = self.event.available()
        _ = self.event.places, self.event.seats, self.event.cards, self.event.directory
        cost = time.thread_time() - start
        rest = min(_TIMES_AS_LONG * cost, _LONGEST_KEPT) if cost > _QUICK else 0
        self.kept_until = time.monotonic() + rest


class _Editions:
    """Those of one event."""

    def __init__(self) -> None:
        self._latest: Edition | None = None
        self._renewing = threading.Lock()

    def best(self, section: Section, version: str) -> Edition:
        latest = self._latest
        if latest and (latest.version == version or time.monotonic() < latest.kept_until):
            return latest
        if latest and self._renewing.locked():
            return latest
        with self._renewing:
            if self._latest is None or self._latest.version != section.version():
                try:
                    self._latest = Edition(section)
                except Exception:
                    self._latest = None
                    raise
            return self._latest


_editions: WeakKeyDictionary[Section, _Editions] = WeakKeyDictionary()


def edition_of(section: Section) -> Edition:
    """If it is behind the file, the page gets a version that makes it ask again."""
    version = section.version()
    edition = _editions.setdefault(section, _Editions()).best(section, version)
    if edition.version != version:
        # An event's own pages keep the version that they were made with, and are not made again.
        g.version = edition.version if "section" in g else f"behind {edition.version}"
    return edition
