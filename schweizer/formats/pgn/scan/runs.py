"""The direct path through a file: many clean records at once, as columns.

A program writes the same tags for every game. Once the scanner has seen which, one pattern takes
whole records, and no Python code runs for each. The pattern accepts only what the scanner would
read in just the same way, and stops at anything else.
"""

import re
import zlib
from collections.abc import Sequence
from itertools import accumulate, takewhile
from operator import add
from typing import NamedTuple

from schweizer.formats.pgn.scan.movetext import SPACES, UP_TO_SEMICOLON, Movetext
from schweizer.formats.pgn.scan.records import Record
from schweizer.formats.pgn.scan.window import Window

# Making a pattern takes as long as reading this many records one by one.
RECORDS_PER_PATTERN = 64
# A shorter run saves nothing, and nor do records so long that no more fit into one. Then the next
# records are not tried: twice as many after each failure, up to a limit.
SHORTEST_RUN = 12
PAUSE = 8
_DOUBLINGS = 7
_LONGEST_RUN = 2**16
_MOST_TAGS = 60

_NEEDED = frozenset((b"white", b"black", b"result"))
# To a run an empty tag is a missing one, and for these that is not the same.
_NEVER_EMPTY = _NEEDED | {b"bye"}
_TAG_NAME = re.compile(rb'\[[ \t]*([^\s"]+)[^"]*"[^"]*"')
# No result token can hide in these characters, and no comment or variation is left open.
_PLAIN = rb"[\s\w.+#=!?$@]*"
_MOVETEXT = (
    rb"\s++(?:\{[^\[}]*+(?:\[%[^\[}]*+)*+\}\s*+)*+"
    # The first move, all up to the end of the last comment, and the moves after that.
    rb"(?:[1-9][0-9]*+(\.)(?>(?:[^\[]*+\[%)*+[^\[]*\}|)" + _PLAIN + rb"(?:-[A-Za-z]" + _PLAIN
) + rb")*(?<=[\s}])|)(1-0|0-1|1/2-1/2|\*)"


class Run(NamedTuple):
    """Records that follow each other, field by field. A missing tag has an empty value."""

    tags: dict[bytes, Sequence[bytes]]
    tokens: Sequence[bytes]
    has_moves: Sequence[bool]
    texts: Sequence[bytes]
    checksums: Sequence[int]
    lines: Sequence[int]
    starts: Sequence[int]
    tags_ends: Sequence[int]
    ends: Sequence[int]

    def record(self, index: int) -> Record:
        tags = {name: values[index] for name, values in self.tags.items() if values[index]}
        movetext = Movetext(
            token=self.tokens[index],
            has_moves=self.has_moves[index],
            checksum=self.checksums[index],
            end=self.ends[index],
            pieces=[self.texts[index]],
        )
        return Record(self.lines[index], self.starts[index], self.tags_ends[index], tags, movetext)


class RunReader:
    def __init__(self) -> None:
        self._layout = _Layout()
        self._pattern: re.Pattern[bytes] | None = None
        self._names: list[bytes] = []
        self._is_outdated = False
        self._learnt = 0
        self._pause = 0
        self._failures = 0

    def learn(self, section: bytes, names: tuple[bytes, ...]) -> None:
        """Takes note of a plain tag section that was read on its own, with its lower-case names."""
        self._is_outdated |= self._layout.include(section, names)
        self._learnt += 1
        if self._is_outdated and self._learnt >= RECORDS_PER_PATTERN:
            self._pattern, self._names = self._layout.pattern(), self._layout.names.copy()
            self._is_outdated, self._learnt = False, 0

    def read(self, window: Window, start: int, limit: int) -> tuple[Run, int] | None:
        """The run at `start`, and where it stops. No escape line may stand before `limit`."""
        self._pause -= 1
        if self._pattern is None or self._pause > 0:
            return None
        limit = min(limit, start + _LONGEST_RUN)
        # The last match is what is left over.
        rows = self._pattern.findall(window.data, start, limit)[:-1]
        if window.next(b";", start) < limit:
            rows = list(takewhile(_has_no_line_comment, rows))
        if len(rows) < SHORTEST_RUN:
            self._pause = PAUSE * 2 ** min(self._failures, _DOUBLINGS)
            self._failures += 1
            return None
        self._failures = 0
        sections, *values, texts, dots, tokens, gaps = zip(*rows, strict=True)
        lengths = [0] * (3 * len(sections))
        for part, column in enumerate((sections, texts, gaps)):
            lengths[part::3] = map(len, column)
        offsets = list(accumulate(lengths, add, initial=window.offset + start))
        stop = offsets.pop() - window.offset
        run = Run(
            tags=dict(zip(self._names, values, strict=True)),
            tokens=tokens,
            has_moves=list(map(bool, dots)),
            texts=texts,
            checksums=_checksums(texts),
            lines=window.lines_at(offsets[::3]),
            starts=offsets[::3],
            tags_ends=offsets[1::3],
            ends=offsets[2::3],
        )
        return run, stop


class _Layout:
    """Tag names in an order that fits the sections seen, and which of them every section has."""

    def __init__(self) -> None:
        self.names: list[bytes] = []
        self._always: set[bytes] = set()
        self._spellings: dict[bytes, bytes] = {}
        self._seen: set[tuple[bytes, ...]] = set()

    def include(self, section: bytes, names: tuple[bytes, ...]) -> bool:
        """Whether the layout had to change."""
        if names in self._seen or not _NEEDED.issubset(names) or len(names) > _MOST_TAGS:
            return False
        shared = [name for name in names if name in self._spellings]
        is_in_order = shared == [name for name in self.names if name in names]
        if not (shared and is_in_order) or len({*self.names, *names}) > _MOST_TAGS:
            self.names, self._always, self._spellings, self._seen = [], set(names), {}, set()
        place = 0
        for name in names:
            if name not in self._spellings:
                self.names.insert(place, name)
            place = self.names.index(name) + 1
        self._spellings.update(zip(names, _TAG_NAME.findall(section), strict=True))
        self._always.intersection_update(names)
        self._seen.add(names)
        return True

    def pattern(self) -> re.Pattern[bytes]:
        """Matches one record with the start of another after it, or else all that is left."""
        tags = b"".join(map(self._tag_pattern, self.names))
        record = rb'((?=\[)%s)(%s)(\s++)(?=\[[A-Za-z]{1,99} ")' % (tags, _MOVETEXT)
        return re.compile(record + rb"|(?s:.+)")

    def _tag_pattern(self, name: bytes) -> bytes:
        count = b"++" if name in _NEVER_EMPTY else b"*+"
        tag = rb'\r?+\n?+\[%s "([^"\\\r\n]%s)"\]' % (re.escape(self._spellings[name]), count)
        return tag if name in self._always else b"(?:%s|)" % tag


def _has_no_line_comment(row: tuple[bytes, ...]) -> bool:
    *_, text, _, _, _ = row
    return b";" not in text or UP_TO_SEMICOLON.fullmatch(text) is not None


def _checksums(texts: Sequence[bytes]) -> list[int]:
    # A bracket in a run's movetext is always followed by a percent sign.
    return list(map(zlib.crc32, b"[]".join(texts).translate(None, SPACES).split(b"[]")))
