"""Which records are the same game, by the rules of "Rounds" in docs/input.md.

A file may hold a game's pairing, an aborted try and the finished game, or a round paired twice:

    A-B *, C-D *, A-C *, B-D *, C-A 1-0    is read as    C-A 1-0, B-D *

Each record starts as a booking of its own, and the ledger takes them in file order. Invariant:
after any step, every record so far belongs to exactly one booking that is not cancelled, as its
entry or among those it replaced. Only open games and won byes are cancelled, so no result is lost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.table import Entry
from schweizer.inference.bookings import Booking, Pair
from schweizer.inference.copies import cancel_copies
from schweizer.model.games import Result
from schweizer.model.settings import Settings

# Those whom the escape lines leave in a round.
Attending = Callable[[int], set[str]]


def book_records(
    entries: list[Entry],
    names: Mapping[str, str],
    settings: Settings,
    attending: Attending | None = None,
) -> tuple[list[Booking], list[Notice]]:
    """The bookings in file order, with `names` giving the player behind each spelling."""
    # Pairings numbered 0 are a round only where games are numbered from 0 too.
    from_zero = any(e.number == 0 and e.outcome is not Result.OPEN for e in entries)
    bookings = [
        Booking(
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
    if settings.has_matches or any(booking.is_open for booking in bookings):
        ledger = _Ledger(settings.games_in, _numbers_used_twice(bookings))
        for booking in bookings:
            ledger.add(booking)
        if attending:
            ledger.cancel_deserted_boards(attending)
    notices = cancel_copies([booking for booking in bookings if not booking.cancelled], settings)
    return [booking for booking in bookings if not booking.cancelled], notices


class _OpenGames:
    """The bookings that await a result, oldest first, by their pair and by a player's round."""

    def __init__(self) -> None:
        self._by_pair: dict[Pair, list[Booking]] = defaultdict(list)
        self._by_seat: dict[tuple[str, int | None], list[Booking]] = defaultdict(list)

    def __iter__(self) -> Iterator[Booking]:
        return iter([booking for bookings in self._by_pair.values() for booking in bookings])

    def add(self, booking: Booking) -> None:
        self._by_pair[booking.pair].append(booking)
        for name in booking.players:
            self._by_seat[name, booking.number].append(booking)

    def remove(self, booking: Booking) -> None:
        self._by_pair[booking.pair].remove(booking)
        for name in booking.players:
            self._by_seat[name, booking.number].remove(booking)

    def of(self, pair: Pair) -> list[Booking]:
        return self._by_pair.get(pair, [])

    def against_others(self, name: str, booking: Booking) -> list[Booking]:
        """This player's open games under the booking's number, with another opponent."""
        return [
            other
            for other in self._by_seat.get((name, booking.number), ())
            if other.pair != booking.pair
        ]


@dataclass
class _RoundSoFar:
    """What has happened under one round number."""

    finished: set[str] = field(default_factory=set)
    won_byes: list[Booking] = field(default_factory=list)
    # The latest record that shows the round to have been paired again.
    paired_again_by: Booking | None = None

    def is_paired_again_after(self, booking: Booking) -> bool:
        return self.paired_again_by is not None and self.paired_again_by.start > booking.start


