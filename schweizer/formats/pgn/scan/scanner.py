"""Splits a PGN, which comes as chunks of UTF-8, into records and escape lines.

python-chess cannot do this for us: it drops `%` lines, and silently merges or loses games whose
layout is a little off. The scanner jumps from one tag, `%` or `;` to the next, and looks back at
the braces only to learn whether it has landed in a comment.
"""

import re
from collections.abc import Iterable, Iterator

from schweizer.formats.pgn.scan.movetext import BLANKS, UP_TO_SEMICOLON, Movetext, skip_comments
from schweizer.formats.pgn.scan.records import Escape, Record, UnclosedComment
from schweizer.formats.pgn.scan.runs import Run, RunReader
from schweizer.formats.pgn.scan.window import LINE_END, LOOKBACK, Window
from schweizer.formats.pgn.tags import (
    RECORD_START,
    TAG_SECTION,
    TAGS_IN_A_ROW,
    TAGS_ON_TWO_LINES,
    Tag,
    plain_tags,
    read_tag,
)

# Not `[%clk ...]` or `12%`, which engines and servers write after every move.
_PERCENT = re.compile(rb"%(?<!\[%)(?:(?<![!-~]%)|(?=[A-Za-z]))")
_INDENT = BLANKS.translate(None, b"\r\n") + b"\xc2\xa0"
# `echo >>` glues a command to the last line of a file that has no final newline.
_BEFORE_ESCAPE = (b"\r", b"\n", b"*", b"]", b"1-0", b"0-1", b"1/2")
_GLUED_COMMAND = re.compile(rb'(?<![\s#/%`])%[A-Za-z]{3}\w*[ \t]+"')
_NEXT_COMMAND = re.compile(rb"\r?\n(%[A-Za-z][^\r\n]*+)(?=[\r\n])")


Item = Record | Run | Escape | UnclosedComment


