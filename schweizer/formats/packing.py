"""Compressed files and archives: gzip is read, and the others are named."""

import io
import os
import re
import stat
from contextlib import suppress
from typing import BinaryIO, cast

from schweizer.errors import InputError

GZIP = "a file compressed with gzip"
ZIP = "a zip archive, or an office document"
# Enough of a file to tell its kind.
HEAD_SIZE = 512
_KINDS = {
    GZIP: rb"\x1f\x8b\x08",
    "a file compressed with bzip2": rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)",
    "a file compressed with xz": rb"\xfd7zXZ\0",
    "a file compressed with Zstandard": rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18",
    "a file compressed with LZ4": rb"\x04\x22M\x18",
    ZIP: rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    "a 7z archive": rb"7z\xbc\xaf\x27\x1c",
    "a RAR archive": rb"Rar!\x1a\x07",
    "a tar archive": rb"(?s:.{257})ustar(?:\0|  \0)",
}


def packing_of(head: bytes) -> str | None:
    """What kind of packed file begins so, in words."""
    # Text has none of these bytes, and so need not wait for the patterns to be made.
    if not head.startswith(b"BZh") and min(head[:HEAD_SIZE], default=32) >= ord("\t"):
        return None
    return next((kind for kind, start in _KINDS.items() if re.match(start, head)), None)


def unpacked(stream: BinaryIO) -> BinaryIO:
    """The stream's text. Raises InputError for an archive, and later for a damaged gzip file."""
    head, stream = peeked(stream, HEAD_SIZE)
    kind = packing_of(head)
    if kind == GZIP:
        head, stream = peeked(cast(BinaryIO, _Gunzipped(stream)), HEAD_SIZE)
        kind = packing_of(head)
    if kind is not None:
        raise InputError(f"this is {kind}; unpack it first")
    return stream


def require_unpacked(stream: BinaryIO) -> None:
    """For a file that is to be changed. The stream is left at its start."""
    kind = packing_of(stream.read(HEAD_SIZE))
    stream.seek(0)
    if kind is not None:
        raise InputError(f"this is {kind}, which cannot be edited; unpack it first")


def can_seek(stream: BinaryIO) -> bool:
    # On Windows a pipe claims that it can, and then stays where it is.
    with suppress(OSError, AttributeError):
        if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            return False
    return stream.seekable()


def peeked(stream: BinaryIO, size: int) -> tuple[bytes, BinaryIO]:
    """The first bytes, and the stream with them put back, since a pipe cannot seek."""
    head = stream.read(size)
    return head, cast(BinaryIO, _Rejoined(head, stream))


class _Rejoined(io.BufferedIOBase):
    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        data = self._head.read(size)
        if size is None or size < 0:
            return data + self._rest.read()
        while len(data) < size and (more := self._rest.read(size - len(data))):
            data += more
        return data


class _Gunzipped(io.BufferedIOBase):
    def __init__(self, stream: BinaryIO) -> None:
        import gzip
        import zlib

        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self._faults = (EOFError, gzip.BadGzipFile, zlib.error)

    def read(self, size: int | None = -1) -> bytes:
        try:
            return self._file.read(size)
        except self._faults as error:
            raise InputError(f"this gzip file is damaged or cut off: {error}") from None
