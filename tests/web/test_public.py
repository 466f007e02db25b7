"""The phone page and the wall, in a real browser whose clock the tests wind forward."""

import gzip
import io
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import segno

from schweizer import Event
from schweizer.views.report.documents import Documents
from schweizer.web.app import create_app
from schweizer.web.context import Hall
from schweizer.web.folder import Folder
from schweizer.web.server import Server
from tests.browsing import (
    CUT_OFF,
    HOSTILE,
    IN_VIEW,
    LONG_NAMES,
    LONG_TITLE,
    LOWEST_CONTRAST,
    cells,
    event_text,
    long_names,
    names,
)
from tests.helpers import entrants, game, rounds

PHONE = {"width": 360, "height": 740}
WALL = {"width": 1920, "height": 1080}
CLUB = (
    entrants(["Ødegaard, Åse", "Müller, Jan", "Müller, Eva", "O’Neil, Pat", "Wolf, Kim"])
    + '%player "Müller, Eva" "born=2011-03-17"\n%Category "Youth" "born>=2008"\n'
    + '%Prizes "Youth" "Book"\n'
    + game("Ødegaard, Åse", "Müller, Eva", "1-0", 1)
    + game("O’Neil, Pat", "Müller, Jan", "*", 1)
    + game("Wolf, Kim", "BYE", "1-0", 1)
)


class Visit:
    """A server on a folder of events, and one browser window."""

    def __init__(self, browser, folder, viewport, events):
        for key, text in events.items():
            (folder / f"{key}.pgn").write_text(text, "utf-8")
        self.running = ExitStack()
        self.address = self.running.enter_context(Server(folder, port=0)).hall.players_address
        self.page = browser.new_page(viewport=viewport)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.clock.install()

    def open(self, path=""):
        self.page.goto(self.address + path)
        return self.page

    def within_seconds(self, selector):
        """Waits for what one poll brings, which is due in at most five seconds."""
        self.page.clock.fast_forward(5000)
        self.page.locator(selector).wait_for(timeout=20_000)


@pytest.fixture
def visit(browser, tmp_path):
    visits = []

    def begin(viewport, **events):
        visits.append(Visit(browser, tmp_path, viewport, events))
        return visits[-1]

    yield begin
    for own in visits:
        own.page.close()
        own.running.close()
        assert own.errors == []


@pytest.fixture
def get(tmp_path):
    """Asks for a page without a browser, as if the laptop were on a hall's network."""
    client = create_app(
        Hall(Folder(tmp_path), 80, lambda: ["192.168.1.7", "localhost"])
    ).test_client()

    def page(path, **events):
        for key, text in events.items():
            (tmp_path / f"{key}.pgn").write_text(text, "utf-8")
        return client.get(path)

    page.client = client
    return page


def words(locator):
    return " ".join(locator.inner_text().split())