class Scanner:
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._window = Window(iter(chunks))
        self._found: list[Item] = []
        self._runs = RunReader()
        self._record: Record | None = None
        # Tags with their lines, while it is still open where one record ends and the next begins.
        self._loose_tags: list[tuple[Tag, int]] = []
        self._loose_names: set[bytes] = set()
        self._comment_line: int | None = None
        # Commands in the open comment. They count if it turns out never to close.
        self._commented: list[Escape] = []
        self._position = 0
        self._unread = 0
        self._unread_in_comment = False

    def items(self) -> Iterator[Item]:
        window = self._window
        while not window.at_end or self._position < len(window.data):
            if self._position >= window.horizon:
                self._read_text()
                self._resume(window.slide(self._position))
            self._step()
            yield from self._found
            self._found.clear()
        self._read_text()
        self._abandon_comment()
        self._finish_record()
        yield from self._found

    @property
    def is_blank(self) -> bool:
        """Whether the stream, once read, held nothing at all."""
        return self._window.offset == 0 and not self._window.data.strip(BLANKS)

    def _step(self) -> None:
        window, position = self._window, self._position
        if self._loose_tags and self._comment_line is None and self._take_loose_tag():
            return
        stop = min(
            window.next(RECORD_START, position, b"["),
            window.next(_PERCENT, position, b"%"),
            window.horizon,
        )
        if window.next(b";", position) < stop:
            stop = self._next_line_comment(stop)
        self._advance(stop)
        if stop == window.horizon:
            return
        if (mark := window.data[stop : stop + 1]) == b"[":
            self._on_tag(stop)
        elif mark == b"%":
            self._on_percent(stop)
        else:
            self._on_line_comment(stop)

    def _next_line_comment(self, limit: int) -> int:
        data, start = self._window.data, self._position
        if self._comment_line is not None:
            start = data.find(b"}", start, limit) + 1
            if start == 0:
                return limit
        skipped = UP_TO_SEMICOLON.match(data, start, limit)
        return skipped.end() if skipped and data.startswith(b";", skipped.end()) else limit

    def _advance(self, position: int) -> None:
        """Moves over plain text. Comments do not nest, so the last brace tells where we are."""
        data = self._window.data
        closing = data.rfind(b"}", self._position, position)
        if closing >= 0:
            self._comment_line = None
            self._commented.clear()
        if self._comment_line is None:
            opening = data.find(b"{", max(closing, self._position), position)
            if opening >= 0:
                self._comment_line = self._window.line_at(opening)
        self._position = position

    def _read_text(self) -> None:
        """Hands the text that was moved over to the current record."""
        data, start, end = self._window.data, self._unread, self._position
        self._unread = end
        record = self._record
        if record is None or record.movetext.token or start >= end:
            return
        movetext = record.movetext
        if self._unread_in_comment:
            closed = data.find(b"}", start, end) + 1 or end
            movetext.add_to_checksum(data[start:closed])
            start = closed
        whole = end
        if self._comment_line is not None and start < end:
            whole = data.find(b"{", max(data.rfind(b"}", start, end), start), end)
        movetext.read(data, start, whole, self._window.offset, record.tags.get(b"result", b""))
        if not movetext.token and (rest := data[whole:end].rstrip(BLANKS)):
            movetext.add_to_checksum(rest)
            movetext.end = self._window.offset + whole + len(rest)

    def _resume(self, position: int) -> None:
        self._position = self._unread = position
        self._unread_in_comment = self._comment_line is not None

    def _on_percent(self, start: int) -> None:
        window = self._window
        before = window.data[max(start - LOOKBACK, 0) : start].rstrip(_INDENT)
        is_command = window.data[start + 1 : start + 2].isalpha()
        is_glued = _GLUED_COMMAND.match(window.data, start) is not None
        if before and not is_glued and not before.endswith(_BEFORE_ESCAPE):
            self._position += 1
        elif self._comment_line is not None:
            end = window.next(LINE_END, start)
            if is_glued or (is_command and before.endswith((b"\r", b"\n"))):
                offsets = window.offset + start, window.offset + end
                self._commented.append(
                    Escape(window.data[start:end], window.line_at(start), *offsets)
                )
            self._position += 1
        else:
            self._read_text()
            line, offset = window.line_at(start), window.offset + start
            text, end = window.rest_of_line(start, keep=is_command)
            if is_command:
                self._found.append(Escape(text, line, offset, offset + len(text)))
            self._resume(self._take_following_commands(end))

    def _take_following_commands(self, position: int) -> int:
        """The direct path through a list of entrants. Returns where it ends."""
        window = self._window
        while found := _NEXT_COMMAND.match(window.data, position, window.horizon):
            start, position = found.span(1)
            offsets = window.offset + start, window.offset + position
            self._found.append(Escape(found[1], window.line_at(start), *offsets))
        return position

    def _on_line_comment(self, start: int) -> None:
        window = self._window
        self._read_text()
        # A game that was cut off in this comment has the next one glued to it.
        end = window.next(LINE_END, start)
        last_tag = window.data.rfind(b"[", start, end)
        if last_tag > start + 2 and TAGS_ON_TWO_LINES.match(window.data, last_tag):
            self._resume(last_tag)
        else:
            self._resume(window.rest_of_line(start, keep=False)[1])

    def _on_tag(self, start: int) -> None:
        if self._comment_line is not None and not self._starts_game_in_comment(start):
            self._position += 1
            return
        self._read_text()
        self._abandon_comment()
        if self._record is not None and not self._awaits_tags():
            self._finish_record()
        is_taken = self._record is None and (self._take_run(start) or self._take_section(start))
        if not is_taken:
            self._add_loose_tag(start)

    def _take_run(self, start: int) -> bool:
        window = self._window
        limit = min(window.horizon, window.next(_PERCENT, start, b"%"))
        if (found := self._runs.read(window, start, limit)) is None:
            return False
        run, stop = found
        self._found.append(run)
        self._resume(stop)
        return True

    def _take_section(self, start: int) -> bool:
        window = self._window
        section = TAG_SECTION.match(window.data, start)
        if not section or not (tags := plain_tags(section[0])):
            return False
        self._runs.learn(section[0], tuple(tags))
        offsets = window.offset + start, window.offset + section.end()
        self._record = Record(window.line_at(start), *offsets, tags)
        self._resume(section.end())
        return True

    def _starts_game_in_comment(self, start: int) -> bool:
        window = self._window
        if TAGS_ON_TWO_LINES.match(window.data, start):
            return True
        # Tags in another layout may be quoted in a comment, but then its brace is the next one.
        unclosed = window.next(b"{", start) <= window.next(b"}", start)
        return unclosed and TAGS_IN_A_ROW.match(window.data, start) is not None

    def _abandon_comment(self) -> None:
        if self._comment_line is not None:
            if self._record is not None:
                self._record.ends_in_comment = True
            self._finish_record()
            self._found += [UnclosedComment(self._comment_line), *self._commented]
            self._comment_line = None
            self._commented.clear()

    def _awaits_tags(self) -> bool:
        movetext = self._record.movetext if self._record else Movetext()
        return bool(self._loose_tags) and not (movetext.token or movetext.has_moves)

    def _take_loose_tag(self) -> bool:
        """Straight after a tag, any bracket opens another, even one with no quotes or cut short."""
        window = self._window
        if self._position != self._unread or not self._awaits_tags():
            return False
        start = skip_comments(window.data, self._position, window.next(b"{", self._position))
        if start >= window.horizon or not window.data.startswith(b"[", start):
            return False
        self._add_loose_tag(start)
        return True

    def _add_loose_tag(self, start: int) -> None:
        window = self._window
        name, value, _, end = read_tag(window.data, start)
        tag = Tag(name, value, window.offset + start, window.offset + end)
        self._loose_tags.append((tag, window.line_at(start)))
        nameless = self._loose_names.isdisjoint((b"white", b"black"))
        if name in self._loose_names and (
            name in (b"white", b"black") or (name == b"event" and nameless)
        ):
            boundary = _record_boundary(self._loose_tags)
            later = self._loose_tags[boundary:]
            del self._loose_tags[boundary:]
            self._finish_record()
            self._loose_tags = later
            self._loose_names = {tag.name for tag, _ in later}
        self._loose_names.add(name)
        if self._record is None:
            first, line = self._loose_tags[0]
            self._record = Record(line, first.start)
        self._resume(end)

    def _finish_record(self) -> None:
        if (record := self._record) is None:
            return
        for tag, _ in self._loose_tags:
            record.tags_end = tag.end
            if tag.value is None:
                record.has_cut_tag = True
                continue
            if tag.name == b"result":
                record.other_result = record.tags.get(b"result")
            record.tags[tag.name] = tag.value
        self._found.append(record)
        self._record, self._loose_tags, self._loose_names = None, [], set()


def _record_boundary(tags: list[tuple[Tag, int]]) -> int:
    """Where a second record begins in a run of tags whose last one repeats a name.

    It begins after the first one's players: at the widest gap, and there at a tag seen before.
    """
    names = [tag.name for tag, _ in tags]
    first_seen = {name: index for index, name in reversed(list(enumerate(names)))}
    earliest = 1 + max(first_seen.get(name, 0) for name in (names[-1], b"white", b"black"))

    def evidence(index: int) -> tuple[int, bool]:
        gap = max(tags[index][1] - tags[index - 1][1], 1)
        return gap, first_seen[names[index]] < index or names[index] == b"event"

    return max(range(earliest, len(tags)), key=evidence)


def first_record(data: bytes) -> Record | None:
    for item in Scanner([data]).items():
        if isinstance(item, Record | Run):
            return item.record(0) if isinstance(item, Run) else item
    return None
