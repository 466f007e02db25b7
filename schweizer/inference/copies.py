"""The very same record twice is one game: "The same game twice" in docs/input.md."""

from collections import Counter

from schweizer.errors import Notice
from schweizer.inference.bookings import Booking
from schweizer.model.settings import Settings
from schweizer.systems import system_named


def cancel_copies(bookings: list[Booking], settings: Settings) -> list[Notice]:
    """Cancels each finished record that copies an earlier one, unless its meeting has room."""
    if len({booking.entry.fingerprint for booking in bookings}) == len(bookings):
        return []
    originals: dict[int, Booking] = {}
    last_played: dict[str, int] = {}
    copies = []
    for booking in bookings:
        original = originals.setdefault(booking.entry.fingerprint, booking)
        answers_a_pairing = booking.start != booking.entry.start
        # A runner tags a player's second bye as it did the first, but games lie between them.
        is_later_bye = booking.black is None and last_played.get(booking.white, -1) > original.start
        if original is not booking and not (booking.is_open or answers_a_pairing or is_later_bye):
            copies.append(booking)
        else:
            last_played.update(dict.fromkeys(booking.players, booking.start))
    if not copies:
        return []
    games = Counter(
        (booking.pair, booking.entry.number) for booking in set(bookings).difference(copies)
    )
    system, lines = system_named(settings.system), []
    for copy in copies:
        meeting = copy.pair, copy.entry.number
        has_room = games[meeting] < settings.games_in(copy.entry.number) or system.extends_meetings
        if copy.black is not None and has_room:
            games[meeting] += 1
        else:
            originals[copy.entry.fingerprint].supersede(copy)
            lines.append(copy.entry.line)
    notice = Notice("the very same record stands twice, and counts once", code="copy")
    return [notice.at(lines)] if lines else []
