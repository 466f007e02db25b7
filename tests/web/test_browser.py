"""The desk in a real browser, against the real server."""

import errno
import os
import random
import re

import pytest

from schweizer.model.names import plain
from tests.browsing import CUT_OFF
from tests.helpers import entrants, read, rounds, story

expect = pytest.importorskip("playwright.sync_api").expect

UNDER_WAY = entrants("ABCDEF") + rounds("A>D E<B C=F", "B*A F*C D*E")
KEYS = {"1": "1-0", "5": "1/2-1/2", "0": "0-1"}


def start(page, names, system=None, length=None):
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Cup")
    if system:
        page.check(f"[value={system}]")
    if length:
        page.get_by_label("Rounds", exact=True).fill(length)
    page.keyboard.press("Enter")
    expect(page.locator("#name")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type("".join(f"{name}\n" for name in names))
    expect(page.locator("h1")).to_have_text(f"{len(names)} players")


def type_results(page, keys):
    expect(page.locator("tr[data-result='*']").first).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type(keys)


def test_a_newcomer_has_round_1_on_the_wall_with_two_clicks(hall):
    names = [
        f"{first} {last}" for first in ("Ann", "Bo", "Cy", "Åse") for last in ("Ek", "Moen", "Vik")
    ]
    page = hall.open()
    start(page, names)
    page.get_by_text("Pair round 1").dblclick()
    with page.expect_popup() as opened:
        page.get_by_text("Show on the wall").click()
    for name in names:
        expect(opened.value.locator("body")).to_contain_text(name)
    tournament = hall.event.tournament
    assert [player.name for player in tournament.players] == names
    assert [len(round_.games) for round_ in tournament.posted_rounds.values()] == [6]


def test_thirty_results_take_thirty_keys_and_one_too_many_does_nothing(hall):
    keys = "".join(random.Random(1).choices(list(KEYS), k=30))
    page = hall.open("desk/cup/round", entrants(f"P{n}" for n in range(60)))
    page.get_by_text("Pair round 1").click()
    type_results(page, keys + ("0" if keys[-1] == "1" else "1"))
    expect(page.get_by_text("Pair round 2")).to_be_focused()
    assert [game.result.value for game in hall.event.boards().games] == [KEYS[key] for key in keys]
    page.reload()
    page.go_back()
    assert len(hall.event.tournament.posted_rounds) == 1


@pytest.mark.parametrize(
    ("system", "length", "each_round", "points"),
    [
        ("swiss", "3", ["10", "51", "01"], 9),
        ("dutch", "2", ["10", "51"], 6),
        ("roundrobin", None, ["1", "5", "0"], 3),
        # The level final gets an extra game.
        ("knockout", None, ["1", "5", "0"], None),
    ],
    ids=["Swiss", "Dutch", "round robin", "knock-out"],
)
def test_a_whole_event_by_keyboard(hall, system, length, each_round, points):
    page = hall.open()
    start(page, "ABCDE" if length else "ABC", system, length)
    page.locator("#next-step").focus()
    for keys in each_round:
        page.keyboard.press("Enter")
        type_results(page, keys)
        expect(page.locator("#next-step")).to_be_focused()
    expect(page.locator("#step")).to_contain_text("The event is over")
    games = [game for round_ in hall.event.tournament.rounds for game in round_.games]
    assert sorted(game.result.value for game in games) == sorted(
        KEYS[k] for k in "".join(each_round)
    )
    page.keyboard.press("Enter")
    table = hall.event.standings().players
    expect(page.locator(".champion")).to_contain_text(table[0].name)
    assert points in (None, sum(place.points for place in table))
    page.get_by_role("link", name="Print", exact=True).click()
    page.wait_for_url("**/print?*")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_slips_in_any_order_a_forfeit_and_a_correction(hall):
    page = hall.open("desk/cup/round", UNDER_WAY)
    type_results(page, "/3\n+/c\n=")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Delete")
    page.keyboard.type("0")
    expect(page.locator("#messages")).to_contain_text("F – C, 0-1. Saved.")
    assert story(hall.event.tournament)[1] == "B*A F<C D+E"


def test_other_programs_changes_appear_and_disturb_no_typing_and_no_focus(hall):
    players, boards = hall.open("desk/cup/players", UNDER_WAY), hall.open("desk/cup/round")
    settings = hall.open("desk/cup/settings/")
    players.keyboard.type("Gud")
    boards.keyboard.press("ArrowDown")
    settings.get_by_label("Rounds", exact=True).fill("4")
    hall.event.add("Rounds", 9)
    hall.event.add("EventName", "Renamed")
    hall.event.amend(move=[("F", 3)])
    expect(boards.locator("tr:focus")).to_contain_text(re.compile(r"3\s+F"))
    expect(players.locator(".brand")).to_contain_text("Renamed")
    expect(settings.locator(".brand")).to_contain_text("Renamed")
    players.keyboard.type("run\n")
    boards.keyboard.type("1")
    settings.keyboard.press("Enter")
    expect(settings.locator("#messages")).to_contain_text("“Rounds” has become “9”")
    expect(players.locator("#players")).to_contain_text("Gudrun")
    expect(boards.locator("#step")).to_contain_text("2 results to enter")
    assert hall.event.boards().games_of("F")[0].result.value == "1-0"


# Shows the page again, with every element changed and new ones in front of the forms.
RENEW = """async () => {
  const page = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  for (const element of page.querySelectorAll("main *")) element.dataset.renewed = "";
  for (const form of page.querySelectorAll("main form")) form.before(page.createElement("p"));
  page.querySelector("main").prepend(page.createElement("div"));
  live.show(page.documentElement.outerHTML);
}"""


def test_a_renewal_keeps_what_is_typed_chosen_opened_and_scrolled(hall):
    page = hall.open("desk/cup/players", entrants([f"Player {n}" for n in range(80)]))
    page.get_by_text("Import a spreadsheet").click()
    page.get_by_label("Or a list").fill("Ann")
    page.get_by_label("Find a player").fill("play")
    page.locator("#name").fill("Gurun")
    page.locator("#name").evaluate("field => field.setSelectionRange(2, 2)")
    page.evaluate("scrollTo(0, 600)")
    row = page.locator("#players tr").nth(30)
    top = row.bounding_box()["y"]
    page.evaluate(RENEW)
    assert row.bounding_box()["y"] == pytest.approx(top, abs=1)
    page.keyboard.type("d")
    expect(page.locator("#name[data-renewed]")).to_have_value("Gudrun")
    expect(page.get_by_label("Find a player")).to_have_value("play")
    expect(page.get_by_label("Or a list")).to_be_visible()
    expect(page.get_by_label("Or a list")).to_have_value("Ann")

    hall.event.pair()
    page = hall.open("desk/cup/export")
    page.locator("#paper [type=checkbox]").first.click()
    page.locator("#paper [type=checkbox]").last.click()
    sent = "[...new FormData(document.getElementById('paper'))]"
    chosen = page.evaluate(sent)
    page.evaluate(RENEW)
    assert page.evaluate(sent) == chosen


def test_with_a_full_disk_nothing_is_shown_as_saved_and_nothing_typed_is_lost(hall, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    boards, players = hall.open("desk/cup/round", UNDER_WAY), hall.open("desk/cup/players")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        type_results(boards, "10")
        players.keyboard.type("Gro")
        players.keyboard.press("Tab")
        players.keyboard.type("1700\n")
        expect(boards.locator("[data-state=unsaved]")).to_have_count(2)
        expect(players.locator("#name")).to_have_value("Gro")
    expect(boards.locator("#messages")).to_contain_text("Not saved. The disk is full")
    expect(boards.locator("[aria-pressed=true]")).to_have_count(0)
    boards.get_by_text("Save again").first.click()
    players.keyboard.press("Enter")
    expect(boards.locator("[aria-pressed=true]")).to_have_count(2)
    expect(boards.locator("#messages .bad")).to_have_count(0)
    expect(players.locator("#players")).to_contain_text("1700")
    assert story(hall.event.tournament)[1] == "B>A F<C D*E"


def test_a_page_that_has_lost_the_server_says_so_and_saves_once_it_is_back(hall):
    page = hall.open("desk/cup/round", UNDER_WAY)
    hall.running.close()
    page.get_by_role("button", name="0-1").first.click()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("[data-state=unsaved]")).to_contain_text("0-1 is not saved")
    assert read((hall.path / "cup.pgn").read_text()) == read(UNDER_WAY)
    hall.start(hall.server.hall.port)
    # The old key is void now, and the page must keep what it could not save until it has the new.
    expect(page.locator("#offline")).to_contain_text(
        "started again, and that gave it a new director"
    )
    expect(page.locator("#offline")).not_to_contain_text("No connection")
    hall.open()
    expect(page.locator("#step")).to_contain_text("2 results to enter")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_result_outlasts_a_file_that_is_broken_for_a_while(hall):
    page, file = hall.open("desk/cup/round", UNDER_WAY), hall.path / "cup.pgn"
    page.route("**/version/*", lambda request: request.abort())
    file.write_text(UNDER_WAY + '%Rounds "x"\n')
    type_results(page, "1")
    expect(page.locator("[data-state=unsaved]")).to_have_count(1)
    page.unroute("**/version/*")
    expect(page.locator("#offline")).to_contain_text("“Rounds” must be a number")
    file.write_text(UNDER_WAY)
    page.get_by_text("Save again").first.click()
    expect(page.locator("#step")).to_contain_text("2 results to enter")


# Every control needs a name, and every text a contrast of 4.5 with what lies behind it.
AUDIT = r"""() => {
  const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((v) => v / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const ground = (e) => {
    const colour = getComputedStyle(e).backgroundColor;
    return colour.startsWith("rgba") ? ground(e.parentElement) : colour;
  };
  document.querySelectorAll("details").forEach((folded) => (folded.open = true));
  const faults = [...document.body.querySelectorAll("*")].filter((e) => {
    if (!e.checkVisibility()) return false;
    if (e.matches("input, select, textarea")) return !e.labels.length && !e.ariaLabel;
    if (e.matches("a, button") && !e.textContent.trim() && !e.ariaLabel) return true;
    if (![...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) return false;
    const ratio = light(getComputedStyle(e).color) / light(ground(e));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((e) => e.outerHTML.slice(0, 80));
  return document.documentElement.scrollWidth > innerWidth ? ["too wide", ...faults] : faults;
}"""


def test_every_page_fits_a_phone_with_labels_and_contrast_in_light_and_dark(hall):
    prizes = '%Category "Low" "rating<2480" "sex=w"\n%Prizes "Low" "€10"\n'
    page = hall.open(text=f'%new "{"W" * 80}"\n%EventName "{"M" * 60}"\n{prizes}{UNDER_WAY}')
    page.set_viewport_size({"width": 360, "height": 700})
    hall.event.enter_result(hall.event.boards().games[1], "1-0")
    pages = (
        "players player?name=A members round board?game=[2,%22B%22,%22A%22,1] why?round=2&name=A"
    )
    pages += " swap?round=2 amend?round=2&absent=A pair undo standings card?name=A"
    pages += " settings/ export phones door mend?round=2&absent=A ../member?name=A"
    for address in ["desk/", "results/cup/", *(f"desk/cup/{each}" for each in pages.split())]:
        assert page.goto(hall.server.hall.players_address + address).ok
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(AUDIT) == [], (address, scheme)
        assert page.evaluate(CUT_OFF) == [], address


def test_the_desk_finds_a_name_as_the_phones_do(hall):
    names = ["Bækgård", "Þórðarson", "Yıldız", "O’Neil", "Cœur", "Weiß", "Łoś", "Đurø", "Ħal"]
    names += ["Müller", "Schroeder"]
    page = hall.open("desk/cup/players", "".join(f'%new "{name}"\n' for name in names))
    for typed, name in [
        *((plain(n), n) for n in names),
        ("mueller", "Müller"),
        ("schröd", "Schroeder"),
    ]:
        page.get_by_label("Find a player").fill(typed)
        expect(page.locator("tbody th:visible")).to_have_text([name])
