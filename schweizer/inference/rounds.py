"""Which round each game belongs to, by the rules of "Rounds" in docs/input.md.

The Round tag is evidence, not truth. Invariant: in a round, a player has one opponent or one bye.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from schweizer.errors import InputError, Notice, cases_notice
from schweizer.formats.pgn.table import Entry
from schweizer.inference.ledger import IsAway, fill_slots
from schweizer.inference.slots import Pair, Slot
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.settings import Settings

Rounds = dict[int, list[Slot]]


@dataclass
class Placement:
    """The slots of each round that has any, the schedule included."""

    rounds: Rounds
    by_file_order: bool
    notices: list[Notice]

    @property
    def played(self) -> int:
        """The last round with a finished game. Later ones are only a schedule."""
        rounds = self.rounds.items()
        return max((n for n, slots in rounds if any(s.is_finished_game for s in slots)), default=0)

    @property
    def joins_games(self) -> bool:
        """Whether any game is in another round than its own number says, as when order decides."""
        rounds = self.rounds.items()
        return self.by_file_order or any((own[-1].number or 0) > n for n, own in rounds)

    def meetings(self, number: int) -> list[list[Slot]]:
        """The slots of each pair in a round, and each bye on its own, in file order."""
        by_pair: dict[Pair, list[Slot]] = defaultdict(list)
        for slot in self.rounds.get(number, ()):
            by_pair[slot.pair].append(slot)
        return list(by_pair.values())

    def require_round_limit(self) -> None:
        if (number := min((n for n in self.rounds if n > MAX_ROUNDS), default=None)) is not None:
            raise InputError(
                f"this game would be in round {number}, and the limit is {MAX_ROUNDS} rounds",
                self.rounds[number][0].entry.line,
            )


def place(
    entries: list[Entry],
    names: Mapping[str, str],
    settings: Settings,
    is_away: IsAway | None = None,
) -> Placement:
    slots, notices = fill_slots(entries, names, settings, is_away)
    doubt = None if _is_tidy(slots) else _first_doubt(slots)
    if doubt is None:
        rounds = _by_tags(slots)
    else:
        rounds = _by_file_order(slots)
        slot, reason = doubt
        message = f"{reason}, so the order of the games decides the rounds"
        notices.append(Notice(message, (slot.entry.line,), is_warning=False))
    if overruled := [line for slots in rounds.values() for line in _drop_spare_byes(slots)]:
        message = "a BYE game was left out, since its player has another record in that round"
        notices.append(cases_notice(message, sorted(overruled)))
    return Placement(rounds, doubt is not None, notices)


def claimed_boards(slots: list[Slot]) -> dict[Pair, int | None]:
    """The board that the tags give each pair of a round: Board, or else 16 in Round "7.16".

    That second number is no board where it counts the games of a pair, or where two pairs share it.
    """
    games = [slot for slot in slots if slot.black is not None]
    claims: dict[Pair, int | None] = {}
    for slot in games:
        claims[slot.pair] = claims.get(slot.pair) or slot.board
    if all(claims.values()):
        return claims
    subrounds = {(slot.pair, number) for slot in games if (number := slot.first_record.subround)}
    by_pair = dict(subrounds)
    if len(subrounds) == len(by_pair) == len(set(by_pair.values())):
        return {pair: board or by_pair.get(pair) for pair, board in claims.items()}
    return claims


def _is_tidy(slots: list[Slot]) -> bool:
    """The common case, seen quickly: each player has one game a number, all from one source."""
    games: dict[int | None, list[Slot]] = defaultdict(list)
    for slot in slots:
        games[slot.number].append(slot)
    if None in games or len({slot.paired for slot in slots}) > 1:
        return False
    seats = ([name for slot in own for name in slot.pair] for own in games.values())
    return all(len(set(names)) == len(names) for names in seats)


def _first_doubt(slots: list[Slot]) -> tuple[Slot, str] | None:
    """The rule "Trusted tags": the first game that speaks against them, if any, and why."""
    opponents: dict[tuple[str, int], str] = {}
    by_runner: set[tuple[str, int]] = set()
    for slot in slots:
        if slot.number is None:
            return slot, "this game has no round number"
        if slot.black is None:
            continue
        for name, opponent in ((slot.white, slot.black), (slot.black, slot.white)):
            if opponents.setdefault((name, slot.number), opponent) != opponent:
                return slot, f'"{name}" has two opponents under Round {slot.number}'
        first = min(slot.white, slot.black)
        if not slot.paired:
            by_runner.add((first, slot.number))
        elif {(first, slot.number), (first, slot.number - 1)} <= by_runner and slot.board:
            return slot, f"Round {slot.number} is both a pairing's number and a runner's"
    return None


def _by_tags(slots: list[Slot]) -> Rounds:
    tagged: Rounds = defaultdict(list)
    for slot in slots:
        tagged[slot.number or 0].append(slot)
    rounds: Rounds = defaultdict(list)
    from_zero, merged = int(0 in tagged), 0
    for number, own in sorted(tagged.items()):
        paired = any(slot.paired for slot in own if slot.black is not None)
        earlier = tagged.get(number - 1, [])
        if not paired and _continues(earlier, own):
            merged += 1
        elif paired and number and all(slot.black is None for slot in earlier):
            # We number our own rounds from 1, even after games that are numbered from 0.
            from_zero = 0
        for slot in own:
            # Whoever asks for a bye counts rounds, and not a runner's games.
            shift = from_zero if slot.is_requested_bye else from_zero - merged
            rounds[number + shift].append(slot)
    return dict(sorted(rounds.items()))


def _continues(earlier: list[Slot], later: list[Slot]) -> bool:
    """xboard numbers the games of a match, so the same pairs again are the same round."""
    before, after = ({s.pair for s in own if not s.is_requested_bye} for own in (earlier, later))
    games = {pair for pair in before if len(pair) == 2}
    return bool(games) and games <= after <= before


def _by_file_order(slots: list[Slot]) -> Rounds:
    """The rule "Order of the games"."""
    # People write requested byes ahead of time, so those keep their numbers if they all can.
    ahead = [slot for slot in slots if slot.is_requested_bye and slot.number]
    rounds = _in_sequence([slot for slot in slots if not (slot.is_requested_bye and slot.number)])
    seats = {(name, n) for n, own in rounds.items() for slot in own for name in slot.players}
    if any((bye.white, bye.number) in seats for bye in ahead):
        return _in_sequence(slots)
    for bye in ahead:
        rounds.setdefault(bye.number or 0, []).append(bye)
    return dict(sorted(rounds.items()))


class _Meeting(NamedTuple):
    first: Slot
    round: int


def _in_sequence(slots: list[Slot]) -> Rounds:
    """A round ends when a player comes up a second time, or when our pairing announces the next."""
    rounds: Rounds = defaultdict(list)
    current = 1
    latest: dict[str, _Meeting] = {}
    vouched: int | None = None
    for slot in slots:
        meetings = [latest.get(name) for name in slot.players]
        if (meeting := meetings[0]) and meeting is meetings[-1] and _joins(slot, meeting, current):
            rounds[meeting.round].append(slot)
            continue
        is_announced = slot.paired and slot.number == current + 1 and slot.number != vouched
        comes_up_again = any(meeting and meeting.round == current for meeting in meetings)
        if rounds and (is_announced or comes_up_again):
            current += 1
        if slot.paired:
            vouched = slot.number
        rounds[current].append(slot)
        latest.update(dict.fromkeys(slot.players, _Meeting(slot, current)))
    return dict(rounds)


def _joins(slot: Slot, meeting: _Meeting, current: int) -> bool:
    """Games of one pair with no other opponent in between are one meeting."""
    is_paired_elsewhere = slot.paired and slot.number != meeting.first.number
    if is_paired_elsewhere or slot.pair != meeting.first.pair:
        return False
    return slot.black is not None or meeting.round == current


def _drop_spare_byes(slots: list[Slot]) -> list[int]:
    """The rule "Game over bye", by which a later bye also wins. Returns the lines that lose."""
    if not (byes := [slot for slot in slots if slot.black is None]):
        return []
    holders = {name: slot for slot in slots if slot.black is not None for name in slot.players}
    lost = []
    for bye in reversed(byes):
        holder = holders.setdefault(bye.white, bye)
        if holder is not bye:
            holder.supersede(bye)
            if holder.entry.outcome is not bye.entry.outcome:
                lost.append(bye.entry.line)
    slots[:] = [slot for slot in slots if not slot.cancelled]
    return lost
