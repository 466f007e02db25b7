"""Compressed files and zip archives, which every reader takes alike. Other kinds are named."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO, BinaryIO, NamedTuple, cast

from schweizer.errors import InputError

ZIP = "a zip archive, or an office document"
# Enough of a file to tell its kind.
HEAD_SIZE = 512

_GZIP = "a file compressed with gzip"
_BZIP2 = "a file compressed with bzip2"
_XZ = "a file compressed with xz"
_ZSTANDARD = "a file compressed with Zstandard"
_KINDS = {
    _GZIP: rb"\x1f\x8b\x08",
    _BZIP2: rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)",
    _XZ: rb"\xfd7zXZ\0",
    _ZSTANDARD: rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18",
    "a file compressed with LZ4": rb"\x04\x22M\x18",
    ZIP: rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    "a 7z archive": rb"7z\xbc\xaf\x27\x1c",
    "a RAR archive": rb"Rar!\x1a\x07",
    "a tar archive": rb"(?s:.{257})ustar(?:\0|  \0)",
}
_XOPEN_FORMATS = {_GZIP: "gz", _BZIP2: "bz2", _XZ: "xz", _ZSTANDARD: "zst"}
_OFFICE_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}

# Names the file to read, given the size of each in a zip archive.
Choice = Callable[[Mapping[str, int]], str]


class Content(NamedTuple):
    """`member` is its name in a zip archive."""

    stream: BinaryIO
    member: str | None = None


def packing_of(head: bytes) -> str | None:
    """What kind of packed file begins so, in words."""
    # Text has none of these bytes, and so need not wait for the patterns to be made.
    if not head.startswith(b"BZh") and min(head[:HEAD_SIZE], default=32) >= ord("\t"):
        return None
    return next((kind for kind, start in _KINDS.items() if re.match(start, head)), None)


def without_packing_suffix(name: str) -> str:
    return re.sub(r"(?i)\.(gz|bz2|xz|zst|zip)$", "", name)


def unpacked(stream: BinaryIO) -> BinaryIO:
    """The stream's text. Raises InputError for what cannot be unpacked, perhaps only when read."""
    return content_of(stream).stream


def only_file(sizes: Mapping[str, int]) -> str:
    if len(sizes) > 1:
        raise InputError(
            "this zip archive must hold one file to read, but has {files:quoted}",
            code="several-files",
            files=sizes,
        )
    return next(iter(sizes))


def content_of(
    stream: BinaryIO, choose: Choice = only_file, may_be_workbook: bool = False
) -> Content:
    """As `unpacked`, for a reader that knows which file it wants, or takes a workbook whole."""
    head, whole = peeked(stream, HEAD_SIZE)
    kind, member = packing_of(head), None
    if kind == ZIP:
        whole, member = _unzipped(stream if can_seek(stream) else _spooled(whole), choose)
    elif kind in _XOPEN_FORMATS:
        whole = _decompressed(whole, kind)
    head, whole = peeked(whole, HEAD_SIZE)
    kind = packing_of(head)
    if kind is not None and not (kind == ZIP and may_be_workbook):
        raise InputError("this is {kind}; unpack it first", code="packed-file", kind=kind)
    return Content(whole, member)


def require_unpacked(stream: BinaryIO) -> None:
    """For a file that is to be changed. The stream is left at its start."""
    kind = packing_of(stream.read(HEAD_SIZE))
    stream.seek(0)
    if kind is not None:
        raise InputError(
            "this is {kind}, which cannot be edited; unpack it first", code="packed-file", kind=kind
        )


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


def _decompressed(stream: BinaryIO, kind: str) -> BinaryIO:
    from xopen import xopen

    # With threads it would start another program.
    return cast(
        BinaryIO, _Unpacking(xopen(stream, "rb", threads=0, format=_XOPEN_FORMATS[kind]), kind)
    )


def _unzipped(stream: BinaryIO, choose: Choice) -> Content:
    """An office document is left whole."""
    import zipfile

    with _reporting_damage(ZIP):
        archive = zipfile.ZipFile(stream)
    # A Mac adds a hidden twin of every file.
    sizes = {
        part.filename: part.file_size
        for part in archive.infolist()
        if not (part.filename.endswith("/") or PurePosixPath(part.filename).name.startswith("."))
    }
    if not sizes:
        raise InputError("this zip archive is empty", code="archive-empty")
    if not _OFFICE_PARTS.isdisjoint(sizes):
        stream.seek(0)
        return Content(stream)
    member = choose(sizes)
    with _reporting_damage(ZIP):
        return Content(cast(BinaryIO, _Unpacking(archive.open(member), ZIP)), member)


def _spooled(pipe: BinaryIO) -> BinaryIO:
    """A copy that can seek, since a zip archive lists its files at its end."""
    import shutil
    import tempfile

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    shutil.copyfileobj(pipe, copy)
    return cast(BinaryIO, copy)


class _Unpacking(io.BufferedIOBase):
    """Damage shows only when the reading gets to it."""

    def __init__(self, stream: IO[bytes], kind: str) -> None:
        self._stream, self._kind = stream, kind

    def read(self, size: int | None = -1) -> bytes:
        with _reporting_damage(self._kind):
            return self._stream.read(-1 if size is None else size)


@contextmanager
def _reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    # Each decompressor has errors of its own, and xopen takes whichever is installed.
    except Exception as error:
        raise InputError(
            "this is {kind}, but it cannot be unpacked, and may be damaged or cut off: {reason}",
            code="archive-damaged",
            kind=kind,
            reason=error,
        ) from None
