import bz2
import gzip
import io
import lzma
import struct
import subprocess
import zipfile

import pytest

from schweizer.errors import InputError
from schweizer.play.books.openings import Book
from schweizer.play.books.positions import Skill
from tests.helpers import program
from tests.play.helpers import PATIENCE

AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"


@pytest.fixture
def book(tmp_path):
    def read(text, **options):
        (tmp_path / "book").write_bytes(text.encode())
        return Book(tmp_path / "book", **options)

    return read


def lines(book, count):
    return [" ".join(move.uci() for move in book[index].moves) for index in range(count)]


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n\n1. e4 e5 *\n\n[Event "b"]\n\n1. d4 *\n',
        'My book\r\n[Event "a"]\r\n1.e4 (1. c4)\r\n\r\n1...e5! *\r\n[Event "b"]\r\n1. d4',
        '[Event "a"]\n\n1. e4 {not\n1. d4 or\n[Event "x"]} e5 ; {\n\n[Event "b"]\n{x} 1. d4 1-0',
        "1. e4 e5\n1. d4\n",
    ],
)
def test_a_pgn_book_is_taken_in_order_and_starts_again(book, text):
    assert lines(book(text), 3) == ["e2e4 e7e5", "d2d4", "e2e4 e7e5"]


def test_plies_cut_an_opening_short(book):
    assert lines(book("1. f3 e5 2. g4 Qh4# 0-1", plies=2), 1) == ["f2f3 e7e5"]


def test_a_shuffle_depends_only_on_its_seed(book):
    text = "".join(f"1. {file}3\n" for file in "abcdefgh")
    plain, one, again = (lines(book(text, seed=seed), 8) for seed in (None, 1, 1))
    assert plain == sorted(one) != one == again


def test_epd_and_fen_lines(book):
    read = book(f'# a/b/c/d\n{AFTER_E4} id "x"; fmvn 7;\n\n{AFTER_E4} 3 9\n{AFTER_E4};\n')
    assert [read[i].fen for i in range(3)] == [f"{AFTER_E4} {n}" for n in ("0 7", "3 9", "0 1")]


def test_chess960_is_known_by_its_castling_rights(book):
    assert book("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1")[0].chess960


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nothing here", "book: there is no opening"),
        ("1. e4\n\n1. e5", "book:3: .*illegal san"),
        ("1. e4 e5 2. Sf3", '"Sf3" is no move'),
        ("1. f3 e5 2. g4 Qh4#", "over already"),
        ('[Variant "Atomic"]\n\n1. e4 *', "only standard chess"),
        (f"{AFTER_E4}\n8/8/8/8/8/8/8/K7 w - -", r"book:2: .*illegal \(missing king"),
        (f"{AFTER_E4}\n8/8/8/8/8/K6k w - -", "book:2: this opening is unplayable"),
    ],
)
def test_bad_books_are_refused_with_the_line(book, text, message):
    with pytest.raises(InputError, match=message):
        book(text)


def test_an_opening_has_the_names_that_the_book_gives_it(book):
    text = '[ECO "D80"]\n[Opening "Grünfeld \\"x\\""]\n[Variation "?"]\n\n1. d4 *'
    assert book(text)[0].names == (("ECO", "D80"), ("Opening", 'Grünfeld "x"'))
    assert book(f'{AFTER_E4} id "King pawn";')[0].names == (("Opening", "King pawn"),)


@pytest.mark.parametrize(
    ("last", "skill"),
    [
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -", Skill.CHESS960),
        (AFTER_E4.replace("KQkq", "Kkq"), Skill.LOST_CASTLING),
    ],
    ids=["chess960", "castling"],
)
def test_the_whole_book_is_searched_for_what_an_engine_cannot_do(book, last, skill):
    read = book(f"{AFTER_E4}\n" * 200 + f"{AFTER_E4.replace('KQkq', 'HAha')}\n{last}\n")
    [other] = set(Skill) - {skill}
    read.require_none_needs(other, "E")
    with pytest.raises(InputError, match='book:202: engine "E" cannot'):
        read.require_none_needs(skill, "E")


def zipped(data, names=("books/a.epd", "README", "__MACOSX/._a.epd")):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return stream.getvalue()


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, zipped], ids=["gz", "bz2", "xz", "zip"]
)
def test_a_compressed_book_is_read_unless_it_is_damaged(tmp_path, pack):
    (path := tmp_path / "book.packed").write_bytes(packed := pack(f"{AFTER_E4}\n".encode()))
    assert Book(path)[0].fen == f"{AFTER_E4} 0 1"
    path.write_bytes(packed[:-9])
    with pytest.raises(InputError, match=r"book\.packed: .*cannot be unpacked"):
        Book(path)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("b.zip", zipped(b"", ["a.epd", "b.pgn"]), "must hold one file"),
        ("b.lz4", b"\x04\x22M\x18\0", "LZ4; unpack it first"),
        ("b.bin", b"1. e4 e5", "is no Polyglot book"),
        ("b.bin", bytes(32), "no Polyglot book with a move"),
    ],
    ids=["two books", "unknown packing", "text", "no first move"],
)
def test_other_files_are_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        Book(tmp_path / name)


def test_a_book_made_by_polyglot_gives_each_of_its_lines_once(tmp_path):
    games = ["1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O", "1. e4 c5", "1. d4 d5", "1. d4 d5"]
    (tmp_path / "g.pgn").write_text(
        "".join(f'[Result "1/2-1/2"]\n\n{g} 1/2-1/2\n\n' for g in games)
    )
    command = [program("polyglot"), "make-book", "-pgn", "g.pgn", "-bin", "b.bin", "-min-game", "1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=PATIENCE)
    drawn = lines(Book(path := tmp_path / "b.bin"), 6)
    castled = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8"
    assert sorted(drawn[:3]) == ["d2d4 d7d5", "e2e4 c7c5", castled]
    assert drawn[3:] == drawn[:3]
    assert sorted(lines(Book(path, plies=1), 2)) == ["d2d4", "e2e4"]
    assert len({tuple(lines(Book(path, seed=seed), 3)) for seed in range(9)}) > 1
    (packed := tmp_path / "b.bin.gz").write_bytes(gzip.compress(path.read_bytes()))
    assert lines(Book(packed), 6) == drawn


def test_a_polyglot_entry_that_is_no_move_is_passed_over(tmp_path):
    start, e2e4, to_no_piece = 0x463B96181691FC9C, 12 << 6 | 28, 7 << 12
    entries = [struct.pack(">QHH4x", start, move, 1) for move in (e2e4 | to_no_piece, e2e4)]
    (path := tmp_path / "b.bin").write_bytes(b"".join(entries))
    assert lines(Book(path), 2) == ["e2e4", "e2e4"]
