"""Takes back what a crash of `play` left half written, and nothing that anyone else wrote.

The reader counts a game whose Result tag is whole, so a torn one has to leave the file. It is
known by the scanner finding no end to a record that has our tags in our order.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.event.change import Change
from schweizer.event.file.editor import Editor, EventFile
from schweizer.event.file.records import RecordText, removed_records
from schweizer.event.file.splices import FileEnd, Splice
from schweizer.formats.pgn.commands.escapes import parse_escape
from schweizer.formats.pgn.entries.table import Entry
from schweizer.formats.pgn.scan.scanner import first_record
from schweizer.formats.pgn.tags import tag_text
from schweizer.inference.reader import PgnFile
from schweizer.systems import system_of

# Far more than the longest game, and what anyone might add below it.
_SEARCHED = 2**22
_FIRST_TAGS = (b"event", b"site", b"date", b"round", b"white", b"black", b"result", b"board")
_MARKS = (b"game", b"pairing")

_BLANK_LINE = rb"(?:\r\n?+|\n){2}"
_RECORD_START = re.compile(rb"(?:(?<=\n\n)|(?<=\n\r\n)|(?<=\r\r))\[")
# A power cut can leave zeros where the rest should be.
_ZEROS = re.compile(rb"\0*")
# Where someone else's text may begin. Our movetext holds none of these, but a name may.
_FOREIGN = re.compile(rb"[%;\0]|(?<=[\r\n])\[(?=Event)|(?<=[^\]\r\n])" + _BLANK_LINE)


class _Beginning(NamedTuple):
    """The part of a record that we may have written."""

    start: int
    end: int
    tags: dict[bytes, bytes]


def cut_torn_record(file: EventFile) -> Iterator[Notice]:
    """The file is not read as an event first, since a torn record may keep it from being one."""
    store = file.store
    version = store.version()
    with file.text() as text:
        file_end = FileEnd.of(text, _SEARCHED)
    if (torn := _torn_record(file, file_end)) is None:
        return
    # Someone could have typed these very bytes, as a result with no moves.
    backup = store.back_up() if list(torn.tags)[-1:] == [b"result"] else None
    start, end = torn.start, _end_of_zeros(file_end.data, torn.end)
    cut = Splice(file_end.offset + start, file_end.offset + end)
    yield from file.rewrite(version, text.encodings, [cut])
    yield Notice(
        "removed the end of a write that a crash had cut short{kept}",
        is_warning=False,
        code="torn-write",
        kept=f"; the file as it was is {backup}" if backup else "",
    )


def _torn_record(file: EventFile, file_end: FileEnd) -> _Beginning | None:
    data = file_end.data
    for start in reversed([match.start() for match in _RECORD_START.finditer(data)]):
        end = _end_of_ours(data, start)
        record = first_record(data[start:end])
        tags = record.tags if record else {}
        if not _keeps_our_order(list(tags), data[start:end]):
            continue
        if not tags.keys().isdisjoint(_MARKS):
            whole = first_record(data[start:])
            # Whatever lies above a whole record was repaired before that was written.
            is_whole = whole is not None and whole.movetext.token == whole.tags.get(b"result")
            return None if is_whole else _Beginning(start, end, tags)
        beginning = _Beginning(start, end, tags)
        has_movetext = record is not None and (record.movetext.has_moves or record.movetext.token)
        if (
            not has_movetext
            and _ends_the_records(data, end)
            and _was_due(file, file_end, beginning)
        ):
            return beginning
    return None


def _end_of_ours(data: bytes, start: int) -> int:
    for found in _FOREIGN.finditer(data, start + 1):
        line_start = (
            max(
                data.rfind(b"\n", start, found.start()),
                data.rfind(b"\r", start, found.start()),
                start - 1,
            )
            + 1
        )
        is_in_tag = data[line_start : found.start()].startswith(b"[") and found[0] in b"%;"
        if not is_in_tag or _is_glued_to_tag(data, found.start()):
            return found.start()
    return len(data)


def _is_glued_to_tag(data: bytes, position: int) -> bool:
    """Whether a percent sign or semicolon in a tag begins a line that `echo >>` has added."""
    rest = re.split(rb"[\r\n\0]", data[position : position + 2**16], maxsplit=1)[0]
    if rest.endswith(b'"]'):
        return False
    try:
        is_command = parse_escape(rest.decode(errors="replace"), 0, 0) is not None
    except InputError:
        is_command = True
    has_line_end = data.startswith((b"\r", b"\n"), position + len(rest))
    return is_command or (has_line_end and b"%" not in rest[1:] and rest[:2] in (b"% ", b"; "))


def _keeps_our_order(names: list[bytes], text: bytes) -> bool:
    """Our first tags, as far as the text goes, the one that is cut off included."""
    last_line = text.splitlines()[-1].lower()
    is_cut = last_line.startswith(b"[") and not last_line.endswith(b'"]')
    if is_cut and len(names) < len(_FIRST_TAGS):
        up_to_value = b"".join(last_line.partition(b'"')[:2])
        if not (b'[%s "' % _FIRST_TAGS[len(names)]).startswith(up_to_value):
            return False
    return all(name == ours for name, ours in zip(names, _FIRST_TAGS, strict=False))


def _ends_the_records(data: bytes, end: int) -> bool:
    """Whether tags stop in mid-line, or with nothing but added lines below them."""
    return data[end - 1] not in b"\r\n" or not data[end:].lstrip().startswith(b"[")


def _was_due(file: EventFile, file_end: FileEnd, torn: _Beginning) -> bool:
    """Whether tags that break off above our mark are those that we would have written next."""
    if (pgn := file.read().pgn) is None:
        return False
    ours = {b"event": pgn.tournament.event, b"site": pgn.tournament.site}
    if any(tag_text(torn.tags[name]) != own for name, own in ours.items() if name in torn.tags):
        return False
    offset = file_end.offset + torn.start
    if not any(entry.start == offset for entry in pgn.contents.entries):
        return True
    bookings = [booking for own in pgn.placement.rounds.values() for booking in own]
    booking = next((booking for booking in bookings if booking.entry.start == offset), None)
    if booking is not None and booking.is_finished_game:
        return bool(booking.entry.year and any(pairing.board for pairing in booking.replaced))
    starts = [match.start() for match in _RECORD_START.finditer(file_end.data, 0, torn.start)]
    above = first_record(file_end.data[starts[-1] : torn.start]) if starts else None
    place, _, count = (above.tags.get(b"pairing", b"") if above else b"").partition(b"/")
    starts_block = [s for s in bookings if s.is_open] == [booking] and not (
        booking and booking.entry.year
    )
    return place != count or starts_block


def _end_of_zeros(data: bytes, position: int) -> int:
    return match.end() if (match := _ZEROS.match(data, position)) else position


def cut_stale_pairings(editor: Editor, number: int) -> Iterator[Notice]:
    """Takes back our last pairings, while none is played, if they are incomplete or outdated."""
    file = editor.file
    bookings = file.placement.rounds[number]
    block, count = _last_block(editor, [entry for booking in bookings for entry in booking.records])
    waiting = {booking.entry: booking for booking in bookings if not booking.is_finished_game}
    if not block or not waiting.keys() >= set(block):
        return
    # A gap among a gauntlet's rounds would shift the openings of those that follow.
    if system_of(file.tournament).rounds_overlap and number < max(file.placement.rounds):
        return
    # A round that the director has amended stays.
    if any(entry.start > block[0].start for entry in waiting.keys() - set(block)):
        return
    removed = {player.name for player in file.tournament.players if not player.active}
    has_new_lines = any(line.start > block[0].start for line in file.contents.directives)
    if len(block) < count:
        cause = "a crash had cut its pairings short"
    elif has_new_lines or any(removed & waiting[entry].pair for entry in block):
        cause = "commands were added before any of its games was finished"
    else:
        return

    def review(edited: PgnFile) -> list[Notice]:
        if len(edited.contents.entries) != len(file.contents.entries) - len(block):
            raise InputError(
                "the pairings of round {round} cannot be taken back; use an editor",
                code="pairings-entangled",
                round=number,
            )
        return []

    editor.save(Change(), removed_records(editor, set(block)), review)
    yield Notice(
        "round {round} is paired again, since {reason}",
        is_warning=False,
        code="paired-again",
        round=number,
        reason=cause,
    )


def _last_block(editor: Editor, entries: list[Entry]) -> tuple[list[Entry], int]:
    """The pairings that were written together last, unless one is gone, and how many were meant."""
    entries = sorted((e for e in entries if not e.has_moves), key=lambda entry: entry.start)
    block: list[Entry] = []
    count = 0
    for record in RecordText.read(editor, entries):
        if match := re.fullmatch(rb"(\d{1,9})/(\d{1,9})", record.value(b"pairing")):
            place, count = int(match[1]), int(match[2])
            is_next = place == len(block) + 1
            block = [record.entry] if place == 1 else [*block, record.entry] if is_next else []
    return block, count
