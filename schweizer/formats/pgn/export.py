"""A record as other programs like it: UTF-8, the seven standard tags first, one result token."""

import re
from collections.abc import Mapping

from schweizer.formats.pgn.tags import record_text, tags_in, unescaped

_SEVEN_TAGS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
_STANDARD_NAMES = {name.lower(): name for name in _SEVEN_TAGS}
_PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\\r\n]*)"\]', re.ASCII)
_NAME = re.compile(rb"\[\s*([^\s\"\x80-\xff]+)")
_LINE_END = re.compile(r"\r+\n?")
_COMMENT = re.compile(r";.*|\{[^}]*\}?")


def tags_of(section: bytes) -> dict[str, str]:
    """The values of a tag section, however it is written. One that is cut off is left out."""
    text = section.decode(errors="replace")
    found = _PLAIN_TAG.findall(text)
    if len(found) != text.count("[") or ";" in text or "%" in text:
        found = [
            (name[1].decode(), unescaped(tag.value.decode(errors="replace")))
            for tag in tags_in(section)
            if tag.value is not None and (name := _NAME.match(section, tag.start))
        ]
    return {_STANDARD_NAMES.get(name.lower(), name): value for name, value in found}


def exported(tags: Mapping[str, str], moves: str) -> bytes:
    """`moves` has no result token, and gets that of the Result tag. A blank line follows."""
    return record_text({**_SEVEN_TAGS, **tags}, _ready_for_token(moves) + tags["Result"]).encode()


def _ready_for_token(moves: str) -> str:
    if "\r" in moves:
        moves = _LINE_END.sub("\n", moves)
    # To most programs a blank line ends the game.
    lines = [line.rstrip() for line in moves.strip().split("\n")]
    text = "\n".join(filter(None, lines))
    if not text:
        return ""
    if ";" in lines[-1] or text.rfind("{") > text.rfind("}"):
        comment = _COMMENT.findall(text)[-1]
        if comment.startswith(";"):
            return f"{text}\n"
        if not comment.endswith("}"):
            return f"{text}}} "
    is_on_its_own_line = moves.rstrip(" \t").endswith("\n")
    return f"{text}\n" if is_on_its_own_line else f"{text} "
