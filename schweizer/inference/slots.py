"""Which records are the same game.

A file may hold a game's pairing, an aborted try and the finished game, or a whole round paired
twice. Each game that counts gets one slot, held by its latest record.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from schweizer.errors import Notice, cases_notice
from schweizer.formats.pgn.entries import Entry
from schweizer.model.settings import Settings
from schweizer.model.tournament import Result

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
            paired=entry.is_pairing or entry.board is not None,
            start=entry.start,
        )
        for entry in entries
        if entry.outcome is not Result.OPEN or entry.number or (entry.number == 0 and from_zero)
    ]
    if settings.games_per_pair > 1 or any(slot.is_open for slot in slots):
        ledger = _Ledger(settings)
        for slot in slots:
            ledger.add(slot)
    repeats = _cancel_repeats([slot for slot in slots if not slot.cancelled], settings)
    message = "the very same record stands twice, and counts once"
    notices = [cases_notice(message, repeats)] if repeats else []
    return [slot for slot in slots if not slot.cancelled], notices


class _Ledger:
    """Takes the records in file order, and keeps track of the games that are still open."""

    def __init__(self, settings: Settings) -> None:
        self._games_per_pair = settings.games_per_pair
        # The records just above, as far back as they are of one pair and number.
        self._run: list[Slot] = []
        self._open_by_pair: dict[Pair, list[Slot]] = defaultdict(list)
        self._open_by_seat: dict[tuple[str, int | None], list[Slot]] = defaultdict(list)
        self._won_byes: dict[int | None, list[Slot]] = defaultdict(list)
        # Each player's latest meeting, and the offset of their latest finished game.
        self._meetings: dict[str, list[Slot]] = {}
        self._last_game: dict[str, int] = {}
        # For each round: who has finished a game, and where a pairing was last made anew.
        self._finished: dict[int | None, set[str]] = defaultdict(set)
        self._paired_again: dict[int | None, int] = {}

    def add(self, slot: Slot) -> None:
        if self._run and (self._run[-1].pair, self._run[-1].number) != (slot.pair, slot.number):
            self._run = []
        if slot.entry.is_pairing:
            self._add_pairing(slot)
        elif slot.is_open:
            self._add_aborted_game(slot)
        elif slot.is_finished_game:
            self._add_game(slot)
        elif not slot.is_requested_bye:
            self._add_won_bye(slot)
        self._run.append(slot)

    def _add_pairing(self, slot: Slot) -> None:
        waiting = self._open_by_pair[slot.pair]
        if (
            not slot.board
            and waiting
            and all((p.number or 0) > (slot.number or 0) for p in waiting)
        ):
            # A runner's record of a game that was aborted before its first move.
            self._add_aborted_game(slot)
            return
        if (earlier := self._repeated_by(slot)) is not None:
            self._paired_again[slot.number] = slot.start
            self._cancel(earlier, slot)
        self._cancel_other_pairings(slot)
        finished = self._finished[slot.number]
        # Our board 1 begins a whole new list. But once these two have played under this number,
        # it is rather a later game that a runner tagged alike.
        is_new_list = slot.board == 1 and not finished
        for bye in self._won_byes[slot.number] if finished.isdisjoint(slot.players) else ():
            if not bye.cancelled and (bye.white in slot.players or (is_new_list and bye.board)):
                slot.supersede(bye)
        self._open(slot)

    def _add_aborted_game(self, slot: Slot) -> None:
        if (pairing := self._answered_by(slot)) is not None:
            self._move_into(pairing, slot)
        else:
            self._join_meeting(slot)
            self._open(slot)

    def _add_game(self, slot: Slot) -> None:
        if (pairing := self._answered_by(slot)) is not None:
            self._close(pairing)
            self._move_into(pairing, slot)
        elif not self._join_meeting(slot):
            self._cancel_entrants_records(slot)
        held = pairing or slot
        meeting = self._meeting_of(held)
        meeting = meeting if meeting and meeting[0].number == held.number else []
        meeting.append(held)
        self._finished[held.number].update(slot.players)
        for name in slot.players:
            self._meetings[name], self._last_game[name] = meeting, slot.start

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

    def _answered_by(self, game: Slot) -> Slot | None:
        """The earliest open pairing of these two, with the same colours if there is one."""
        # Below its sibling, it is one of a pair's pairings with its result filled in.
        above = self._run[len(self._run) - len(self._run) % self._games_per_pair :]
        if any(other.entry.is_pairing for other in above) and above[-1].white != game.white:
            return None
        waiting = self._open_by_pair.get(game.pair, [])
        if game.board and game.number:
            # So is one of our own records under a later number.
            waiting = [p for p in waiting if not (p.board and (p.number or 0) < game.number)]
        return min(waiting, key=lambda pairing: pairing.white != game.white, default=None)

    def _meeting_of(self, slot: Slot) -> list[Slot]:
        """The games of these two since either last met anyone else."""
        one, other = (self._meetings.get(name) for name in slot.players)
        return one if one is other and one else []

    def _join_meeting(self, game: Slot) -> bool:
        """Gives a further game its meeting's round, if a pairing or %GamesPerPair vouches."""
        meeting = self._meeting_of(game)
        if (
            game.board
            or not meeting
            or not (meeting[0].paired or len(meeting) < self._games_per_pair)
        ):
            return False
        number = meeting[0].number
        if not meeting[0].paired and number is not None and game.number is not None:
            # Games that run at once may end out of turn.
            number = min(number, game.number)
        for slot in (*meeting, game) if number != meeting[0].number else (game,):
            slot.number = number
        return True

    def _repeated_by(self, slot: Slot) -> Slot | None:
        """The open pairing of which this one is a second copy."""
        same_round = [p for p in self._open_by_pair[slot.pair] if p.number == slot.number]
        # One pair's games stand together, with colours alternating.
        if self._run and self._run[-1] in same_round and self._run[-1].white == slot.white:
            return self._run[-1] if len(same_round) >= self._games_per_pair else None
        earlier = [p for p in same_round if not self._run or p.start < self._run[0].start]
        if not earlier or len(earlier) + len(self._run) < self._games_per_pair:
            return None
        return next(
            (p for p in earlier if p.white == slot.white), earlier[0] if slot.board else None
        )

    def _cancel_entrants_records(self, game: Slot) -> None:
        """A `*` record only entered its players if one of them next plays someone else."""
        for name in game.players:
            for other in list(self._open_by_seat.get((name, game.number), ())):
                if other.pair != game.pair and other.start > self._last_game.get(name, -1):
                    if other.entry.is_pairing and not self._finished[game.number]:
                        self._paired_again[game.number] = game.start
                    self._cancel(other, game)

    def _cancel_other_pairings(self, slot: Slot) -> None:
        for name in slot.players:
            for other in list(self._open_by_seat.get((name, slot.number), ())):
                if other.pair != slot.pair:
                    if other.entry.is_pairing and not (
                        slot.black is None and self._finished[slot.number]
                    ):
                        self._paired_again[slot.number] = slot.start
                    self._cancel(other, slot)

    def _cancel(self, pairing: Slot, successor: Slot) -> None:
        self._close(pairing)
        successor.supersede(pairing)

    def _open(self, slot: Slot) -> None:
        self._open_by_pair[slot.pair].append(slot)
        for name in slot.players:
            self._open_by_seat[name, slot.number].append(slot)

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
    return lines