def test_a_phone_finds_my_board_remembers_me_and_follows_the_event(visit, tmp_path):
    phone = visit(PHONE, club=CLUB)
    page = phone.open()
    page.get_by_label("Find your name").fill("odeg")
    assert words(page.locator(".seat")) == "Board 1 White against Müller, Eva 2480"
    phone.open()
    assert page.locator(".ticket h2").inner_text() == "Ødegaard, Åse"
    Event(tmp_path / "club.pgn").pair()
    phone.within_seconds(".ticket:has-text('Round 2')")
    assert [row[-2] for row in cells(page, ".card")] == ["won", "to play"]
    page.get_by_role("link", name="Standings").first.click()
    page.get_by_role("link", name="Müller, Jan").click()
    assert "Postponed from round 1: Black against O’Neil, Pat" in words(page.locator(".ticket"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="My board").click()
    assert page.locator(".ticket h2").inner_text() == "Ødegaard, Åse"
    page.get_by_role("link", name="Forget it").click()
    assert phone.open().locator(".ticket").count() == 0


@pytest.mark.parametrize("path", ["?q=eva", "wall"])
def test_a_page_is_legible_in_both_schemes_and_says_when_the_server_is_lost(visit, path):
    own = visit(PHONE if "q" in path else WALL, club=CLUB)
    page = own.open(path)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    assert not page.get_by_role("alert").is_visible()
    own.running.close()
    own.within_seconds("[role=alert]:has-text('No connection')")
    assert len(page.get_by_role("alert").evaluate_all(IN_VIEW)) == 1


def test_the_wall_has_thirty_boards_on_a_page_and_shows_news(visit, tmp_path):
    wall = visit(WALL, open=event_text(60, 0))
    page = wall.open("wall?seconds=600")
    assert page.locator(".board").evaluate_all(IN_VIEW) == [str(n + 1) for n in range(30)]
    path = tmp_path / "open.pgn"
    path.write_text(path.read_text("utf-8").replace('[Result "*"]', '[Result "0-1"]'), "utf-8")
    wall.within_seconds(".result:text('0-1') >> nth=29")
    page.keyboard.press("ArrowRight")
    assert words(page.locator("h2:visible")) == "Standings After round 1"
    Event(path).pair()
    wall.within_seconds("h2:has-text('Pairings Round 2')")


@pytest.mark.parametrize(
    "viewport", [WALL, {"width": 1024, "height": 768}], ids=["full HD", "an old projector"]
)
def test_the_wall_turns_through_every_player_of_every_section(visit, viewport):
    events = {"a": event_text(201, 0), "b": "%Rounds many\n", "c": entrants([HOSTILE])}
    page = visit(viewport, **events).open("wall?show=pairings")
    seen, headings = [], []
    for _ in range(int(page.locator("output").inner_text().split()[-1])):
        seen += page.locator(".who").evaluate_all(IN_VIEW)
        headings.append(words(page.locator("h2:visible")))
        size, spill = page.locator(".slide-body:visible").evaluate("""body => [
          parseFloat(getComputedStyle(body).fontSize),
          body.scrollWidth - body.clientWidth + body.scrollHeight - body.clientHeight]""")
        assert (size >= 0.022 * viewport["height"], spill) == (True, 0)
        page.clock.fast_forward(12_000)
    assert sorted(seen) == sorted([*names(201), HOSTILE])
    assert headings[-3:] == ["Pairings Round 1", "b", "Start list 1 player"]
    assert page.locator("output").inner_text().startswith("Page 1 ")


@pytest.mark.parametrize("viewport", [WALL, {"width": 1024, "height": 768}], ids=["HD", "old"])
def test_long_names_and_a_long_title_are_whole_on_every_slide(visit, viewport):
    wall = visit(viewport, open=long_names(), cup=long_names("knockout"))
    page, seen = wall.open("wall?show=pairings,by-name,standings,bracket,start-list"), set()
    for _ in range(int(page.locator("output").inner_text().split()[-1])):
        assert page.evaluate(CUT_OFF) == [], words(page.locator("h2:visible"))
        seen.update(page.locator(".who, .slide-event").evaluate_all(IN_VIEW))
        page.keyboard.press("ArrowRight")
    assert seen >= {*LONG_NAMES, LONG_TITLE}


def test_a_phone_has_every_name_whole_and_shows_where_there_are_more_columns(visit):
    phone = visit(PHONE, open=long_names() + '%Prizes "Overall" "100 pounds"\n')
    for key in (
        "pairings",
        "by-name",
        "prizes",
        "crosstable",
        "start-list",
        "?q=wolf",
        "standings",
    ):
        page = phone.open(f"event/open/{key}")
        assert page.evaluate(CUT_OFF) == [], key
        sizes = page.locator("thead th").evaluate_all("""all => all.map((heading) =>
          parseFloat(getComputedStyle(heading).fontSize))""")
        assert min(sizes) >= 12, key
    table = page.locator(".scroll")
    box = table.bounding_box()
    edge = {"x": box["x"] + box["width"] - 8, "y": box["y"], "width": 8, "height": 200}
    with_more = page.screenshot(clip=edge)
    table.evaluate("box => box.scrollTo(60, 0)")
    on_top = page.locator("tbody .name").first.evaluate("""(cell) => {
      const box = cell.getBoundingClientRect();
      return cell.contains(document.elementFromPoint(box.right - 5, box.top + 15)) }""")
    assert on_top and page.screenshot(clip=edge) == with_more
    table.evaluate("box => box.scrollTo(999, 0)")
    assert page.screenshot(clip=edge) != with_more


def test_a_phone_keeps_its_place_in_the_standings_while_results_come_in(visit, tmp_path):
    phone, event = visit(PHONE, open=event_text(60, 1)), Event(tmp_path / "open.pgn")
    page = phone.open("event/open/standings")
    page.locator(".scroll").evaluate("box => { scrollTo(0, 100); box.scrollTo(40, 700) }")
    event.enter_result(event.boards().games[0], "1-0")
    phone.within_seconds(".tag:has-text('1 of 30')")
    place = page.locator(".scroll").evaluate("box => [scrollY, box.scrollLeft, box.scrollTop]")
    assert place == [100, 40, 700]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_white_is_the_lightest_in_its_mark_and_black_the_darkest(visit, scheme):
    page = visit(WALL, club=CLUB).open("wall?show=pairings")
    page.emulate_media(color_scheme=scheme)
    shades = []
    for piece in page.locator(".piece").all():
        # At the middle and near a corner, where the dot must stand out from a light ground.
        shades += page.evaluate(SHADES, list(piece.screenshot()))
    white, _, black, around_black = shades
    assert (white, black) == (255, 0) and around_black > 120


SHADES = """async (png) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const shade = (at) => canvas.getImageData(at * image.width, at * image.height, 1, 1).data[0];
  return [shade(0.5), shade(0.1)];
}"""


def test_a_whole_name_finds_a_namesake_too(visit):
    text = entrants(["Eva Lind", "Bo Ek"]) + game("Eva Lind", "Bo Ek", "*", 1)
    phone = visit(PHONE, club=text + '%new "Eva Lind (#2)"\n')
    found = phone.open("?q=Eva Lind").locator(".ticket h2")
    assert found.all_inner_texts() == ["Eva Lind", "Eva Lind (#2)"]


def test_a_short_name_gets_its_board_above_the_many_that_contain_it(get):
    html = get("/?q=Li", club=entrants(["Lind", "Lie", "Ali", "Li", "Lien"])).text
    assert (html.count('class="ticket"'), html.count("<li><a")) == (1, 4)


def test_an_early_forfeit_leaves_the_list_by_name_on_the_wall(visit, tmp_path):
    wall, event = visit(WALL, open=event_text(120, 0)), Event(tmp_path / "open.pgn")
    for game_, result, kind in zip(
        event.boards().games, ["+:-", "1-0"], ["by-name", "standings"], strict=False
    ):
        event.enter_result(game_, result)
        assert wall.open("wall").locator(".slide").last.get_attribute("data-kind") == kind


def test_the_wall_marks_leaders_only_while_they_are_few(visit):
    page = visit(WALL, a=event_text(30, 1), b=rounds("A>B C=D")).open("wall?show=standings")
    assert page.locator("[data-event=a] .leader").count() == 0
    assert page.locator("[data-event=b] .leader").count() == 1


def test_a_section_with_rounds_left_stays_through_a_rest_day(visit, tmp_path):
    left, over = (f'%Rounds "{length}"\n' + rounds("Resting>B") for length in (5, 1))
    hall = visit(WALL, seniors=left, blitz=over.replace("Resting", "Done"), today=rounds("G*H"))
    for key in ("seniors", "blitz"):
        os.utime(tmp_path / f"{key}.pgn", (time.time() - 3 * 86_400,) * 2)
    shown = (
        hall.open("wall").locator("[data-event]").evaluate_all("e => e.map(x => x.dataset.event)")
    )
    assert shown == ["seniors", "today"]
    assert hall.open("?q=resting").locator(".ticket h2").inner_text() == "Resting"


def test_a_correction_to_an_event_of_last_year_does_not_put_it_on_the_wall(get):
    old, new = (f'%Rounds "1"\n%StartDate "{day}"\n' for day in ("2025-03-01", "2026-03-01"))
    planned = '%StartDate "2026-06-01"\n' + entrants("AB")
    html = get("/wall", old=old + rounds("A>B"), new=new + rounds("A>C"), planned=planned).text
    assert re.findall('data-event="(.*?)"', html) == ["new", "planned"]


def test_the_games_of_a_folder_have_an_address_of_their_own(visit):
    played = game("Alder", "Birch", "1-0", 1, "1. e4 e5")
    hall = visit(PHONE, a=rounds("A>B"), b=played, c=played.replace("Test", "Other"))
    page = hall.open("games")
    assert "Alder" in page.locator(".finished").inner_text()
    page.get_by_role("link", name="Other").click()
    assert page.locator("h1").inner_text() == "Other"


def test_in_a_crowd_results_wait_a_little_and_a_new_round_does_not(get, tmp_path, monkeypatch):
    monkeypatch.setattr("schweizer.web.editions._SECONDS_KEPT", 600)
    monkeypatch.setattr("schweizer.web.editions._CROWD", 0)
    get("/event/club/pairings", club=rounds("A*B C*D"))
    event = Event(tmp_path / "club.pgn")
    event.enter_results(dict.fromkeys(event.boards().games, "0-1"))
    assert "0-1" not in get("/event/club/pairings").text
    event.pair()
    assert "Round 2" in get("/event/club/pairings").text


def test_an_empty_wall_shows_the_first_event_when_it_comes(visit, tmp_path):
    wall = visit(WALL)
    assert wall.open("wall").locator("h2").inner_text() == "No event yet"
    (tmp_path / "cup.pgn").write_text("%System knockout\n" + entrants("AB") + rounds("A<B"))
    wall.within_seconds("h2:has-text('Won by B')")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("MULLER", ["Müller, Eva", "Müller, Jan"], id="a family"),
        pytest.param("mueller eva", ["Müller, Eva"], id="an umlaut spelt out"),
        pytest.param("jan müller", ["Müller, Jan"], id="first name first"),
        pytest.param("o'neil", ["O’Neil, Pat"], id="a straight apostrophe"),
        pytest.param("ase ode", ["Ødegaard, Åse"], id="no special letters"),
        pytest.param("<u>(zz", [], id="markup"),
    ],
)
def test_search(get, text, expected):
    html = get(f"/?q={text}", club=CLUB).text
    tickets = html.split('class="ticket"')[1:]
    assert [ticket.split("</a>")[0].rpartition(">")[2] for ticket in tickets] == expected
    assert "<u>" not in html


