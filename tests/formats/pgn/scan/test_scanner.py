"""Bytes and layout: however the file is laid out, the games are the same."""

import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import schweizer
from schweizer import InputError, PairingError, SchweizerError
from schweizer.formats import migration
from schweizer.formats.pgn.entries.contents import read_contents
from schweizer.formats.pgn.scan import window
from schweizer.formats.utf8 import Utf8Stream
from tests.helpers import game, games, pair, read, rounds, story, warnings, written

MOVES = "1. e4 {+0.3/12 [%clk 0:01:00] 50% sure; yes} e5 2. O-O (2. d4 +-) 0-0 $1"
FIRST = game("Zoë", "Bø", round=1, moves=MOVES, WhiteElo=1800) + game("C", "D", "1/2-1/2", 1)
SECOND = game("Zoë", "C", "0-1", 2, MOVES) + game("Bø", "D", round=2) + '%new "Ève" "1700"\n'
CLEAN = FIRST + SECOND

LAYOUTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "doubled returns": lambda text: text.replace("\n", "\r\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no final newline": str.rstrip,
    "ctrl-z": lambda text: text.rstrip() + "\x1a",
    "title": lambda text: 'Round 2 [draft] of our "open"; 100% done, 1-0 so far\n\n' + text,
    "headings": lambda text: text.replace("\n\n[Event", "\n\nNext game, after a 0-1\n[Event"),
    "indented": lambda text: "".join(f" \t{line}" for line in text.splitlines(keepends=True)),
    "tab after name": lambda text: text.replace('White "', 'White\t"'),
    "spaces in tags": lambda text: text.replace("[Black ", "[ Black  ").replace('"]', '" ] '),
    "tags on one line": lambda text: text.replace("]\n[", "] ["),
    "games on one line": lambda text: text.replace("]\n", "]").replace("\n\n[", " ["),
    "tag case": lambda text: text.replace("[White", "[WHITE").replace("[Result", "[result"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”"),
    "unquoted round": lambda text: text.replace('[Round "2"]', "[Round 2]"),
    "glued command": lambda text: text.replace("\n\n%new", "%new"),
    "remarks": lambda text: text.replace(
        "[Black", '% a {remark [White "X"]\n; and {another\n[Black'
    ),
    "comment after the result": lambda text: text.replace("1-0\n", "1-0 {mate} ; { 0-1\n; }\n"),
    "awkward comment": lambda text: text.replace("e5", '{\n[White "X"]\n%remove "C"\n\n0-1 }'),
    "quoted game": lambda text: text.replace("e5", '{see [White "X"] [Black "Y"] [Result "*"]}'),
    "zeros after a crash": lambda text: text.replace("\n\n[Event", "\n\0\0\0\0\n[Event"),
}
ENCODINGS = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("encode", ENCODINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_and_encoding_change_nothing(layout, encode):
    tournament = read(ENCODINGS[encode](LAYOUTS[layout](CLEAN)))
    assert story(tournament) == ["Zoë>Bø C=D", "Zoë<C Bø>D"]
    assert tournament == read(CLEAN)
    assert not warnings(tournament)
    assert len(tournament.notices) == (encode not in ("utf-8", "bom"))


@pytest.mark.parametrize("second", ENCODINGS)
@pytest.mark.parametrize("first", ENCODINGS)
def test_files_in_different_encodings_can_be_joined(first, second):
    if (first, second) == ("utf-16-be", "utf-16 without a bom"):
        second = "utf-16-le"
    data = ENCODINGS[first](FIRST) + ENCODINGS[second](SECOND)
    assert read(data) == read(CLEAN)


@pytest.mark.parametrize("seed", range(40))
def test_where_the_window_slides_changes_nothing(seed, monkeypatch):
    rng = random.Random(seed)
    long_game = game("C", "Bø", "*", 3, MOVES * 30).replace(" *\n", " 0-1\n")
    text = LAYOUTS[rng.choice(list(LAYOUTS))](FIRST + long_game + SECOND.replace("Ève", "Ève𝄞上"))
    data = ENCODINGS[rng.choice(list(ENCODINGS)[:5])](text)

    def entries():
        return [
            (e.line, e.start, e.end, e.fingerprint)
            for e in read_contents(Utf8Stream(io.BytesIO(data))).entries
        ]

    expected = read(data), entries()
    monkeypatch.setattr(migration, "CHUNK_SIZE", rng.randrange(1, 90))
    monkeypatch.setattr(window, "LOOKAHEAD", rng.randrange(300, 400))
    assert (read(data), entries()) == expected
    assert story(expected[0])[2] == "C<Bø"


def test_a_stray_byte_is_no_cause_for_complaint():
    tournament = read(CLEAN.encode().replace(b"Test", b"Caf\xe9 \x81").replace(b"sure", b"\xff"))
    assert (story(tournament), warnings(tournament)) == (story(read(CLEAN)), [])


@pytest.mark.parametrize("mark", [b"\xfe\xff", b"\xff\xfe"])
def test_stray_bytes_that_look_like_a_byte_order_mark_end_no_game(mark):
    for gap in (b"", b" "):
        stray = mark + b'\n[Site "x"]\n' + gap + b"\0a\0\n[Round"
        assert story(read(CLEAN.encode().replace(b"[Round", stray, 1))) == story(read(CLEAN))


def test_output_is_windows_1252_only_if_all_names_were():
    assert b"Zo\xeb" in written(pair(CLEAN.encode("cp1252")))
    assert "Zoë".encode() in written(pair(FIRST.encode("cp1252") + SECOND.encode()))
    assert "Zoë".encode() in written(pair(CLEAN.encode("utf-16")))


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize("order", ["Event Round White Black Result", "Round Result Black White"])
def test_tags_without_movetext_are_separate_games(gap, order):
    records = [
        {"Event": "?", "Round": 1, "White": "A", "Black": "B", "Result": "1-0"},
        {"Event": "?", "Round": 2, "White": "B", "Black": "C", "Result": "0-1"},
    ]
    text = gap.join("".join(f'[{tag} "{r[tag]}"]\n' for tag in order.split()) for r in records)
    assert story(read(text)) == ["A>B", "B<C"]


@pytest.mark.parametrize(
    ("spelt", "name"),
    [
        (r"SF \"dev\" \\ 2", 'SF "dev" \\ 2'),
        ('SF "dev"', 'SF "dev"'),
        ("SF /Level 6\\", "SF /Level 6\\"),
        (r"C:\engines\sf", r"C:\engines\sf"),
        ("SF [x] 100% {a; b", "SF [x] 100% {a; b"),
        ("“Doc” O’Neil", "“Doc” O’Neil"),
    ],
)
@pytest.mark.parametrize("layout", ["crlf", "tags on one line"])
def test_a_name_is_read_as_meant_and_escaped_on_output(spelt, name, layout):
    pairing = pair(LAYOUTS[layout](game(spelt, "B", round=1)))
    assert pairing.boards[0].black == name
    assert {player.name for player in read(written(pairing)).players} == {name, "B"}


@pytest.mark.parametrize("layout", ["crlf", "cr", "tags on one line"])
def test_an_unclosed_comment_ends_at_the_next_game_and_keeps_its_commands(layout):
    text = (
        game("A", "B", round=1, moves="1. e4 {oops")
        + '%remove "A"\n'
        + game("C", "D", "0-1", 1, MOVES)
    )
    tournament = read(LAYOUTS[layout](text))
    assert story(tournament) == ["A>B C<D"]
    assert not tournament.players[0].active
    assert "never closed" in tournament.notices[0].message
    assert tournament.notices[0].lines == ((3,) if layout == "tags on one line" else (7,))


@pytest.mark.parametrize("glue", ["", "\n"])
def test_a_record_cut_at_any_byte_counts_only_once_its_result_is_whole(glue):
    record = game("A", "B", round=1, moves="1. e4 {good} e5 ; so\n2. d4", ECO="C20")
    whole = record.index('"1-0"]') + len('"1-0"]')
    for cut in range(len('[Event "'), len(record.rstrip())):
        tournament = read(games("E>F", 1) + record[:cut] + glue + games("C<D G=H", 1))
        assert story(tournament) == ["E>F A>B C<D G=H" if cut >= whole else "E>F C<D G=H"], cut
        if not whole <= cut <= record.index("1. e4") + 1:
            assert any(notice.lines[0] >= 9 for notice in tournament.notices), cut


def test_enormous_lines_and_thousands_of_open_braces_are_read():
    giant = game("A", "B", round=1, moves="1. e4 {x} " * 400_000, Annotator="y" * 300_000)
    braces = "".join(game("C", "D", round=2, moves="1. e4 {{{", Time=n) for n in range(3000))
    tournament = read(giant + "% " + "z" * 3_000_000 + "\n" + '[x "' * 20_000 + "\n" + braces)
    assert [len(round_.games) for round_ in tournament.rounds] == [1, 3000]
    assert sum("3000 cases" in warning for warning in warnings(tournament)) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"hello\n", "no PGN"),
        (b"\x89PNG\0\1", "no PGN"),
    ],
)
def test_a_file_without_a_tournament_says_which_kind_it_is(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


FRAGMENTS = [
    *(line.encode() for line in (CLEAN + rounds("A*B C", "A=BYE")).splitlines(keepends=True)),
    *(bytes([byte]) for byte in b'{}[]"\\;%*\n\r\0\xff\xfe '),
    *(b"%rename C D\n", b"%rename c X\n", b"%remove A\n", b"%bye C 2 1\n", b"%pair C D 3\n"),
    b"\xff\xfe[\0W\0",
]


@settings(max_examples=400)
@given(st.lists(st.one_of(st.sampled_from(FRAGMENTS), st.binary(max_size=6)), max_size=80))
def test_arbitrary_bytes_give_a_round_or_our_own_error(parts):
    try:
        pairing = pair(b"".join(parts))
    except SchweizerError as error:
        assert isinstance(error, InputError | PairingError)
    else:
        assert read(written(pairing)).players


@pytest.mark.parametrize("quote", ["", "'"])
def test_a_record_typed_without_double_quotes_is_read(quote):
    assert story(read(games("A>B", 1) + games("C<D", 1).replace('"', quote))) == ["A>B C<D"]


def test_moves_that_have_lost_their_tags_get_a_warning():
    assert "moves that have no tags" in warnings(read(games("A>B", 1) + "1. d4 d5 0-1"))[0]


@pytest.mark.parametrize(
    "after", ["Score of A vs B: 1 - 0 - 0", "Round 1/2 done", "1. e4 e5 (1... c5 0-1 $1) *"]
)
def test_a_result_in_prose_or_a_variation_is_none(after):
    text = games("C>D", 1) + games("A*B", 1).replace("\n*\n", f"\n{after}\n")
    assert story(read(text)) == ["C>D A*B"]


@pytest.mark.parametrize(
    ("before", "is_removed"),
    [
        ("{mate}", True),
        ("+:-", True),
        ("2. Nf", True),
        ("{cut", True),
        ("\n\u200b", True),
        ("\n# ", False),
        ("\n//", False),
    ],
)
def test_a_command_glued_to_the_last_line_counts_unless_it_is_commented_out(before, is_removed):
    assert read(games("A>B", 1) + before + '%remove "A"\n').players[0].active != is_removed


@pytest.mark.parametrize("move", ["Qxf7", "Qxf7+", "Qxf7#", "e8=Q", "e8=Q+", "O-O", "0-0", "Rd1"])
@pytest.mark.parametrize("token", ["1-0", "0-1", "1/2-1/2"])
@pytest.mark.parametrize("is_tagged", [True, False])
def test_a_result_that_is_glued_to_the_last_move_ends_a_whole_game(move, token, is_tagged):
    tags = f'[Round "1"]\n[White "A"]\n[Black "B"]\n[Result "{token if is_tagged else "*"}"]\n'
    event = schweizer.Event(f"{tags}\n1. e4 e5 2. {move}{token}\n".encode())
    (posted,) = event.boards().games
    assert (posted.result.value, event.tournament.notices) == (token, ())
    event.enter_result(posted, "*")
    assert event.tournament.notices == ()
    event.enter_result(event.boards().games[0], "0-1")
    assert event.to_bytes().rstrip().replace(b" ", b"").endswith(f"2.{move}0-1".encode())


def test_a_command_with_no_end_is_refused_before_it_fills_the_memory():
    class Endless(io.RawIOBase):
        served = 0

        def read(self, size=-1):
            start, self.served = self.served, self.served + size
            return (b"" if start else b'\n%new "').ljust(size, b"a")

    with pytest.raises(InputError, match="line 2: this line has no end"):
        schweizer.read_tournament(stream := Endless())
    assert stream.served < 40 * 2**20
