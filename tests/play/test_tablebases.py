"""Real tables: Debian's gaviotatb, and Syzygy's WDL and DTZ tables in the folder $SYZYGY."""

import os
import random
from pathlib import Path

import chess
import pytest

from schweizer.errors import InputError
from schweizer.play.books.positions import Opening
from schweizer.play.tablebases import Tablebases
from tests.play.helpers import ending, engine, play

FOLDERS = {"gaviota": "/usr/share/gaviotatb/gtb4", "syzygy": os.environ.get("SYZYGY", "")}


def tables(kind):
    if not (FOLDERS[kind] and Path(FOLDERS[kind]).is_dir()):
        pytest.skip(f"needs {kind} tables")
    return Tablebases(**{kind: (FOLDERS[kind],)})


@pytest.mark.parametrize("kind", FOLDERS)
@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("4k3/8/4K3/4P3/8/8/8/8 w - - 0 1", 1),
        ("4k3/8/4K3/4P3/8/8/8/8 b - - 0 1", -1),
        ("k7/8/K7/P7/8/8/8/8 w - - 0 1", 0),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 30 80", 1),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 96 80", None),
        ("8/8/8/4k3/8/8/8/R3K3 w Q - 0 1", None),
        ("8/2n5/1p6/4k3/8/2B5/1P6/R3K3 b - - 0 1", None),
    ],
    ids=["wins", "loses", "rook's pawn", "in time", "too late", "castling", "no table"],
)
def test_textbook_endings(kind, fen, outcome):
    assert tables(kind).outcome(chess.Board(fen)) == outcome


@pytest.mark.parametrize("kind", FOLDERS)
def test_a_game_ends_as_it_enters_the_tables(kind):
    start = Opening("8/8/8/4k3/n7/8/8/R3K3 w - - 7 50")
    game = play(engine({"moves": "a1a4"}), engine(), start, tablebases=tables(kind))
    assert ending(game) == ("1-0", "adjudication", "Black is lost by the tablebases")


def test_no_table_of_more_pieces_than_allowed_is_used():
    board = chess.Board("4k3/8/4K3/4P3/8/8/8/8 w - - 0 1")
    assert tables("gaviota")._replace(pieces=2).outcome(board) is None


def test_both_kinds_agree():
    syzygy, gaviota, rng, seen = tables("syzygy"), tables("gaviota"), random.Random(1), set()
    for _ in range(300):
        pieces = map(chess.Piece.from_symbol, "Kk" + rng.choice("PpRrQq"))
        board = chess.Board(None)
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, 3), pieces, strict=True)))
        if board.is_valid() and not board.is_game_over():
            assert syzygy.outcome(board) == gaviota.outcome(board), board.fen()
            seen.add(syzygy.outcome(board))
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize(("kind", "name"), [("syzygy", "KRvK.rtbw"), ("gaviota", "krk.gtb.cp4")])
def test_missing_and_damaged_tables_are_errors(tmp_path, kind, name):
    own = Tablebases(**{kind: (str(tmp_path),)})
    with pytest.raises(InputError, match="there is no table"):
        own.require_tables()
    (tmp_path / name).write_bytes(b"x" * 80)
    with pytest.raises(InputError, match="is damaged"):
        own.outcome(chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 0 1"))