def test_no_players_page_has_a_date_of_birth(get):
    keys = "pairings by-name standings categories prizes crosstable progress start-list wall"
    paths = [*keys.split(), "?q=eva", "player?name=Müller, Eva", "wall?show=start-list"]
    get("/", club=CLUB)
    for path in paths:
        response = get(f"/event/club/{path}")
        assert (response.status_code, "Müller, Eva" in response.text) == (200, True), path
        assert not re.search(r"\b2011\b", response.text), path


@pytest.mark.parametrize(
    ("path", "address"),
    [
        ("/wall", "http://192.168.1.7:80/"),
        ("/event/club/wall", "http://192.168.1.7:80/event/club/"),
    ],
)
def test_the_qr_code_leads_to_the_phone_page_and_holds_no_key(get, path, address):
    drawn = io.BytesIO()
    segno.make_qr(address, error="l").save(drawn, kind="svg")
    modules = drawn.getvalue().decode().partition(' d="')[2].partition('"')[0]
    html = get(path, club=CLUB).text
    assert (f'd="{modules}"' in html, "key=" in html) == (True, False)


def test_the_wall_leaves_out_old_events_but_not_last_weeks_open_games(get, tmp_path):
    get("/", old=rounds("A>B"), league=rounds("C*D"), forgotten=rounds("E*F"), today=rounds("G>H"))
    for key, days in {"old": 7, "league": 7, "forgotten": 300}.items():
        os.utime(tmp_path / f"{key}.pgn", (time.time() - days * 86_400,) * 2)

    def shown(path):
        return [part.partition('"')[0] for part in get(path).text.split('data-event="')[1:]]

    assert shown("/wall") == ["league", "today"]
    assert shown("/wall?event=old&event=today") == ["old", "today"]
    assert "/event/old/standings" in get("/").text


