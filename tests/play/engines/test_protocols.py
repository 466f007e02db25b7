"""The dialects that real engines speak, from a scripted one."""

import pytest

from schweizer.play.books.positions import Opening
from schweizer.play.engines.driver import score_text
from schweizer.play.engines.setup import TimeControl
from schweizer.play.engines.xboard_lines import thought_of
from tests.play.helpers import ending, engine, logs, opening, play

XBOARD = {"protocol": "xboard"}
MATED = ("0-1", "normal", "White is mated")
ODD_OPTIONS = (
    "option name Broken type spin default lots min x max 1.5|option name type|option nonsense"
    "|option name Use max depth type check default false|option name Clear Hash type button"
    "|option name Style type combo default Solid var Solid var Very Risky"
)
# The script, the engine's keys, what it must hear, and what it must not.
DIALECTS = {
    "loses protover": ({"deaf": 1}, XBOARD, "usermove e7e5", None),
    "slow to start": ({"wakes": 2.2}, XBOARD, "usermove e7e5", None),
    "old word for depth": ({"refuses": "sd", "complaint": "Illegal move"}, XBOARD, "depth 1", None),
    "depth alone": ({}, XBOARD, "level 40 1440:00 0", None),
    "nodes": ({"features": "nps=1"}, XBOARD | {"nodes": 700}, "nps 700", None),
    "memory": ({"features": "memory=1"}, XBOARD | {"options": {"memory": 16}}, "memory 16", None),
    "cores": ({"features": "smp=1"}, XBOARD | {"options": {"cores": 1}}, "cores 1", None),
    "Hash": ({"features": "memory=1"}, XBOARD | {"options": {"Hash": 8}}, "memory 8", None),
    "no clock": ({"features": "time=0"}, XBOARD | {"tc": TimeControl(600)}, "go", "\ntime "),
    "no ping": ({"features": "ping=0"}, XBOARD, "usermove e7e5", "\nping "),
    "san": ({"features": "san=1"}, XBOARD, "usermove e5", None),
    "any error": ({"refuses": "otim,force,post", "complaint": "Error (odd)"}, XBOARD, "go", None),
    "illegal otim": ({"refuses": "otim,force", "complaint": "Illegal move"}, XBOARD, "go", None),
    "old move": ({"says": "1. ... {0}\nMy move is : {0}"}, XBOARD, "go", None),
    "claim before a move": ({"says": "1/2-1/2 {{x}}\nmove {}"}, XBOARD, "go", None),
    "malformed option": ({"declares": ODD_OPTIONS}, {}, "isready", "setoption"),
    "keyword in a name": (
        {"declares": ODD_OPTIONS},
        {"options": {"use max depth": True}},
        "setoption name Use max depth value true",
        None,
    ),
    "combo in another case": (
        {"declares": ODD_OPTIONS},
        {"options": {"Style": "very risky"}},
        "setoption name Style value Very Risky",
        None,
    ),
    "ponders by default": (
        {"declares": "option name Ponder type check default true"},
        {},
        "setoption name Ponder value false",
        None,
    ),
}


@pytest.mark.parametrize(("script", "keys", "line", "unheard"), DIALECTS.values(), ids=DIALECTS)
def test_a_dialect_costs_no_game(tmp_path, script, keys, line, unheard):
    assert ending(play(engine(script | {"log": tmp_path}, **keys), engine())) == MATED
    [heard] = logs(tmp_path).values()
    assert line in heard.splitlines()
    assert not unheard or unheard not in heard


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ({"fault": "claim"}, "false claim of 1/2-1/2"),
        ({"refuses": "usermove", "complaint": "Illegal move"}, "it rejects the move e7e5"),
    ],
    ids=["claim", "rejection"],
)
def test_what_breaks_the_rules_of_xboard(script, reason):
    _, termination, comment = ending(play(engine(script, **XBOARD), engine()))
    assert (termination, comment) == ("rules infraction", f"White breaks the rules: {reason}")


