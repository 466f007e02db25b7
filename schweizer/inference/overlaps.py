"""Games that stand in several of the files to be rated: "Several files" in docs/ratings.md."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from schweizer.errors import Notice
from schweizer.model.arguments import MAX_GAMES
from schweizer.ratings.pool import Games, Indices, begins_run

Flags = NDArray[np.bool_]

# Two files of one event agree on every game that both have, but for a corrected result or two.
_AGREEMENT = 0.9
# Fewer games than this have the same results in two events all too easily.
_FEWEST_TO_COMPARE = 4


class Marks(NamedTuple):
    """What tells each rated game of a file from any other, as the file's table has it."""

    source: str
    fingerprint: Indices
    likeness: Indices
    time: Indices
    has_moves: Flags


class Overlaps:
    """`is_copy` marks the later of two records of one game, and `score` has the later's result.

    `games` are those of all files, one period after the other.
    """

    def __init__(self, games: Games, files: Sequence[Marks]) -> None:
        self._games, self._sources = games, [file.source for file in files]
        _, *columns = zip(*files, strict=True)
        self._fingerprint, likeness, time, has_moves = map(np.concatenate, columns)
        # Each game's first record.
        self._original = np.arange(len(games), dtype=np.int32)
        is_firm = has_moves | ((games.year > 0) & (games.sitting > 0))
        self._match(is_firm, self._fingerprint)
        # One of the two may have been renamed in between.
        for player in (games.white, games.black):
            self._match(time != 0, likeness, time, player)
        before = self._original.copy()
        self._match(likeness != 0, likeness, games.white, games.black)
        # Engines may well play the same game twice on one day.
        are_two = (time != 0) & (time[self._original] != 0) & (time != time[self._original])
        self._original[are_two] = before[are_two]
        self._is_telling = likeness != 0
        self._doubts: list[tuple[int, int]] = []
        self._match_bare(~is_firm & ~self.is_copy)
        copies = np.flatnonzero(self.is_copy)
        self.score = games.score.copy()
        self.score[self._original[copies]] = games.score[copies]

    @property
    def is_copy(self) -> Flags:
        is_copy: Flags = self._original != np.arange(len(self._original), dtype=np.int32)
        return is_copy

    def notices(self) -> Iterator[Notice]:
        period, copies = self._games.period, np.flatnonzero(self.is_copy)
        for later in np.unique(period[copies]).tolist():
            own = copies[period[copies] == later]
            firsts = self._original[own]
            yield Notice(
                "{count:#game} of {source} {verb} in {others:listed} too, and will count once",
                code="games-in-two-files",
                count=len(own),
                verb="is" if len(own) == 1 else "are",
                source=self._sources[later],
                others=[self._sources[earlier] for earlier in np.unique(period[firsts]).tolist()],
            )
            if changed := int(np.sum(self._games.score[firsts] != self._games.score[own])):
                yield Notice(
                    "{source} has another result for {count} of those, and that one counts",
                    code="result-in-later-file",
                    source=self._sources[later],
                    count=changed,
                )
        for earlier, later in dict.fromkeys([*self._doubts, *self._lookalikes()]):
            yield Notice(
                "{source} may repeat the games of {other}, but nothing in the records proves it, so"
                " both count; if they are the same games, leave one file out",
                code="files-may-overlap",
                source=self._sources[later],
                other=self._sources[earlier],
            )

    def _match(self, is_tried: Flags, key: Indices, *more: Indices) -> None:
        """A file's k-th game with these keys copies the k-th of the first file that has so many.

        Those that are known to be copies take their turns first, and stay what they are.
        """
        known = np.sort(key[is_tried])
        if not len(repeated := known[1:][known[1:] == known[:-1]]):
            return
        del known
        rows = np.flatnonzero(is_tried & _is_among(key, repeated))
        is_new = ~self.is_copy
        keys = [column[rows] for column in (is_new, self._games.period, key, *more)]
        rows, places = rows[np.lexsort(keys)], np.arange(len(rows))
        begins_key = begins_run(rows, key, *more)
        begins_file = begins_key | begins_run(rows, self._games.period)
        turn = places - np.maximum.accumulate(np.where(begins_file, places, 0))
        one_game = np.cumsum(begins_key) * len(rows) + turn
        _, firsts, which = np.unique(one_game, return_index=True, return_inverse=True)
        self._original[rows] = np.where(is_new[rows], rows[firsts[which]], self._original[rows])
        # A copy of a copy is one of the first record.
        self._original = self._original[self._original]

    def _match_bare(self, is_bare: Flags) -> None:
        """Records with no moves and no date may be alike by chance, so their files must agree."""
        games, files = self._games, list[_BareFile]()
        for period in np.unique(games.period[is_bare]).tolist():
            rows = np.flatnonzero(is_bare & (games.period == period))
            seats = Counter(
                zip(games.sitting[rows].tolist(), games.white[rows].tolist(), strict=True)
            )
            file = _BareFile(period, _by_turn(self._fingerprint[rows], rows), seats)
            for earlier in files:
                if shared := file.rows.keys() & earlier.rows.keys():
                    self._compare(earlier, file, shared)
            files.append(file)

    def _compare(self, earlier: "_BareFile", later: "_BareFile", shared: set[Any]) -> None:
        is_numbered = all(sitting for sitting, _ in later.seats)
        if is_numbered and len(shared) >= _AGREEMENT * (earlier.seats & later.seats).total():
            for key in shared:
                self._original[later.rows[key]] = self._original[earlier.rows[key]]
        elif len(shared) == min(len(earlier.rows), len(later.rows)) >= _FEWEST_TO_COMPARE:
            self._doubts.append((earlier.period, later.period))

    def _lookalikes(self) -> Iterator[tuple[int, int]]:
        """Two files of which one has too few moves to be compared by them, as a TRF has none.

        The other has the very same results, or all of them in the same rounds.
        """
        games, is_copy = self._games, self.is_copy
        bounds = games.period.searchsorted(np.arange(len(self._sources) + 1)).tolist()
        spans = list(map(slice, bounds, bounds[1:]))
        is_vague = [not self._is_telling[rows].any() for rows in spans]
        if not any(is_vague):
            return
        files: list[tuple[int, Indices, Indices]] = []
        for period, rows in enumerate(spans):
            if rows.stop - rows.start < _FEWEST_TO_COMPARE or is_copy[rows].any():
                continue
            pairs = (
                games.white[rows].astype(np.int64) << 22 | games.black[rows].astype(np.int64) << 2
            )
            results = pairs | (2 * games.score[rows]).astype(np.int64)
            rounds = games.sitting[rows].astype(np.int64) // MAX_GAMES
            own = period, np.sort(results), np.unique((results | rounds << 42)[rounds > 0])
            for other in (other for other in files if is_vague[period] or is_vague[other[0]]):
                if np.array_equal(own[1], other[1]) or _is_one_inside(own[2], other[2]):
                    yield other[0], period
            files.append(own)


class _BareFile(NamedTuple):
    """`rows` goes by fingerprint and turn. `seats` counts each White under each round number."""

    period: int
    rows: dict[tuple[int, int], int]
    seats: Counter[tuple[int, int]]


def _is_one_inside(one: Indices, other: Indices) -> bool:
    """Both are sorted."""
    few, many = sorted((one, other), key=len)
    return len(few) >= _FEWEST_TO_COMPARE and bool(_is_among(few, many).all())


def _is_among(keys: Indices, ascending: Indices) -> Flags:
    """As np.isin, which would sort a copy of both."""
    is_among: Flags = ascending.take(ascending.searchsorted(keys), mode="clip") == keys
    return is_among


def _by_turn(keys: Indices, rows: Indices) -> dict[tuple[int, int], int]:
    found, seen = {}, Counter[int]()
    for key, row in zip(keys.tolist(), rows.tolist(), strict=True):
        seen[key] += 1
        found[key, seen[key]] = row
    return found
