import pytest

from schweizer.errors import InputError
from schweizer.play.openings import Book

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
