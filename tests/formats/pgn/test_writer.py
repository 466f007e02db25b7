import io
import subprocess

import chess.pgn
from hypothesis import given
from hypothesis import strategies as st

from schweizer import Bye, ByeKind, Game, Player, Result, Round, Tournament
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.spelling import name_key
from schweizer.model.settings import Settings
from tests.helpers import entrants, game, pair, program, read, written

NAMES = (
    st.text(
        st.one_of(st.sampled_from('"\\[]{};% '), st.characters(exclude_categories=("Cs", "Cc"))),
        min_size=1,
        max_size=8,
    )
    .map(str.strip)
    .filter(lambda name: name_key(name) not in ("", "?", "bye"))
)


@st.composite
def tournaments(draw):
    names = draw(st.lists(NAMES, min_size=2, max_size=7, unique_by=name_key))
    games_per_pair = draw(st.integers(1, 4))
    rounds = []
    for number in range(1, draw(st.integers(1, 4))):
        order = draw(st.permutations(names))
        seated = 2 * draw(st.integers(1, len(names) // 2))
        results = st.sampled_from(list(Result))
        games = [
            Game(*order[seat : seat + 2][:: -1 if index % 2 else 1], draw(results))
            for seat in range(0, seated, 2)
            for index in range(games_per_pair)
        ]
        games[0] = Game(games[0].white, games[0].black, Result.DRAW)
        byes = [
            Bye(name, draw(st.sampled_from(list(ByeKind)))) for name in order[seated : seated + 2]
        ]
        rounds.append(Round(number, tuple(games), tuple(byes)))
    players = [
        Player(n, draw(st.none() | st.integers(1, 4000)), draw(st.booleans())) for n in names
    ]
    return Tournament(
        players=tuple(players),
        rounds=tuple(rounds),
        settings=Settings(games_per_pair=games_per_pair, rank=draw(st.integers(0, 10**9))),
        event=draw(NAMES) if rounds else "?",
    )


def headers(text):
    stream = io.StringIO(text)
    records = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(record.errors for record in records)
    return [dict(record.headers) for record in records]


@given(tournaments())
def test_whatever_we_write_reads_back_the_same_here_and_in_python_chess(tournament):
    text = tournament_pgn(tournament)
    assert read(text) == tournament
    assert [(tags["White"], tags["Black"]) for tags in headers(text)] == [
        names
        for round_ in tournament.rounds
        for names in [(g.white, g.black) for g in round_.games]
        + [(b.player, "BYE") for b in round_.byes]
    ]


def test_a_round_has_the_roster_the_board_and_the_known_ratings():
    text = game("A", "B", round=1, Site="Hall", WhiteElo=1800) + game("C", "BYE", round=1)
    common = {"Event": "Test", "Site": "Hall", "Date": "????.??.??", "Round": "2"}
    assert headers(written(pair(text)).decode()) == [
        common | {"White": "C", "Black": "A", "Result": "*", "Board": "1", "BlackElo": "1800"},
        common | {"White": "B", "Black": "BYE", "Result": "1-0", "Board": "2"},
    ]


def test_debug_adds_each_boards_costs_and_the_total():
    text = game("A", "B", round=1) + game("C", "D", round=1)
    assert b"{" not in written(pair(text))
    output = written(pair(text + '%Debug "1"')).decode()
    assert "{ Cost 34: Colour 32, Colour2 2. White has 1, Black has 1. } *" in output
    assert output.endswith("Black has 0. } { Total 68 for all of round 2. } *\n\n")
    assert output.count("{ Cost 34") == 2


def test_debug_says_who_floats():
    text = game("A", "B", round=1) + game("C", "BYE", round=1) + '%Debug "1"\n%pair A BYE 2'
    output = written(pair(text)).decode()
    assert "White has 0 and floats up, Black has 1 and floats down. } *" in output
    assert "White has 1 and floats down. } { Total" in output


def test_pgn_extract_reads_our_output_without_complaint(tmp_path):
    text = entrants([r"SF \"dev\" \\", "Zoë", "C", "D"]) + "%Debug 1\n%bye C 1 1\n"
    (tmp_path / "round.pgn").write_bytes(written(pair(text)))
    result = subprocess.run(
        [program("pgn-extract"), "-s", tmp_path / "round.pgn"], capture_output=True
    )
    assert (result.stderr, result.stdout.count(b"[White ")) == (b"", 3)
