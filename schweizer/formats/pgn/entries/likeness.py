"""What stays of a game when a program writes its record anew: the day, the moves and the time."""

import re

LIKENESS_TAGS = (b"date", b"utcdate", b"gamestarttime", b"utctime")
# Two games of the same players on one day may share fewer moves by chance.
_TELLING_PLIES = 20

# A comment, or a move without its marks.
_MOVE = re.compile(rb"\{[^}]*+\}|;[^\r\n]*+|([KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]|[O0]-[O0](?:-[O0])?)")


def likeness_of(movetext: bytes, *values: bytes | None) -> tuple[int, int]:
    """A digest of the day and the moves, and one of the time. Each is 0 if it would tell nothing.

    `values` are those of LIKENESS_TAGS.
    """
    date, utc_date, start, utc_time = ((value or b"").strip(b"?.:") for value in values)
    moves, time = tuple(filter(None, _MOVE.findall(movetext))), start or utc_time
    if len(moves) < (1 if time else _TELLING_PLIES):
        return 0, 0
    return hash((date or utc_date, moves)), hash((time,)) if time else 0
