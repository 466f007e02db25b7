"""Answers about one version of a file, each worked out once however many ask at the same time."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from schweizer.errors import SchweizerError

T = TypeVar("T")

# Visitors choose some of the keys, so the answers that are kept need a limit.
_MOST_KEPT = 2000


class Memo:
    def __init__(self, version: str) -> None:
        self.version = version
        self._lock = threading.Lock()
        self._turns: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._outcomes: dict[Hashable, tuple[Any, SchweizerError | None]] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gives or raises.

        Those who ask for the same key meanwhile wait for the first, and nobody else does.
        """
        with self._lock:
            turn = self._turns[key] if key in self._turns or len(self._turns) < _MOST_KEPT else None
        if turn is None:
            return compute()
        with turn:
            if key not in self._outcomes:
                try:
                    self._outcomes[key] = compute(), None
                except SchweizerError as error:
                    self._outcomes[key] = None, error
        value: T
        value, failure = self._outcomes[key]
        if failure is not None:
            raise failure.with_traceback(None)
        return value
