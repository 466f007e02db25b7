"""Which round each game belongs to, by the rules of "Rounds" in docs/input.md.

The Round tag is evidence, not truth. Invariant: in a round, a player has one opponent or one bye.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.formats.pgn.entries.table import Entry
from schweizer.inference.bookings import Booking, Pair
from schweizer.inference.ledger import IsAway, book_records
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.settings import Settings

Rounds = dict[int, list[Booking]]


@dataclass
class Placement:
    """The bookings of each round that has any, the schedule included."""

    rounds: Rounds
    by_file_order: bool
    notices: list[Notice]

    @property
    def played(self) -> int:
        """The last round with a finished game. Later ones are only a schedule."""
        rounds = self.rounds.items()
        begun = (n for n, own in rounds if any(booking.is_finished_game for booking in own))
        return max(begun, default=0)

    @property
    def joins_games(self) -> bool:
        """Whether any game is in another round than its own number says, as when order decides."""
        rounds = self.rounds.items()
        return self.by_file_order or any((own[-1].number or 0) > n for n, own in rounds)

    def meetings(self, number: int) -> list[list[Booking]]:
        """The bookings of each pair in a round, and each bye on its own, in file order."""
        by_pair: dict[Pair, list[Booking]] = defaultdict(list)
        for booking in self.rounds.get(number, ()):
            by_pair[booking.pair].append(booking)
        return list(by_pair.values())

    def require_round_limit(self) -> None:
        if (number := min((n for n in self.rounds if n > MAX_ROUNDS), default=None)) is not None:
            raise InputError(
                "this game would be in round {round}, and the limit is {max_rounds} rounds",
                self.rounds[number][0].entry.line,
                code="round-limit",
                round=number,
                max_rounds=MAX_ROUNDS,
            )


def place(
    entries: list[Entry],
    names: Mapping[str, str],
    settings: Settings,
    is_away: IsAway | None = None,
) -> Placement:
    bookings, notices = book_records(entries, names, settings, is_away)
    doubt = None if _is_tidy(bookings) else _first_doubt(bookings)
    if doubt is None:
        rounds = _by_tags(bookings)
    else:
        rounds = _by_file_order(bookings)
        booking, reason = doubt
        notices.append(
            Notice(
                "{reason}, so the order of the games decides the rounds",
                (booking.entry.line,),
                is_warning=False,
                code="rounds-by-order",
                reason=reason,
            )
        )
    if overruled := [line for bookings in rounds.values() for line in _drop_spare_byes(bookings)]:
        notices.append(
            Notice(
                "a BYE game was left out, since its player has another record in that round",
                code="bye-left-out",
            ).at(sorted(overruled))
        )
    return Placement(rounds, doubt is not None, notices)


def claimed_boards(bookings: list[Booking]) -> dict[Pair, int | None]:
    """The board that the tags give each pair of a round: Board, or else 16 in Round "7.16".

    That second number is no board where it counts the games of a pair, or where two pairs share it.
    """
    games = [booking for booking in bookings if booking.black is not None]
    claims: dict[Pair, int | None] = {}
    for booking in games:
        claims[booking.pair] = claims.get(booking.pair) or booking.board
    if all(claims.values()):
        return claims
    subrounds = {
        (booking.pair, number) for booking in games if (number := booking.first_record.subround)
    }
    by_pair = dict(subrounds)
    if len(subrounds) == len(by_pair) == len(set(by_pair.values())):
        return {pair: board or by_pair.get(pair) for pair, board in claims.items()}
    return claims


def _is_tidy(bookings: list[Booking]) -> bool:
    """The common case, seen quickly: each player has one game a number, all from one source."""
    games: dict[int | None, list[Booking]] = defaultdict(list)
    for booking in bookings:
        games[booking.number].append(booking)
    if None in games or len({booking.paired for booking in bookings}) > 1:
        return False
    seats = ([name for booking in own for name in booking.pair] for own in games.values())
    return all(len(set(names)) == len(names) for names in seats)


def _first_doubt(bookings: list[Booking]) -> tuple[Booking, str] | None:
    """The rule "Trusted tags": the first game that speaks against them, if any, and why."""
    opponents: dict[tuple[str, int], str] = {}
    by_runner: set[tuple[str, int]] = set()
    for booking in bookings:
        if booking.number is None:
            return booking, "this game has no round number"
        if booking.black is None:
            continue
        for name, opponent in ((booking.white, booking.black), (booking.black, booking.white)):
            if opponents.setdefault((name, booking.number), opponent) != opponent:
                return booking, f'"{name}" has two opponents under Round {booking.number}'
        first = min(booking.white, booking.black)
        if not booking.paired:
            by_runner.add((first, booking.number))
        elif {(first, booking.number), (first, booking.number - 1)} <= by_runner and booking.board:
            return booking, f"Round {booking.number} is both a pairing's number and a runner's"
    return None


def _by_tags(bookings: list[Booking]) -> Rounds:
    tagged: Rounds = defaultdict(list)
    for booking in bookings:
        tagged[booking.number or 0].append(booking)
    rounds: Rounds = defaultdict(list)
    from_zero, merged = int(0 in tagged), 0
    for number, own in sorted(tagged.items()):
        paired = any(booking.paired for booking in own if booking.black is not None)
        earlier = tagged.get(number - 1, [])
        if not paired and _continues(earlier, own):
            merged += 1
        elif paired and number and all(booking.black is None for booking in earlier):
            # We number our own rounds from 1, even after games that are numbered from 0.
            from_zero = 0
        for booking in own:
            # Whoever asks for a bye counts rounds, and not a runner's games.
            shift = from_zero if booking.is_requested_bye else from_zero - merged
            rounds[number + shift].append(booking)
    return dict(sorted(rounds.items()))


def _continues(earlier: list[Booking], later: list[Booking]) -> bool:
    """xboard numbers the games of a match, so the same pairs again are the same round."""
    before, after = (
        {booking.pair for booking in own if not booking.is_requested_bye}
        for own in (earlier, later)
    )
    games = {pair for pair in before if len(pair) == 2}
    return bool(games) and games <= after <= before


def _by_file_order(bookings: list[Booking]) -> Rounds:
    """The rule "Order of the games"."""
    # People write requested byes ahead of time, so those keep their numbers if they all can.
    ahead = [booking for booking in bookings if booking.is_requested_bye and booking.number]
    rounds = _in_sequence(
        [booking for booking in bookings if not (booking.is_requested_bye and booking.number)]
    )
    seats = {(name, n) for n, own in rounds.items() for booking in own for name in booking.players}
    if any((bye.white, bye.number) in seats for bye in ahead):
        return _in_sequence(bookings)
    for bye in ahead:
        rounds.setdefault(bye.number or 0, []).append(bye)
    return dict(sorted(rounds.items()))


class _Meeting(NamedTuple):
    first: Booking
    round: int


def _in_sequence(bookings: list[Booking]) -> Rounds:
    """A round ends when a player comes up a second time, or when our pairing announces the next."""
    rounds: Rounds = defaultdict(list)
    current = 1
    latest: dict[str, _Meeting] = {}
    vouched: int | None = None
    for booking in bookings:
        meetings = [latest.get(name) for name in booking.players]
        if (
            (meeting := meetings[0])
            and meeting is meetings[-1]
            and _joins(booking, meeting, current)
        ):
            rounds[meeting.round].append(booking)
            continue
        is_announced = (
            booking.paired and booking.number == current + 1 and booking.number != vouched
        )
        comes_up_again = any(meeting and meeting.round == current for meeting in meetings)
        if rounds and (is_announced or comes_up_again):
            current += 1
        if booking.paired:
            vouched = booking.number
        rounds[current].append(booking)
        latest.update(dict.fromkeys(booking.players, _Meeting(booking, current)))
    return dict(rounds)


def _joins(booking: Booking, meeting: _Meeting, current: int) -> bool:
    """Games of one pair with no other opponent in between are one meeting."""
    is_paired_elsewhere = booking.paired and booking.number != meeting.first.number
    if is_paired_elsewhere or booking.pair != meeting.first.pair:
        return False
    return booking.black is not None or meeting.round == current


def _drop_spare_byes(bookings: list[Booking]) -> list[int]:
    """The rule "Game over bye", by which a later bye also wins. Returns the lines that lose."""
    if not (byes := [booking for booking in bookings if booking.black is None]):
        return []
    holders = {
        name: booking
        for booking in bookings
        if booking.black is not None
        for name in booking.players
    }
    lost = []
    for bye in reversed(byes):
        holder = holders.setdefault(bye.white, bye)
        if holder is not bye:
            holder.supersede(bye)
            if holder.entry.outcome is not bye.entry.outcome:
                lost.append(bye.entry.line)
    bookings[:] = [booking for booking in bookings if not booking.cancelled]
    return lost
