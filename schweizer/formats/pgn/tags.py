"""Tag pairs: reading them, well-formed and otherwise, and writing them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from schweizer.formats.pgn.scan.window import LINE_END, LOOKAHEAD

_GAP = rb"(?:[ \t]|\xc2\xa0)*+"
_NAME = rb"[A-Za-z][\w+#=:-]{0,254}+"
_VALUE = rb'[^"\\\r\n]*+(?:\\[^\r\n][^"\\\r\n]*+)*+'
_QUOTE = rb'(?:"|\xe2\x80[\x9c-\x9e])'
_TAG = rb'\[[ \t]*+%s[ \t]*+"%s"[ \t]*+\]' % (_NAME, _VALUE)

TAG_START = re.compile(rb"\[[ \t]*+(%s)%s%s" % (_NAME, _GAP, _QUOTE))
# A record that was typed with no quotes at all begins at a tag that has another on the next line.
RECORD_START = re.compile(
    rb"\[(?:[ \t]*+%s%s%s|(?:Event|Round|White) [^\]\r\n]{1,200}+\][ \t]*+[\r\n]++[ \t]*+\[)"
    % (_NAME, _GAP, _QUOTE)
)
TAG = re.compile(rb'\[[ \t]*+(%s)[ \t]*+"(%s)"[ \t]*+\]' % (_NAME, _VALUE))
# The usual case: one line after another, and then movetext. The group is atomic and not possessive,
# since Debian 12's Python 3.11.2 keeps the spaces of a possessive group's failed last turn.
TAG_SECTION = re.compile(rb"%s(?>(?:[ \t]*+\r?\n?[ \t]*+%s){2,99})(?=\s*+[0-9*{])" % (_TAG, _TAG))
TAGS_ON_TWO_LINES = re.compile(rb"%s[ \t]*+(?:\r*+\n|\r)[ \t]*+%s" % (_TAG, _TAG))
TAGS_IN_A_ROW = re.compile(rb"%s\s*+%s" % (_TAG, _TAG))

_CLOSING = re.compile(rb"%s%s\]" % (_QUOTE, _GAP))
_UNQUOTED = re.compile(rb"\[(%s)[ \t]++'?([^\]\[\r\n]{0,2000}?)'?\]" % _NAME)
_ESCAPED = re.compile(r'\\(["\\])')


class Tag(NamedTuple):
    """The name is in lower case. A tag that was cut off has no value."""

    name: bytes
    value: bytes | None
    start: int
    end: int


def read_tag(data: bytes, start: int) -> Tag:
    """The tag that opens at `start`, however it is written."""
    if match := TAG.match(data, start) or (
        not TAG_START.match(data, start) and _UNQUOTED.match(data, start)
    ):
        return Tag(match[1].lower(), match[2], start, match.end())
    if not (opening := TAG_START.match(data, start)):
        return Tag(b"", None, start, start + 1)
    # Bare quotes or a closing backslash: the value runs to the last `"]` before the next tag.
    end = min(start + LOOKAHEAD, len(data))
    for boundary in (TAG_START, LINE_END):
        if found := boundary.search(data, opening.end(), end):
            end = found.start()
    name = opening[1].lower()
    if closings := list(_CLOSING.finditer(data, opening.end(), end)):
        return Tag(name, data[opening.end() : closings[-1].start()], start, closings[-1].end())
    if end == start + LOOKAHEAD:
        # Longer than any value that matters: its start is enough to refuse a name.
        return Tag(name, data[opening.end() : end], start, end)
    return Tag(name, None, start, end)


def plain_tags(section: bytes) -> dict[bytes, bytes] | None:
    """A TAG_SECTION's values by lower-case name, unless it repeats a name or escapes a quote."""
    if b'\\"' in section:
        return None
    parts = section.split(b'"')
    names = _names(b"".join(parts[::2]))
    tags = dict(zip(names, parts[1::2], strict=True))
    return tags if len(tags) == len(names) else None


@lru_cache(maxsize=256)
def _names(without_values: bytes) -> list[bytes]:
    # A program writes the same tags for every game.
    return re.findall(_NAME, without_values.lower())


def tags_in(data: bytes) -> Iterator[Tag]:
    position = 0
    while (start := data.find(b"[", position)) >= 0:
        tag = read_tag(data, start)
        line_start = max(data.rfind(b"\n", 0, start), data.rfind(b"\r", 0, start)) + 1
        if data[line_start:start].lstrip()[:1] not in (b";", b"%"):
            yield tag
        position = tag.end


def unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "\\" in text else text


def record_text(tags: Mapping[str, str], movetext: str) -> str:
    """A record as we write it. The movetext ends in its token, and a blank line follows."""
    lines = "".join(f'[{name} "{escaped(value)}"]\n' for name, value in tags.items())
    return f"{lines}\n{movetext}\n\n"


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def tag_text(value: bytes) -> str:
    return unescaped(value.decode(errors="replace")).strip()
