"""The pairings that `play` writes ahead of a round, and when it takes them back."""

import re
from collections.abc import Iterator

from schweizer.errors import Notice
from schweizer.event.splices import Editor, Splice
from schweizer.formats.pgn.entries import Entry
from schweizer.formats.pgn.tags import tags_in


def cut_stale_pairings(editor: Editor) -> Iterator[Notice]:
    """Takes back our last pairings, while none is played, if they are incomplete or outdated."""
    file = editor.file
    if (number := file.current_round) is None:
        return
    slots = file.placement.rounds[number]
    block, places = _last_block(editor, [e for s in slots for e in (s.entry, *s.replaced)])
    waiting = {slot.entry: slot for slot in slots if not slot.is_finished_game}
    is_as_written = [place for place, _ in places] == list(range(1, len(block) + 1))
    if not block or not is_as_written or not waiting.keys() >= set(block):
        return
    removed = {player.name for player in file.tournament.players if not player.active}
    if len(block) < places[0][1]:
        cause = "a crash had cut its pairings short"
    elif any(directive.start > block[0].start for directive in file.contents.directives) or any(
        removed & waiting[entry].pair for entry in block
    ):
        cause = "commands were added before any of its games was finished"
    else:
        return
    below = editor.read([(entry.end, entry.end + 4) for entry in block])
    blank_lines = [re.match(rb"(?:\r\n?|\n){,2}", text) for text in below]
    splices = [
        Splice(entry.start, entry.end + (blank.end() if blank else 0))
        for entry, blank in zip(block, blank_lines, strict=True)
    ]
    left = len(file.contents.entries) - len(block), len(file.contents.directives)
    editor.save(splices, lambda f: (len(f.contents.entries), len(f.contents.directives)) == left)
    yield Notice(f"round {number} is paired again, since {cause}", is_warning=False)


def tag_values(editor: Editor, entries: list[Entry], name: bytes) -> list[bytes]:
    """One tag of each entry, or nothing where it is missing."""
    sections = editor.read([(entry.start, entry.tags_end) for entry in entries]) if entries else []
    return [next((t.value or b"" for t in tags_in(s) if t.name == name), b"") for s in sections]


def _last_block(editor: Editor, entries: list[Entry]) -> tuple[list[Entry], list[tuple[int, int]]]:
    """The pairings that were written together last, each with its place and their number."""
    entries = sorted((e for e in entries if not e.has_moves), key=lambda entry: entry.start)
    block: list[Entry] = []
    places: list[tuple[int, int]] = []
    for entry, value in zip(entries, tag_values(editor, entries, b"pairing"), strict=True):
        if match := re.fullmatch(rb"(\d{1,9})/(\d{1,9})", value):
            if int(match[1]) == 1:
                block, places = [], []
            block.append(entry)
            places.append((int(match[1]), int(match[2])))
    return block, places
