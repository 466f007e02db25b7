"""A round robin by FIDE's Berger tables."""

from collections.abc import Iterator
from dataclasses import replace

from schweizer.errors import EventOverError, InputError, Notice, NotYetError, PairingError, counted
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.berger import BergerTable, TableBoard
from schweizer.model.games import Bye, ByeKind, Result, Round
from schweizer.model.pairing import Board, Pairing
from schweizer.model.tournament import Tournament
from schweizer.seeding.round_robin import field_of, table_to_pair


def pair_round_robin(tournament: Tournament) -> Pairing:
    return next(remaining_rounds(tournament))


def remaining_rounds(tournament: Tournament) -> Iterator[Pairing]:
    """The rounds with no result. Raises EventOverError if none of them has a game."""
    settings = tournament.settings
    active = tournament.active_names
    if len(active) < 2 and not tournament.rounds:
        raise NotYetError("fewer than two active players; add some with %new or %comeback")
    table = BergerTable(field_of(tournament))
    if (length := table.length(settings)) > MAX_ROUNDS:
        raise InputError(f"this round robin has {length} rounds, and the limit is {MAX_ROUNDS}")
    begun = {round_.number for round_ in tournament.rounds if _has_begun(round_, active)}
    if not begun.issuperset(range(1, length + 1)):
        table = _table(tournament)
    whole = settings.cycles * table.cycle_length
    notices: tuple[Notice, ...] = ()
    if "Rounds" in settings.given and length < whole:
        notices = (Notice(f"%Rounds ends this round robin after {length} of its {whole} rounds"),)
    is_over = True
    for number in sorted(set(range(1, table.length(settings) + 1)) - begun):
        if (pairing := _pairing(tournament, table.seatings(number), number, active)).boards:
            yield replace(pairing, notices=notices if is_over else ())
            is_over = False
    if is_over:
        limit = "%Rounds" if length < whole else "%Cycles"
        raise EventOverError(
            f"the event is over after {counted(length, 'round')}; raise {limit} to go on"
        )


def _has_begun(round_: Round, active: frozenset[str]) -> bool:
    """A withdrawn player's forfeits may be entered long before the others play."""
    decided = [game for game in round_.games if game.result is not Result.OPEN]
    if len(decided) == len(round_.games):
        return bool(decided)
    return any(game.pair <= active or not game.result.is_forfeit for game in decided)


def _pairing(
    tournament: Tournament, seatings: list[TableBoard], number: int, active: frozenset[str]
) -> Pairing:
    games = [(w, b) for w, b in seatings if w and b and w in active and b in active]
    count = tournament.settings.games_per_pair
    # A walkover is written as a won bye, which no runner tries to play. See `with_walkovers`.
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


def _table(tournament: Tournament) -> BergerTable:
    if (table := table_to_pair(tournament)) is None:
        raise PairingError(
            f"the rounds so far are not those of the Berger table for {len(field_of(tournament))}"
            " players; %remove any late entrant, or go on as a Swiss"
        )
    return table
