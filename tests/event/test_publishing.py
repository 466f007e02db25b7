import gzip
import io
import subprocess
import tracemalloc

import chess.pgn
import pytest

from schweizer.event.publishing import publication
from tests.helpers import SHARED, entrants, game, games, needs_shared, program, read, story

MATE = "1. f3 {+0.3/9 0.1s} e5 2. g4 Qh4#"
# Pairings, byes, a forfeit, an aborted try and a copy, and a runner that tags all as round 1.
EVENT = (
    entrants("ABCDE")
    + games("A*B C*D E", 1)
    + game("C", "D", "*", 1, "1. e4")
    + game("C", "D", "1/2-1/2", 1, "1. d4 d5")
    + 2 * game("A", "B", "0-1", 1, MATE, Annotator="Zoë")
    + games("B*C E*A D", 2)
    + game("E", "A", "+:-", 1)
    + game("B", "C", "1-0", 1, '1. c4\n%Debug "0"\ne5')
    + games("E*B", 3)
)


def published(cli, text, *options):
    run = cli("convert", "-", "-", "--games", *options, stdin=text)
    assert run.code == 0, run.err
    return run.out


def parsed(text):
    stream = io.StringIO(text)
    found = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(each.errors for each in found)
    return found


def outline(text):
    names = ("Round", "White", "Black", "Result")
    return [(*map(g.headers.get, names), g.end().ply()) for g in parsed(text)]


def test_only_played_games_remain_in_order_under_their_true_rounds(cli):
    run = cli("convert", "-", "-", "--games", stdin=EVENT)
    assert outline(run.out) == [
        ("1", "A", "B", "0-1", 4),
        ("1", "C", "D", "1/2-1/2", 2),
        ("2", "B", "C", "1-0", 2),
    ]
    assert f'[Annotator "Zoë"]\n\n{MATE} 0-1\n\n' in run.out
    assert "%" not in run.out
    assert run.err.endswith("3 games, without 1 unfinished game and 1 forfeit\n")
    assert story(read(run.out)) == ["A<B C=D", "B>C"]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(EVENT.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(EVENT.replace("\n", "\r\n").encode("cp1252"), id="Windows"),
        pytest.param(EVENT.replace("\n", "\r").encode(), id="old Mac"),
        pytest.param(EVENT.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(gzip.compress(EVENT.encode()), id="gzip"),
    ],
)
def test_every_form_of_a_file_gives_the_same_bytes(cli, tmp_path, data):
    (tmp_path / "in.pgn").write_bytes(data)
    assert cli("convert", "in.pgn", "out.pgn", "--games").code == 0
    assert (tmp_path / "out.pgn").read_bytes() == published(cli, EVENT).encode()


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        pytest.param("1. e4 e5", "1. e4 e5 1-0", id="no token"),
        pytest.param("1. e4 e5 *", "1. e4 e5 1-0", id="the result is only in the tag"),
        pytest.param("1. e4 e5 {cut", "1. e4 e5 {cut} 1-0", id="an open comment"),
        pytest.param("1. e4 ; a {remark\n*", "1. e4 ; a {remark\n1-0", id="a line comment"),
        pytest.param("1. e4\n\ne5 {a; b} 1-0", "1. e4\ne5 {a; b} 1-0", id="a blank line"),
        pytest.param("{ Cost 2: Rank 2. } 1-0", "1-0", id="the costs of a pairing"),
    ],
)
def test_the_moves_end_in_their_result(cli, ending, expected):
    text = published(cli, f'[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n{ending}\n')
    assert text.endswith(f'[Result "1-0"]\n\n{expected}\n\n')


def test_tags_become_standard_and_say_what_the_escape_lines_said(cli):
    tags = '[white "Old"] [Black "The "Rock""]\n[Result "½-½"]\n[Round "1.7"]\n[Pairing "1/2"]\n'
    lines = '%rename "Old" "New"\n%EventName "Cup"\n'
    assert published(cli, f'{tags}[ECO "C20"]\n\n1. e4 e5 ½-½\n\n{lines}') == (
        '[Event "Cup"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "1.7"]\n[White "New"]\n'
        '[Black "The \\"Rock\\""]\n[Result "1/2-1/2"]\n[ECO "C20"]\n\n1. e4 e5 1/2-1/2\n\n'
    )


def test_the_games_of_a_pair_stand_together_however_they_ended(cli):
    text = "".join(games("A>B" if n % 2 else "B=A", 1, Board=1, Game=n) for n in (3, 1, 4, 2))
    assert [g.headers["Game"] for g in parsed(published(cli, text))] == ["1", "2", "3", "4"]


def test_an_event_beyond_the_limit_on_rounds_is_published(cli):
    text = "".join(game("A", "BC"[n % 2], "1-0", 1, Time=n) for n in range(1100))
    assert published(cli, text).count('[Round "1100"]') == 1


@pytest.mark.parametrize(
    ("text", "target", "words"),
    [
        pytest.param(games("A*B C+D", 1), "out.pgn", "no game in this file", id="nothing played"),
        pytest.param("001    1      Ann\n", "out.pgn", "holds no moves", id="from a TRF"),
        pytest.param(EVENT, "out.trf", "writes a PGN", id="to a TRF"),
        pytest.param(EVENT, "in.pgn", "replace its own", id="onto itself"),
    ],
)
def test_refusals_write_nothing(cli, tmp_path, text, target, words):
    (tmp_path / "in.pgn").write_text(text, encoding="utf-8")
    run = cli("convert", "in.pgn", target, "--games")
    assert run.code == 1 and words in run.err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text]


def test_an_earlier_edition_is_replaced_and_anything_else_is_kept(cli, tmp_path):
    def backups_after(text):
        assert cli("convert", "-", "out.pgn", "--games", stdin=text).code == 0
        return len(list(tmp_path.glob("*.bak")))

    assert backups_after(EVENT) == 0
    assert backups_after(EVENT + game("E", "B", "1-0", 1, "1. e4")) == 0
    assert backups_after(EVENT) == 1
    (tmp_path / "out.pgn").write_text("notes")
    assert backups_after(EVENT) == 2


def test_the_moves_are_never_all_in_memory(tmp_path):
    moves = "1. e4 {" + "long " * 20_000 + "} e5"
    with (tmp_path / "big.pgn").open("w+b") as stream:
        stream.writelines(game("A", "B", "1-0", n, moves).encode() for n in range(1, 301))
        stream.seek(0)
        tracemalloc.start()
        with publication(stream, None) as found:
            size = sum(map(len, found.records()))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert size > 30e6 and peak < size / 3


def test_pgn_extract_finds_no_fault(cli, tmp_path):
    (tmp_path / "out.pgn").write_text(published(cli, EVENT), encoding="utf-8")
    arguments = [program("pgn-extract"), "--quiet", "--nobadresults", "out.pgn"]
    run = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert (run.stderr, outline(run.stdout)) == ("", outline(published(cli, EVENT)))


@needs_shared
@pytest.mark.parametrize("name", ["philadelphia_2019_reversed", "chessgui_gauntlet_bom"])
def test_a_real_file_reads_back_as_the_same_rounds(cli, name):
    def played(tournament):
        return [{g for g in r.games if not g.result.is_forfeit} for r in tournament.rounds]

    data = (SHARED / "real" / f"{name}.pgn").read_bytes()
    assert played(read(published(cli, data))) == played(read(data))
