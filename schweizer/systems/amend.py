"""Seats a changed field in a posted round. Who meets whom is for the system's `Seater` to say."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Protocol

from schweizer.errors import InputError
from schweizer.model.boards import board_numbers
from schweizer.model.games import BYE_NAME, Bye, ByeKind, Game, Round
from schweizer.model.pairing import Board
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of
from schweizer.systems.base import with_lots_drawn
from schweizer.systems.tables import tables_of


class Seater(Protocol):
    """It is made from the tournament before the round, the posted round, and those who are free.

    `seatings` has two of those each, or one and BYE. `board` gives two their colours.
    """

    seatings: list[frozenset[str]]

    def board(self, one: str, other: str, number: int) -> Board: ...


def reseated(
    tournament: Tournament,
    posted: Round,
    begun: Collection[str],
    seater_of: Callable[[Tournament, Round, set[str]], Seater],
) -> Round:
    """The round with a board or the bye for all who attend it. Those who have `begun` stay put."""
    number = posted.number
    allocated = [bye for bye in posted.byes if bye.kind is ByeKind.ALLOCATED]
    attending = tournament.attending(number)
    # One bye is the pairing's. Any others were given by hand.
    byes = [bye for bye in posted.byes if bye not in allocated]
    byes += [bye for bye in allocated[:-1] if bye.player in attending]
    settled = {*begun, *(bye.player for bye in byes)}
    byes += [bye for bye in tournament.requested_byes(number) if bye.player not in settled]
    free = attending - settled
    if len(free) + len(begun) < 2:
        raise InputError(
            "round {round} would have no game left",
            code="no-game-left",
            remedy="undo-round",
            round=number,
        )
    seater = seater_of(_before(tournament, posted, free, begun), posted, free)
    seatings = seater.seatings
    standing = posted.by_sides.keys() & seatings
    kept = [game for game in posted.games if game.white in begun or game.pair in standing]
    for name in (name for seating in seatings if BYE_NAME in seating for name in seating & free):
        byes.append(next((bye for bye in allocated if bye.player == name), Bye(name)))
    taken = {game.board for game in kept} | {bye.board for bye in byes}
    new = [sides for sides in seatings if BYE_NAME not in sides and sides not in posted.by_sides]
    games = _new_games(seater, tables_of(new, tournament), posted, taken)
    return Round(number, (*kept, *games), tuple(byes))


def _before(
    tournament: Tournament, posted: Round, free: set[str], begun: Collection[str]
) -> Tournament:
    """As it stood when the round was paired, had today's players been there."""
    before = system_of(tournament).before(posted)
    boards = [
        board
        for board in tournament.rules.fixed_boards
        if board.round == posted.number
        and free.issuperset(board.players)
        and (board.black is not None or len(free) % 2)
    ]
    players = tuple(replace(p, active=p.name in free or p.name in begun) for p in before.players)
    rules = before.rules._replace(fixed_boards=tuple(boards), bye_requests=())
    return with_lots_drawn(replace(before, players=players, rules=rules))


def _new_games(
    seater: Seater, tables: dict[frozenset[str], int | None], posted: Round, taken: set[int]
) -> list[Game]:
    """At its table, or else where one of its players was posted, or else at a free board."""
    was_at = {name: game.board for game in posted.games for name in game.pair}
    pairs, claims = list(tables), dict(tables)
    for pair in (pair for pair in pairs if claims[pair] is None):
        old = {was_at[name] for name in pair if name in was_at}
        claims[pair] = min(old - taken - set(claims.values()), default=None)
    numbers = board_numbers(claims, taken)
    boards = [seater.board(min(pair), max(pair), numbers[pair]) for pair in pairs]
    return [game for board in boards for game in board.games()]
