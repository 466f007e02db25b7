import io
from pathlib import Path

import chess.pgn
import pytest

from schweizer import Result
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.writer import tournament_trf
from schweizer.ratings.pool import period_of
from schweizer.standings import Ranking
from schweizer.systems.history import History
from tests.helpers import game, read

STANDARD = ("1-0", "0-1", "1/2-1/2", "*")
RULINGS = {
    "1/2-0": (Result.ONLY_WHITE_DRAWS, 0.5, 0),
    "0-1/2": (Result.ONLY_BLACK_DRAWS, 0, 0.5),
    "0-0p": (Result.BOTH_LOSE, 0, 0),
    "0-0": (Result.DOUBLE_FORFEIT, 0, 0),
}


def record(result, movetext, more=""):
    return f'[Round "1"]\n[White "A"]\n[Black "B"]\n[Result "{result}"]\n{more}\n{movetext}\n'


def only_game(text):
    (only,) = read(text).rounds[0].games
    return only


@pytest.mark.parametrize(
    ("text", "result"),
    [
        pytest.param(record("1/2-0", "1. d4 d5 1/2-0"), "1/2-0", id="half to White"),
        pytest.param(record("0-1/2", "1. d4 0-1/2 {late}"), "0-1/2", id="half to Black"),
        pytest.param(record("0-½", "1. d4 d5 0-½"), "0-1/2", id="fraction sign"),
        pytest.param(record("0.5 - 0", "1. d4 d5 0.5 - 0"), "1/2-0", id="spaced decimal"),
        pytest.param(record("*", "1. d4 d5 0-0.5"), "0-1/2", id="token alone"),
        pytest.param(record("0-0", "1. d4 d5 0-0"), "0-0 played", id="zeros after moves"),
        pytest.param(record("0-0", "1. d4 d5 *"), "0-0 played", id="zeros in the tag alone"),
        pytest.param(record("0-0", "0-0"), "-:-", id="zeros with no moves"),
        pytest.param(record("-:-", "1. d4 *"), "-:-", id="a double forfeit that says so"),
        pytest.param(
            record("0-0", "1. d4 *", '[Termination "unplayed"]\n'), "-:-", id="as version 1 wrote"
        ),
        pytest.param(
            record("1-0", "*", '[ArbiterResult "1/2-0"]\n'), "1-0", id="typed over a ruling"
        ),
    ],
)
def test_an_arbiters_results_are_read(text, result):
    assert only_game(text).result is Result(result)


@pytest.mark.parametrize("typed", RULINGS)
def test_a_ruling_is_entered_scored_and_taken_back(cli, typed):
    result, *points = RULINGS[typed]
    before = game("A", "B", "*", 1) + game("C", "D", "1-0", 1)
    path = Path("e.pgn")
    path.write_text(before)
    assert cli("result", "e.pgn", f"1={typed}")[0] == 0
    event = read(path.read_text())
    assert event.rounds[0].games[0].result is result
    scores = {standing.name: standing.points for standing in Ranking(event).table}
    assert [scores["A"], scores["B"]] == points
    assert History(event).cards["A"].colours == ("" if result.is_forfeit else "W")
    assert [played.white for played in period_of(event).games] == ["C"]
    assert '[Result "*"]' in path.read_text()
    assert cli("result", "e.pgn", "--round", "1", "1=*")[0] == 0
    assert path.read_text() == before


@pytest.mark.parametrize("result", Result, ids=lambda result: result.name)
def test_every_result_is_written_as_standard_pgn_and_survives_trf(result):
    event = read(game("A", "B", result.value, 1) + game("C", "D", "1-0", 1))
    text = tournament_pgn(event)
    written = chess.pgn.read_game(io.StringIO(text[text.index("[") :]))
    assert written.headers["Result"] in STANDARD
    assert f"\n\n{written.headers['Result']}\n\n[" in text
    assert read(text).rounds == read(tournament_trf(event)).rounds == event.rounds


def test_an_unplayed_draw_is_scored_and_not_rated():
    event = read(game("A", "B", "1/2-1/2", 1, Termination="Unplayed"))
    assert [standing.points for standing in Ranking(event).table] == [0.5, 0.5]
    assert not list(period_of(event).games)
    assert "2 w D" in tournament_trf(event)
