"""What the scanner finds in a file. Offsets count in its text as UTF-8."""

from dataclasses import dataclass, field
from typing import NamedTuple

from schweizer.formats.pgn.scan.movetext import Movetext


class Escape(NamedTuple):
    """A line that begins with `%` and a letter."""

    text: bytes
    line: int
    start: int
    end: int


class UnclosedComment(NamedTuple):
    line: int


@dataclass(slots=True)
class Record:
    """One game as written: raw values by lower-case tag name."""

    line: int
    start: int
    tags_end: int = 0
    tags: dict[bytes, bytes] = field(default_factory=dict)
    movetext: Movetext = field(default_factory=Movetext)
    has_cut_tag: bool = False
    ends_in_comment: bool = False
    # A Result tag that a later one in the same record contradicts.
    other_result: bytes | None = None
