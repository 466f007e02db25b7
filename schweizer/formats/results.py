"""The ways in which people and programs spell a result."""

from schweizer.model.games import Result

_SPELLINGS = {
    Result.WHITE_WINS: "1-0",
    Result.BLACK_WINS: "0-1",
    Result.DRAW: "1/2-1/2 1/2 = =-=",
    Result.WHITE_WINS_BY_FORFEIT: "+- +-- +/- 1-0f 1f-0f 1-0ff",
    Result.BLACK_WINS_BY_FORFEIT: "-+ --+ -/+ 0-1f 0f-1f 0-1ff",
    Result.DOUBLE_FORFEIT: "0-0 -- --- -/- 0-0f 0f-0f 0-0ff",
    Result.OPEN: "* ?",
    Result.ONLY_WHITE_DRAWS: "1/2-0 =-0",
    Result.ONLY_BLACK_DRAWS: "0-1/2 0-=",
    Result.BOTH_LOSE: "0-0played 0-0p",
}
_RESULTS = {word: result for result, words in _SPELLINGS.items() for word in words.split()}
_DASHES = str.maketrans(dict.fromkeys(":‐‑‒–—―−", "-"))

FORFEITED = {
    Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT,
    Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT,
    Result.BOTH_LOSE: Result.DOUBLE_FORFEIT,
}
RESULT_HELP = (
    "write 1-0, 0-1, 1/2-1/2, +:- or -:+ for a forfeit, 0-0 for a double one,"
    " 1/2-0, 0-1/2 or 0-0p (played) for an arbiter's penalty, or *"
)


def parse_result(text: str) -> Result | None:
    """None if the spelling is unknown. No text at all is an open game."""
    return _RESULTS.get(_word(text) or "*")


def is_bare_zeros(text: str) -> bool:
    """A `0-0` does not say whether the game was played."""
    return _word(text) == "0-0"


def _word(text: str) -> str:
    word = "".join(text.lower().split()).translate(_DASHES)
    for half in ("½", "0.5", "0,5"):
        word = word.replace(half, "1/2")
    return word
