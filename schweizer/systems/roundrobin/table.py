"""A round robin's table (FIDE Handbook C.05, Annex 1), and who has which number in it.

The rounds so far overrule every other source of the numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.games import Round
from schweizer.model.numbers import by_given_numbers, by_lot
from schweizer.model.players import Player
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.seeding.movements import berger, berger_round, cycle_length

# Steps of the search for a numbering, which is repeated for every round and must stay quick.
_EFFORT = 100_000


# White and Black. None is the rest in an odd field.
TableBoard = tuple[str | None, str | None]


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


def table_order(tournament: Tournament) -> list[Player]:
    """By the file's numbers if all have one, or else by lot or by entry."""
    numbered = by_given_numbers(tournament)
    if len(numbered) == len(tournament.players):
        return numbered
    players = list(tournament.players)
    if tournament.settings.numbers_by_lot is None:
        return players
    # Whoever entered after round 1 was paired missed the draw, and comes last.
    rounds = tournament.rounds + tournament.schedule
    in_time = (n for n, p in enumerate(players, 1) if not rounds or p.name in rounds[0].present)
    drawn = max(in_time, default=len(players))
    return by_lot(players[:drawn], tournament, tournament.settings.numbers_by_lot) + players[drawn:]


def table_to_pair(tournament: Tournament) -> BergerTable | None:
    """For today's field. None if no numbering of it agrees with the rounds so far."""
    return _first_fitting(_numberings(tournament), tournament.rounds, tournament)


def table_as_played(tournament: Tournament) -> BergerTable | None:
    """By the posted schedule too, and without a late entrant for whom there is no room."""
    recorded = _recorded(tournament)
    for rounds in (tournament.rounds + tournament.schedule, tournament.rounds):
        in_time = (
            [name for name in names if name in recorded] for names in _numberings(tournament)
        )
        if table := _first_fitting(chain(_numberings(tournament), in_time), rounds, tournament):
            return table
    return None


def field_of(tournament: Tournament) -> list[str]:
    """By number, without those who were removed before they were ever paired."""
    recorded = _recorded(tournament)
    return [p.name for p in table_order(tournament) if p.active or p.name in recorded]


def _first_fitting(
    numberings: Iterable[list[str]], rounds: Sequence[Round], tournament: Tournament
) -> BergerTable | None:
    tables = (_in_recorded_order(names, tournament) for names in numberings if len(names) > 1)
    return next((table for table in tables if all(map(table.fits, rounds))), None)


def _numberings(tournament: Tournament) -> Iterator[list[str]]:
    """The ways in which the players may have been numbered, the likeliest first."""
    field = field_of(tournament)
    everyone = [player.name for player in table_order(tournament)]
    # Version 1 went by the order of entry, whatever numbers the file gave.
    by_entry = [player.name for player in tournament.players]
    in_field = set(field)
    listed = [field, everyone, [name for name in by_entry if name in in_field], by_entry]
    if tournament.rules.groups:
        yield from (_clubmates_early(names, tournament) for names in listed)
    yield from listed
    yield _as_first_round_shows(tournament, field)


def _clubmates_early(names: list[str], tournament: Tournament) -> list[str]:
    # The search needs the whole table, which a larger field cannot play anyway.
    if not 2 <= len(names) <= MAX_ROUNDS:
        return names
    groups = reversed(tournament.rules.groups)
    clubs = {name: group.label for group in groups for name in group.players}
    return [names[index] for index in _best_order(tuple(map(clubs.get, names)))]


@lru_cache(maxsize=64)
def _best_order(clubs: tuple[str | None, ...]) -> tuple[int, ...]:
    from schweizer.seeding.numbering import best_numbering

    return best_numbering(berger(len(clubs)), clubs, effort=_EFFORT).order


def _recorded(tournament: Tournament) -> set[str]:
    return set().union(*(round_.present for round_ in tournament.rounds + tournament.schedule))


def _in_recorded_order(names: list[str], tournament: Tournament) -> BergerTable:
    """FIDE's order swaps in every cycle but the last. What has been played overrules it."""
    settings = tournament.settings
    swapped = frozenset(range(settings.cycles - 1) if settings.cycle_order == "fide" else ())
    table = BergerTable(names, swapped)
    for round_ in tournament.rounds + tournament.schedule:
        cycle, earlier = divmod(round_.number - 1, table.cycle_length)
        if earlier >= table.cycle_length - 2 and not table.fits(round_):
            other = BergerTable(names, table.swapped ^ {cycle})
            table = other if other.fits(round_) else table
    return table


def _as_first_round_shows(tournament: Tournament, field: list[str]) -> list[str]:
    """Round 1 has 1 against the last, 2 against the one before, and so on.

    In an odd field 1 rests, and a late entrant can then take the last number, that of the rest.
    """
    first = next((r for r in tournament.rounds + tournament.schedule if r.number == 1), Round(1))
    seated = [m.white for m in first.meetings] + [m.black for m in reversed(first.meetings)]
    unseated = [name for name in field if name not in seated]
    if len(first.byes) != 1:
        return unseated + seated
    resting = first.byes[0].player
    return [resting, *seated, *(name for name in unseated if name != resting)]
