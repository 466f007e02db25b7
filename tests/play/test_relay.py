"""`play --publish`, and the games in progress for a broadcast."""

import io
import time

import chess.engine
import chess.pgn
import pytest

from schweizer import storage
from schweizer.play.books.positions import Opening
from schweizer.play.engines.driver import mate_in
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame, Ply
from schweizer.play.referee import Adjudication, loss
from schweizer.play.relay import Relay
from schweizer.site.folder import MANIFEST
from tests.play.helpers import PATIENCE, engine, eventually, finished_games, playing, write_engines


def games_in(text):
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not [error for game in games for error in game.errors]
    return games


def fixture(number, board=1):
    tags = {"Round": "2", "White": "A", "Black": "B", "Board": str(board), "Game": str(number)}
    return Fixture(tags, engine(), engine(), Opening(), Adjudication())


def test_clocks_and_scores_read_back_from_whites_side():
    plies = (
        Ply("f2f3", "f3"),
        Ply("e7e5", "e5", 1, 31, clock=3725.9),
        Ply("g2g4", "g4", 1, mate_in(-1), clock=9),
        Ply("d8h4", "Qh4#", 1, mate_in(1)),
    )
    (relay := Relay()).game_moves(fixture(1), LiveGame(plies, None, None))
    (game,) = games_in(relay.pgn())
    nodes = list(game.mainline())
    assert [node.clock() for node in nodes] == [None, 3725, 9, None]
    scores = [node.eval() and node.eval().white() for node in nodes]
    assert scores == [None, chess.engine.Cp(-31), chess.engine.Mate(-1), None]


def test_lichess_can_tell_the_games_apart_and_learns_each_result(monkeypatch):
    relay, ended = Relay(), PlayedGame(loss(chess.WHITE, "resigns"), "")
    for number in (1, 3, 5):
        relay.game_begins(fixture(number))
    relay.game_ends(fixture(1), ended)
    games = games_in(relay.pgn())
    assert [game.headers["Result"] for game in games] == ["0-1", "*", "*"]
    assert len({game.headers["Board"] for game in games}) == 3
    later = time.monotonic() + 121
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert len(games_in(relay.pgn())) == 2
    for board in range(2, 150):
        relay.game_ends(fixture(1, board), ended)
    results = [game.headers["Result"] for game in games_in(relay.pgn())]
    assert (len(results), results.count("*")) == (100, 2)


def test_the_site_follows_the_event(tmp_path):
    gate, site = tmp_path / "gate", tmp_path / "site"
    write_engines(tmp_path, "AB", **{name: {"gate": gate, "at": 2} for name in "AB"})
    with playing(tmp_path, "--rounds", "2", "--publish", "site") as process:
        eventually(lambda: (site / "live.pgn").exists() and "e5" in (site / "live.pgn").read_text())
        (live,) = games_in((site / "live.pgn").read_text())
        assert (live.headers["Result"], len(list(live.mainline()))) == ("*", 2)
        assert 'http-equiv="refresh"' in (site / "t/round-1.html").read_text("utf-8")
        gate.touch()
        assert process.wait(PATIENCE) == 0
    for name in ("live.pgn", "t/games.pgn"):
        assert [game.end().san() for game in games_in((site / name).read_text())] == ["Qh4#"] * 2
    assert not [page for page in site.rglob("*.html") if "refresh" in page.read_text("utf-8")]


@pytest.mark.parametrize("name", ["index.html", "live.pgn", "t/round-1.html"])
def test_a_site_that_cannot_be_written_stops_play_only_at_its_start(cli, tmp_path, name):
    write_engines(tmp_path, "AB")
    (tmp_path / "site/t").mkdir(parents=True)
    (tmp_path / "site" / name).write_text("mine")
    run = cli("play", "t.pgn", "--engines", "e.toml", "--rounds", 1, "--publish", "site")
    is_late = "/" in name
    assert (run.code, (tmp_path / "t.pgn").exists()) == (not is_late, is_late)
    assert run.err.count("did not write") == 1 and (tmp_path / "site" / name).read_text() == "mine"


def test_no_game_waits_for_another_process_that_is_publishing(tmp_path):
    gate, site = tmp_path / "gate", tmp_path / "site"
    write_engines(tmp_path, "AB", **{name: {"gate": gate} for name in "AB"})
    with playing(tmp_path, "--rounds", "3", "--publish", "site") as process:
        eventually((site / "t/round-1.html").exists)
        with storage.locked(site / MANIFEST):
            # The next update is due by then.
            time.sleep(5.5)
            gate.touch()
            eventually(lambda: len(finished_games(tmp_path / "t.pgn")) == 3)
        assert process.wait(PATIENCE) == 0
    assert (site / "t/games/3-1-1.html").exists()
