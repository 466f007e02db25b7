"""Bytes to text, and back."""

import codecs
from typing import NamedTuple

from schweizer.errors import InputError

# What a code page must leave alone, with the shifts and escapes of encodings that are none.
_ASCII = bytes(range(32, 127)).replace(b"\\", b"\\u0041") + b"\x1b$B"
_USUAL_PAGE = "windows-1252"
_UNDEFINED = "\x81\x8d\x8f\x90\x9d"


def _pass_undefined(error: UnicodeError) -> tuple[str | bytes, int]:
    """Each byte that Windows-1252 leaves undefined stays a letter of its own, as on Windows."""
    if isinstance(error, UnicodeDecodeError):
        return chr(error.object[error.start]), error.start + 1
    if isinstance(error, UnicodeEncodeError) and error.object[error.start] in _UNDEFINED:
        return error.object[error.start].encode("latin-1"), error.start + 1
    raise error


codecs.register_error(__name__, _pass_undefined)


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, page: str | None = None) -> Decoded:
    """As UTF-8 if it is that, and otherwise in the code page, by default Windows-1252."""
    if is_utf8(data):
        return Decoded(data.decode(), "utf-8")
    page = page or _USUAL_PAGE
    return Decoded(data.decode(page, __name__ if page == _USUAL_PAGE else "replace"), page)


def encode(text: str, encoding: str) -> bytes:
    """In UTF-8 if the encoding lacks a letter, since a "?" would rename a player."""
    try:
        return encode_strictly(text, encoding)
    except UnicodeEncodeError:
        return text.encode()


def encode_strictly(text: str, encoding: str) -> bytes:
    return text.encode(encoding, __name__ if encoding == _USUAL_PAGE else "strict")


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
    raise InputError(
        '"{name}" is no code page that can be read; cp1250 and cp1251 are examples',
        code="unknown-encoding",
        name=name,
    )