class _Ledger:
    def __init__(self, games_in: Callable[[int | None], int], used_twice: set[int | None]) -> None:
        self._games_in = games_in
        self._used_twice = used_twice
        self._open = _OpenGames()
        self._rounds: dict[int | None, _RoundSoFar] = defaultdict(_RoundSoFar)
        # The finished games of each player's latest meeting.
        self._meetings: dict[str, list[Booking]] = {}
        # The records just above, as far back as they are of one pair, number and board.
        self._run: list[Booking] = []

    def add(self, booking: Booking) -> None:
        if self._run and _place_of(self._run[-1]) != _place_of(booking):
            self._run = []
        if booking.is_finished_game:
            self._add_game(booking)
        elif booking.is_open and self._is_aborted(booking):
            self._add_aborted_game(booking)
        elif booking.is_open:
            self._pair_again(booking)
            self._open.add(booking)
        elif not booking.is_requested_bye:
            self._add_won_bye(booking)
        self._run.append(booking)

    def cancel_deserted_boards(self, attending: Attending) -> None:
        """A round that was paired again: a board of which neither player is in the new list."""
        for pairing in self._open:
            round_ = self._rounds[pairing.number]
            if not (round_.is_paired_again_after(pairing) and pairing.entry.is_pairing):
                continue
            is_deserted = pairing.pair.isdisjoint(attending(pairing.number or 0))
            if is_deserted and round_.paired_again_by:
                self._cancel(pairing, round_.paired_again_by)

    def _is_aborted(self, booking: Booking) -> bool:
        """With moves, or from a runner that stopped before the first move of a later round."""
        if booking.entry.has_moves:
            return True
        numbers = [pairing.number or 0 for pairing in self._open.of(booking.pair)]
        return not booking.board and bool(numbers) and min(numbers) > (booking.number or 0)

    def _add_aborted_game(self, booking: Booking) -> None:
        if (pairing := self._answered_pairing(booking)) is not None:
            pairing.answer_with(booking)
        else:
            self._join_as_further_game(booking)
            self._open.add(booking)

    def _add_game(self, game: Booking) -> None:
        is_awaited = bool(self._open.of(game.pair))
        if is_awaited and (pairing := self._answered_pairing(game)) is not None:
            if game.board and pairing.board and not game.entry.has_moves:
                # A board of a second list, with its result typed in.
                self._rounds[pairing.number].paired_again_by = game
            self._open.remove(pairing)
            pairing.answer_with(game)
            game = pairing
        elif is_awaited and self._is_filled_in(game) and (earlier := self._earlier_copy(game)):
            self._cancel(earlier, game)
        elif not self._join_as_further_game(game):
            self._cancel_entries_by_pairing(game)
        meeting = self._meeting_of(game)
        if meeting and meeting[0].number != game.number:
            meeting = []
        meeting.append(game)
        self._rounds[game.number].finished.update(game.players)
        self._meetings.update(dict.fromkeys(game.players, meeting))

    def _add_won_bye(self, bye: Booking) -> None:
        self._cancel_other_pairings(bye)
        # Without a new pairing in between, these are two byes that a runner tagged alike.
        round_ = self._rounds[bye.number]
        for last in round_.won_byes[-1:]:
            if not last.cancelled and round_.is_paired_again_after(last):
                bye.supersede(round_.won_byes.pop())
        round_.won_byes.append(bye)

    def _cancel_entries_by_pairing(self, game: Booking) -> None:
        """A pairing that only enters players: one of them next plays someone else."""
        round_ = self._rounds[game.number]
        for name in game.players:
            last_game = self._meetings[name][-1].entry.start if name in self._meetings else -1
            for other in self._open.against_others(name, game):
                if other.start > last_game and not self._is_postponed(other, game):
                    if other.entry.is_pairing and not round_.finished:
                        round_.paired_again_by = game
                    self._cancel(other, game)

    def _is_postponed(self, pairing: Booking, game: Booking) -> bool:
        """A postponed game: a posted round was begun, and a runner has gone on to the next."""
        round_ = self._rounds[pairing.number]
        has_begun = bool(round_.finished) and not round_.is_paired_again_after(pairing)
        is_next_round = not game.board and game.number in self._used_twice
        return bool(pairing.board) and has_begun and is_next_round

    def _pair_again(self, pairing: Booking) -> None:
        """A round that was paired again: cancels its players' earlier pairings and won byes."""
        round_ = self._rounds[pairing.number]
        if (earlier := self._earlier_copy(pairing)) is not None:
            round_.paired_again_by = pairing
            self._cancel(earlier, pairing)
        self._cancel_other_pairings(pairing)
        # Once these two have played under this number, it is a later game that is tagged alike.
        if round_.finished.isdisjoint(pairing.players):
            begins_new_list = pairing.board == 1 and not round_.finished
            for bye in round_.won_byes:
                is_outdated = bye.white in pairing.players or (begins_new_list and bye.board)
                if is_outdated and not bye.cancelled:
                    pairing.supersede(bye)

    def _cancel_other_pairings(self, booking: Booking) -> None:
        round_ = self._rounds[booking.number]
        is_late_bye = booking.black is None and bool(round_.finished)
        for name in booking.players:
            for other in self._open.against_others(name, booking):
                if other.entry.is_pairing and not is_late_bye:
                    round_.paired_again_by = booking
                self._cancel(other, booking)

    def _earlier_copy(self, booking: Booking) -> Booking | None:
        """The open pairing that this record pairs a second time."""
        same_round, length = self._awaiting(booking), self._games_in(booking.number)
        if _are_numbered(same_round) and booking.entry.place:
            return next((p for p in same_round if p.entry.place == booking.entry.place), None)
        # One pair's games stand together, with colours alternating.
        if self._run and self._run[-1] in same_round and self._run[-1].white == booking.white:
            return self._run[-1] if len(same_round) >= length else None
        earlier = [p for p in same_round if not self._run or p.start < self._run[0].start]
        if not earlier or len(earlier) + len(self._run) < length:
            return None
        same_colours = (pairing for pairing in earlier if pairing.white == booking.white)
        return next(same_colours, earlier[0] if booking.board else None)

    def _answered_pairing(self, game: Booking) -> Booking | None:
        """A game answers its pairing: the earliest that is open, the same colours first."""
        if self._is_filled_in(game):
            return None
        waiting = self._open.of(game.pair)
        if game.board and game.number:
            # One of our own records does not answer another under an earlier number.
            waiting = [p for p in waiting if not (p.board and (p.number or 0) < game.number)]
        if _are_numbered(waiting):
            waiting = [p for p in waiting if p.entry.place == game.entry.place] or waiting
        return min(waiting, key=lambda pairing: pairing.white != game.white, default=None)

    def _awaiting(self, booking: Booking) -> list[Booking]:
        """The open games of its pair, under its number."""
        return [own for own in self._open.of(booking.pair) if own.number == booking.number]

    def _is_filled_in(self, game: Booking) -> bool:
        """Whether it is one of a pair's pairings, below its sibling, with its result filled in."""
        if _are_numbered(siblings := self._awaiting(game)):
            return game.entry.place not in (None, *(own.entry.place for own in siblings))
        above = self._run[len(self._run) - len(self._run) % self._games_in(game.number) :]
        pairings = [other.entry for other in above if other.entry.is_pairing]
        if game.entry.place and not any(pairing.place for pairing in pairings):
            # `play` tags its games so, and not its pairings, whatever %GamesPerPair says today.
            return False
        return bool(pairings) and above[-1].white != game.white

    def _join_as_further_game(self, game: Booking) -> bool:
        """A further game joins its meeting's round, if a pairing or %GamesPerPair vouches."""
        meeting = self._meeting_of(game)
        if game.board or not meeting:
            return False
        first = meeting[0]
        if not first.paired and len(meeting) >= self._games_in(first.number):
            return False
        is_earlier = None not in (game.number, first.number) and (game.number or 0) < (
            first.number or 0
        )
        if is_earlier and not first.paired:
            # Games that run at once may end out of turn.
            for booking in meeting:
                booking.number = game.number
        game.number = first.number
        return True

    def _meeting_of(self, booking: Booking) -> list[Booking]:
        """The games of these two since either last met anyone else."""
        one, other = (self._meetings.get(name) for name in booking.players)
        return one if one is other and one else []

    def _cancel(self, pairing: Booking, successor: Booking) -> None:
        self._open.remove(pairing)
        successor.supersede(pairing)


def _are_numbered(pairings: list[Booking]) -> bool:
    """Those of a meeting that we post in parts have Game tags, since their count tells nothing."""
    return bool(pairings) and all(own.entry.place and own.entry.board for own in pairings)


def _place_of(booking: Booking) -> object:
    return booking.pair, booking.number, booking.board


def _numbers_used_twice(bookings: list[Booking]) -> set[int | None]:
    """The round numbers under which someone finishes against two opponents."""
    paired_in: dict[Pair, int | None] = {}
    opponents: dict[tuple[str, int | None], Pair] = {}
    numbers = set()
    for booking in bookings:
        pair = booking.pair
        if booking.entry.is_pairing:
            paired_in[pair] = booking.number
        elif booking.is_finished_game:
            number = booking.number if booking.board else paired_in.get(pair, booking.number)
            if any(opponents.setdefault((name, number), pair) != pair for name in pair):
                numbers.add(number)
    return numbers
