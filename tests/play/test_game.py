from dataclasses import replace
from datetime import datetime

import chess
import pytest

from schweizer.play.books.positions import Opening
from schweizer.play.clock import Clock
from schweizer.play.engines import pool
from schweizer.play.engines.setup import TimeControl
from schweizer.play.game import Fixture, play_game
from schweizer.play.referee import Adjudication, Streak, by_rule
from tests.play.helpers import (
    SHUFFLE,
    assert_no_engine_is_left,
    ending,
    engine,
    logs,
    opening,
    play,
)

PROTOCOLS = ["uci", "xboard"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_moves_carry_score_depth_and_time(protocol):
    black = engine({"score": -250}, protocol=protocol, tc=TimeControl(600, 1))
    game = play(engine(protocol=protocol), black, opening("f2f3"))
    assert ending(game) == ("0-1", "normal", "White is mated")
    comments = [node.comments[0] for node in game.mainline()]
    assert [c.split()[0] for c in comments] == ["book", "-2.50/3", "+0.31/3", "-2.50/3"]
    _, seconds, clock, nodes = comments[1].split()
    assert float(seconds[:-2]) + float(clock[3:-2]) == pytest.approx(601, abs=0.002)
    assert (clock[:3], nodes) == ("tl=", "n=9")
    assert "tl=" not in comments[2]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_tags_name_the_opening_the_engines_and_the_time(protocol):
    names = (("ECO", "A00"), ("Opening", 'Barnes "x"\n\\'))
    tags = play(engine(protocol=protocol), engine(), opening("f2f3", names=names)).headers
    assert (tags["ECO"], tags["Opening"]) == ("A00", 'Barnes "x" \\')
    assert tags["EngineWhiteName"] == tags["EngineBlackName"] == "Script 1.0"
    start, end = (
        datetime.strptime(tags[name], "%Y-%m-%dT%H:%M:%S %z")
        for name in ("GameStartTime", "GameEndTime")
    )
    assert start <= end
    assert tags["Date"] == f"{start:%Y.%m.%d}"


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("fault", "keys", "termination", "reason"),
    [
        ("crash", {}, "abandoned", "crashes with exit code 1: out of ?luck] 100?"),
        ("dead", {}, "abandoned", "crashes with exit code 1"),
        ("mute", {"start_timeout": 0.2}, "abandoned", "does not answer"),
        ("hang", {"timeout": 0.2}, "abandoned", "hangs"),
        ("flood", {"timeout": 0.2}, "abandoned", "hangs"),
        ("hang", {"tc": TimeControl(0.1)}, "time forfeit", "loses on time"),
        ("hang", {"movetime": 0.1}, "time forfeit", "loses on time"),
        ("illegal", {}, "rules infraction", "breaks the rules"),
        ("none", {}, "rules infraction", "breaks the rules"),
    ],
)
def test_a_fault_loses_the_game_and_leaves_no_process(
    tmp_path, protocol, fault, keys, termination, reason
):
    if (fault, protocol) == ("mute", "xboard"):
        # It may be of the first version, which has no handshake.
        keys, reason = keys | {"timeout": 0.2}, "hangs"
    black = engine({"fault": fault, "log": tmp_path, "child": 1}, protocol=protocol, **keys)
    result, tagged, comment = ending(play(engine({"log": tmp_path}), black))
    assert (result, tagged) == ("1-0", termination)
    assert comment.startswith(f"Black {reason}")
    assert_no_engine_is_left(tmp_path)


def test_a_uci_engine_is_sent_the_whole_game(tmp_path):
    play(engine({"log": tmp_path, "moves": SHUFFLE}), engine({"moves": SHUFFLE}), max_moves=3)
    [heard] = logs(tmp_path).values()
    assert [line for line in heard.splitlines() if line.startswith("position")] == [
        "position startpos",
        "position startpos moves g1f3 g8f6",
        "position startpos moves g1f3 g8f6 f3g1 f6g8",
    ]


def test_an_xboard_engine_may_resign():
    game = play(engine({"fault": "resign", "at": 2}, protocol="xboard"), engine())
    assert ending(game) == ("0-1", "normal", "White resigns")


def test_the_margin_forgives_an_overrun():
    slow = engine({"think": 0.05}, tc=TimeControl(0.01), margin=60)
    assert ending(play(engine(), slow))[:2] == ("0-1", "normal")


def test_time_adds_up_over_the_moves():
    slow = engine({"think": 0.11, "moves": SHUFFLE}, tc=TimeControl(0.3), margin=0)
    assert ending(play(slow, engine({"moves": SHUFFLE})))[:2] == ("0-1", "time forfeit")


@pytest.mark.parametrize(
    ("pieces", "result"),
    [("8/8/8/K7", "1/2-1/2"), ("8/8/P7/K7", "1-0")],
    ids=["a bare king", "a pawn"],
)
def test_a_fallen_flag_loses_only_if_the_other_side_can_mate(pieces, result):
    late = engine({"fault": "hang"}, movetime=0.01, margin=0)
    game = play(engine(), late, Opening(f"6qk/8/8/8/{pieces} b - - 0 1"))
    assert ending(game)[:2] == (result, "time forfeit")


