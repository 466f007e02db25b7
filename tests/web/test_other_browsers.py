"""Results, the phone page and the wall in Firefox and in WebKit, which is Safari's engine."""

import base64
import os
import re
import subprocess
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import pytest

from schweizer import Event
from schweizer.views import viewer
from schweizer.views.markup import stylesheet
from schweizer.web.server import Server
from tests.browsing import (
    CUT_OFF,
    IN_VIEW,
    LONG_NAMES,
    assert_categories_are_named,
    event_text,
    long_names,
    sheets_of,
)
from tests.helpers import entrants, program, rounds, story

webdriver = pytest.importorskip("selenium.webdriver")

UNDER_WAY = entrants("ABCDEF") + rounds("A>D E<B C=F", "B*A F*C D*E")
# By MDN's tables, Safari 15.4 lacks these, and they are what a page is most likely to reach for.
TOO_NEW = r"""(?x)
    AbortSignal\.(timeout|any) | \.to(Sorted|Reversed|Spliced)\( | \.with\( | groupBy | \(\?<[=!]
  | checkVisibility | requestSubmit | requestIdleCallback | showPicker | [Pp]opover | scrollend
  | \binert\b | withResolvers | fromAsync | URL\.(canParse|parse) | Sec-Fetch-Dest
  | container-type | @container | \dcq[whib] | subgrid | overflow(-[xy])?:\ clip | color-mix
  | light-dark\( | text-wrap | \(scripting: | \((width|height)\ [<>] | overscroll-behavior
  | scrollbar-(gutter|width) | field-sizing | user-(in)?valid | break-(after|before):\ avoid
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    # It is to look up no host of its makers.
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, and so gets a screen of its own."""
    driver_path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver, server, folder):
        self.driver, self.server, self.file = driver, server, folder / "cup.pgn"

    def open(self, address, text, size=(1280, 900)):
        self.file.write_text(text, "utf-8")
        self.driver.set_window_size(*size)
        self.driver.get(self.server.hall.directors_address)
        self.driver.get(self.server.hall.players_address + address)

    def run(self, function, selector="*"):
        script = f"return ({function})([...document.querySelectorAll(arguments[0])])"
        return self.driver.execute_script(script, selector)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait_for(self, selector, text, has_focus=False):
        """With no window manager, WebKit's window may be inactive, and nothing matches :focus."""
        from selenium.webdriver.support.wait import WebDriverWait

        chosen = "all.filter(each => each === document.activeElement)" if has_focus else "all"

        def shown():
            # Between two pages, Firefox answers with nothing.
            texts = self.run(f"all => {chosen}.map(each => each.textContent)", selector)
            return " ".join(texts or ())

        WebDriverWait(self.driver, 30, 0.1).until(
            lambda _: text in shown(), f"{text} in {selector}"
        )

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    @property
    def story(self):
        return story(Event(self.file).tournament.with_posted_rounds())


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def window(driver, tmp_path):
    with Server(tmp_path, port=0) as server:
        yield Window(driver, server, tmp_path)
        driver.get("about:blank")


def test_results_by_key_with_an_undo_a_search_and_the_next_round(window):
    window.open("desk/cup/round", UNDER_WAY)
    window.wait_for("tr", "B", has_focus=True)
    window.type(f"10{webdriver.Keys.BACKSPACE}5/3{webdriver.Keys.ENTER}0")
    window.wait_for("#next-step", "Pair round 3", has_focus=True)
    assert window.story[1] == "B>A F=C D<E"
    window.type(webdriver.Keys.ENTER)
    window.wait_for("#messages", "Round 3 is paired")


def test_a_helper_taps_a_result_and_undoes_it(window):
    window.open("results/cup/", UNDER_WAY, (500, 900))
    window.find("[data-board='2'] [value='0-1']").click()
    window.wait_for("#messages", "Round 2, board 2: F – C, 0-1. Saved.")
    assert window.story[1] == "B*A F<C D*E"
    window.find("#last button").click()
    window.wait_for("#messages", "no result (was 0-1)")
    assert window.story[1] == "B*A F*C D*E"


def test_the_door_and_mending_the_round(window):
    window.open("desk/cup/door", entrants("ABCDE"), (500, 900))
    window.find("[value=E]").click()
    window.wait_for("#messages", "Round 1: E is not here.")
    Event(window.file).pair()
    window.open("desk/cup/mend?round=1", window.file.read_text())
    window.find("[name=come]").click()
    window.find("[name=absent][value=A]").click()
    window.wait_for("#question", "A is absent")
    window.find("[data-confirms]").click()
    window.wait_for("#messages", "Round 1 is changed")
    assert Event(window.file).tournament.posted_rounds[1].present == set("BCDE")


def test_a_phone_finds_a_board_and_keeps_its_place_in_the_standings(window):
    window.open("", event_text(60, 1), (500, 800))
    window.find("#q").send_keys("odegaard zo")
    window.wait_for(".ticket", "Ødegaard, Zoë")
    window.driver.get(f"{window.server.hall.players_address}event/cup/standings")
    window.run("([box]) => box.scrollTo(0, 700)", ".scroll")
    event = Event(window.file)
    event.enter_result(event.boards().games[0], "1-0")
    window.wait_for(".tag", "1 of 30")
    assert window.run("([box]) => Math.round(box.scrollTop)", ".scroll") == 700


def test_the_wall_has_whole_names_and_follows_the_event(window):
    window.open("wall?seconds=600", long_names(), (1600, 1000))
    assert set(window.run(IN_VIEW, ".who")) >= set(LONG_NAMES)
    assert window.run(CUT_OFF) == []
    event = Event(window.file)
    event.enter_result(event.boards().games[0], "0-1")
    window.wait_for(".result", "0-1")
    window.type(webdriver.Keys.ARROW_RIGHT)
    window.wait_for(".slide:not([hidden]) h2", "Standings")
    assert window.run(CUT_OFF) == []


def test_paper_from_firefox_names_the_event_the_category_and_the_tiebreaks_on_each_sheet(tmp_path):
    categories = '%Category "Upper" "rating>=2060"\n%Category "Lower" "rating<2060"\n'
    with firefox() as driver, Server(tmp_path, port=0) as server:
        window = Window(driver, server, tmp_path)
        window.open("desk/cup/print?show=categories", event_text(130, 1, categories))
        sheets = sheets_of(base64.b64decode(driver.print_page()))
    assert_categories_are_named(sheets)
    assert all("Spring Open" in sheet and "Buchholz" in sheet for sheet in sheets)


def test_no_script_or_style_uses_what_safari_15_lacks():
    folders = (files(f"schweizer.{package}") / "static" for package in ("web", "site"))
    static = (file for folder in folders for file in folder.iterdir())
    texts = [
        stylesheet(),
        stylesheet(("games",)),
        viewer.script(),
        *(file.read_text("utf-8") for file in static),
    ]
    assert [found[0] for text in texts for found in re.finditer(TOO_NEW, text)] == []
