"""The ways in which people and programs spell a result."""

from schweizer.model.tournament import Result

_SPELLINGS = {
    Result.WHITE_WINS: "1-0",
    Result.BLACK_WINS: "0-1",
    Result.DRAW: "1/2-1/2 1/2 = =-=",
    Result.WHITE_WINS_BY_FORFEIT: "+- +-- +/- 1-0f 1f-0f 1-0ff",
    Result.BLACK_WINS_BY_FORFEIT: "-+ --+ -/+ 0-1f 0f-1f 0-1ff",
    Result.DOUBLE_FORFEIT: "0-0 -- --- -/- 0-0f 0f-0f 0-0ff",
    Result.OPEN: "* ?",
}
_RESULTS = {word: result for result, words in _SPELLINGS.items() for word in words.split()}
_DASHES = str.maketrans(dict.fromkeys(":‐‑‒–—―−", "-"))

FORFEITED = {
    Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT,
    Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT,
}
RESULT_HELP = "write 1-0, 0-1, 1/2-1/2, +:- or -:+ for a forfeit, 0-0 for a double one, or *"


def parse_result(text: str) -> Result | None:
    """None if the spelling is unknown. No text at all is an open game."""
    word = "".join(text.lower().split()).translate(_DASHES)
    for half in ("½", "0.5", "0,5"):
        word = word.replace(half, "1/2")
    return _RESULTS.get(word or "*")
