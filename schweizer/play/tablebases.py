"""Endings that Syzygy or Gaviota tables decide, with the fifty-move rule in force."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import chess

from schweizer.errors import InputError

_SYZYGY, _GAVIOTA = ".rtbw", ".gtb.cp4"
MOST_PIECES = 7
_FIFTY_MOVES = 100

# For the side to move: 1, 0 or -1, or None if the tables cannot tell.
_Probe = Callable[[chess.Board], int | None]


class Tablebases(NamedTuple):
    """The folders of each kind. No position with more than so many `pieces` is looked up."""

    syzygy: tuple[str, ...] = ()
    gaviota: tuple[str, ...] = ()
    pieces: int = MOST_PIECES

    def require_tables(self) -> None:
        for folders, ending in ((self.syzygy, _SYZYGY), (self.gaviota, _GAVIOTA)):
            for folder in folders:
                if not any(Path(folder).glob(f"*{ending}")):
                    raise InputError(
                        "there is no table (*{ending}) in it",
                        source=folder,
                        code="no-tablebase",
                        ending=ending,
                    )
        for folder in self.gaviota:
            for table in Path(folder).glob(f"*{_GAVIOTA}"):
                _require_gaviota_header(table)

    def outcome(self, board: chess.Board) -> int | None:
        """1 if the side to move wins, 0 for a draw and -1 if it loses, where that is certain."""
        if board.occupied.bit_count() > self.pieces or board.castling_rights:
            return None
        for folders, probe in _opened(self, threading.get_ident()):
            try:
                outcome = probe(board.copy(stack=False))
            except Exception as error:
                # Neither reader checks a table, so a damaged one fails in any way.
                raise InputError(
                    "the table for {board} is damaged ({reason})",
                    source=", ".join(folders),
                    code="tablebase-damaged",
                    board=board.fen(),
                    reason=error,
                ) from None
            if outcome is not None:
                return outcome
        return None


def _require_gaviota_header(table: Path) -> None:
    """The reader trusts the length of the index, and would spend gigabytes on a wrong one."""
    with table.open("rb") as stream:
        end_of_index = int.from_bytes(stream.read(36)[32:], "little")
    if not 40 < end_of_index <= table.stat().st_size:
        raise InputError("this table is damaged", source=str(table), code="tablebase-damaged")


@lru_cache(maxsize=64)
def _opened(tablebases: Tablebases, thread: int) -> list[tuple[tuple[str, ...], _Probe]]:
    """Once for each thread, since Gaviota's reader cannot be shared."""
    tablebases.require_tables()
    kinds = (tablebases.syzygy, _syzygy), (tablebases.gaviota, _gaviota)
    return [(folders, open_kind(folders)) for folders, open_kind in kinds if folders]


def _syzygy(folders: tuple[str, ...]) -> _Probe:
    from chess.syzygy import Tablebase

    tables = Tablebase()
    for folder in folders:
        tables.add_directory(folder)

    def probe(board: chess.Board) -> int | None:
        if (wdl := tables.get_wdl(board)) is None:
            return None
        if abs(wdl) < 2:
            return 0
        # A win holds from a capture or pawn move. Later it takes the distance to the next one,
        # which a table may give one ply short.
        if board.halfmove_clock:
            plies = tables.get_dtz(board)
            if plies is None or abs(plies) + board.halfmove_clock >= _FIFTY_MOVES:
                return None
        return wdl // 2

    return probe


def _gaviota(folders: tuple[str, ...]) -> _Probe:
    from chess.gaviota import PythonTablebase

    tables = PythonTablebase()
    for folder in folders:
        tables.add_directory(folder)

    def probe(board: chess.Board) -> int | None:
        # These tables know no fifty-move rule, so a mate counts only once it is near enough.
        plies = tables.get_dtm(board)
        if plies is None or abs(plies) + board.halfmove_clock > _FIFTY_MOVES:
            return None
        return (plies > 0) - (plies < 0)

    return probe
