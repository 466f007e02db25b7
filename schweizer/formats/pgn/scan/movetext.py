"""What a record's movetext says without parsing a move: its result token, and a checksum."""

import re
import zlib
from dataclasses import dataclass, field

_DASH = rb" ?(?:[-:]|\xe2\x80[\x90-\x95]|\xe2\x88\x92) ?"
_HALF = rb"(?:1/2|\xc2\xbd|0[.,]5)"
# After a bracket it begins a damaged tag, which version 1 passed over.
_PENALTY = rb"(?<!\[)(?:0%s%s|%s%s0)" % (_DASH, _HALF, _HALF, _DASH)
# Straight after a move, as in "Qxf71-0".
_GLUED = rb"(?<=[a-h][1-8]|[=18][QRBN]|-[O0]|[0-8OQRBN]\+)(?=1-0|0-1|1/2-1/2)"
# The first look-ahead only saves time.
_TOKEN = re.compile(
    rb"(?=[01*+\xc2-])(?:(?<![\w/.,:+-])|%s)"
    rb"(?:1%s0|0%s1|%s%s%s|%s|1/2|\xc2\xbd|\*(?![ \t]*[01])|\+:-|-:[+-])"
    rb"(?![\w/:+-]|[.,]\d|\s*\))" % (_GLUED, _DASH, _DASH, _HALF, _DASH, _HALF, _PENALTY)
)
# After a move these are castling or an evaluation. On their own they are results.
_LONE_TOKEN = re.compile(rb"(?:0%s0|[+-]/?[+-]|=)(?=[ \t]*(?:[\r\n{]|\Z))" % _DASH)
_MOVE = re.compile(rb"\d+(?:\s*\.| [A-Za-h])|[KQRBN]?[a-h]?x?[a-h][1-8]|O-O")
_NEW_MOVES = re.compile(rb"\s+1\. ?[a-hN]")
# Spaces, byte order marks, Ctrl-Z and the zeros that a crash leaves.
BLANKS = b" \t\r\n\f\v\0\x1a\xef\xbb\xbf"
# What the checksum passes over.
SPACES = b" \t\r\n"
_BLANKS_AND_COMMENTS = re.compile(rb"(?:[%s]++|\{[^}]*+\})*+" % re.escape(BLANKS))
UP_TO_SEMICOLON = re.compile(rb"(?:[^{;]++|\{[^}]*+\})*+")
_COMMENTS_AFTER_TOKEN = 8
# A piece ends with a chunk of the file, or at an escape line.
_MOST_PIECES = 16


@dataclass(slots=True)
class Movetext:
    """`end` is the file offset past the token or, with none, past the last move or comment.

    `pieces` is the text, or of an enormous one its end.
    """

    token: bytes = b""
    has_moves: bool = False
    has_orphan: bool = False
    checksum: int = 0
    end: int = 0
    pieces: list[bytes] = field(default_factory=list, compare=False)

    def read(self, data: bytes, start: int, end: int, offset: int, tagged: bytes) -> None:
        """Takes in `data[start:end]`, in which every comment is whole, up to the result token."""
        first_word = skip_comments(data, start, end)
        if not self.has_moves and (lone := _LONE_TOKEN.match(data, first_word, end)):
            token: tuple[int, int] | None = lone.span()
        else:
            first = _TOKEN.match(data, first_word, end)
            self.has_moves |= not first and bool(_MOVE.match(data, first_word, end))
            token = first.span() if first else None
            # With no move before it, a result further on belongs to some prose.
            if not first and self.has_moves:
                token = _find_token(data, first_word, end)
        text = data[start : token[1] if token else end].rstrip(BLANKS)
        # Within the moves a star may be a remark, so a glued one counts only here.
        endings = (b"*",) if tagged == b"*" and self.has_moves else (b" " + tagged, b"\n" + tagged)
        if not token and tagged and text.endswith(endings):
            token = start + len(text) - len(tagged), start + len(text)
        if token:
            self.token = data[token[0] : token[1]]
            self.has_orphan = _NEW_MOVES.match(data, token[1], end) is not None
        if text:
            self.end = offset + start + len(text)
        self.add_to_checksum(text)

    def add_to_checksum(self, text: bytes) -> None:
        self.pieces.append(text)
        del self.pieces[:-_MOST_PIECES]
        self.checksum = zlib.crc32(text.translate(None, SPACES), self.checksum)


def skip_comments(data: bytes, start: int, end: int) -> int:
    skipped = _BLANKS_AND_COMMENTS.match(data, start, end)
    return skipped.end() if skipped else start


def _find_token(data: bytes, start: int, end: int) -> tuple[int, int] | None:
    """Looks between the last few comments, from the back, so that long games cost nothing."""
    for _ in range(_COMMENTS_AFTER_TOKEN):
        closing = data.rfind(b"}", start, end)
        position = max(closing + 1, start)
        open_variations = 0
        for token in _TOKEN.finditer(data, position, end):
            open_variations += data.count(b"(", position, token.start())
            open_variations -= data.count(b")", position, token.start())
            if open_variations <= 0:
                return token.span()
            position = token.start()
        if closing < 0:
            break
        opening = data.find(b"{", max(data.rfind(b"}", start, closing), start), closing)
        end = closing if opening < 0 else opening
    return None
