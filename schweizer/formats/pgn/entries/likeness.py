"""What stays of a game when a program writes its record anew: the day, the moves and the time."""

LIKENESS_TAGS = (b"date", b"utcdate", b"gamestarttime", b"utctime")
# About 20 plies. Two games of the same players on one day may share fewer by chance.
_TELLING_LETTERS = 30

# The pieces and the files tell two games apart. To keep the ranks but not the numbers of the moves
# would take a pattern, and ten times as long.
_ALL_BUT_LETTERS = bytes(set(range(256)) - set(b"KQRBNOabcdefgh"))
_ONE_BRACE = bytes.maketrans(b"}", b"{")
_UNKNOWN = 0, 0


def likeness_of(movetext: bytes, *values: bytes | None) -> tuple[int, int]:
    """A digest of the day and the moves, and one of the time. Each is 0 if it would tell nothing.

    `values` are those of LIKENESS_TAGS.
    """
    date, utc_date, start, utc_time = values
    time = start or (utc_time and utc_time.strip(b"?:"))
    fewest = 1 if time else _TELLING_LETTERS
    if len(movetext) < fewest:
        return _UNKNOWN
    uncommented = b"".join(movetext.translate(_ONE_BRACE).split(b"{")[::2])
    if len(moves := uncommented.translate(None, _ALL_BUT_LETTERS)) < fewest:
        return _UNKNOWN
    day = (date or b"").strip(b"?.") or (utc_date or b"").strip(b"?.")
    return hash((day, moves)), hash((time,)) if time else 0
