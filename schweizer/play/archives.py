"""Opening books as they are published: compressed, or alone in a zip archive."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from schweizer.errors import InputError, quoted
from schweizer.formats.packing import HEAD_SIZE, packing_of

_BOOKS = (".pgn", ".epd", ".fen", ".bin")
_STREAMS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZh": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
# RuntimeError is for a password, and for a method that Python lacks.
_DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zipfile.BadZipFile,
    zlib.error,
)


def unpacked_book(path: Path) -> tuple[str, bytes]:
    """The name and the bytes of the book itself."""
    name, data = path.name, path.read_bytes()
    if (packing := packing_of(data[:HEAD_SIZE])) is None:
        return name, data
    try:
        if data.startswith(b"PK"):
            name, data = _only_book(zipfile.ZipFile(io.BytesIO(data)))
        elif unpack := next((f for start, f in _STREAMS.items() if data.startswith(start)), None):
            name, data = name if name.lower().endswith(_BOOKS) else path.stem, unpack(data)
    except _DAMAGE as error:
        raise InputError(f"this is {packing}, but it cannot be unpacked: {error}") from None
    if packing := packing_of(data[:HEAD_SIZE]):
        raise InputError(f"this is {packing}; unpack it first")
    return name, data


def _only_book(archive: zipfile.ZipFile) -> tuple[str, bytes]:
    # A Mac adds a hidden twin of every file.
    names = [n for n in archive.namelist() if not (n.endswith("/") or Path(n).name.startswith("."))]
    books = [name for name in names if name.lower().endswith(_BOOKS)] or names
    if len(books) != 1:
        raise InputError(f"this archive must hold one book, but has {quoted(books) or 'none'}")
    return books[0], archive.read(books[0])
