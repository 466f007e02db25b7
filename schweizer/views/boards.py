"""A round as a table."""

from schweizer.formats.pgn.writer import bye_game
from schweizer.model.posted import PostedRound
from schweizer.model.tournament import BYE_NAME
from schweizer.views.tables import Row


def board_rows(posted: PostedRound, form: str) -> list[Row]:
    """One row for each game and bye. People are shown the labels that `result` takes."""
    has_labels = form == "text" and any(game.game_count > 1 for game in posted.games)
    lines = [(g.board, g.label, g.white, g.black, g.result) for g in posted.games]
    lines += [(b.board, str(b.board), b.player, BYE_NAME, bye_game(b).result) for b in posted.byes]
    return [
        {
            "round": posted.number,
            "board": label if has_labels else board,
            "white": white,
            "black": black,
            "result": result.value,
        }
        for board, label, white, black, result in lines
    ]
