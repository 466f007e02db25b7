"""How a record's tags and token give its result.

PGN knows four results. A forfeit is a win that is "unplayed". Any other result is `*` to other
programs, which then neither rate it nor stop at it, and stands in a tag of our own.
"""

from collections.abc import Mapping
from functools import lru_cache

from schweizer.formats.results import FORFEITED, RESULT_HELP, is_bare_zeros, parse_result
from schweizer.model.games import Result

RULING_TAG = "ArbiterResult"
RULING_KEY = RULING_TAG.lower().encode()
_STANDARD = {
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "1/2-1/2",
    Result.BLACK_WINS: "0-1",
    Result.WHITE_WINS_BY_FORFEIT: "1-0",
    Result.BLACK_WINS_BY_FORFEIT: "0-1",
    Result.OPEN: "*",
}
_PENALTIES = (Result.ONLY_WHITE_DRAWS, Result.ONLY_BLACK_DRAWS)
# After moves, these may mean a loss on time or by a ruling.
_NO_SHOW = (b"forfeit", b"forfeited", b"default", b"walkover", b"no show", b"no-show")


def token_of(result: Result) -> str:
    """What ends the movetext, and stands in the Result tag."""
    return _STANDARD.get(result, "*")


def extra_tags(result: Result) -> dict[str, str]:
    """What the Result tag cannot say."""
    tags = {"Termination": "unplayed"} if result.is_forfeit else {}
    if result not in _STANDARD:
        tags[RULING_TAG] = result.value
    return tags


def result_of(
    tags: Mapping[bytes, bytes], others: tuple[bytes | None, ...], has_moves: bool
) -> Result:
    """The one finished result among the Result tag and the `others`, or else an open game.

    Raises ValueError for a spelling that is no result, and for two that disagree.
    """
    spellings = (tags.get(b"result"), *others)
    return _agreed(spellings, tags.get(RULING_KEY), tags.get(b"termination", b""), has_moves)


def is_rated(tags: Mapping[bytes, bytes], outcome: object, has_moves: bool) -> bool:
    """A draw that was awarded without play scores as any other, but no rating counts it."""
    if tags.get(b"rated") == b"no":
        return False
    return outcome is not Result.DRAW or not is_unplayed(tags.get(b"termination", b""), has_moves)


def is_unplayed(termination: bytes, has_moves: bool = False) -> bool:
    words = termination.strip().lower()
    return words in (b"unplayed", b"not played") or (words in _NO_SHOW and not has_moves)


def is_penalty(token: bytes) -> bool:
    return parse_result(token.decode()) in _PENALTIES


@lru_cache(maxsize=256)
def _agreed(
    spellings: tuple[bytes | None, ...], ruling: bytes | None, termination: bytes, has_moves: bool
) -> Result:
    # A result that someone has typed over the `*` is later than the ruling.
    found = _finished(spellings, has_moves) or _finished((ruling,), has_moves)
    if is_unplayed(termination, has_moves) or any(result.is_forfeit for result in found):
        found = {FORFEITED.get(result, result): text for result, text in found.items()}
    if len(found) > 1:
        first, second, *_ = found.values()
        raise ValueError(
            f"this game has two results, {first} in its Result tag and then {second};"
            " correct the wrong one"
        )
    return next(iter(found), Result.OPEN)


def _finished(spellings: tuple[bytes | None, ...], has_moves: bool) -> dict[Result, str]:
    found: dict[Result, str] = {}
    for text in (spelling.decode(errors="replace") for spelling in spellings if spelling):
        result = Result.BOTH_LOSE if has_moves and is_bare_zeros(text) else parse_result(text)
        if result is None:
            raise ValueError(f'"{text[:40]}" is no result; {RESULT_HELP}')
        if result is not Result.OPEN:
            found[result] = text
    return found
