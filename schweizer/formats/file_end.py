"""The end of a file, which tells how text must be written to be added to it."""

import re
from collections import Counter
from typing import BinaryIO, NamedTuple

from schweizer.formats.encoding import encode, pieces

LINE_END = re.compile(rb"\r?\n|\r")


class FileEnd(NamedTuple):
    """The end of a file. Like `offset`, `data` counts in the file's `pieces`."""

    data: bytes
    offset: int
    codec: str | None
    ends_in_half_a_character: bool = False

    @classmethod
    def of(cls, stream: BinaryIO, length: int = 4096) -> "FileEnd":
        data, size, last_codec, is_half = b"", 0, None, False
        for piece, codec in pieces(stream):
            is_half = bool(last_codec and not codec and len(piece) == 1)
            if piece and not is_half:
                data = (data + piece[-length:])[-length:]
                size += len(piece)
                last_codec = codec
        return cls(data, size - len(data), last_codec, is_half)

    @property
    def newline(self) -> bytes:
        """The commonest line end, since `echo >>` may have added one of another kind."""
        counts = Counter(LINE_END.findall(self.data[-4096:]))
        return max(counts, key=counts.__getitem__, default=b"\n")

    @property
    def separator(self) -> bytes:
        """What is missing for the file to end in a blank line."""
        blank_line = self.newline * 2
        there = max(n for n in range(len(blank_line) + 1) if self.data.endswith(blank_line[:n]))
        return blank_line[there:] if self.data else b""

    def encoded(self, text: str, encoding: str) -> bytes:
        """New text with the file's line ends, as a part of its last piece."""
        return encode(text, "utf-8" if self.codec else encoding).replace(b"\n", self.newline)
