"""Replacing an output file without losing what only it holds."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from pathlib import Path

from schweizer import storage
from schweizer.errors import InputError
from schweizer.formats.pgn.entries import Contents, Entry, read_contents
from schweizer.formats.pgn.reader import PgnFile
from schweizer.formats.spelling import name_key
from schweizer.tournament import Result

# What we derive and can write again: the boards as JSON, CSV, text or numbers, and the report.
_OUR_TABLE = re.compile(
    rb'\[\s*\{\s*"round"|round(,|\s+)board|\d+\s+\d+ \d+\s|.*"generator" content="Schweizer"',
    re.IGNORECASE | re.DOTALL,
)


def write_output(path: Path, data: bytes, source: PgnFile | None) -> Path | None:
    """Writes the file. Returns the backup, if the old one held anything that `source` lacks."""
    backup = None
    if path.is_file():
        storage.require_writable(path)
        if _holds_more(path, source):
            backup = storage.back_up(path)
    with storage.replacing(path) as stream:
        stream.write(data)
    return backup


def _holds_more(path: Path, source: PgnFile | None) -> bool:
    with path.open("rb") as stream:
        is_table = _OUR_TABLE.match(stream.read(160))
        stream.seek(0)
        try:
            old = read_contents(stream)
        except InputError:
            return True
    if not (old.mentions or old.directives):
        return not (old.is_blank or is_table)
    if old.notices:
        return True
    held = Counter(_holdings(old, {}))
    if not held or source is None:
        return bool(held)
    placed = {s.entry: number for number, slots in source.placement.rounds.items() for s in slots}
    kept = Counter(_holdings(source.contents, {})) | Counter(_holdings(source.contents, placed))
    return not held <= kept


def _holdings(contents: Contents, placed: Mapping[Entry, int]) -> Iterator[Hashable]:
    yield from {(directive.command, directive.values) for directive in contents.directives}
    for entry in contents.entries:
        if entry.black is not None:
            game = name_key(entry.white), name_key(entry.black), placed.get(entry, entry.number)
            if entry.outcome is not Result.OPEN:
                yield *game, entry.outcome
            if entry.has_moves:
                yield *game, "moves"
