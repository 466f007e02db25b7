"""Why a round is as it is: its costs, and what it would cost to pair it otherwise."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from schweizer.errors import InputError, PairingError
from schweizer.model.pairing import Pairing
from schweizer.model.tournament import BYE_NAME, Avoidance, FixedBoard, Tournament
from schweizer.systems import ready_to_pair
from schweizer.systems.swiss.lookahead import Outlook
from schweizer.systems.swiss.pairer import Pairer, Solution
from schweizer.systems.swiss.rules import Rule

# White and Black, or a player and None for the bye.
Seating = tuple[str, str | None]


@dataclass(frozen=True)
class Alternative:
    """The cheapest round with a given board, compared with the round being explained."""

    pairing: Pairing
    extra_cost: Decimal
    dropped: list[Seating]
    added: list[Seating]
    # The change in each named cost, the largest rise first.
    changes: dict[str, Decimal]
    leads_to_dead_end: bool


class Explanation:
    """`pairing` is the round of this number as it stands in the file, or else the next one."""

    def __init__(self, tournament: Tournament, number: int | None) -> None:
        rounds = tournament.rounds + tournament.schedule
        wanted = number or tournament.next_round
        paired = next((r for r in rounds if r.number == wanted and r.games), None)
        if paired is None and wanted != tournament.next_round:
            raise InputError(f"round {number} has no games, and is not the next one")
        self.is_in_file = paired is not None
        tournament = ready_to_pair(tournament if paired is None else tournament.before(paired))
        self._pairer = Pairer(tournament)
        self.field = self._pairer.field
        self._best = self._pairer.cheapest()
        self.pairing = self._best.pairing if paired is None else self._pairer.price(paired)

    def cheaper(self) -> Alternative | None:
        """The optimum, if the round in the file costs more."""
        best = self._compared(self._best)
        return best if best.extra_cost < 0 else None

    def alternatives(self, name: str, count: int) -> Iterator[Alternative]:
        """The cheapest rounds in which this player has another opponent, or the bye."""
        tried: list[Rule] = []
        pairing = self.pairing
        for _ in range(count):
            opponent = opponent_of(name, pairing)
            tried.append(Avoidance((name, opponent or BYE_NAME)))
            try:
                solution = self._pairer.cheapest(tried)
            except PairingError:
                return
            pairing = solution.pairing
            yield self._compared(solution)

    def forced(self, name: str, other: str | None) -> Alternative:
        """The cheapest round in which the two meet. Raises PairingError if the rules allow none."""
        board = FixedBoard(name, other, self.field.round)
        return self._compared(self._pairer.cheapest([board]))

    def _compared(self, solution: Solution) -> Alternative:
        ours, theirs = seatings(self.pairing), seatings(solution.pairing)
        before, after = _named_totals(self.pairing), _named_totals(solution.pairing)
        changes = {n: after.get(n, Decimal()) - before.get(n, Decimal()) for n in before | after}
        return Alternative(
            pairing=solution.pairing,
            extra_cost=solution.pairing.cost - self.pairing.cost,
            dropped=[seating for key, seating in ours.items() if key not in theirs],
            added=[seating for key, seating in theirs.items() if key not in ours],
            changes={n: c for n, c in sorted(changes.items(), key=lambda item: -item[1]) if c},
            leads_to_dead_end=solution.outlook is Outlook.DEAD_END is not self._best.outlook,
        )


def seatings(pairing: Pairing) -> dict[frozenset[str | None], Seating]:
    all_seatings: list[Seating] = [(board.white, board.black) for board in pairing.boards]
    if pairing.bye is not None:
        all_seatings.append((pairing.bye, None))
    return {frozenset(seating): seating for seating in all_seatings}


def opponent_of(name: str, pairing: Pairing) -> str | None:
    white, black = next(seating for seating in seatings(pairing).values() if name in seating)
    return black if white == name else white


def _named_totals(pairing: Pairing) -> dict[str, Decimal]:
    totals = dict(pairing.bye_costs)
    for board in pairing.boards:
        for name, cost in board.costs.items():
            totals[name] = totals.get(name, Decimal()) + cost
    return totals
