"""Takes back the write that a crash cut short, and nothing that anyone else wrote.

The reader counts a game whose Result tag is whole, so a torn one has to leave the file. It is
known by being the beginning, and no more, of a record in exactly our layout.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from schweizer import storage
from schweizer.errors import InputError, Notice
from schweizer.event.splices import Splice, copy_spliced
from schweizer.formats.encoding import decode
from schweizer.formats.pgn.escapes import parse_escape
from schweizer.formats.pgn.tags import TAG, tag_text
from schweizer.formats.tail import Tail
from schweizer.inference.reader import read_pgn

# Far more than the longest game, and what anyone might add below it.
_SEARCHED = 2**22
_FIRST_TAGS = (b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result", b"Board")

_EOL = rb"(?:\r\n?|\n)"
_RECORD_START = re.compile(rb"(?:(?<=\n\n)|(?<=\n\r\n)|(?<=\r\r))\[")
_TAG_LINE = re.compile(rb'\[([A-Za-z]+) "(?:[^"\\\r\n]|\\.)*+"\]%s' % _EOL)
_TORN_TAG = re.compile(rb'\[([A-Za-z]*)(?: (?:"(?:[^"\\]|\\.)*+(?:\\|"\]?)?)?)?')
_OUR_TAG = re.compile(rb'\[(?:Game|Pairing) "')
_ANOTHER_RECORD = re.compile(rb'\[(?:Event|White|Black)\s+"')
_PLACE = re.compile(rb'\[Pairing "(\d+)/(\d+)"')
# Whole words of our movetext: a move number, a move, or a comment on one line.
_MOVES = re.compile(
    rb"(?:(?:\d+\.(?:\.\.)?|[KQRBNOa-h][-a-h1-8xO=QRBN+#]+|\{ [^{}%%;\[\r\n]* \})(?: |%s))*+" % _EOL
)
_RESULT = re.compile(rb"1-0|0-1|1/2-1/2|\*")
_TORN_WORD = re.compile(rb"(?:\{[^{}%;\[\r\n\0]*\}?|[-0-9a-hKQRBNOx=+#./]+(?![^%;\[\r\n\0]))?")
_REST_OF_LINE = re.compile(rb"[^\r\n\0]*")
_GLUED = re.compile(rb"%[A-Za-z ]|;")
_ONLY_ADDED_LINES = re.compile(rb"\Z|\s*[%;\0]")
_ADDED_LINE = re.compile(rb"(?<![^\r\n\0])[ \t]*[%;][^\r\n}]*+(?!\})")
# A power cut can leave zeros where the rest should be.
_ZEROS = re.compile(rb"\0*")


def cut_torn_record(path: Path) -> Iterator[Notice]:
    tail = Tail.of(path, _SEARCHED)
    spans = [span] if (span := _torn_span(path, tail)) else []
    if tail.ends_in_half_a_character:
        spans.append((len(tail.data), len(tail.data) + 1))
    if not spans:
        return
    message = "removed the end of a write that a crash had cut short"
    torn = tail.data[slice(*spans[0])]
    if b'[Result "' in torn and b"[B" not in torn.partition(b'[Result "')[2]:
        # Someone could have typed these very bytes, as a result with no moves.
        message += f"; the file as it was is {storage.back_up(path)}"
    splices = [Splice(tail.offset + start, tail.offset + end) for start, end in spans]
    with storage.replacing(path) as new, path.open("rb") as old:
        copy_spliced(old, new, splices)
    yield Notice(message, is_warning=False)


def _torn_span(path: Path, tail: Tail) -> tuple[int, int] | None:
    data = tail.data
    for start in reversed([match.start() for match in _RECORD_START.finditer(data)]):
        end, is_whole = _follow(data, start)
        is_marked = _OUR_TAG.search(data, start, end) is not None
        if is_whole or (is_marked and _ends_otherwise(data, end)):
            # Whatever lies above it was repaired before it was written.
            return None
        if is_marked or (_breaks_off(data, start, end) and _was_due(path, tail, start, end)):
            return start, _end_of(_ZEROS, data, end)
    return None


def _ends_otherwise(data: bytes, position: int) -> bool:
    """Whether a result still follows, as when someone has annotated or reformatted the game."""
    following = _ANOTHER_RECORD.search(data, position)
    rest = data[position : following.start() if following else len(data)]
    return _RESULT.search(_ADDED_LINE.sub(b"", rest)) is not None


def _breaks_off(data: bytes, start: int, end: int) -> bool:
    """Whether these tags stop in mid-line, or with no moves and no record after them."""
    is_mid_line = data[end - 1] not in b"\r\n"
    return end > start and (is_mid_line or _ONLY_ADDED_LINES.match(data, end) is not None)


def _was_due(path: Path, tail: Tail, start: int, end: int) -> bool:
    """Whether tags that break off above our mark are those that we would have written next."""
    with path.open("rb") as stream:
        file = read_pgn(stream, str(path))
    ours = (file.tournament.event, file.tournament.site)
    tags = TAG.findall(tail.data, start, end)
    if any(tag_text(value) != own for (_, value), own in zip(tags, ours, strict=False)):
        return False
    offset = tail.offset + start
    if not any(entry.start == offset for entry in file.contents.entries):
        return True
    slots = [slot for own in file.placement.rounds.values() for slot in own]
    slot = next((slot for slot in slots if slot.entry.start == offset), None)
    if slot is not None and slot.is_finished_game:
        return bool(slot.entry.year and any(pairing.board for pairing in slot.replaced))
    places = _PLACE.findall(tail.data, 0, start)
    continues_block = bool(places) and places[-1][0] != places[-1][1]
    starts_block = [s for s in slots if s.is_open] == [slot] and not (slot and slot.entry.year)
    return continues_block or starts_block


def _follow(data: bytes, start: int) -> tuple[int, bool]:
    """How far a record keeps to our layout, and whether that is all the way to its result."""
    position = start
    expected = iter(_FIRST_TAGS)
    while tag := _TAG_LINE.match(data, position):
        if tag[1] != next(expected, tag[1]):
            return start, False
        position = tag.end()
    if data.startswith(b"[", position):
        line = _torn_line(data, position)
        torn = _TORN_TAG.fullmatch(line)
        if torn and next(expected, torn[1]).startswith(torn[1]):
            return position + len(line), False
        return (position if _OUR_TAG.search(data, start, position) else start), False
    if not _OUR_TAG.search(data, start, position) or not (
        gap := re.match(_EOL, data[position:][:2])
    ):
        return position, False
    position = _end_of(_MOVES, data, position + gap.end())
    if result := _RESULT.match(data, position):
        return result.end(), True
    return _end_of(_TORN_WORD, data, position), False


def _torn_line(data: bytes, start: int) -> bytes:
    """The line, less one that `echo >>` has glued to it. A name, too, may hold a percent sign."""
    end = _end_of(_REST_OF_LINE, data, start)
    marks = [match.start() for match in _GLUED.finditer(data, start, end)]
    remarks = marks if data.startswith((b"\r", b"\n"), end) else []
    commands = [mark for mark in marks if _is_command(data[mark:end])]
    return data[start : [*commands, *remarks, end][0]]


def _is_command(text: bytes) -> bool:
    try:
        return parse_escape(decode(text), 0, 0) is not None
    except InputError:
        return True


def _end_of(pattern: re.Pattern[bytes], data: bytes, position: int) -> int:
    return match.end() if (match := pattern.match(data, position)) else position
