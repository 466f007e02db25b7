"""The door: any stream of text comes in as UTF-8, and an edit goes out in the file's code page."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import BinaryIO, NamedTuple

from schweizer.errors import Notice
from schweizer.formats import migration
from schweizer.formats.encoding import code_page, decode, encode_strictly, is_utf8

# Gives one chunk of the new text for each of the old, or one for an empty file.
Edit = Callable[[Iterable[bytes]], Iterable[bytes]]

_MARK = "\ufeff".encode()
_BREAK = re.compile(rb"([\r\n\x1a])")


class Encodings(NamedTuple):
    """What a file turned out to be in. `page` is that of the bytes that were no Unicode."""

    named: str | None = None
    page: str | None = None
    # Whether letters beyond ASCII came as UTF-8 or UTF-16.
    has_unicode: bool = False
    has_utf16: bool = False

    @property
    def is_utf8(self) -> bool:
        return not (self.page or self.has_utf16)

    @property
    def needs_migration(self) -> bool:
        return self.has_utf16 or (self.page is not None and self.has_unicode)

    @property
    def of_names(self) -> str:
        """That in which a runner knows the players."""
        return self.page if self.page and not self.has_unicode else "utf-8"

    @property
    def page_for_edits(self) -> str | None:
        """In a file of plain ASCII, the user decides."""
        return None if self.has_unicode or self.has_utf16 else self.page or self.named

    @property
    def notices(self) -> list[Notice]:
        is_guessed = self.page != self.named and self.page is not None
        if not (is_guessed or self.has_utf16):
            return []
        found = ["UTF-16"] if self.has_utf16 else ["UTF-8"] if self.has_unicode else []
        found += [self.page.capitalize()] if self.page else []
        notice = Notice(
            "this file is not UTF-8, and was read as {found}",
            is_warning=False,
            code="not-utf-8",
            remedy="name-encoding" if is_guessed else None,
            found=" mixed with ".join(found),
        )
        return [notice]


class Chunk(NamedTuple):
    """Part of a file. `found` is in its code page, if it has one."""

    found: bytes
    utf8: bytes


class Utf8Stream:
    """Yields a stream as chunks of UTF-8, once. `encodings` tells what it has met so far."""

    def __init__(self, stream: BinaryIO, encoding: str | None = None) -> None:
        self._stream = stream
        self.encodings = Encodings(code_page(encoding))

    def __iter__(self) -> Iterator[bytes]:
        return (chunk.utf8 for chunk in self.chunks())

    def chunks(self) -> Iterator[Chunk]:
        for data, was_utf16 in migration.without_utf16(self._stream):
            if was_utf16:
                self.encodings = self.encodings._replace(has_utf16=True)
            yield Chunk(data, data if data.isascii() else self._as_utf8(data))

    def edited(self, edit: Edit, page: str | None) -> Iterator[bytes]:
        """The new file, in UTF-8 or in a code page. Raises UnicodeError if that lacks a letter."""
        if page is None:
            yield from edit(self)
            return
        chunks, copies = tee(self.chunks())
        for text in edit(chunk.utf8 for chunk in copies):
            old = next(chunks, Chunk(b"", b""))
            yield (
                old.found if text == old.utf8 else _restored(text, old, page, self.encodings.named)
            )

    def _as_utf8(self, data: bytes) -> bytes:
        named, page, has_unicode, _ = self.encodings
        if is_utf8(data):
            has_unicode = has_unicode or not data.replace(_MARK, b"").isascii()
        else:
            text, page = decode(data, page or named)
            if migration.may_be_mixed(data):
                text = migration.unmixed(data, named)
                has_unicode = has_unicode or migration.has_utf8_value(data, named)
            data = text.encode()
        self.encodings = self.encodings._replace(page=page, has_unicode=has_unicode)
        return data


def read_text(stream: BinaryIO, encoding: str | None = None) -> str:
    return text_of(Utf8Stream(stream, encoding))


def text_of(chunks: Iterable[bytes]) -> str:
    return b"".join(chunks).decode().replace("\ufeff", "")


def in_code_page(text: bytes, page: str, named: str | None) -> bytes:
    """Raises UnicodeError unless the text would read back the same."""
    if text.isascii():
        return text
    data = encode_strictly(text.decode(), page)
    if migration.unmixed(data, named).encode() != text:
        raise UnicodeError(f"this text would be misread in {page}")
    return data


def _restored(text: bytes, old: Chunk, page: str, named: str | None) -> bytes:
    """A line that has not changed keeps its very bytes, even those that are in no code page."""
    found = dict(zip(_BREAK.split(old.utf8), _BREAK.split(old.found), strict=False))
    return b"".join(
        found.get(line) or in_code_page(line, page, named) for line in _BREAK.split(text)
    )