def test_a_broken_file_tells_the_players_nothing_of_its_lines(get):
    get("/", good=CLUB, bad='%new "Eva" "2011-03-17"\n')
    assert "Müller, Jan" in get("/?q=jan").text
    for path in ("/", "/wall", "/event/bad/", "/event/bad/standings"):
        assert "2011-03" not in get(path).text


@pytest.mark.parametrize("path", ["player?name=Nobody", "player", "slips", "../gone/standings"])
def test_what_does_not_exist_is_not_found(get, path):
    assert get(f"/event/club/{path}", club=CLUB).status_code == 404


def test_a_page_is_packed_for_a_browser_that_asks(get):
    plain = get("/event/club/standings", club=CLUB)
    packed = get.client.get("/event/club/standings", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.data) == plain.data


def test_nobody_waits_for_a_slow_reading_and_an_old_page_asks_again(get, monkeypatch):
    get("/event/club/standings", club=rounds("A>B C>D"))
    is_reading, may_finish = threading.Event(), threading.Event()

    def slowly(*arguments, **options):
        is_reading.set()
        may_finish.wait(20)
        return Documents(*arguments, **options)

    def is_current(html):
        return f'data-version="{get("/version/club").text}"' in html

    monkeypatch.setattr("schweizer.web.editions.Documents", slowly)
    get("/version", club=rounds("A>B C>D", "C>A B>D"))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(get.client.application.test_client().get, "/event/club/standings")
        assert is_reading.wait(20)
        meanwhile = get("/event/club/standings").text
        may_finish.set()
    assert ("After round 1" in meanwhile, is_current(meanwhile)) == (True, False)
    assert ("After round 2" in first.result().text, is_current(first.result().text)) == (True, True)


