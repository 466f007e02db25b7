"""A published site in a real browser, from a plain file server and from the disk."""

import random
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import chess
import pytest

from schweizer import Event
from schweizer.web.server import Server
from tests.browsing import CUT_OFF, HOSTILE, LOWEST_CONTRAST
from tests.helpers import game

ENGINES = {"GameDuration": "00:01:00"}
THOUGHTS = (
    "1. e4 { book } e5 {book} 2. Qh5 { +0.31/12 0.520s, tl=69.580s, n=4 }"
    " (2. Nf3 {no} Nc6 (2... d6)) 2... Nc6 {0.00/9 1.5s}"
    " 3. Bc4!? $1 {-1.20/7 0.1s, tl=9.580s} ; a remark\n"
    "Nf6 {-M2/3 0.2s} {[%clk 1:02:03]} 4. Qxf7# {+M1/1 0.001s, White mates}"
)
# What each ply shows, once the script has been asked for it.
SHOWN = """() => ((all) => ({
  position: document.querySelector(".diagram").ariaLabel.split(" ").slice(1, 3).join(" "),
  pieces: all(".diagram use")
    .map((piece) => piece.getAttribute("href") + piece.getAttribute("transform")).sort(),
  lit: all(".square").map((square) => square.getAttribute("fill")),
  texts: all(".side, .last-move, .scoresheet header, #moves [aria-current]")
    .map((part) => part.innerText.replace(/\\s+/g, " ").trim()),
  moves: document.getElementById("moves").innerText.replace(/\\s+/g, " "),
  chart: all(".scores polyline, .now")
    .map((line) => line.getAttribute("points") ?? line.getAttribute("x1"))
    .map((numbers) => numbers.split(/[ ,]/).map(Number)),
}))((selector) => [...document.querySelectorAll(selector)])"""
EVERY_POSITION = """() => [0, ...document.querySelectorAll("#moves a")].map((_, ply) => {
  viewer.stepTo(ply);
  return document.querySelector(".diagram").ariaLabel.split(" ")[1];
})"""


@contextmanager
def file_server(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def published(tmp_path, text):
    (path := tmp_path / "cup.pgn").write_text(text, "utf-8")
    Event(path).publish(site := tmp_path / "www" / "chess club")
    return site


@pytest.fixture
def page(browser):
    """No script may fail, and no file be missing."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    # The browser gives up on an icon when the page is left.
    page.on("requestfailed", lambda request: "icon" in request.url or faults.append(request.url))
    page.on("response", lambda response: response.status < 400 or faults.append(response.url))
    yield page
    page.close()
    assert faults == []


@pytest.mark.parametrize("place", ["server", "disk"])
def test_a_spectator_goes_from_the_index_to_a_move(page, tmp_path, place):
    games = [game(*("A", HOSTILE)[:: (-1) ** n], "1-0", 1, THOUGHTS, Number=n) for n in range(6)]
    site = published(tmp_path, f'%GamesPerPair 6\n%EventName "{HOSTILE}"\n' + "".join(games))
    with file_server(tmp_path / "www") as address:
        page.goto(f"{address}/chess club/" if place == "server" else (site / "index.html").as_uri())
        page.click(".events a")
        assert page.inner_text("h1") == HOSTILE
        page.click("text=Rounds")
        assert page.locator(".replays b").all_inner_texts() == list("101010")
        page.click(".replays a >> nth=1")
        page.wait_for_selector("#ply-7[aria-current]")
        assert page.inner_text("#players") == f"{HOSTILE} – A"
        assert page.inner_text("#outcome") == "1-0 White mates"
        for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
        assert page.inner_text(".last-move") == "2. Qh5"
        page.click("#back")
        page.wait_for_url(re.compile("#2$"))
        page.reload()
        assert page.inner_text(".last-move") == "1… e5"


def test_the_published_viewer_shows_what_the_served_one_does(page, tmp_path):
    site = published(tmp_path, game("A", "B", "1-0", 1, THOUGHTS, Opening="Scholar's"))
    with Server(tmp_path / "cup.pgn", port=0) as server:
        for ply in range(8):
            page.goto(f"{server.hall.players_address}event/cup/games/1/1/1?ply={ply}")
            served = page.evaluate(SHOWN)
            page.goto((site / "cup/games/1-1-1.html").as_uri() + f"#{ply}")
            assert page.evaluate(SHOWN) == served


def random_game(seed):
    """It castles, promotes and takes en passant whenever it can."""
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    fen = board.shredder_fen() if seed % 4 == 1 else board.fen()
    words, placements = [], [board.board_fen()]
    while len(words) < 160 and (moves := list(board.legal_moves)):
        rare = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
        quiet = [
            m for m in moves if board.piece_type_at(m.from_square) not in (chess.KING, chess.ROOK)
        ]
        move = rng.choice(rare or (quiet if quiet and len(words) < 50 else moves))
        words.append(board.lan(move) if seed % 5 == 0 else board.san(move))
        board.push(move)
        placements.append(board.board_fen())
    return fen, f"1. {' '.join(words)}", placements


def test_the_browser_plays_through_games_as_python_chess_does(page, tmp_path):
    games = [random_game(seed) for seed in range(40)]
    texts = [moves for _, moves, _ in games]
    assert all(any(word in text for text in texts) for word in ("O-O-O", "O-O ", "=N"))
    records = (game("A", "B", "1-0", 1, moves, FEN=fen) for fen, moves, _ in games)
    site = published(tmp_path, "%GamesPerPair 40\n" + "".join(records))
    for number, (_, _, placements) in enumerate(games, 1):
        page.goto((site / f"cup/games/1-1-{number}.html").as_uri())
        assert page.evaluate(EVERY_POSITION) == placements
        assert page.locator(".notice").is_hidden()


@pytest.mark.parametrize(
    ("moves", "tags", "length"),
    [
        ("1. e4 e5 2. Ke3 Nf6", {}, 2),
        ("1. e4 e5 2. Sf3", {}, 2),
        ("1. e4 e5 2. Qh5 f6", {}, 3),
        ("1. d4 e5 2. Nf3 Bb4+ 3. Nbd2 a6 4. Ne4", {}, 6),
        ("1. e4 e5", {"FEN": "nonsense"}, 0),
    ],
)
def test_what_is_no_legal_move_ends_the_replay_and_is_said(page, tmp_path, moves, tags, length):
    site = published(tmp_path, game("A", "B", "1-0", 1, moves, **tags))
    page.goto((site / "cup/games/1-1-1.html").as_uri())
    assert page.locator("#moves a").count() == length and page.locator(".notice").is_visible()


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
@pytest.mark.parametrize("tags", [ENGINES, {}], ids=["engines", "people"])
def test_every_page_can_be_read(page, tmp_path, tags, width, scheme):
    names = ["Stockfish dev16_2022051413", "Łukasiewicz, Katarzyna", "C", "D"]
    records = (
        game(
            *(names[first], names[first ^ number])[:: (-1) ** n],
            "1-0",
            number,
            THOUGHTS,
            N=n,
            **tags,
        )
        for number in (1, 2)
        for first in (0, 3 - number)
        for n in range(5)
    )
    site = published(tmp_path, "%GamesPerPair 5\n" + "".join(records))
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for file in [site / "index.html", *site.glob("cup/*.html"), site / "cup/games/2-1-1.html"]:
        page.goto(file.as_uri())
        assert page.evaluate(CUT_OFF) == [], file
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), file
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5, file