def test_en_passant_reaches_an_engine_without_setboard_as_a_move(tmp_path):
    old = engine({"features": "setboard=0", "fault": "resign", "log": tmp_path}, **XBOARD)
    play(old, engine(), Opening("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9"))
    [heard] = logs(tmp_path).values()
    assert "usermove a2a3\nedit\n#\nPe5\nKe1\nc\nKe8\nPd7\n.\nusermove d7d5\n" in heard


@pytest.mark.parametrize(
    ("info", "comment"),
    [
        ("info depth 4 score cp 90 lowerbound nodes 50", "+0.31/3"),
        ("info depth 4 score upperbound cp -90", "+0.31/3"),
        ("info depth 4 multipv 1 score cp 20|info depth 4 multipv 12 score cp -70", "+0.20/4"),
        ("info depth 4 score cp 20|info depth 5 currmove a2a3", "+0.20/4"),
        ("info depth 4 score mate 3", "+M5/4"),
        ("info depth 4 score mate -3", "-M6/4"),
    ],
    ids=["lower bound", "upper bound", "second line", "unfinished depth", "mates", "is mated"],
)
def test_the_score_of_a_uci_move(info, comment):
    assert play(engine({"info": info}), engine()).next().comments[0].split()[0] == comment


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["3 100002 0 9 Qh5"], "+M3"),
        (["3 -100002 0 9 Kh1"], "-M4"),
        (["3 999998 0 9 Ra1"], "+M1"),
        (["3 29997 0 9 Ra1"], "+M3"),
        (["3 32764 0 9 Ra1"], "+M3"),
        (["3 2500 0 9 Ra1"], "+25.00"),
        (["3 12 0 9 d5", "4 80 0 20 d5 !"], "+0.12"),
        (["4 80 0 20 d5 !"], "+0.80"),
    ],
    ids=["mates", "is mated", "Sjeng", "Phalanx", "16 bits", "no mate", "bound", "only a bound"],
)
def test_the_score_of_an_xboard_move(lines, score):
    assert score_text(thought_of(lines, has_several_lines=False).score) == score


def test_of_several_xboard_lines_the_best_counts():
    assert thought_of(["3 90 0 5 c5", "4 20 0 9 d5", "4 -60 0 9 a5"], True) == (20, 4, 9)


@pytest.mark.parametrize(
    "script",
    [
        *({"fault": "resign", "resigns": line} for line in ("White resigns", "computer resigns")),
        *({"after": line} for line in ("0-1 {White resigns}", "White resigns", "resign")),
        {"after": "0-1 {White resigns}", "features": "ping=0"},
    ],
    ids=str,
)
def test_a_resignation_in_any_words_is_no_loss_on_time(script):
    game = play(engine(script, **XBOARD), engine())
    assert ending(game) == ("0-1", "normal", "White resigns")


def test_no_engine_resigns_for_its_opponent():
    assert ending(play(engine({"after": "Black resigns"}, **XBOARD), engine())) == MATED


@pytest.mark.parametrize("says", ["12. ... {}", "My move is: {}", "1. ... {0}\nMy move is: {0}"])
def test_the_same_move_twice_running_is_two_moves(says):
    start = Opening("r2r2k1/8/8/8/8/8/4R3/1K2R3 w - - 0 1")
    white = engine({"moves": "e2e8,x,e1e8"})
    # With no ping, the second way to write a move is still unread at the next turn.
    script = {"moves": "x,Rxe8,x,Rxe8", "says": says, "features": "ping=0"}
    black = engine(script, timeout=5, **XBOARD)
    game = play(white, black, start, max_moves=2)
    assert [node.san() for node in game.mainline()][1::2] == ["Rxe8", "Rxe8"]


def test_the_moves_of_the_book_count_towards_a_period(tmp_path):
    white = engine({"log": tmp_path}, tc=TimeControl(60, 0, 40), **XBOARD)
    play(white, engine(), opening("f2f3 e7e5"))
    (log,) = logs(tmp_path).values()
    assert log.index("new") < log.index("level 40 1:00 0") < log.index("usermove f2f3")
