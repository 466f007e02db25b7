"""A tournament from a stream in either format."""

import io
import re
from collections.abc import Mapping
from typing import Any, BinaryIO, NamedTuple

from schweizer.errors import blaming
from schweizer.formats.encoding import pieces, read_text
from schweizer.inference.reader import PgnFile, read_pgn
from schweizer.model.tournament import Tournament

_HEAD = 2**16
_TRF_LINE = re.compile(rb"(?:^|[\r\n\xbf])001 [ \d]{3}\d ")
_PGN_LINE = re.compile(rb'(?:^|[\r\n\xbf])[ \t]*(?:\[[A-Za-z]+[ \t]+"|%[A-Za-z])')


class Source(NamedTuple):
    """`pgn` is None if the file was a TRF."""

    tournament: Tournament
    pgn: PgnFile | None

    @property
    def spellings(self) -> Mapping[str, str]:
        return (
            self.pgn.roster.names if self.pgn else {p.name: p.name for p in self.tournament.players}
        )


def read_source(stream: BinaryIO, name: str | None) -> Source:
    stream, is_trf = sniffed(stream, name)
    if not is_trf:
        file = read_pgn(stream, name)
        return Source(file.tournament, file)
    from schweizer.formats.trf.reader import read_trf

    with blaming(name):
        return Source(read_trf(read_text(stream), name), None)


def sniffed(stream: BinaryIO, name: str | None) -> tuple[BinaryIO, bool]:
    """The stream, still whole, and whether it is a TRF. The content decides before the name."""
    head = stream.read(_HEAD)
    text = b"".join(piece.data for piece in pieces(io.BytesIO(head)))
    is_trf = not _PGN_LINE.search(text) and bool(_TRF_LINE.search(text) or has_trf_name(name or ""))
    return io.BufferedReader(_Rejoined(head, stream)), is_trf


def has_trf_name(name: str) -> bool:
    return name.lower().endswith((".trf", ".trfx"))


class _Rejoined(io.RawIOBase):
    """A stream with what was read from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