def test_a_clock_gains_its_increment_and_its_next_period():
    clock = Clock(engine(tc=TimeControl(60, 1, 2)))
    clock.press(None)
    assert (clock.left, clock.moves_to_go) == (60, 1)
    clock.press(10)
    assert (clock.left, clock.moves_to_go) == (111, 2)


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ({"tc": TimeControl(600, 1, 40)}, ["go wtime 600000 btime 600000 winc 1000 binc 1000 mov"]),
        ({"movetime": 90}, ["go movetime 90000"]),
        ({"nodes": 500, "init": ("hello",)}, ["hello\nuci", "go nodes 500"]),
        ({"options": {"hash": 64, "Own Book": "False"}}, ["Hash value 64", "Book value false"]),
        ({"protocol": "xboard", "tc": TimeControl(600, 0, 40)}, ["level 40 10:00", "time 60000"]),
        ({"protocol": "xboard", "options": {"King Safety": 7}}, ["option King Safety=7", "sd 1"]),
    ],
)
def test_the_engine_is_told_its_limit_and_options(tmp_path, keys, lines):
    play(engine({"log": tmp_path}, **keys), engine())
    [heard] = logs(tmp_path).values()
    assert [line for line in lines if line not in heard] == []


@pytest.mark.parametrize(
    ("scores", "rules", "result", "plies"),
    [
        ((0, 0), {}, "1/2-1/2", 8),
        ((-700, 600), {"resign": Streak(600, 2)}, "0-1", 4),
        ((700, -700), {"resign": Streak(600, 1)}, "1-0", 2),
        ((-700, 0), {"resign": Streak(600, 2)}, "1/2-1/2", 8),
        ((5, -10), {"draw": Streak(10, 1)}, "1/2-1/2", 2),
        ((5, -10), {"draw": Streak(10, 1), "draw_after": 3}, "1/2-1/2", 6),
        ((5, -11), {"draw": Streak(10, 1)}, "1/2-1/2", 8),
        ((0, 0), {"max_moves": 3}, "1/2-1/2", 6),
    ],
)
def test_adjudication_needs_both_engines_to_agree(scores, rules, result, plies):
    game = play(*(engine({"moves": SHUFFLE, "score": score}) for score in scores), **rules)
    assert ending(game)[:2] == (result, "normal" if plies == 8 else "adjudication")
    assert game.end().ply() == int(game.headers["PlyCount"]) == plies


def test_a_pawn_move_starts_the_count_for_a_draw_again():
    level = engine({"moves": "g1f3,g8f6,a2a3,f6g8,f3g1,g8f6,g1f3", "score": 0})
    assert play(level, level, draw=Streak(10, 2)).headers["PlyCount"] == "6"


def test_scores_from_whites_side_are_turned_round():
    game = play(engine(), engine({"score": 80}, white_scores=True))
    assert game.end().comments[0].startswith("-0.80/3")


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "Stalemate"),
        ("7k/8/6KB/8/8/8/8/8 b - - 0 1", "Insufficient material"),
        ("7k/8/6K1/8/8/8/8/R7 b - - 100 80", "Fifty moves"),
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 80", "Black is mated"),
    ],
)
def test_the_rules_end_a_game(fen, reason):
    assert by_rule(chess.Board(fen)).reason == reason


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("script", "keys", "processes"),
    [({}, {}, 1), ({}, {"restart": True}, 3), ({"fault": "illegal"}, {}, 3)],
    ids=["kept", "restart", "after a fault"],
)
def test_an_engine_runs_on_between_games(tmp_path, protocol, script, keys, processes):
    white = engine({"log": tmp_path} | script, protocol=protocol, **keys)
    games = [play(white, engine(), opening(moves)) for moves in ("", "f2f3", "")]
    assert len(logs(tmp_path)) == processes
    assert list(games[0].mainline_moves()) == list(games[2].mainline_moves())
    pool.dismiss_all()
    assert_no_engine_is_left(tmp_path)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_an_engine_that_dies_between_games_loses_none(tmp_path, protocol):
    white = engine({"log": tmp_path, "games": 1}, protocol=protocol)
    assert [ending(play(white, engine()))[1] for _ in range(2)] == ["normal"] * 2
    assert len(logs(tmp_path)) == 2


def test_an_engine_with_a_large_hash_does_not_wait_while_others_play(tmp_path):
    play(engine({"log": tmp_path}, options={"Hash": 1024}), engine())
    play(engine(), engine())
    assert_no_engine_is_left(tmp_path)


def test_a_fault_leaves_the_last_lines_and_standard_error():
    black = engine({"fault": "crash", "at": 2, "info": "|".join(["info nps 1"] * 100)})
    fixture = Fixture({}, engine(), black, Opening(), Adjudication())
    played = play_game(fixture)
    assert "White < bestmove g2g4\n" in played.last_lines
    assert "Black ! out of [luck] 100%\n" in played.last_lines
    assert ("Black > uci\n" in played.last_lines, played.dialogue) == (False, "")
    assert "Black > uci\n" in play_game(fixture._replace(keeps_dialogue=True)).dialogue


def test_a_game_that_is_no_longer_wanted_ends_its_engines(tmp_path):
    white = replace(engine({"fault": "hang", "log": tmp_path}), timeout=200)
    fixture = Fixture({}, white, engine(), Opening(), Adjudication())
    assert play_game(fixture, is_wanted=lambda: "hanging" not in str(logs(tmp_path))) is None
    assert_no_engine_is_left(tmp_path)


@pytest.mark.parametrize(
    ("fault", "termination"),
    [("resign", "normal"), ("illegal", "rules infraction"), ("crash", "abandoned")],
)
def test_nobody_loses_to_a_bare_king(fault, termination):
    white = engine({"fault": fault}, protocol="xboard")
    result, found, words = ending(play(white, engine(), Opening("7k/8/8/8/8/8/1P6/K7 w - - 0 1")))
    assert (result, found) == ("1/2-1/2", termination) and words.endswith("but cannot be mated")
