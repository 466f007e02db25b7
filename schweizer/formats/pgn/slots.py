"""Which records are the same game.

A file may hold a game's pairing, an aborted try and the finished game, or a whole round paired
twice. Each game that counts gets one slot, held by its latest record.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from schweizer.errors import Notice
from schweizer.formats.pgn.entries import Entry, cases_notice
from schweizer.settings import Settings
from schweizer.tournament import Result

Pair = frozenset[str]


@dataclass(slots=True, eq=False)
class Slot:
    white: str
    black: str | None
    entry: Entry
    number: int | None
    board: int | None
    # Whether a pairing or a Board tag vouches for the number.
    paired: bool
    # Where the slot was opened.
    start: int
    # The records that no longer count because of this one.
    replaced: list[Entry] = field(default_factory=list)
    cancelled: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def pair(self) -> Pair:
        return frozenset(self.players)

    @property
    def is_open(self) -> bool:
        return self.entry.outcome is Result.OPEN

    @property
    def is_finished_game(self) -> bool:
        return self.black is not None and not self.is_open

    @property
    def is_requested_bye(self) -> bool:
        return self.entry.is_requested_bye

    def supersede(self, other: "Slot") -> None:
        other.cancelled = True
        self.replaced += [*other.replaced, other.entry]


def fill_slots(
    entries: list[Entry], names: Mapping[str, str], settings: Settings
) -> tuple[list[Slot], list[Notice]]:
    """The slots in file order, with `names` giving the player behind each spelling."""
    # Pairings numbered 0 are a round only where games are numbered from 0 too.
    from_zero = any(e.number == 0 and e.outcome is not Result.OPEN for e in entries)
    slots = [
        Slot(
            names[entry.white],
            None if entry.black is None else names[entry.black],
            entry,
            entry.number,
            entry.board,
            paired=entry.outcome is Result.OPEN or entry.board is not None,
            start=entry.start,
        )
        for entry in entries
        if entry.outcome is not Result.OPEN or entry.number or (entry.number == 0 and from_zero)
    ]
    if any(slot.is_open for slot in slots):
        ledger = _Ledger(settings)
        for slot in slots:
            ledger.add(slot)
    repeats = _cancel_repeats([slot for slot in slots if not slot.cancelled], settings)
    message = "the very same record stands twice, and counts once"
    notices = [cases_notice(message, repeats)] if repeats else []
    return [slot for slot in slots if not slot.cancelled], notices


class _Ledger:
    def __init__(self, settings: Settings) -> None:
        # The records just above, as far back as they are of one pair and number.
        self._run: list[Slot] = []
        self._games_per_pair = settings.games_per_pair
        self._open_by_pair: dict[Pair, list[Slot]] = defaultdict(list)
        self._open_by_seat: dict[tuple[str, int | None], list[Slot]] = defaultdict(list)
        self._won_byes: dict[int | None, list[Slot]] = defaultdict(list)
        self._last_game: dict[str, int] = {}
        self._finished_seats: set[tuple[str, int | None]] = set()
        # For each round, where one of its pairings was last made anew.
        self._paired_again: dict[int | None, int] = {}

    def add(self, slot: Slot) -> None:
        if self._run and (self._run[-1].pair, self._run[-1].number) != (slot.pair, slot.number):
            self._run = []
        if slot.is_open:
            self._add_pairing(slot)
        elif slot.is_finished_game:
            self._add_game(slot)
        elif not slot.is_requested_bye:
            self._add_won_bye(slot)
        self._run.append(slot)

    def _add_pairing(self, slot: Slot) -> None:
        if (earlier := self._repeated_by(slot)) is not None:
            if earlier.number == slot.number and not slot.entry.has_moves:
                self._paired_again[slot.number] = slot.start
                self._cancel(earlier, slot)
            else:
                self._move_into(earlier, slot)
                return
        self._cancel_other_pairings(slot)
        # With a game finished under this number, it is an aborted game that a runner tagged alike.
        if not any((name, slot.number) in self._finished_seats for name in slot.players):
            for bye in self._won_byes[slot.number]:
                if bye.white in slot.players and not bye.cancelled and not slot.entry.has_moves:
                    slot.supersede(bye)
        self._open_by_pair[slot.pair].append(slot)
        for name in slot.players:
            self._open_by_seat[name, slot.number].append(slot)

    def _add_game(self, slot: Slot) -> None:
        waiting = self._open_by_pair.get(slot.pair, [])
        if waiting and slot.board and slot.number:
            # One of our own later pairings, with its result filled in, answers no earlier round.
            waiting = [p for p in waiting if not (p.board and (p.number or 0) < slot.number)]
        if waiting and not self._continues_meeting(slot):
            pairing = next((p for p in waiting if p.white == slot.white), waiting[0])
            self._close(pairing)
            self._move_into(pairing, slot)
            number = pairing.number
        else:
            number = slot.number
            for name in slot.players:
                for pairing in list(self._open_by_seat.get((name, number), ())):
                    if pairing.pair != slot.pair and pairing.start > self._last_game.get(name, -1):
                        self._paired_again[number] = slot.start
                        self._cancel(pairing, slot)
        for name in slot.players:
            self._last_game[name] = slot.start
            self._finished_seats.add((name, number))

    def _add_won_bye(self, slot: Slot) -> None:
        self._cancel_other_pairings(slot)
        # Without a new pairing in between, these are two byes that a runner tagged alike.
        byes = self._won_byes[slot.number]
        if (
            byes
            and not byes[-1].cancelled
            and byes[-1].start < self._paired_again.get(slot.number, -1)
        ):
            slot.supersede(byes.pop())
        byes.append(slot)

    def _continues_meeting(self, slot: Slot) -> bool:
        """Whether this is the next game of the pairing just above, with its result filled in."""
        above = self._run[len(self._run) - len(self._run) % self._games_per_pair :]
        return any(other.is_open for other in above) and above[-1].white != slot.white

    def _repeated_by(self, slot: Slot) -> Slot | None:
        """The open pairing of which this `*` record is an aborted game or a second copy."""
        waiting = sorted(self._open_by_pair.get(slot.pair, ()), key=lambda p: p.white != slot.white)
        if not waiting:
            return None
        same_round = [pairing for pairing in waiting if pairing.number == slot.number]
        behind = (slot.number or 0) < (waiting[0].number or 0) and slot.board is None
        if slot.entry.has_moves or (behind and not same_round):
            return waiting[0]
        # One pair's games stand together, with colours alternating.
        if self._run and self._run[-1] in same_round and self._run[-1].white == slot.white:
            return self._run[-1] if len(same_round) >= self._games_per_pair else None
        earlier = [pairing for pairing in same_round if pairing not in self._run]
        if earlier and len(earlier) + len(self._run) >= self._games_per_pair:
            return earlier[0] if earlier[0].white == slot.white or slot.board else None
        return None

    def _cancel_other_pairings(self, slot: Slot) -> None:
        for name in slot.players:
            for pairing in list(self._open_by_seat.get((name, slot.number), ())):
                if pairing.pair != slot.pair:
                    self._paired_again[slot.number] = slot.start
                    self._cancel(pairing, slot)

    def _cancel(self, pairing: Slot, successor: Slot) -> None:
        self._close(pairing)
        successor.supersede(pairing)

    def _close(self, pairing: Slot) -> None:
        self._open_by_pair[pairing.pair].remove(pairing)
        for name in pairing.players:
            self._open_by_seat[name, pairing.number].remove(pairing)

    def _move_into(self, pairing: Slot, game: Slot) -> None:
        """The game takes the pairing's place, round and board."""
        pairing.replaced.append(pairing.entry)
        pairing.white, pairing.black, pairing.entry = game.white, game.black, game.entry
        game.cancelled = True


def _cancel_repeats(slots: list[Slot], settings: Settings) -> list[int]:
    """Cancels each finished record that copies an earlier one, and returns their lines."""
    originals: dict[int, Slot] = {}
    copies = []
    for slot in slots:
        original = originals.setdefault(slot.entry.fingerprint, slot)
        answers_a_pairing = slot.start != slot.entry.start
        if original is not slot and not slot.is_open and not answers_a_pairing:
            copies.append(slot)
    if not copies:
        return []
    games = Counter((slot.pair, slot.entry.number) for slot in set(slots).difference(copies))
    lines = []
    for copy in copies:
        meeting = copy.pair, copy.entry.number
        has_room = games[meeting] < settings.games_per_pair or settings.system == "knockout"
        if copy.black is not None and has_room:
            games[meeting] += 1
        else:
            originals[copy.entry.fingerprint].supersede(copy)
            lines.append(copy.entry.line)
    return lines
