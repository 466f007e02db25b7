"""A game on a board: what the served pages and a published site have in common."""

import re
from functools import lru_cache
from importlib.resources import files

import chess
import chess.svg
from markupsafe import Markup

# Each page has the pieces once, for all of its boards.
PIECES = Markup("".join([*chess.svg.PIECES.values(), chess.svg.CHECK_GRADIENT]))
COLOURS = {
    "square light": "#ece8d4",
    "square dark": "#7d9c82",
    "square light lastmove": "#f3dc8c",
    "square dark lastmove": "#cdb65c",
    "margin": "#15352a",
    "coord": "#b9cfc2",
}
_OWN_PIECES = re.compile(r"<desc>.*?</desc>|<defs>.*?</defs>|<defs />", re.DOTALL)


def script() -> str:
    """The keys and the buttons. A page's own script follows it, and shows the ply that they ask."""
    return (files(__package__) / "viewer.js").read_text("utf-8")


@lru_cache(maxsize=256)
def diagram(
    placement: str | None, last: str | None, check: int | None, has_coordinates: bool
) -> Markup:
    """With no `placement` the board is empty."""
    drawing = chess.svg.board(
        chess.BaseBoard(placement),
        lastmove=chess.Move.from_uci(last) if last else None,
        check=check,
        coordinates=has_coordinates,
        colors=COLOURS,
    )
    return Markup(_OWN_PIECES.sub("", drawing))
