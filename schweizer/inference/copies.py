"""The rule "Copies": the very same record twice is one game."""

from collections import Counter

from schweizer.errors import Notice, cases_notice
from schweizer.inference.slots import Slot
from schweizer.model.settings import Settings


def cancel_copies(slots: list[Slot], settings: Settings) -> list[Notice]:
    """Cancels each finished record that copies an earlier one, unless its meeting has room."""
    if len({slot.entry.fingerprint for slot in slots}) == len(slots):
        return []
    originals: dict[int, Slot] = {}
    last_played: dict[str, int] = {}
    copies = []
    for slot in slots:
        original = originals.setdefault(slot.entry.fingerprint, slot)
        answers_a_pairing = slot.start != slot.entry.start
        # A runner tags a player's second bye as it did the first, but games lie between them.
        is_later_bye = slot.black is None and last_played.get(slot.white, -1) > original.start
        if original is not slot and not (slot.is_open or answers_a_pairing or is_later_bye):
            copies.append(slot)
        else:
            last_played.update(dict.fromkeys(slot.players, slot.start))
    if not copies:
        return []
    games = Counter((slot.pair, slot.entry.number) for slot in set(slots).difference(copies))
    lines = []
    for copy in copies:
        meeting = copy.pair, copy.entry.number
        has_room = games[meeting] < settings.games_per_pair or settings.system.eliminates
        if copy.black is not None and has_room:
            games[meeting] += 1
        else:
            originals[copy.entry.fingerprint].supersede(copy)
            lines.append(copy.entry.line)
    message = "the very same record stands twice, and counts once"
    return [cases_notice(message, lines)] if lines else []
