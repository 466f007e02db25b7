import shutil

import pytest

from tests.helpers import EXAMPLES, program
from tests.play.helpers import finished_games, tournament_in


@pytest.fixture
def example(tmp_path):
    program("stockfish"), program("fairymax")
    return shutil.copytree(EXAMPLES / "engines", tmp_path, dirs_exist_ok=True)


def test_the_swiss_of_real_engines(cli, example):
    run = cli("play", "swiss.pgn", "--engines", "engines.toml", "--openings", "openings.pgn", "-j2")
    assert run.code == 0
    tournament = tournament_in(example / "swiss.pgn")
    assert [(len(r.games), len(r.byes)) for r in tournament.rounds] == [(4, 1)] * 3
    assert not tournament.notices
    for game in finished_games(example / "swiss.pgn"):
        assert game.headers["Termination"] == "normal"
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]


def test_the_cutechess_file_and_the_epd_book(cli, example):
    options = ("--openings", "openings.epd", "--depth", 2, "--rounds", 2, "--resign", "500/2")
    assert cli("play", "new.pgn", "--engines", "engines.json", *options).code == 0
    games = finished_games(example / "new.pgn")
    # The two meet again with the colours reversed, and so on the same opening.
    assert len(games) == 2 and len({game.headers["FEN"] for game in games}) == 1
    assert {game.headers["Termination"] for game in games} <= {"normal", "adjudication"}