def test_a_file_that_breaks_is_not_shown_as_it_was(get):
    assert get("/event/club/standings", club=CLUB).status_code == 200
    assert get("/event/club/standings", club="%Rounds many\n").status_code == 409
    assert get("/event/club/standings", club=CLUB).status_code == 200


@pytest.mark.parametrize(("result", "stages"), [("*", []), ("1-0", ["Last 16", "Quarter-finals"])])
def test_the_wall_has_a_large_bracket_from_the_last_16_on(get, result, stages):
    text = "%System knockout\n" + entrants(f"P{n}" for n in range(1, 18))
    text += game("P16", "P17", result, 1)
    assert re.findall('class="stage-name">(.*?)<', get("/wall", cup=text).text)[:2] == stages


def test_the_wall_spells_its_address_as_one_would_type_it(get):
    assert ">192.168.1.7:80/event/höst</a>" in get("/event/höst/wall", höst=CLUB).text


def test_a_phone_makes_one_request_a_poll_while_news_keeps_coming(visit, tmp_path):
    phone, event = visit(PHONE, club=rounds("A*B C*D")), Event(tmp_path / "club.pgn")
    # Only the test polls.
    phone.page.add_init_script("window.setTimeout = () => 0")
    page, asked = phone.open("event/club/pairings"), []
    page.on("request", lambda request: asked.append(request.url.split("/")[3]))
    for game_ in event.boards().games:
        event.enter_result(game_, "0-1")
        page.evaluate("live.poll()")
    assert page.locator("main").inner_text().count("0-1") == 2
    for _ in range(3):
        page.evaluate("live.poll()")
    assert [kind for kind in asked if kind != "static"] == ["version", *["event"] * 4, "version"]
