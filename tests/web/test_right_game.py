"""A key or a tap enters a result for the game that its author was looking at, or for none."""

import re

import pytest

from tests.helpers import entrants, rounds

expect = pytest.importorskip("playwright.sync_api").expect

ROUND, PHONE = "desk/cup/round", (360, 740)
UNDER_WAY = entrants("ABCDEF") + rounds("A>D E<B C=F", "B*A F*C D*E")
POSTPONED = entrants("ABCDEF") + rounds("A>D E<B C*F", "B*A F*D C>E")
ALL_PAIRED = '%System "roundrobin"\n' + entrants("ABCD") + rounds("A>D B*C", "D*C A*B", "B*D C*A")


def said(page):
    return expect(page.locator("#messages"))


def renewed(page):
    """Lets the page take in what has changed, and a finger's time for reacting go by."""
    page.wait_for_function("() => document.getElementById('main').dataset.version !== 'changed'")
    page.evaluate("live.poll()")
    page.wait_for_timeout(600)


def test_a_number_is_a_board_of_this_round_though_a_postponed_game_has_it_too(hall):
    page = hall.open(ROUND, POSTPONED)
    page.keyboard.type("/3\n0")
    said(page).to_contain_text("Round 2, board 3: C – E, 0-1 (was 1-0). Saved.")
    assert hall.story == ["A>D E<B C*F", "B*A F*D C<E"]


def test_a_name_on_two_boards_is_asked_about_and_a_postponed_game_stays_on_the_page(hall):
    page = hall.open(ROUND, POSTPONED)
    page.keyboard.type("/f\n")
    said(page).to_contain_text("Type “r1 3” for Round 1, board 3: C – F.")
    page.keyboard.type("r1 3\n0")
    said(page).to_contain_text("Round 1, board 3: C – F, 0-1. Saved.")
    renewed(page)
    page.locator("#postponed").get_by_role("button", name="1-0").click()
    said(page).to_contain_text("1-0 (was 0-1)")
    assert hall.story == ["A>D E<B C>F", "B*A F*D C>E"]


def test_keys_beyond_the_last_board_do_not_reach_a_postponed_game(hall):
    page = hall.open(ROUND, POSTPONED)
    page.keyboard.type("11000")
    said(page).to_contain_text("That key entered nothing")
    renewed(page)
    assert hall.story == ["A>D E<B C*F", "B>A F>D C>E"]


@pytest.mark.parametrize("size", [PHONE, (1280, 800)], ids=["phone", "laptop"])
@pytest.mark.parametrize("address", [ROUND, "results/cup/"])
def test_the_last_result_of_a_round_is_corrected_where_it_was_entered(hall, address, size):
    page = hall.open(address, ALL_PAIRED, size)
    wrong = page.locator("button[value='1-0']").nth(1).bounding_box()
    right = page.locator("button[value='0-1']").nth(1).bounding_box()
    page.mouse.click(wrong["x"] + 9, wrong["y"] + 9)
    expect(page.get_by_text("Go to round 2")).to_be_visible()
    assert page.locator("button[value='0-1']").nth(1).bounding_box() == pytest.approx(right, abs=1)
    page.mouse.click(right["x"] + 9, right["y"] + 9)
    said(page).to_contain_text("Round 1, board 2: B – C, 0-1 (was 1-0)")
    assert hall.story == ["A>D B<C", "D*C A*B", "B*D C*A"]
    page.reload()
    page.get_by_text("Go to round 2").click()
    page.get_by_role("link", name="1", exact=True).click()
    expect(page.locator("h1")).to_contain_text("Round 1")


def test_a_round_that_is_taken_back_does_not_give_way_to_another(hall):
    page = hall.open("results/cup/", POSTPONED)
    hall.event.undo(force=True)
    expect(page.locator("h1")).to_have_text("Round 2 is not paired")
    page.keyboard.type("11")
    assert hall.story == ["A>D E<B C*F"]


