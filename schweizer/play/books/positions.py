"""Where a game starts, and what an engine must be able to do to be told of it."""

import enum
import re
from functools import lru_cache
from typing import NamedTuple

import chess


class Opening(NamedTuple):
    """`names` holds the book's tags for it, such as ECO."""

    fen: str = chess.STARTING_FEN
    moves: tuple[chess.Move, ...] = ()
    chess960: bool = False
    names: tuple[tuple[str, str], ...] = ()

    def start(self) -> chess.Board:
        return chess.Board(self.fen, chess960=self.chess960)

    @property
    def is_set_up(self) -> bool:
        return self.chess960 or self.fen != chess.STARTING_FEN

    @property
    def skill(self) -> "Skill | None":
        return Skill.CHESS960 if self.chess960 else skill_for(self.fen)


class Skill(enum.Enum):
    """What not every engine can do. The values finish the sentence "it cannot"."""

    CHESS960 = "play Chess960"
    LOST_CASTLING = "be told that a king and rook on their first squares may not castle"


def skill_for(fen: str) -> Skill | None:
    """Read from the text alone, since a book may hold millions of positions."""
    placement, _, castling, *_ = [*fen.split(maxsplit=3), "", "", "-"]
    return _skill_for(placement.rpartition("/")[2], placement.partition("/")[0], castling)


@lru_cache(maxsize=2**14)
def _skill_for(first_rank: str, last_rank: str, castling: str) -> Skill | None:
    at_home = set()
    for rank, king, queen, rook in ((first_rank, "K", "Q", "R"), (last_rank, "k", "q", "r")):
        squares = re.sub("[1-8]", lambda empty: "." * int(empty[0]), rank)
        if squares[4:5] == king:
            at_home |= {right for right, at in ((queen, 0), (king, -1)) if squares[at] == rook}
    # Some books name the rooks' files even in standard chess.
    rights = set(castling.translate(str.maketrans("HAha", "KQkq"))) & set("KQkqBCDEFGbcdefg")
    if not rights <= at_home:
        return Skill.CHESS960
    return None if rights == at_home else Skill.LOST_CASTLING
