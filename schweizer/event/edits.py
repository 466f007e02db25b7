"""The edits of a tournament file: add a round or a command, enter results, take games back."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from schweizer.event.splices import Editor, Splice
from schweizer.formats.pgn.entries import Entry
from schweizer.formats.pgn.escapes import new_line
from schweizer.formats.pgn.results import RULING_TAG, extra_tags, token_of
from schweizer.formats.pgn.tags import tags_in
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.inference.reader import PgnFile
from schweizer.inference.slots import Slot
from schweizer.model.pairing import Pairing
from schweizer.model.settings import NEW
from schweizer.model.tournament import Result

# A record is set off from the text above it by up to this many line ends.
_SEPARATOR = 2


def append_rounds(editor: Editor, pairings: Sequence[Pairing]) -> None:
    """The file ends as it did, in as many line ends, so that `remove_games` can restore it."""
    tail = editor.tail.data.rstrip(b"\x1a")
    position = editor.tail.offset + len(_without_separator(tail, editor.tail.newline))
    text = "\n" * _SEPARATOR + "".join(map(pairing_pgn, pairings)).rstrip("\n")
    wanted = _seats(editor.file) + [
        (pairing.round, game.white, game.black, game.result)
        for pairing in pairings
        for game in pairing.as_round().games
    ]
    editor.save([Splice(position, position, editor.encoded(text))], _has_games(wanted))


def append_line(editor: Editor, line: str) -> PgnFile:
    tail = editor.tail.data.rstrip(b"\x1a")
    position = editor.tail.offset + len(tail)
    text = f"{line}\n" if tail.endswith((b"\r", b"\n")) else f"\n{line}\n"
    count = len(editor.file.contents.directives) + 1
    splice = Splice(position, position, editor.encoded(text))
    return editor.save([splice], lambda edited: len(edited.contents.directives) == count)


def enter_results(editor: Editor, results: Mapping[Slot, Result]) -> None:
    # A copy of the record must change with it, or it would become a game of its own.
    records = [
        (entry, result)
        for slot, result in results.items()
        for entry in (slot.entry, *slot.replaced)
        if entry is slot.entry or (entry.fingerprint == slot.entry.fingerprint and not slot.is_open)
    ]
    sections = editor.read([(entry.start, entry.tags_end) for entry, _ in records])
    splices = [
        splice
        for (entry, result), section in zip(records, sections, strict=True)
        for splice in _result_splices(entry, section, result, editor.tail.newline)
    ]
    editor.save(splices, _has_games(_seats(editor.file, results)))


def remove_games(editor: Editor, slots: Sequence[Slot]) -> None:
    """Removes their records. Commands, entrants and byes asked for by hand all stay."""
    file = editor.file
    doomed = {
        entry
        for slot in slots
        for entry in (slot.entry, *slot.replaced)
        if not entry.is_requested_bye or entry.marked
    }
    spans = sorted(span for entry in doomed for span in _around_escapes(entry, file))
    margin = _SEPARATOR * len(editor.tail.newline)
    margins = editor.read([(max(start - margin, 0), start) for start, _ in spans])
    splices = [
        Splice(start - len(above) + len(_without_separator(above, editor.tail.newline)), end)
        for (start, end), above in zip(spans, margins, strict=True)
    ]
    if entrants := "".join(f"\n{line}" for line in _entrants_only_in(doomed, file)):
        splices[0] = splices[0]._replace(data=editor.encoded(f"{entrants}\n"))
    editor.save(splices, _has_games(_seats(file, without=set(slots))))


def _without_separator(text: bytes, newline: bytes) -> bytes:
    for _ in range(_SEPARATOR):
        text = text.removesuffix(newline)
    return text


def _result_splices(
    entry: Entry, section: bytes, result: Result, newline: bytes
) -> Iterator[Splice]:
    token = token_of(result).encode()
    tags = {"Result": token_of(result), **extra_tags(result)}
    wanted = {name.lower().encode(): f'[{name} "{text}"]'.encode() for name, text in tags.items()}
    missing = dict(wanted)
    previous_end = 0
    for name, value, start, end in tags_in(section):
        missing.pop(name, None)
        if name in wanted:
            yield Splice(entry.start + start, entry.start + end, wanted[name])
        elif _is_of_old_result(name, value or b""):
            start = start if section[previous_end:start].strip() else previous_end
            yield Splice(entry.start + start, entry.start + end)
        previous_end = end
    added = b"".join(newline + tag for tag in missing.values())
    if entry.token_start is not None:
        yield Splice(entry.token_start, entry.end, token)
    elif entry.end == entry.tags_end:
        added += newline * 2 + token
    else:
        yield Splice(entry.end, entry.end, b" " + token)
    yield Splice(entry.tags_end, entry.tags_end, added)


def _is_of_old_result(name: bytes, value: bytes) -> bool:
    if name == b"termination":
        return value.strip().lower() in (b"unplayed", b"unterminated")
    return name == RULING_TAG.lower().encode()


def _around_escapes(entry: Entry, file: PgnFile) -> Iterator[tuple[int, int]]:
    start = entry.start
    for escape in file.contents.escapes:
        if entry.start < escape.start < entry.end:
            # The line end above the command stays with it.
            yield start, escape.start - 1
            start = escape.end
    if start < entry.end:
        yield start, entry.end


def _entrants_only_in(doomed: set[Entry], file: PgnFile) -> Iterator[str]:
    contents, names = file.contents, file.roster.names
    leaving = {names[name] for e in doomed for name in (e.white, e.black) if name is not None}
    starts = {entry.start + side for entry in doomed for side in (0, 1)}
    staying = {names[name] for name, m in contents.mentions.items() if m.start not in starts}
    staying |= {names[d.values[0]] for d in contents.directives if d.command is NEW}
    for entry in set(contents.entries) - doomed:
        staying.update(names[name] for name in (entry.white, entry.black) if name is not None)
    for player in file.tournament.players:
        if player.name in leaving and player.name not in staying:
            yield new_line(player.name, player.rating)


Seat = tuple[int, str, str | None, object]


def _seats(
    file: PgnFile, changed: Mapping[Slot, Result] | None = None, without: Container[Slot] = ()
) -> list[Seat]:
    return [
        (number, slot.white, slot.black, (changed or {}).get(slot, slot.entry.outcome))
        for number, slots in file.placement.rounds.items()
        for slot in slots
        if slot.black is not None and slot not in without
    ]


def _has_games(wanted: list[Seat]) -> Callable[[PgnFile], bool]:
    return lambda edited: Counter(_seats(edited)) == Counter(wanted)
