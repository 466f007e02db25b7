"""Who has which number in a round robin's table. The rounds so far overrule every other source."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.berger import BergerTable
from schweizer.model.games import Round
from schweizer.model.numbers import table_order
from schweizer.model.tournament import Tournament
from schweizer.seeding.movements import berger

# Steps of the search for a numbering, which is repeated for every round and must stay quick.
_EFFORT = 100_000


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
