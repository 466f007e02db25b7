"""The report, in a real browser with scripts turned off."""

import pytest

from schweizer.views.report import report_html
from tests.helpers import EXAMPLES, entrants, game, program, read, rounds

sync_api = pytest.importorskip("playwright.sync_api")

HOSTILE = "<img src=x onerror=alert(1)> & {{7*7}}"


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    def opened(text, width=1280):
        page = browser.new_page(viewport={"width": width, "height": 800}, java_script_enabled=False)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        (tmp_path / "report.html").write_text(report_html(read(text)), "utf-8")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return opened


def cells(page, selector):
    return [
        row.strip().split("\t") for row in page.locator(f"{selector} tbody tr").all_inner_texts()
    ]


def test_every_part_is_there_and_nothing_is_fetched(show):
    page = show(entrants("ABCDE") + rounds("A>C D=B E", "E*A B*C D"))
    assert cells(page, "#by-name")[0] == ["A", "1", "Black", "E"]
    assert [row[1] for row in cells(page, "#standings")] == list("EABDC")
    assert cells(page, "#crosstable")[1][:4] == ["2", "A", "2500", "5w1"]
    counts = [
        page.locator(part).count() for part in ("article", "polyline", "#ratings circle", "script")
    ]
    assert (counts, len(page.requested)) == ([5, 5, 0, 0], 1)
    page.locator("#standings a", has_text="C").click()
    assert page.locator("article:target h3").inner_text() == "C"


def test_names_stay_text(show):
    page = show(game(HOSTILE, "B", round=1, Site="</title><b>"))
    assert page.locator("#standings a").first.inner_text() == HOSTILE
    assert (page.locator("img").count(), page.locator(".masthead b").count()) == (0, 0)


@pytest.mark.parametrize("width", [360, 1920])
def test_the_page_fits_a_phone_and_a_projector(show, width):
    page = show((EXAMPLES / "club.pgn").read_text("utf-8") + f'%new "{"W" * 90}"', width)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= width / 100


def test_it_prints_without_its_menu(show):
    page = show((EXAMPLES / "club.pgn").read_bytes())
    page.emulate_media(media="print")
    assert not page.locator("nav").is_visible()
    assert page.pdf().startswith(b"%PDF")


def test_a_knock_out_has_its_bracket(show):
    page = show(entrants("ABCDEF") + "%System knockout\n" + rounds("D>E F>C A B"))
    stages = [stage.locator("a").all_inner_texts() for stage in page.locator(".stage").all()]
    assert stages == [list("ADEBCF"), list("ADBF"), []]


def test_the_command_writes_an_event_with_no_games_and_overwrites_its_own_page(cli, tmp_path):
    for _ in range(2):
        assert cli("report", EXAMPLES / "first_round.pgn", "out.html") == (0, "", "")
    assert "Tomás Quiroga" in (tmp_path / "out.html").read_text("utf-8")
    assert [path.name for path in tmp_path.iterdir()] == ["out.html"]
