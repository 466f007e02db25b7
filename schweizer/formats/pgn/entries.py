"""What each record and escape line says on its own, before rounds and players are worked out."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from schweizer.errors import InputError, Notice, cases_notice
from schweizer.formats.encoding import decode, is_utf8
from schweizer.formats.pgn.escapes import Directive, Ignored, parse_escape
from schweizer.formats.pgn.results import is_rated, result_of
from schweizer.formats.pgn.scanner import Escape, Record, Scanner, UnclosedComment
from schweizer.formats.pgn.tags import tag_text
from schweizer.formats.spelling import is_bye_name
from schweizer.model.arguments import MAX_NAME_LENGTH, parse_rating
from schweizer.model.settings import SETTING_FIELDS
from schweizer.model.tournament import BYE_NAME, ByeKind, Mark, Result

_NUMBER = re.compile(rb"\s*(?:(?i:round|runde|ronde|rd|r)\.?\s*)?0*(\d{1,9})")
# Where `echo >>` has added a command to a last one that had no line end.
_GLUE = re.compile(rb'(?<=["\w])(?<!\s")(?=%[A-Za-z]{3}\w*[ \t]+"[^\s"])')
_NO_PLAYER = frozenset(("", "?", BYE_NAME))
_BYE_KINDS = {
    Mark.WIN: ByeKind.ALLOCATED,
    Mark.FORFEIT_WIN: ByeKind.ALLOCATED,
    Mark.DRAW: ByeKind.HALF_POINT,
    Mark.LOSS: ByeKind.ZERO_POINT,
    Mark.FORFEIT_LOSS: ByeKind.ZERO_POINT,
}

_UNCLOSED = "a { is never closed, so its comment was ended at the next game"
_CUT_KEPT = "a record is cut off, but its names and Result tag are whole, so it counts"
_CUT_DROPPED = "a record is cut off before its names and Result tag are whole, so it was left out"
_NO_OPPONENT = (
    "a player has no opponent and no result, and so missed the round;"
    ' for a bye write [Black "BYE"] and the result'
)
_ORPHAN = "this game is followed by moves that have no tags, and those were left out"
_SKIPPED = "a game was skipped, since its players or its result are not clear"


@dataclass(slots=True, eq=False)
class Entry:
    """A game, or with no Black a bye, under the names and the numbers that the file gives it."""

    white: str
    black: str | None
    outcome: Result | ByeKind
    number: int | None
    # The second number of a Round tag such as "7.16", which may be the board.
    subround: int | None
    board: int | None
    year: int | None
    has_moves: bool
    # Whether it has the Bye tag that we put on a requested bye.
    marked: bool
    rated: bool
    fingerprint: int
    line: int
    start: int
    tags_end: int
    token_start: int | None
    end: int

    @property
    def is_pairing(self) -> bool:
        """An open record with moves is an aborted game instead."""
        return self.outcome is Result.OPEN and not self.has_moves

    @property
    def is_requested_bye(self) -> bool:
        return self.black is None and self.outcome is not ByeKind.ALLOCATED


class Mention(NamedTuple):
    """The offset at which a spelling first stands."""

    start: int


class GivenRating(NamedTuple):
    """A rating, and the offset of the record or line that gives it."""

    start: int
    rating: int


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    escapes: list[Escape] = field(default_factory=list)
    mentions: dict[str, Mention] = field(default_factory=dict)
    ratings: dict[str, list[GivenRating]] = field(default_factory=dict)
    event: str = "?"
    site: str = "?"
    # For a file of its own, which follows the names, and for text that is added to this one.
    encoding: str = "utf-8"
    edit_encoding: str = "utf-8"
    is_blank: bool = False
    notices: list[Notice] = field(default_factory=list)


def read_contents(stream: BinaryIO, skip_unclear: bool = False) -> Contents:
    reader = _Reader()
    scanner = Scanner(stream)
    ignored = Ignored()
    for item in scanner.items():
        if isinstance(item, UnclosedComment):
            reader.lines[_UNCLOSED].append(item.line)
        elif isinstance(item, Escape):
            with ignored.if_foreign():
                reader.add_escape(item)
        else:
            try:
                reader.add_record(item)
            except InputError:
                if not skip_unclear:
                    raise
                reader.lines[_SKIPPED].append(item.line)
    reader.contents.is_blank = scanner.is_blank
    contents = reader.finish()
    contents.notices += ignored.notices
    return contents


class _Reader:
    def __init__(self) -> None:
        self.contents = Contents()
        self.lines: dict[str, list[int]] = defaultdict(list)
        self._names: dict[bytes, str] = {}
        self._event = self._site = b"?"
        self._is_utf8: set[bool] = set()

    def add_escape(self, escape: Escape) -> None:
        self.contents.escapes.append(escape)
        for text in _GLUE.split(escape.text):
            if directive := parse_escape(decode(text), escape.line, escape.start):
                self.contents.directives.append(directive)
                names = "".join(value for value in directive.values if isinstance(value, str))
                if directive.command not in SETTING_FIELDS and not names.isascii():
                    self._is_utf8.add(is_utf8(text))

    def add_record(self, record: Record) -> None:
        tags, movetext = record.tags, record.movetext
        if not movetext.token and _is_lost(record):
            self.lines[_CUT_DROPPED].append(record.line)
            return
        result = _result(record)
        white = self._name(tags.get(b"white", b"?"), record.line)
        black = self._name(tags.get(b"black", b"?"), record.line)
        if white in _NO_PLAYER or black in _NO_PLAYER:
            self._add_without_opponent(record, white, black, result)
        elif white == black:
            raise InputError(
                f'"{white}" plays against themself; give the two players different names',
                record.line,
            )
        else:
            self._add_entry(record, white, black, result)
        self._mention(white, tags.get(b"whiteelo"), record.start, 0)
        self._mention(black, tags.get(b"blackelo"), record.start, 1)
        has_end = movetext.token or record.ends_in_comment or not movetext.has_moves
        if record.has_cut_tag or not has_end:
            self.lines[_CUT_KEPT].append(record.line)
        if movetext.has_orphan:
            self.lines[_ORPHAN].append(record.line)
        if (event := tags.get(b"event")) and event != b"?":
            self._event = event
        if (site := tags.get(b"site")) and site != b"?":
            self._site = site

    def finish(self) -> Contents:
        contents = self.contents
        contents.directives.sort(key=lambda directive: directive.start)
        contents.event, contents.site = tag_text(self._event), tag_text(self._site)
        contents.encoding = "cp1252" if self._is_utf8 == {False} else "utf-8"
        self._is_utf8.update(is_utf8(tag) for tag in (self._event, self._site) if not tag.isascii())
        contents.edit_encoding = "cp1252" if self._is_utf8 == {False} else contents.encoding
        contents.notices = [cases_notice(cause, lines) for cause, lines in self.lines.items()]
        return contents

    def _add_without_opponent(self, record: Record, white: str, black: str, result: Result) -> None:
        player, other = (black, white) if white in _NO_PLAYER else (white, black)
        if result is Result.OPEN:
            if other == "" and player not in _NO_PLAYER:
                self.lines[_NO_OPPONENT].append(record.line)
        elif other != BYE_NAME or player in _NO_PLAYER:
            raise InputError(
                "this game has a result, but a player's name is missing; fill in White and Black",
                record.line,
            )
        else:
            kind = _BYE_KINDS[result.marks[white == BYE_NAME]]
            is_requested = record.tags.get(b"bye", b"").lower() == b"requested"
            if kind is ByeKind.ALLOCATED and is_requested:
                kind = ByeKind.FULL_POINT
            self._add_entry(record, player, None, kind)

    def _name(self, value: bytes, line: int) -> str:
        if (name := self._names.get(value)) is None:
            name = tag_text(value)
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(f"a name is longer than {MAX_NAME_LENGTH} characters", line)
            if not value.isascii():
                self._is_utf8.add(is_utf8(value))
            name = self._names[value] = BYE_NAME if is_bye_name(name) else name
        return name

    def _mention(self, name: str, elo: bytes | None, start: int, side: int) -> None:
        mentions = self.contents.mentions
        if name not in mentions:
            if name in _NO_PLAYER:
                return
            mentions[name] = Mention(start + side)
        if elo and (rating := _rating(elo)):
            self.contents.ratings.setdefault(name, []).append(GivenRating(start, rating))

    def _add_entry(
        self, record: Record, white: str, black: str | None, outcome: Result | ByeKind
    ) -> None:
        tags, movetext = record.tags, record.movetext
        self.contents.entries.append(
            Entry(
                white,
                black,
                outcome,
                number=_number(tags.get(b"round", b"")),
                subround=_number(tags.get(b"round", b"").partition(b".")[2]),
                board=_number(tags.get(b"board", b"")),
                year=_number(tags.get(b"date", b"")),
                has_moves=movetext.has_moves,
                marked=b"bye" in tags,
                rated=is_rated(tags, outcome),
                fingerprint=hash((*tags.values(), movetext.checksum)),
                line=record.line,
                start=record.start,
                tags_end=record.tags_end,
                token_start=movetext.end - len(movetext.token) if movetext.token else None,
                end=max(movetext.end, record.tags_end),
            )
        )


def _is_lost(record: Record) -> bool:
    """Whether a record with no result token was cut off too early to count."""
    tags = record.tags
    named = b"white" in tags and b"black" in tags
    if b"result" in tags:
        return record.has_cut_tag and not named
    # Two names and nothing else were typed to enter the players.
    return not named or record.has_cut_tag or record.movetext.has_moves or b"round" in tags


def _result(record: Record) -> Result:
    movetext = record.movetext
    try:
        return result_of(record.tags, (record.other_result, movetext.token), movetext.has_moves)
    except ValueError as error:
        raise InputError(str(error), record.line) from None


@lru_cache(maxsize=4096)
def _number(value: bytes) -> int | None:
    return int(match[1]) if (match := _NUMBER.match(value)) else None


@lru_cache(maxsize=4096)
def _rating(value: bytes) -> int | None:
    try:
        # Lichess marks a provisional rating with a question mark.
        return parse_rating(decode(value).strip().rstrip("?"))
    except ValueError:
        return None
