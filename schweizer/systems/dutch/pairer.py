"""A Dutch round. Gacrux pairs those whom the director's own rules leave to be paired."""

from schweizer.errors import InternalError, PairingError
from schweizer.model.pairing import Board, Pairing, Seating
from schweizer.model.rules import FixedBoard
from schweizer.systems.base import System
from schweizer.systems.dutch.gacrux import dutch_boards
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.rules import rules_in_force


def pair_dutch(system: System) -> Pairing:
    tournament, field = system.tournament, Field(system.tournament)
    fixed = [rule for rule in rules_in_force(field, ()) if isinstance(rule, FixedBoard)]
    seated = {name for board in fixed for name in board.players}
    boards = _paired(system, field, [name for name in field.names if name not in seated])
    boards += [(board.white, board.black) for board in fixed]
    games = [(white, black) for white, black in boards if black is not None]
    return Pairing(
        tournament=tournament,
        round=field.round,
        boards=tuple(Board(board, *game) for board, game in enumerate(games, 1)),
        bye=next((white for white, black in boards if black is None), None),
        other_byes=tournament.requested_byes(field.round),
    )


def _paired(system: System, field: Field, names: list[str]) -> list[Seating]:
    if len(names) < 2:
        return [(name, None) for name in names]
    seeds = [player.name for player in system.seeds]
    boards = dutch_boards(system, seeds, names)
    if not boards:
        raise PairingError(
            "FIDE's rules allow no pairing of round {round}",
            code="no-legal-pairing",
            remedy="leave-dutch",
            round=field.round,
        )
    if sorted(name for board in boards for name in board if name) != sorted(names):
        raise InternalError("Gacrux paired other players than it was given", code="gacrux-failed")
    return _in_board_order(boards, field, seeds)


def _in_board_order(boards: list[Seating], field: Field, seeds: list[str]) -> list[Seating]:
    """By the higher-ranked player's score, the other's, then the former's number (C.04.2, 3.6).

    Gacrux would take the lower of the two numbers, whichever player has it.
    """
    scores = {card.player.name: card.score for card in field.cards}
    numbers = {name: number for number, name in enumerate(seeds)}

    def place(board: Seating) -> tuple[int, int, int]:
        ranked = sorted((-scores[name], numbers[name]) for name in board if name)
        return ranked[0][0], ranked[-1][0], ranked[0][1]

    return sorted(boards, key=place)
