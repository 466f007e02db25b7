"""A round robin by FIDE's Berger tables."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from schweizer.errors import EventOverError, InputError, Notice, PairingError, counted
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.pairing import Board, Pairing
from schweizer.model.tournament import Bye, ByeKind, Result, Round, Tournament
from schweizer.seeding.movements import berger, berger_round
from schweizer.seeding.numbering import best_numbering

# Steps of the search for a numbering, which is repeated for every round and must stay quick.
_EFFORT = 100_000

# White and Black. None is the rest in an odd field.
Seating = tuple[str | None, str | None]


def pair_round_robin(tournament: Tournament) -> Pairing:
    return next(remaining_rounds(tournament))


def remaining_rounds(tournament: Tournament) -> Iterator[Pairing]:
    """The rounds with no result. Raises EventOverError if none of them has a game."""
    settings = tournament.settings
    active = {player.name for player in tournament.players if player.active}
    recorded = set().union(*(r.present for r in tournament.rounds + tournament.schedule))
    field = [p.name for p in tournament.players if p.name in active or p.name in recorded]
    if len(active) < 2 and not tournament.rounds:
        raise PairingError("fewer than two active players; add some with %new or %comeback")
    if (length := _length(field, tournament)) > MAX_ROUNDS:
        raise InputError(f"this round robin has {length} rounds, and the limit is {MAX_ROUNDS}")
    begun = {
        r.number for r in tournament.rounds if any(g.result is not Result.OPEN for g in r.games)
    }
    table = field if begun.issuperset(range(1, length + 1)) else _table(field, tournament)
    whole = settings.cycles * _cycle(table)
    is_cut = "Rounds" in settings.given and length < whole
    notices = (
        Notice(f"%Rounds ends this round robin after {length} of its {whole} rounds"),
    ) * is_cut
    is_over = True
    for number in sorted(set(range(1, _length(table, tournament) + 1)) - begun):
        if (pairing := _pairing(tournament, _seatings(table, number), number, active)).boards:
            yield replace(pairing, notices=notices if is_over else ())
            is_over = False
    if is_over:
        limit = "%Rounds" if length < whole else "%Cycles"
        raise EventOverError(
            f"the event is over after {counted(length, 'round')}; raise {limit} to go on"
        )


def _pairing(
    tournament: Tournament, seatings: list[Seating], number: int, active: set[str]
) -> Pairing:
    games = [(w, b) for w, b in seatings if w and b and w in active and b in active]
    count = tournament.settings.games_per_pair
    # Whoever would have met a withdrawn player has a walkover.
    byes = [
        Bye(name, ByeKind.ZERO_POINT if other is None else ByeKind.ALLOCATED)
        for seating in seatings
        for name, other in (seating, seating[::-1])
        if name and name in active and other not in active
    ]
    return Pairing(
        tournament=tournament,
        round=number,
        boards=tuple(Board(n, *game, game_count=count) for n, game in enumerate(games, 1)),
        other_byes=tuple(byes),
    )


def _cycle(table: list[str]) -> int:
    return len(table) + len(table) % 2 - 1


def _length(table: list[str], tournament: Tournament) -> int:
    settings = tournament.settings
    length = settings.cycles * _cycle(table)
    return min(length, settings.rounds or length)


def _table(field: list[str], tournament: Tournament) -> list[str]:
    """The players by number: the first way of numbering them that fits the rounds so far."""
    everyone = [player.name for player in tournament.players]
    first = next((r for r in tournament.rounds + tournament.schedule if r.number == 1), None)
    candidates = chain(
        (_clubmates_early(names, tournament) for names in (field, everyone)),
        (field, everyone, _as_first_round_shows(first, field) if first else field),
    )
    for table in candidates:
        if all(_fits(table, round_) for round_ in tournament.rounds):
            return table
    raise PairingError(
        f"the rounds so far are not those of the Berger table for {len(field)} players;"
        " %remove any late entrant, or go on as a Swiss"
    )


def _clubmates_early(names: list[str], tournament: Tournament) -> list[str]:
    clubs = {
        name: group.label for group in reversed(tournament.rules.groups) for name in group.players
    }
    # The search needs the whole table, which a larger field cannot play anyway.
    if not clubs or len(names) > MAX_ROUNDS:
        return names
    numbering = best_numbering(
        berger(len(names)), [clubs.get(name) for name in names], effort=_EFFORT
    )
    return [names[index] for index in numbering.order]


def _as_first_round_shows(first: Round, field: list[str]) -> list[str]:
    """For a file with no %new lines: round 1 has 1 against the last, 2 against the one before."""
    games = [games[0] for games in first.meetings.values()]
    seated = [game.white for game in games] + [game.black for game in reversed(games)]
    return [name for name in field if name not in seated] + seated


def _fits(table: list[str], round_: Round) -> bool:
    expected = set(map(frozenset, _seatings(table, round_.number)))
    return round_.meetings.keys() <= expected


def _seatings(table: list[str], number: int) -> list[Seating]:
    """Every second cycle has the colours reversed."""
    cycle, within = divmod(number - 1, _cycle(table))
    names = [None, *table, None]
    boards = berger_round(len(table), within + 1)
    return [(names[b], names[w]) if cycle % 2 else (names[w], names[b]) for w, b in boards]
