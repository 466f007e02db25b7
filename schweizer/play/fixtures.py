"""The open pairings of a round, as games ready to be played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from schweizer.errors import InputError, quoted
from schweizer.event.splices import Editor
from schweizer.formats.pgn.writer import RecordWriter
from schweizer.formats.spelling import did_you_mean, name_key
from schweizer.inference.reader import PgnFile
from schweizer.inference.slots import Pair, Slot
from schweizer.model.tournament import Game
from schweizer.play.engines import Engine
from schweizer.play.game import Fixture
from schweizer.play.openings import Book, Opening
from schweizer.play.pairings import tag_values
from schweizer.play.referee import Adjudication


def engines_of(
    players: Iterable[str], file: PgnFile, engines: Sequence[Engine]
) -> dict[str, Engine]:
    """A renamed player's engine goes by the new name or, failing that, by the latest old one."""
    by_key = {name_key(engine.name): engine for engine in engines}
    spellings: dict[str, list[str]] = defaultdict(list)
    for spelling, name in file.roster.names.items():
        spellings[name].insert(0, spelling)
    found, missing = {}, []
    for name in players:
        keys = map(name_key, (name, *spellings[name]))
        if engine := next((by_key[key] for key in keys if key in by_key), None):
            found[name] = engine
        else:
            missing.append(name)
    if missing:
        spare = [engine.name for engine in engines if engine not in found.values()]
        advice = did_you_mean(missing[0], spare) or "; add an entry, or %remove the player"
        raise InputError(f"there is no engine for {quoted(missing)}{advice}")
    return found


def open_fixtures(
    editor: Editor,
    number: int,
    engines: Mapping[str, Engine],
    book: Book | None,
    adjudication: Adjudication,
) -> list[Fixture]:
    file = editor.file
    meetings = [slots for slots in file.placement.meetings(number) if slots[0].black is not None]
    finished = [slot for slots in meetings for slot in slots if not slot.is_open]
    places = tag_values(editor, [slot.entry for slot in finished], b"game")
    played_as = dict(zip(finished, places, strict=True))
    openings = _opening_numbers(file)
    writer = RecordWriter(file.tournament)
    fixtures = []
    for board, slots in enumerate(meetings, 1):
        for place, slot in _unplayed(slots, played_as):
            game = Game(slot.white, slot.black or "", board=slot.board or board)
            tags = writer.tags(game, number) | {"Game": str(place)}
            opening = book[openings[slot]] if book else Opening()
            sides = engines[game.white], engines[game.black]
            fixtures.append(Fixture(tags, *sides, opening, adjudication))
    return fixtures


def _unplayed(slots: list[Slot], played_as: Mapping[Slot, bytes]) -> list[tuple[int, Slot]]:
    """The games of one meeting that are still to play, with their numbers.

    Games end in any order, and each fills the first open slot with its colours. So it is the Game
    tags that tell which openings have been played.
    """
    done = {(slot.white, played_as[slot]) for slot in slots if slot in played_as}
    wanted = Counter(slot.white for slot in slots if slot.is_open)
    unplayed = []
    for place, slot in reversed(list(enumerate(slots, 1))):
        if wanted[slot.white] and (slot.white, b"%d" % place) not in done:
            wanted[slot.white] -= 1
            unplayed.append((place, slot))
    return unplayed[::-1]


def _opening_numbers(file: PgnFile) -> dict[Slot, int]:
    """Each two games of a meeting share the next opening. Later records change no number."""
    numbers = {}
    unanswered: dict[tuple[int, Pair], int] = {}
    used = 0
    for number, slots in file.placement.rounds.items():
        for slot in (slot for slot in slots if slot.black is not None):
            if (number, slot.pair) in unanswered:
                numbers[slot] = unanswered.pop((number, slot.pair))
            else:
                numbers[slot] = unanswered[number, slot.pair] = used
                used += 1
    return numbers
