"""Who is here: the door before a round is paired, and mending it afterwards. In a real browser."""

import pytest

from tests.browsing import IN_VIEW, names
from tests.helpers import entrants, rounds

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = (360, 740)
ONE_LATE = entrants("ABCDEFGHI") + '%absent "1" "I"\n' + rounds("A*E F*B C*G H*D")


def tick(page, part, name):
    page.locator(f"#{part} label").filter(has=page.get_by_text(name, exact=True)).click()


def test_two_who_are_missing_and_a_latecomer_are_one_change(hall):
    page = hall.open("desk/cup/round", ONE_LATE)
    assert page.get_by_text("Mend the round").evaluate_all(IN_VIEW) == ["Mend the round"]
    page.get_by_text("Mend the round").click()
    page.wait_for_load_state()
    for part, name in (("missing", "E"), ("missing", "F"), ("late", "I")):
        tick(page, part, name)
    preview = page.locator("#question")
    expect(preview).to_contain_text("E is absent from round 1, and gets 0 points.")
    expect(preview).to_contain_text("has the bye, which is worth 1 point.")
    expect(page.locator("#now tbody tr")).to_have_count(2)
    assert hall.text == ONE_LATE
    page.get_by_role("button", name="Change round 1").click()
    expect(page.locator("#messages")).to_contain_text("E has no game; F has no game.")
    posted = hall.event.tournament.posted_rounds[1]
    assert (posted.present, "C*G H*D" in hall.story[0]) == (set("ABCDGHI"), True)
    assert hall.event.tournament.absent(1) == {"E", "F"}
    expect(page.locator("#notices p")).to_have_count(0)


def test_a_latecomer_who_is_only_previewed_stays_away(hall):
    page = hall.open("desk/cup/mend?round=1", ONE_LATE, PHONE)
    tick(page, "late", "I")
    page.get_by_text("See what would change").click()
    page.get_by_text("Leave it as it is").click()
    expect(page.locator("#step")).to_contain_text("4 results to enter")
    assert hall.text == ONE_LATE


def test_nothing_is_confirmed_while_the_preview_is_behind_the_ticks(hall):
    page = hall.open("desk/cup/mend?round=1&absent=E", ONE_LATE)
    page.route("**/mend*", lambda request: None)
    tick(page, "missing", "F")
    expect(page.get_by_role("button", name="Change round 1")).to_be_disabled()
    page.unroute_all(behavior="ignoreErrors")


def test_a_swap_offers_only_those_who_can_be_swapped_and_says_who_is_left_out(hall):
    text = entrants("ABCDEFG") + '%absent "1" "G"\n' + rounds("A>D B*C E") + '%new "Late"\n'
    page = hall.open("desk/cup/swap?round=1", text + '%remove "F"\n')
    one, other = page.get_by_label("One player"), page.get_by_label("The other")
    seated = ["Choose…", "B (board 2)", "C (board 2)", "E (bye)"]
    expect(one.locator("option")).to_have_text(seated)
    expect(other.locator("option")).to_have_text([*seated, "Late (has no board)"])
    one.select_option("E")
    other.select_option("Late")
    page.get_by_text("Show the boards").click()
    expect(page.locator(".effects li")).to_contain_text(
        ["E is absent from round 1, and gets 0 points", "Late has the bye, which is worth 1 point"]
    )


def test_a_corrected_semi_final_is_on_the_page_until_it_is_put_right(hall):
    text = '%System "knockout"\n' + entrants("ABCD") + rounds("A>D C<B", "B*A")
    page = hall.open("desk/cup/round?round=1", text)
    page.get_by_role("button", name="0-1").first.click()
    wrong = "D beat A in round 1, but the loser plays on"
    for each in (page, hall.open("desk/cup/round"), hall.open("desk/cup/standings")):
        expect(each.locator("#notices")).to_contain_text(wrong)
    hall.event.undo()
    expect(page.locator("#notices p")).to_have_count(0)


def test_a_withdrawal_from_a_schedule_names_the_player_the_rounds_and_the_boards(hall):
    text = '%System "roundrobin"\n' + entrants("ABCD") + rounds("A>D B>C", "D*C A*B", "B*D C*A")
    page = hall.open("desk/cup/player?name=C", text)
    page.get_by_role("button", name="Withdraw").click()
    for notice in (page.locator("#notes"), hall.open("desk/cup/round").locator("#notices")):
        expect(notice).to_contain_text(
            "C in round 2 on board 1 against D and in round 3 on board 2"
        )
        expect(notice).not_to_contain_text("line")


def test_sixty_are_ticked_in_at_the_door_on_a_phone(hall):
    everyone = names(60)
    page = hall.open("desk/cup/door", entrants(everyone), PHONE)
    boxes = page.get_by_role("checkbox")
    assert len(boxes.evaluate_all(IN_VIEW)) >= 10
    page.get_by_text("Nobody yet").click()
    expect(page.locator("h1")).to_contain_text("0 of 60 here for round 1")
    page.get_by_label("Find a name").click()
    page.keyboard.type("oedegaard zo\nxu wei\nanna\n")
    expect(page.locator("#count")).to_have_text("2")
    page.get_by_label("Find a name").fill("")
    for name in everyone[:40]:
        page.get_by_role("checkbox", name=name).evaluate(
            "box => box.ariaChecked === 'true' || box.click()"
        )
    expect(page.locator(".saving")).to_have_count(0)
    page.evaluate("scrollTo(0, 1500)")
    assert page.locator("#count, #search").evaluate_all(IN_VIEW) == ["40", ""]
    assert hall.event.tournament.attending(1) == set(everyone[:40])
    page.get_by_label("Find a name").fill("Gro Ny")
    page.keyboard.type("\n\n")
    expect(page.locator("h1")).to_contain_text("41 of 61 here")


def test_a_whole_name_at_the_door_is_ticked_though_a_longer_one_contains_it(hall):
    text = entrants(["Berg, Ann", "Anna Berger"]) + '%absent "1" "Berg, Ann" "Anna Berger"\n'
    page = hall.open("desk/cup/door", text)
    page.get_by_label("Find a name").press_sequentially("ann berg\n")
    expect(page.locator("#messages")).to_contain_text("Round 1: Berg, Ann is here.")


def test_the_door_keeps_its_round_and_says_which_round_a_tick_is_for(hall):
    page = hall.open("desk/cup/door", entrants("ABCDE") + '%absent "1" "E"\n')
    hall.event.pair()
    expect(page.locator("h1")).to_have_text("Round 1 has been paired")
    expect(page.get_by_role("checkbox")).to_have_count(0)
    page.get_by_text("Tick for round 2").click()
    expect(page.locator("main")).to_contain_text(
        "Round 1 is paired, so these ticks are for round 2"
    )
    page.wait_for_load_state()
    page.get_by_role("checkbox", name="A").click()
    expect(page.locator("#messages")).to_contain_text("Round 2: A is not here.")
    assert [hall.event.tournament.absent(number) for number in (1, 2)] == [{"E"}, {"A"}]
