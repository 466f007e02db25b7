"""`play --serve` with scripted engines in a real browser, and the games' pages on their own."""

import os
import re
import subprocess

import pytest

from schweizer.model.games import Result
from schweizer.play.books.positions import Opening
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import Ply, live_game
from schweizer.play.referee import Adjudication, Verdict
from schweizer.web.app import create_app
from schweizer.web.broadcast import Broadcast
from schweizer.web.context import Hall
from schweizer.web.diagrams import clock_text
from schweizer.web.folder import Folder
from schweizer.web.server import Server
from tests.browsing import CUT_OFF, HOSTILE, IN_VIEW, LONG_NAMES, LOWEST_CONTRAST
from tests.helpers import ROOT, game
from tests.play.helpers import PATIENCE, engine, playing, write_engines

MATE = "1. f3 {-0.50/3 1s} e5 {+0.60/4 1s} 2. g4 {-M2/5 1s} Qh4# {+M1/1 1s, Black mates}"
# Each finds and measures in one step. A locator takes two, and the page may be renewed in between.
PIECE_WIDTH = "document.querySelector('#spot-1 use').getBoundingClientRect().width"
BOARDS_IN_VIEW = f"({IN_VIEW})([...document.querySelectorAll('.live-board')])"


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_a_gauntlet_is_watched_to_its_end_and_stepped_through(browser, tmp_path):
    gate, names = tmp_path / "gate", ["New", HOSTILE]
    write_engines(tmp_path, names, **{name: {"gate": gate, "at": 2} for name in names})
    (tmp_path / "t.pgn").write_text('%System "gauntlet"\n%GamesPerPair 2\n')
    options = ("--tc", "600+0", "-j2", "--serve", "--port", "0", "--no-browser")
    popen = {"stdout": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with playing(tmp_path, *options, env=os.environ | {"PYTHONPATH": str(ROOT)}, **popen) as play:
        printed = dict(play.stdout.readline().split() for _ in range(4))
        assert list(printed) == ["Director:", "Players:", "Helpers:", "Games:"]
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(1000 * PATIENCE)
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(printed["Games:"])
        page.locator(".last-move", has_text="1… e5").nth(1).wait_for()

        assert texts(page, "#spot-1 .side-name bdi") == [HOSTILE, "New"]
        assert texts(page, "#spot-1 .side-score") == ["−0.31/3", "+0.31/3"]
        assert page.locator("#spot-1 .lastmove.e7, #spot-1 .lastmove.e5").count() == 2
        assert page.evaluate(PIECE_WIDTH) > 10 and len(page.evaluate(BOARDS_IN_VIEW)) == 2
        idle, running = texts(page, "#spot-1 .side-clock")
        page.locator("#spot-1 .thinking .side-clock", has_not_text=running).wait_for()
        assert texts(page, "#spot-1 .side-clock")[0] == idle
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(LOWEST_CONTRAST) >= 4.5
        assert page.request.get(f"{printed['Players:']}desk/").status == 403

        page.locator("#spot-1").click()
        page.locator("#outcome", has_text="In progress").wait_for()
        for key in ("ArrowLeft", "ArrowLeft", "ArrowRight"):
            page.keyboard.press(key)
        page.locator("#ply-1[aria-current]").wait_for()
        page.locator("#follow").click()
        page.locator("#ply-2[aria-current]").wait_for()
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        gate.touch()
        page.locator("#outcome", has_text="0-1").wait_for()
        assert texts(page, ".last-move") == ["2… Qh4#"] and not complaints
        assert play.wait(PATIENCE) == 0
        page.keyboard.press("Home")
        page.locator("#offline").wait_for()
        page.close()


def client_for(folder, broadcast=None):
    hall = Hall(Folder(folder / "t.pgn"), 80, lambda: ["localhost"], broadcast=broadcast)
    return create_app(hall).test_client()


def fixture(board, white=None):
    tags = {"Round": "1", "Board": str(board), "Game": "1"}
    tags |= {"White": white or f"W{board}", "Black": "B"}
    return Fixture(tags, engine(), engine(), Opening(), Adjudication())


@pytest.mark.parametrize("size", [(360, 740), (1280, 800), (1920, 1080)])
def test_a_long_name_is_whole_on_a_live_board(browser, tmp_path, size):
    broadcast, page = Broadcast(), browser.new_page(viewport={"width": size[0], "height": size[1]})
    for board in range(1, 7):
        broadcast.game_begins(fixture(board, LONG_NAMES[board % 3]))
    with Server(tmp_path / "t.pgn", port=0, broadcast=broadcast) as server:
        page.goto(f"{server.hall.players_address}games")
        assert set(texts(page, ".side-name bdi")) == {*LONG_NAMES, "B"}
        assert page.evaluate(CUT_OFF) == []
        page.close()


def test_a_finished_game_is_stepped_through_by_links_alone(tmp_path):
    (tmp_path / "t.pgn").write_text(game("A", "B", "0-1", 1, MATE))
    client = client_for(tmp_path)

    def follow(html, name):
        return client.get(re.search(rf'id="{name}"[^>]* href="(.*?)"', html)[1]).text

    assert "/event/t/games" in client.get("/event/t/standings").text
    html = follow(client.get("/event/t/games").text, "game-1-1-1")
    assert "Black mates" in html and "−M1" in html
    html = follow(follow(html, "first"), "forward")
    assert "Position rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b" in html
    for ply in ("-5", "99", "x", "9" * 5000):
        assert client.get(f"/event/t/games/1/1/1?ply={ply}").status_code == 200


def test_the_pages_only_read_and_show_nothing_private(tmp_path):
    text = game("A", "B", "1-0", 1, "1. e4 {born 2011-03-17}", WhiteBorn="2011-03-17")
    (tmp_path / "t.pgn").write_text(f'{text}%player "A" "born=2011-03-17"\n')
    (tmp_path / "other.pgn").write_text(text)
    client = client_for(tmp_path, Broadcast())
    for address in ("/games", "/event/t/games/1/1/1"):
        answer = client.get(address)
        assert answer.status_code == 200 and "2011" not in answer.text
        assert "script-src 'self'" in answer.headers["Content-Security-Policy"]
        assert client.post(address).status_code == 405
        assert client.get(address, headers={"Host": "elsewhere.invalid"}).status_code == 400
    assert client.get("/event/other/games").status_code == 404
    assert client.get("/event/t/games/1/2/1").status_code == 404


@pytest.mark.parametrize("text", [None, '%Rounds "secret"\n'], ids=["missing", "faulty"])
def test_the_boards_do_not_wait_for_the_file(tmp_path, text):
    if text:
        (tmp_path / "t.pgn").write_text(text)
    broadcast = Broadcast()
    client = client_for(tmp_path, broadcast)
    assert "Waiting for the first game" in client.get("/games").text
    before = client.get("/games/version").text
    broadcast.game_moves(fixture(1), live_game([Ply("e2e4", "e4")], Opening(), engine(), engine()))
    html, version = client.get("/games").text, client.get("/games/version").text
    assert "1. e4" in html and "secret" not in html
    assert version != before and f'data-version="{version}"' in html


def test_a_game_keeps_its_spot_until_another_needs_it():
    broadcast = Broadcast()
    for board in (1, 2):
        broadcast.game_begins(fixture(board))
    broadcast.game_ends(fixture(1), PlayedGame(Verdict(Result.DRAW, "", "normal"), "1. e4 *"))
    assert [(g.white, g.is_running) for g in broadcast.games] == [("W1", False), ("W2", True)]
    broadcast.game_begins(fixture(3))
    assert [g.white for g in broadcast.games] == ["W3", "W2"]


def test_a_clock_shows_hours_or_tenths_where_they_matter():
    assert [*map(clock_text, (3723, 123.9, 9.56, 0))] == ["1:02:03", "2:03", "0:09.5", "0:00.0"]


def test_the_servers_options_need_serve(cli):
    run = cli("play", "t.pgn", "--engines", "e.toml", "--port", 0)
    assert run.code == 1 and "need --serve" in run.err
