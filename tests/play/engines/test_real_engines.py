"""Debian's engines. The margins are wide, since a busy machine must not fail a test."""

import os
import re

import pytest

from schweizer.play.books.positions import Opening
from schweizer.play.engines.check import Trial, check_engine
from schweizer.play.engines.setup import Engine, TimeControl
from tests.helpers import program
from tests.play.helpers import ending, engine, opening, play

XBOARD = ["fairymax", "gnuchess", "hoichess", "phalanx", "polyglot", "sjeng"]
UCI = ["ethereal-chess", "glaurung", "stockfish", "toga2"]
OUT_OF_BOOK = opening("a2a4 h7h5 a1a3")


def command(name):
    if name == "gnuchess":
        # Version 6.2.7 often crashes or stalls as it starts, whoever starts it.
        return os.environ.get("GNUCHESS") or pytest.skip("needs GNUCHESS"), "--xboard"
    if name == "polyglot":
        return program(name), "-noini", "-ec", program("stockfish")
    return (program(name),)


@pytest.fixture
def real(tmp_path, monkeypatch):
    # Some write files where they run, or at home.
    monkeypatch.setenv("HOME", str(tmp_path))

    def findings(name, **limit):
        keys = {"protocol": "xboard" if name in XBOARD else "uci", "start_timeout": 60} | limit
        setup = Engine(name=name, command=command(name), home=str(tmp_path), **keys)
        return check_engine(Trial(setup))

    return findings


def comments(game):
    return [node.comments[0] for node in game.mainline() if node.comments[0] != "book"]


@pytest.mark.parametrize("name", XBOARD + UCI)
def test_it_searches_to_the_depth_and_mates_from_a_position(real, name):
    findings = real(name, depth=3)
    assert findings.refusal is None
    game = play(
        findings.engine, engine({"fault": "resign"}, protocol="xboard"), opening("a2a4 h7h5")
    )
    assert re.match(r"[-+]\d\.\d\d/3 ", comments(game)[0])
    game = play(engine(), findings.engine, Opening("r5k1/5ppp/8/8/8/8/5PPP/N5K1 b - - 0 30"))
    assert ending(game) == ("0-1", "normal", "White is mated")
    assert comments(game)[0].startswith("+M1/")


def test_fairymax_reaches_a_depth_that_its_own_clock_would_not_allow(real):
    fairymax = real("fairymax", depth=8, timeout=600).engine
    ending_ = Opening("8/pp3k2/2p2r2/8/8/2P2R2/PP3K2/8 w - - 0 1")
    game = play(fairymax, engine({"fault": "resign"}, protocol="xboard"), ending_)
    assert "/8 " in comments(game)[0]


@pytest.mark.parametrize("name", ["hoichess", "sjeng"])
def test_a_fraction_of_a_second_works_or_is_refused(real, name):
    findings = real(name, movetime=0.3, margin=1)
    if findings.refusal:
        assert findings.refusal.endswith("try a movetime of whole seconds")
    else:
        game = play(findings.engine, findings.engine, OUT_OF_BOOK, max_moves=1)
        assert ending(game)[1] == "adjudication"


def test_polyglot_counts_nodes(real):
    polyglot = real("polyglot", nodes=1000).engine
    game = play(polyglot, polyglot, OUT_OF_BOOK, max_moves=1)
    assert [1000 <= int(text.partition("n=")[2]) < 1100 for text in comments(game)] == [True] * 2


def test_engines_play_on_a_clock(real):
    keys = {"tc": TimeControl(1, 0.01, 40), "margin": 60}
    game = play(real("stockfish", **keys).engine, real("fairymax", **keys).engine, max_moves=4)
    assert (game.headers["TimeControl"], game.headers["PlyCount"]) == ("40/1+0.01", "8")


def test_stockfish_plays_the_same_games_whether_kept_or_restarted(real):
    def games(stockfish):
        starts = [OUT_OF_BOOK, opening("a2a4 h7h5")]
        return [list(play(stockfish, stockfish, s, max_moves=10).mainline_moves()) for s in starts]

    kept = real("stockfish", nodes=300).engine
    assert not kept.restart
    assert games(kept) == games(real("stockfish", nodes=300, restart=True).engine)


@pytest.mark.parametrize("name", ["stockfish", "polyglot"])
def test_castling_in_chess960(real, name):
    player = real(name, depth=2).engine
    fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNN1KR w Kkq - 0 1"
    game = play(player, player, opening("g1h1", fen=fen, chess960=True), max_moves=3)
    assert (game.headers["Variant"], game.next().san()) == ("Chess960", "O-O")
    assert ending(game)[1] == "adjudication"
