"""The columns and codes of a TRF (FIDE's TRF16 and TRF-2026), counted here from 0."""

from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.games import ByeKind, Result
from schweizer.model.players import Player
from schweizer.model.profiles import FIDE_TITLES, understood

NUMBER = slice(4, 8)
NAME = slice(14, 47)
NAME_WIDTH = 33
RATING = slice(48, 52)
POINTS = slice(80, 84)
# Sex, title, federation, FIDE id and birth date.
PERSONAL = (slice(9, 10), slice(10, 13), slice(53, 56), slice(57, 68), slice(69, 79))
FIRST_CELL, CELL_WIDTH = 91, 10
MAX_NUMBER = 9_999

# White's code and Black's.
RESULT_CODES = {
    Result.WHITE_WINS: "10",
    Result.DRAW: "==",
    Result.BLACK_WINS: "01",
    Result.WHITE_WINS_BY_FORFEIT: "+-",
    Result.BLACK_WINS_BY_FORFEIT: "-+",
    Result.DOUBLE_FORFEIT: "--",
    Result.OPEN: "??",
    Result.ONLY_WHITE_DRAWS: "=0",
    Result.ONLY_BLACK_DRAWS: "0=",
    Result.BOTH_LOSE: "00",
}
RATED_CODES, UNRATED_CODES = "1=0", "WDL"
BYE_CODES = {
    ByeKind.ALLOCATED: "U",
    ByeKind.FULL_POINT: "F",
    ByeKind.HALF_POINT: "H",
    ByeKind.ZERO_POINT: "Z",
}

# A comment to other programs. We keep in comments what TRF has no record for.
COMMENT_CODE = "###"
COMMENT = f"{COMMENT_CODE} "


def points_column(points: int) -> str:
    """With one decimal, as the standard has it, or with two where they are needed and fit."""
    exact = decimal_text(points, POINT)
    if "." in exact and len(exact) <= POINTS.stop - POINTS.start:
        return exact
    return f"{points / POINT:.1f}"


def written_name(player: Player) -> str:
    return " ".join(player.true_name.split())[:NAME_WIDTH].rstrip()


def written_title(player: Player) -> str:
    """The column is for FIDE's titles, and so has no room for a national or an arena one."""
    title = player.profile.title
    return title if understood("title", title) in ("", *FIDE_TITLES) else ""
