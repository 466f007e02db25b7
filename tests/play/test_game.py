import io

import chess
import chess.pgn
import pytest

from schweizer.errors import InputError
from schweizer.play.clock import Clock
from schweizer.play.engines import Engine, TimeControl
from schweizer.play.game import Fixture, play_game
from schweizer.play.openings import Opening
from schweizer.play.process import check_engines
from schweizer.play.referee import Adjudication, Streak, by_rule
from tests.helpers import program
from tests.play.helpers import SHUFFLE, assert_no_engine_is_left, engine, logs

PROTOCOLS = ["uci", "xboard"]


def play(white, black, opening=None, **adjudication):
    tags = {"White": "W", "Black": "B"}
    fixture = Fixture(tags, white, black, opening or Opening(), Adjudication(**adjudication))
    game = chess.pgn.read_game(io.StringIO(play_game(fixture).pgn))
    assert not game.errors
    return game


def ending(game):
    return game.headers["Result"], game.headers["Termination"], game.end().comments[-1]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_moves_carry_score_depth_and_time(protocol):
    opening = Opening(moves=(chess.Move.from_uci("f2f3"),))
    game = play(engine(protocol=protocol), engine({"score": -250}, protocol=protocol), opening)
    assert ending(game) == ("0-1", "normal", "White is mated")
    comments = [node.comments[0] for node in game.mainline()]
    assert [c.split()[0] for c in comments] == ["book", "-2.50/3", "+0.31/3", "-2.50/3"]
    assert float(comments[1].split()[1].removesuffix("s")) >= 0


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("fault", "keys", "termination", "reason"),
    [
        ("crash", {}, "abandoned", "crashes with exit code 1: out of ?luck] 100?"),
        ("dead", {}, "abandoned", "crashes with exit code 1"),
        ("mute", {"start_timeout": 0.2}, "abandoned", "does not answer"),
        ("hang", {"timeout": 0.2}, "abandoned", "hangs"),
        ("hang", {"tc": TimeControl(0.1)}, "time forfeit", "loses on time"),
        ("hang", {"movetime": 0.1}, "time forfeit", "loses on time"),
        ("illegal", {}, "rules infraction", "breaks the rules"),
        ("none", {}, "rules infraction", "breaks the rules"),
    ],
)
def test_a_fault_loses_the_game_and_leaves_no_process(
    tmp_path, protocol, fault, keys, termination, reason
):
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


def test_a_clock_gains_its_increment_and_its_next_period():
    clock, other = Clock(engine(tc=TimeControl(60, 1, 2))), Clock(engine())
    clock.press(None)
    assert (clock.left, clock.limit(chess.WHITE, other).remaining_moves) == (60, 1)
    clock.press(10)
    limit = clock.limit(chess.BLACK, other)
    assert (limit.black_clock, limit.black_inc, limit.remaining_moves) == (111, 1, 2)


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


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (engine(options={"Hsah": 1}), 'has no option "Hsah"; did you mean "Hash"'),
        (engine(options={"Hash": 9999}), "'Hash' to be at most 1024"),
        (engine(options={"Own Book": "maybe"}), "'Own Book' is true or false"),
        (engine(options={"Ponder": True}), "cannot set Ponder"),
        (engine(protocol="xboard", nodes=5), "cannot search by nodes"),
        (engine({"fault": "dead"}), "no network file"),
        (engine(directory="nowhere"), "there is no directory"),
        (Engine(name="E", command="./nothing --uci"), '"./nothing" is not found'),
        (Engine(name="E", command="sf 'open"), "a quote in its command is left open"),
    ],
)
def test_a_wrong_set_up_is_an_error_and_not_a_loss(faulty, message):
    with pytest.raises(InputError, match=f'engine "E".*{message}'):
        check_engines([faulty], chess960=False)


def test_a_command_is_never_given_to_a_shell(tmp_path):
    command = " ".join(engine({"log": "."}).command) + " x=$(touch${IFS}a);touch${IFS}b>c"
    check_engines([Engine(name="E", command=command, home=str(tmp_path))], chess960=False)
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]


def test_chess960_needs_engines_that_know_it():
    with pytest.raises(InputError, match="cannot play the Chess960"):
        check_engines([engine()], chess960=True)


@pytest.mark.parametrize("name", ["stockfish", "fairymax"])
def test_a_real_engine_mates_from_a_position_with_black_to_move(name):
    protocol = "uci" if name == "stockfish" else "xboard"
    real = Engine(name=name, command=program(name), protocol=protocol, depth=4)
    fen = "r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 30"
    game = play(engine(), real, Opening(fen))
    assert ending(game) == ("0-1", "normal", "White is mated")
    assert (game.headers["FEN"], game.end().san()) == (fen, "Ra1#")


def test_stockfish_castles_in_chess960():
    stockfish = Engine(name="S", command=program("stockfish"), depth=2)
    fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNN1KR w Kkq - 0 1"
    opening = Opening(fen, (chess.Move.from_uci("g1h1"),), chess960=True)
    game = play(stockfish, stockfish, opening, max_moves=3)
    assert (game.headers["Variant"], game.next().san()) == ("Chess960", "O-O")
    assert ending(game)[1] == "adjudication"


def test_real_engines_play_on_a_clock():
    keys = {"tc": TimeControl(1, 0, 40), "margin": 60}
    stockfish = Engine(name="S", command=program("stockfish"), **keys)
    fairymax = Engine(name="F", command=program("fairymax"), protocol="xboard", **keys)
    game = play(stockfish, fairymax, max_moves=4)
    assert (game.headers["TimeControl"], game.headers["PlyCount"]) == ("40/1", "8")