@pytest.mark.parametrize("theirs", ["0-1", "1-0"])
def test_a_key_on_a_board_that_a_helper_has_just_filled_is_asked_about(hall, theirs):
    page = hall.open(ROUND, UNDER_WAY)
    hall.event.enter_result(hall.event.boards().games[0], theirs)
    expect(page.locator("#step")).to_contain_text("2 results to enter")
    before = hall.text
    page.keyboard.type("11")
    said(page).to_contain_text(f"Round 2, board 1: B – A. Someone else has just entered {theirs}")
    renewed(page)
    assert hall.text == before
    page.keyboard.type("5")
    page.get_by_text("Replace it with ½-½").click()
    said(page).to_contain_text(f"½-½ (was {theirs}). Saved.")


def test_a_key_after_the_board_under_the_cursor_was_paired_anew_enters_nothing(hall):
    page = hall.open(ROUND, UNDER_WAY)
    hall.event.amend(swap=[("A", "C")])
    expect(page.locator("tr[data-board]").first).to_have_attribute(
        "data-title", re.compile("B – C")
    )
    page.keyboard.type("1")
    said(page).to_contain_text("That key entered nothing")
    assert hall.story[1] == "B*C F*A D*E"


def test_a_tap_on_a_board_that_has_just_taken_anothers_place_does_nothing(hall):
    page = hall.open(ROUND, UNDER_WAY)
    # The time for reacting never runs out.
    page.evaluate("performance.now = () => 0")
    aimed = page.locator("button[value='1-0']").nth(1).bounding_box()
    hall.event.amend(swap=[("A", "C")])
    page.evaluate("live.poll()")
    expect(page.locator("tr[data-board]").first).to_have_attribute(
        "data-title", re.compile("B – C")
    )
    page.mouse.click(aimed["x"] + 9, aimed["y"] + 9)
    said(page).to_contain_text("The page changed just as you tapped")
    assert hall.story[1] == "B*C F*A D*E"


def test_no_board_moves_for_a_notice_a_forfeit_or_a_message(hall):
    names = [f"Player {number}" for number in range(60)]
    hall.write(cup=entrants(names))
    hall.event.pair()
    page = hall.open(ROUND, size=PHONE)
    # As in Safari.
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'; scrollTo(0, 900)")
    row = page.locator("tr[data-board='15']")
    before = row.bounding_box()
    hall.event.enter("Late")
    hall.event.enter_result(hall.event.boards().games[12], "+:-")
    expect(page.locator("#notices")).to_contain_text("no board for Late")
    expect(page.locator("a.state")).to_have_count(1)
    assert row.bounding_box() == pytest.approx(before, abs=1)
    page.evaluate("scrollTo(0, 1e5)")
    last = page.locator("tr[data-board='30']")
    last.get_by_role("button", name="1-0").click()
    said(page).to_contain_text("Saved.")
    box, bar = last.bounding_box(), page.locator("#messages").bounding_box()
    assert box["y"] + box["height"] <= bar["y"]
    more = last.get_by_text("More").bounding_box()
    assert min(more["width"], more["height"]) >= 44


def test_backspace_takes_back_what_was_just_entered_however_fast_the_keys_come(hall):
    page = hall.open(ROUND, UNDER_WAY)
    for key in ("1", "0", "Backspace", "5", "1", "Backspace", "Backspace", "Backspace"):
        page.keyboard.press(key)
    said(page).to_contain_text("Round 2, board 1: B – A, no result (was 1-0). Saved.")
    assert hall.story[1] == "B*A F*C D*E"
    page.keyboard.press("Backspace")
    said(page).to_contain_text("nothing to undo")
    page.keyboard.type("0")
    page.keyboard.press("Delete")
    said(page).to_contain_text("Round 2, board 2: F – C, no result. That was so already.")
    assert hall.story[1] == "B<A F*C D*E"


