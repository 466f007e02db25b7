"""A round as a table."""

from schweizer.formats.pgn.writer import bye_game
from schweizer.model.pairing import Pairing
from schweizer.views.tables import Row


def board_rows(pairing: Pairing) -> list[Row]:
    """One row for each record of the round's PGN."""
    games = [(board.number, game) for board in pairing.boards for game in board.games()]
    games += enumerate(map(bye_game, pairing.as_round().byes), len(pairing.boards) + 1)
    return [
        {
            "round": pairing.round,
            "board": number,
            "white": game.white,
            "black": game.black,
            "result": game.result.value,
        }
        for number, game in games
    ]
