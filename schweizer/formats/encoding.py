"""Bytes as editors and shells leave them: UTF-8, Windows-1252 and UTF-16, even within one file."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from schweizer.errors import InputError

CHUNK_SIZE = 2**19

# A change of encoding is recognised from at most this many bytes.
_EVIDENCE = 128
_BYTE_ORDER_MARKS = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
# PowerShell's >> appends UTF-16 with no byte order mark.
_UTF_16 = re.compile(
    rb"\xff\xfe(?=(?:.[^\0]){0,40}[\t-~]\0)|\xfe\xff(?=(?:[^\0].){0,40}\0[\t-~])|(?:[\t-~]\0){4}",
    re.DOTALL,
)
_EIGHT_BIT = re.compile(rb'[\0\r\n\xbf][ \t]*(?:\[[A-Za-z]+[ \t]+"|%[A-Za-z]{3,}[ \t"])')
# What a code page must leave alone, with the shifts and escapes of encodings that are none.
_ASCII = bytes(range(32, 127)).replace(b"\\", b"\\u0041") + b"\x1b$B"
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


class Piece(NamedTuple):
    """Part of a file. If it was UTF-16, `codec` says which, and `data` is that text in UTF-8."""

    data: bytes
    codec: str | None

    def restored(self) -> bytes:
        if self.codec is None:
            return self.data
        return self.data.decode("utf-8", "surrogatepass").encode(self.codec, "surrogatepass")


def pieces(stream: BinaryIO) -> Iterator[Piece]:
    """The whole stream in a form in which ASCII is ASCII, and from which it can be restored."""
    held = stream.read(_EVIDENCE)
    codec = _BYTE_ORDER_MARKS.get(held[:2])
    if re.match(rb"(?:\0[\t-~]){4}", held):
        codec = "utf-16-be"
    while True:
        chunk = stream.read(CHUNK_SIZE)
        held += chunk
        reserve = _EVIDENCE if chunk else 0
        while len(held) > reserve:
            length, following = _run(held, codec, reserve)
            yield _piece(held[:length], codec)
            held = held[length:]
            if following == codec:
                break
            codec = following
        if not chunk:
            yield Piece(held, None)
            return


def code_page(name: str | None) -> str | None:
    """Python's name for an encoding that a user names, or None if it is found without help."""
    if name is None:
        return None
    try:
        page = codecs.lookup(name).name
        if page.startswith(("utf-8", "utf-16")):
            return None
        if page != "ascii" and _ASCII.decode(page) == _ASCII.decode():
            return page
    except (LookupError, ValueError):
        pass
    raise InputError(f'"{name}" is no code page that can be read; cp1250 and cp1251 are examples')


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, or else `encoding` line by line. With none, each stray byte is Windows-1252."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        page = code_page(encoding)
    if page is None:
        return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
    lines = data.splitlines(keepends=True)
    return "".join(line.decode("utf-8" if is_utf8(line) else page, "replace") for line in lines)


def read_text(stream: BinaryIO, encoding: str | None = None) -> str:
    data = b"".join(piece.data for piece in pieces(stream))
    return decode(data, encoding).replace("\ufeff", "")


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode("utf-8", "ignore").encode("utf-8") == data


def encode(text: str, encoding: str) -> bytes:
    """Falls back to UTF-8 line by line, which reads back whole where a "?" would not."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        lines = text.splitlines(keepends=True)
        return b"".join(encode(line, encoding) for line in lines) if lines[1:] else text.encode()


def _run(data: bytes, codec: str | None, reserve: int) -> tuple[int, str | None]:
    """How many of the leading bytes are surely in `codec`, and the codec of what follows them."""
    if codec is None:
        if b"\0" in data and (start := _UTF_16.search(data)):
            return start.start(), _BYTE_ORDER_MARKS.get(start[0], "utf-16-le")
        return len(data) - reserve, None
    other = "utf-16-be" if codec == "utf-16-le" else "utf-16-le"
    length = (len(data) - reserve) & ~1
    following: str | None = codec
    if end := _EIGHT_BIT.search(data):
        # The mark that began this run is part of it, even if it was only two stray bytes.
        last_zero = max(
            data.rfind(b"\0", 0, end.start() + 1), 0 if data[:2] in _BYTE_ORDER_MARKS else -1
        )
        length, following = (last_zero + 2) & ~1, None
    for mark in re.finditer("\ufeff".encode(other), data[:length]):
        if mark.start() % 2 == 0:
            return mark.start(), other
    last_unit = data[max(length - 2, 0) : length].decode(codec, "surrogatepass")
    if following == codec and reserve and "\ud800" <= last_unit < "\udc00":
        length -= 2
    return length, following


def _piece(data: bytes, codec: str | None) -> Piece:
    if codec is not None:
        data = data.decode(codec, "surrogatepass").encode("utf-8", "surrogatepass")
    return Piece(data, codec)