def test_backspace_restores_a_corrected_result_and_leaves_someone_elses_alone(hall):
    page = hall.open(f"{ROUND}?round=1", UNDER_WAY)
    page.keyboard.type("/1\n0")
    page.keyboard.press("Backspace")
    said(page).to_contain_text("A – D, 1-0 (was 0-1)")
    page.keyboard.type("5")
    said(page).to_contain_text("½-½ (was 1-0)")
    hall.event.enter_result(hall.event.boards(1).games[0], "0-1")
    expect(page.locator("tr[data-board='1']")).to_have_attribute("data-result", "0-1")
    page.keyboard.press("Backspace")
    said(page).to_contain_text("nothing was undone")
    assert hall.story[0] == "A<D E<B C=F"


def test_backspace_takes_back_a_pairing_and_brings_back_a_deleted_player(hall):
    text = entrants("ABCDE") + '%player "E" "club=Oslo"\n'
    page = hall.open(ROUND, text)
    page.get_by_text("Pair round 1").click()
    said(page).to_contain_text("Round 1 is paired: 2 boards, and E has the bye.")
    page.wait_for_load_state()
    page.keyboard.press("Backspace")
    expect(page.locator("h1")).to_have_text("Ready for round 1")
    page = hall.open("desk/cup/player?name=E")
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("h1")).to_have_text("4 players")
    page.wait_for_load_state()
    page.keyboard.press("Backspace")
    said(page).to_contain_text("Undone: “E is deleted.”")
    assert hall.text == text


def test_a_key_that_is_meant_for_typing_undoes_no_change(hall):
    page = hall.open("desk/cup/players", entrants("AB"))
    page.keyboard.type("Carl\n")
    said(page).to_contain_text("Carl is entered")
    for key in ("D", "Backspace", "Backspace", "Control+z", "Control+z", "Control+z"):
        page.keyboard.press(key)
    page.get_by_text("Pair round 1").click()
    said(page).to_contain_text("Round 1 is paired: 1 board, and Carl has the bye")
    page.wait_for_load_state()
    page.keyboard.type("7")
    page.keyboard.press("Backspace")
    page.keyboard.type("1")
    said(page).to_contain_text("1-0. Saved.")


def test_a_correction_replaces_a_result_whose_answer_was_lost(hall):
    page, held = hall.open(ROUND, UNDER_WAY), []
    page.route("**/result", lambda request: held.append(request), times=1)
    page.keyboard.type("1")
    page.keyboard.press("Backspace")
    page.keyboard.type("0")
    expect(page.locator("[data-state=saving]")).to_contain_text("0-1")
    held[0].fetch()
    held[0].abort()
    said(page).to_contain_text("B – A, 0-1. Saved.")
    assert hall.story[1] == "B<A F*C D*E"


def test_results_typed_on_a_stalling_network_arrive_in_order_and_outlast_the_page(hall):
    page, held = hall.open(ROUND, UNDER_WAY), []
    page.route("**/result", lambda request: held.append(request))
    page.keyboard.type("105")
    expect(page.locator("[data-state=saving]")).to_have_count(3)
    # The first arrives, and its answer is lost.
    held[0].fetch()
    held[0].abort()
    expect(page.locator("[data-state=unsaved]")).to_contain_text("1-0 is not saved")
    # An iPhone leaves a page without asking.
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{hall.server.hall.players_address}desk/cup/standings")
    said(page).to_contain_text("Round 2, board 3: D – E, ½-½.")
    assert hall.story[1] == "B>A F<C D=E"


def test_after_a_restart_a_page_says_how_to_get_in_and_goes_on_once_the_key_has_come(hall):
    page = hall.open(ROUND, UNDER_WAY)
    hall.running.close()
    hall.start(hall.server.hall.port)
    expect(page.locator("main")).to_contain_text("Open the one that its window shows now")
    hall.context.request.get(hall.server.hall.directors_address)
    expect(page.locator("#step")).to_contain_text("3 results to enter")
