"""The report on a screen, in a real browser with scripts turned off."""

import json
import re
from datetime import UTC, datetime

import pytest

from schweizer.views.report import report_html
from tests.browsing import HOSTILE, IN_VIEW, LOWEST_CONTRAST, cells, event_text, names
from tests.helpers import EXAMPLES, entrants, game, games, read, rounds


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(java_script_enabled=False)


@pytest.fixture
def show(page, tmp_path):
    def opened(text, width=1280, height=800, refresh=0):
        page.set_viewport_size({"width": width, "height": height})
        (tmp_path / "report.html").write_text(report_html(read(text), refresh), "utf-8")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return opened


@pytest.fixture(scope="module")
def sixty():
    return event_text(60, 2)


def caption(page, key):
    return page.locator(f"#{key} .sheet-title p").inner_text()


def test_every_part_is_there_and_nothing_is_fetched(show, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    show('%player "E" "title=IM"\n' + entrants("ABCDE") + rounds("A>C D=B E", "E*A B*C D"))
    assert cells(page, "#pairings") == [
        ["1", "5", "IM E", "2460", "1", "", "1", "A", "2500", "1"],
        ["2", "2", "B", "2490", "½", "", "3", "C", "2480", "0"],
        ["", "4", "D", "2470", "½", "1", "", "bye", "", ""],
    ]
    assert cells(page, "#by-name")[0] == ["A", "1", "Black", "IM E"]
    assert [row[1] for row in cells(page, "#standings")] == ["IM E", *"ABDC"]
    assert cells(page, "#crosstable")[1][:5] == ["2", "A", "2500", "5w1", "1"]
    counts = [page.locator(part).count() for part in ("article", "polyline", "script")]
    assert (counts, len(requested)) == ([5, 5, 0], 1)
    page.locator("#standings a", has_text="C").click()
    assert page.locator("article:target h3").inner_text() == "C"


def test_names_stay_text(show):
    page = show(game(HOSTILE, "B", round=1, Event="</title><u>", Site="<u>"))
    assert page.locator("#standings a").first.inner_text() == HOSTILE
    assert (page.locator("img, u").count(), page.title()) == (0, "</title><u>")


@pytest.mark.parametrize("width", [360, 1920])
def test_the_page_fits_a_phone_and_a_projector(show, width):
    page = show((EXAMPLES / "club.pgn").read_text("utf-8") + f'%new "{"W" * 90}"', width)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= width / 100


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_all_text_has_the_contrast_of_wcag_aa(show, scheme):
    page = show('%player "A" "title=GM"\n' + rounds("A>B C=D E*F", "A<C B+E D*F"))
    page.emulate_media(color_scheme=scheme)
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    is_light = page.evaluate("getComputedStyle(document.body).color") == "rgb(27, 36, 32)"
    assert is_light == (scheme == "light")


def test_a_projector_shows_thirty_boards_and_the_time_of_writing(show, sixty):
    start = datetime.now(UTC).replace(second=0, microsecond=0)
    page = show(sixty, 1920, 1080)
    assert page.locator("#pairings .board").evaluate_all(IN_VIEW) == [str(n + 1) for n in range(30)]
    written = datetime.fromisoformat(page.locator("time").get_attribute("datetime"))
    assert start <= written <= datetime.now(UTC)


def test_the_page_shows_the_next_round_once_it_is_rewritten(show, tmp_path):
    page = show(rounds("A*B C*D"), refresh=1)
    page.get_by_role("link", name="Standings").click()
    (tmp_path / "new.html").write_text(report_html(read(rounds("A>B C>D", "C*A B*D")), 0), "utf-8")
    (tmp_path / "new.html").replace(tmp_path / "report.html")
    page.locator("#pairings .sheet-title", has_text="Round 2").wait_for()
    assert page.locator("#standings h2").evaluate_all(IN_VIEW) == ["Standings"]


def test_a_phone_keeps_names_and_headings_in_view_and_words_whole(show, sixty):
    page = show(sixty, 360, 640)
    table = page.locator("#standings .scroll")
    table.evaluate("s => { s.scrollIntoView({block: 'center'}); s.scrollTo(999, 400) }")
    assert table.evaluate("s => s.scrollLeft") > 50
    headings = page.locator("#standings thead th").evaluate_all(IN_VIEW)
    assert {"Name", "Rating"} <= set(headings)
    assert len(page.locator("#standings tbody .name").evaluate_all(IN_VIEW)) > 5
    broken_words = page.locator(".who a").evaluate_all("""links => links.filter(link => {
      const surname = new Range();
      surname.setStart(link.firstChild, 0);
      surname.setEnd(link.firstChild, link.text.indexOf(",") + 1);
      return surname.getClientRects().length > 1;
    }).map(link => link.text)""")
    assert broken_words == []


def test_a_report_that_reloads_keeps_the_readers_place_in_the_standings(show, sixty):
    page = show(sixty, 360, 640, refresh=1)
    row = page.locator("#standings tbody tr").nth(45)
    row.scroll_into_view_if_needed()
    for _ in range(2):
        page.wait_for_event("load")
    assert len(row.evaluate_all(IN_VIEW.replace("box.right <= innerWidth", "true"))) == 1


def test_a_finished_events_report_stays_and_opens_on_the_standings_with_the_winner(show):
    page = show('%Rounds "2"\n' + rounds("A>B C=D", "C<A B=D"), refresh=None)
    assert page.locator("[http-equiv=refresh]").count() == 0
    assert page.locator(".document").first.locator(".champion").inner_text() == "Won by A"


def test_a_tiebreak_in_which_nobody_has_a_value_has_no_column(show):
    page = show('%Tiebreaks "DE" "SB"\n' + rounds("A>B C=D"))
    assert "DE" not in page.locator("#standings").inner_text()
    assert [row[3] for row in cells(page, "#standings")] == ["0", "¼", "¼", "0"]


def test_a_postponed_game_is_listed_under_the_new_round(show):
    page = show(rounds("A>B C*D", "A*C D*B"))
    assert caption(page, "pairings") == "Round 2"
    assert cells(page, ".postponed") == [["1", "2", "C", "D"]]
    assert caption(page, "standings") == "After round 1 1 game postponed"


def test_a_round_in_progress_has_no_leader_and_marks_who_still_plays(show):
    page = show(rounds("A>B C=D", "B*A C>D"))
    assert caption(page, "standings") == "Round 2 in progress 1 of 2 games finished"
    assert [re.sub(r"\s", "", row[2]) for row in cells(page, "#standings")] == [
        *("1½", "1*", "½", "0*")
    ]
    assert page.locator(".leader").count() == 0


def test_names_with_strokes_sort_under_their_letters(show):
    page = show(games("Zeller*Ødegaard Łada*Đurić Eide*Mohr Olsen*Kern Dahl*Lund", 1))
    in_order = "Dahl Đurić Eide Kern Łada Lund Mohr Ødegaard Olsen Zeller"
    assert [row[0] for row in cells(page, "#by-name")] == in_order.split()


def test_a_card_has_the_round_just_paired_and_the_tiebreaks(show):
    page = show('%Tiebreaks "BH/C2" "SB"\n' + rounds("A>B C=D", "D=A B>C", "C*A B*D"))
    assert cells(page, "#player-1") == [
        ["1", "1", "W", "B", "won", "1"],
        ["2", "1", "B", "D", "drew", "½"],
        ["3", "1", "B", "C", "to play", ""],
    ]
    figures = page.locator("#player-1 .figures").inner_text().split()
    assert figures == ["Rank", "1", "Points", "1½"]
    tiebreaks = page.locator("#player-1 .tiebreaks").inner_text().splitlines()
    assert tiebreaks == ["Buchholz, without the 2 lowest", "0", "Sonneborn-Berger", "1½"]
    assert "Buchholz: The sum of the opponents' scores." in page.locator("#cards").inner_text()
    assert "BH/C2: Buchholz, without the 2 lowest." in page.locator("#standings").inner_text()
    assert "C1" not in page.locator("body").inner_text()


def test_a_round_robin_has_rests_and_a_grid(show):
    rest = {"result": "0-1", "black": "BYE"}
    text = games("B>C", 1) + game("A", round=1, **rest) + games("A=B", 2)
    page = show("%System roundrobin\n" + entrants("ABC") + text + game("C", round=2, **rest))
    assert cells(page, "#by-name")[2] == ["C", "", "", "rest"]
    assert cells(page, "#player-1")[0] == ["1", "", "", "rest", ""]
    assert [row[1:2] + row[3:6] for row in cells(page, "#crosstable")] == [
        ["B", "×", "½", "1"],
        ["A", "½", "×", ""],
        ["C", "0", "", "×"],
    ]
    assert "BYE" not in page.locator("body").inner_text()


def test_a_knock_out_has_its_bracket(show):
    page = show(entrants("ABCDEF") + "%System knockout\n" + rounds("D>E F>C A B"))
    stages = [stage.locator("a").all_inner_texts() for stage in page.locator(".stage").all()]
    assert stages == [list("ADEBCF"), list("ADBF"), []]
    assert {row[1]: row[2] for row in cells(page, "#standings")}["F"] == "Semi-finals"


def test_a_long_match_is_one_line_with_its_score(show):
    page = show("%GamesPerPair 6\n" + rounds("A>B B=A A=B B<A A*B B*A"))
    assert cells(page, "#pairings") == [["1", "1", "A", "3-1 (4 of 6)", "2", "B"]]
    assert cells(page, "#crosstable")[0][2] == "2: 3/4"


def test_the_progress_chart_draws_true_values(show):
    page = show(rounds("A>B C=D", "D<A B<C"))
    lines = page.locator("polyline").evaluate_all("ls => ls.map(l => [...l.points].map(p => p.y))")
    assert lines == [[100, 50, 0], [100, 75, 25], [100, 75, 75], [100, 100, 100]]
    grid = page.locator("#progress .grid").evaluate_all("ls => ls.map(l => l.getAttribute('y1'))")
    assert grid == ["100.0%", "50.0%", "0.0%"]


def test_a_short_event_has_no_ratings(show):
    assert show((EXAMPLES / "club.pgn").read_bytes()).locator("#ratings").count() == 0


def test_ratings_are_those_of_rate_without_a_perfect_score(show, cli, tmp_path):
    text = entrants("ABCD") + rounds(*["A>B", "B=C", "C=A", "B>A", "B>C", "A>C"] * 4, "D>A")
    (tmp_path / "event.pgn").write_text(text)
    rated = json.loads(cli("rate", "event.pgn", "--format", "json").out)
    page = show(text)
    assert [row[:4] for row in cells(page, "#ratings")] == [
        [row["name"], str(row["games"]), f"{row['rating']:.0f}", f"±{row['error']:.0f}"]
        for row in rated
        if row["name"] != "D"
    ]
    assert "The games support no rating for D." in page.locator("#ratings").inner_text()


def test_no_date_of_birth_is_in_the_page():
    data = f'%player "{names(1)[0]}" "born=1987-03-17" "club=Caissa"\n'
    html = report_html(read(event_text(4, 1) + data))
    assert ("Caissa" in html, "1987" in html) == (True, False)
