"""Bytes to text, and back."""

import codecs
from typing import NamedTuple

from schweizer.errors import InputError

# What a code page must leave alone, with the shifts and escapes of encodings that are none.
_ASCII = bytes(range(32, 127)).replace(b"\\", b"\\u0041") + b"\x1b$B"
# With this in front, ftfy makes none of the guesses that would rename a player: MacRoman where
# lines end in CR, and Java's UTF-8 for a last "À".
_LEAD = b"\n\xff"


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, page: str | None = None) -> Decoded:
    """As UTF-8 if it is that, and otherwise in the code page, which is guessed if need be."""
    if is_utf8(data):
        return Decoded(data.decode(), "utf-8")
    if page is None:
        from ftfy import guess_bytes

        text, page = guess_bytes(_LEAD + data)
        text = text[len(_LEAD) :]
    else:
        text = data.decode(page, "replace")
    # ftfy's own code pages take Ctrl-Z, which ends a file from DOS, for a lost letter.
    return Decoded(text.replace("\ufffd", "\x1a") if page.startswith("sloppy") else text, page)


def encode(text: str, encoding: str) -> bytes:
    """In UTF-8 if the encoding lacks a letter, since a "?" would rename a player."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode()


def is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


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
