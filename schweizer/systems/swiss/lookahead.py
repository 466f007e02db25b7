"""With %Rounds set, the cheapest round that leaves the rest of the event playable.

Three steps, each taken only if the one before cannot decide: a bound on how many opponents everyone
has left; an attempt to write down the remaining rounds; and an exact search with CP-SAT.
"""

from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from schweizer.errors import Notice
from schweizer.matching import FORBIDDEN, Integers, NoPerfectMatchingError, cheapest_matching
from schweizer.model.tournament import FixedBoard
from schweizer.systems.swiss.field import Field, Seats
from schweizer.systems.swiss.future import Flags, Future, Playing

# The work limits count steps, not seconds, so that every machine gives the same round.
# Boards weighed while writing down remaining rounds.
DRAFT_LIMIT = 3 * 10**8
# Possible boards of all remaining rounds that go to CP-SAT.
MODEL_LIMIT = 50_000
# CP-SAT's own measure of work, which is roughly seconds.
SEARCH_LIMIT = 10.0
_RETRIES = 150


class Outlook(Enum):
    CLEAR = auto()
    CLEAR_BUT_UNPROVEN = auto()
    DEAD_END = auto()
    UNKNOWN = auto()

    def notices(self, field: Field) -> Iterator[Notice]:
        goal = f"round {field.tournament.settings.rounds} without a rematch or a second bye"
        if self is Outlook.DEAD_END:
            yield Notice(f"no pairing leads to the end of {goal}; this one has the least cost")
        elif self is Outlook.UNKNOWN:
            yield Notice(
                f"the look-ahead reached its work limit; this pairing has the least cost,"
                f" but may not lead to the end of {goal}"
            )
        elif self is Outlook.CLEAR_BUT_UNPROVEN:
            yield Notice(
                f"the look-ahead reached its work limit; this pairing leads to the end of {goal},"
                " but a cheaper one might too"
            )


def look_ahead(
    field: Field, fixed: list[FixedBoard], costs: Integers, cheapest: list[Seats]
) -> tuple[list[Seats], Outlook]:
    """The matching to play. `costs` is used up."""
    if field.tournament.settings.rounds is None:
        return cheapest, Outlook.CLEAR
    future = Future(field, fixed)
    candidate = cheapest
    if future.forbid_repeats(costs, cheapest):
        try:
            candidate = cheapest_matching(costs)
        except NoPerfectMatchingError:
            return cheapest, Outlook.DEAD_END
    if future.has_room_to_spare():
        return candidate, Outlook.CLEAR
    allowed, rounds = future.allowed(), future.rounds()
    if _runs_out_of_opponents(allowed, [future.playing(field.round), *rounds]):
        return cheapest, Outlook.DEAD_END
    vertices = future.vertices_of_field
    remaining = allowed.copy()
    _mark(remaining, [(vertices[a], vertices[b]) for a, b in candidate], False)
    if _draft(remaining, rounds):
        return candidate, Outlook.CLEAR
    if sum(len(playing.vertices) ** 2 // 2 for playing in rounds) > MODEL_LIMIT:
        return candidate, Outlook.UNKNOWN
    from schweizer.systems.swiss.schedule import cheapest_schedule

    found, proven = cheapest_schedule(costs, vertices, allowed, rounds, SEARCH_LIMIT)
    if found is None:
        return (cheapest, Outlook.DEAD_END) if proven else (candidate, Outlook.UNKNOWN)
    return found, Outlook.CLEAR if proven else Outlook.CLEAR_BUT_UNPROVEN


def _runs_out_of_opponents(allowed: Flags, rounds: list[Playing]) -> bool:
    needed = np.zeros(len(allowed), dtype=np.int64)
    for playing in rounds:
        needed[playing.vertices] += 1
    return bool(np.any(allowed.sum(axis=1) < needed))


def _draft(allowed: Flags, rounds: list[Playing]) -> bool:
    """Tries to pair the rounds one by one at random, going back a few whenever it is stuck."""
    drafted: list[list[Seats]] = []
    work = 0
    for attempt in range(1, len(rounds) + _RETRIES):
        playing = rounds[len(drafted)]
        work += len(playing.vertices) ** 2
        if work > DRAFT_LIMIT:
            break
        # Raw bits, since numpy's distributions may change from version to version.
        bits = np.random.PCG64(attempt).random_raw((len(playing.vertices),) * 2)
        lots = (bits >> 56).astype(np.int64)
        try:
            matching = cheapest_matching(
                np.where(playing.boards(allowed), lots + lots.T, FORBIDDEN)
            )
        except NoPerfectMatchingError:
            if not drafted:
                break
            for _ in range(min(len(drafted), 2 + attempt % 3)):
                _mark(allowed, drafted.pop(), True)
            continue
        drafted.append([(playing.vertices[a], playing.vertices[b]) for a, b in matching])
        _mark(allowed, drafted[-1], False)
        if len(drafted) == len(rounds):
            return True
    return False


def _mark(allowed: Flags, boards: list[Seats], free: bool) -> None:
    for one, other in boards:
        allowed[one, other] = allowed[other, one] = free
