"""A round robin's table: who meets whom in each round (FIDE Handbook C.05, Annex 1)."""

from dataclasses import dataclass

from schweizer.model.games import Round
from schweizer.model.settings import Settings

# White and Black. None is the rest in an odd field.
TableBoard = tuple[str | None, str | None]


def cycle_length(players: int) -> int:
    return max(players + players % 2 - 1, 1)


def berger_round(players: int, round_number: int) -> tuple[tuple[int, int], ...]:
    """(white, black) in board order. In an odd field, whoever meets `players + 1` rests."""
    highest = players + players % 2
    circle = highest - 1
    if not 1 <= round_number <= circle:
        raise ValueError(f"the table for {players} has no round {round_number}")
    centre = (round_number - 1) * highest // 2 % circle
    top = (centre + 1, highest) if round_number % 2 else (highest, centre + 1)
    return top, *(
        ((centre + k) % circle + 1, (centre - k) % circle + 1) for k in range(1, highest // 2)
    )


@dataclass(frozen=True)
class BergerTable:
    """The players by number. In the `swapped` cycles, from 0, the last two rounds change places."""

    names: list[str]
    swapped: frozenset[int] = frozenset()

    @property
    def cycle_length(self) -> int:
        return cycle_length(len(self.names))

    def length(self, settings: Settings) -> int:
        """In rounds. %Rounds may cut it short."""
        whole = settings.cycles * self.cycle_length
        return min(whole, settings.rounds or whole)

    def seatings(self, number: int) -> list[TableBoard]:
        """Every second cycle has the colours reversed."""
        last = self.cycle_length
        cycle, earlier = divmod(number - 1, last)
        within = earlier + 1
        if cycle in self.swapped and last > 1:
            within = {last - 1: last, last: last - 1}.get(within, within)
        names = [None, *self.names, None]
        boards = [(names[w], names[b]) for w, b in berger_round(len(self.names), within)]
        return [(black, white) for white, black in boards] if cycle % 2 else boards

    def fits(self, round_: Round) -> bool:
        return round_.by_sides.keys() <= set(map(frozenset, self.seatings(round_.number)))
