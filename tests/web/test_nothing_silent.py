"""The desk asks, or says what it did, about who someone is, their rating and their prize."""

import io
import re

import openpyxl
import pytest

from schweizer import Event
from tests.helpers import entrants, read, rounds

expect = pytest.importorskip("playwright.sync_api").expect

PLAYED = '%Rounds "1"\n' + entrants("ABCD") + rounds("A>C D=B")
AUTUMN = (
    '%EventName "Autumn"\n%StartDate "2026-10-01"\n%new "Ann Berg" "1850"\n%new "Bo Ek"\n'
    '%player "Ann Berg" "title=WCM" "id=1500123" "born=1990"\n'
) + rounds("X>Y").replace('"X"', '"Ann Berg"').replace('"Y"', '"Bo Ek"')


def said(page):
    return expect(page.locator("#messages"))


def save(page, answer="Settings saved: "):
    page.get_by_text("Save the settings").click()
    said(page).to_contain_text(answer)


def prizes(hall):
    return {each.name: each.prize for each in hall.event.prizes() if each.name}


def rating_in_trf(hall, name):
    page = hall.open("desk/cup/export")
    with page.expect_download() as saving:
        page.get_by_text("Save the TRF").click()
    line = next(line for line in saving.value.path().read_text().splitlines() if name in line)
    return line[48:52].strip()


class TestSettings:
    def test_one_save_takes_every_field(self, hall):
        page = hall.open(
            "desk/cup/settings/", PLAYED + '%new "Kid"\n%Category "Top" "rating>2000"\n'
        )
        headings = page.locator("main :is(h2, form > details > summary)").all_inner_texts()
        assert (headings[0], headings[-1]) == ("The event", "The pairing's weights")
        page.get_by_label("Win, draw and loss").fill("3-1-0")
        page.get_by_label("Tie-break", exact=True).nth(1).select_option(label="Games won")
        page.get_by_label("Move this tie-break up").nth(1).click()
        page.get_by_text("Add a category").click()
        new = page.locator("#new-category")
        new.get_by_label("Category", exact=True).fill("Low")
        new.get_by_label("value 1").fill("1600")
        new.get_by_label("the unrated").select_option(label="belong to it")
        for field, text in zip(
            page.get_by_label("Prizes, from").all(),
            ["100, 50, 25", "30 pounds", "a pen"],
            strict=True,
        ):
            field.fill(text)
        save(page)
        tournament = hall.event.tournament
        assert tournament.settings.points == (3000, 1000, 0)
        assert tournament.settings.tiebreaks == ("WON", "BH/C1", "SB", "DE")
        money = [[prize.money for prize in own.prizes] for own in tournament.rules.prizes]
        assert money == [[100, 50, 25], [30], [0]]
        assert [p.name for p in hall.event.standings(category="Low").players] == ["Kid"]
        expect(page.locator(".understood li")).to_have_count(5)
        expect(page.get_by_label("Tie-break", exact=True).first).to_have_value("WON")
        save(page, "Nothing was changed")

    def test_the_overall_prizes_keep_their_precedence_until_it_is_changed(self, hall):
        text = PLAYED + '%Category "Top" "rating>2000"\n%Prizes "Top" "medal"\n'
        page = hall.open("desk/cup/settings/", text)
        for count, typed in enumerate(("cup", "large cup; pen"), 2):
            page.get_by_label("Prizes, from").first.fill(typed)
            save(page)
            expect(page.locator(".understood li")).to_have_count(count)
            assert prizes(hall)["A"] == typed.partition(";")[0]
        page.get_by_label("Move Top up").click()
        save(page)
        expect(page.locator(".prize-groups [name=group]").first).to_have_value("Top")
        expect(page.get_by_label("Prizes, from").first).to_have_value("medal")
        assert prizes(hall)["A"] == "medal"

    def test_what_is_typed_stays_with_its_category_when_another_tab_reorders_them(self, hall):
        lines = ['%Category "U16" "born>=2011"\n', '%Category "W" "sex=w"\n']
        page = hall.open("desk/cup/settings/", PLAYED + "".join(lines))
        page.get_by_label("Remove U16").check()
        hall.write(cup=PLAYED + "".join(reversed(lines)))
        save(page, "has changed in the meantime")
        expect(page.locator(".prize-groups [name=group]").last).to_have_value("U16")
        save(page)
        assert [category.label for category in hall.event.tournament.rules.categories] == ["W"]

    def test_an_undo_shows_in_a_form_that_is_being_filled_in(self, hall):
        page = hall.open("desk/cup/settings/", PLAYED + '%Place "Hall"\n')
        page.get_by_label("Place", exact=True).fill("Attic")
        save(page)
        expect(page.get_by_label("Place", exact=True)).to_have_attribute("value", "Attic")
        page.get_by_label("Time control").fill("5 min")
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_label("Place", exact=True)).to_have_value("Hall")
        expect(page.get_by_label("Time control")).to_have_value("5 min")

    @pytest.mark.parametrize("label", ["top", "Overall"])
    def test_a_category_cannot_take_anothers_name(self, hall, label):
        text = PLAYED + '%Category "Top" "rating>2000"\n'
        page = hall.open("desk/cup/settings/", text)
        page.get_by_text("Add a category").click()
        page.locator("#new-category").get_by_label("Category", exact=True).fill(label)
        page.locator("#new-category").get_by_label("value 1").fill("1600")
        save(page, f"“{label}” is the name of other prizes already")
        assert hall.text == text


@pytest.mark.parametrize(
    ("label", "text", "doubt"),
    [
        ("Rating", "99999", "A rating of 99999 is very high."),
        ("Born", "2099", "No player of today was born in 2099."),
        ("FIDE id", "12", "12 is too short for a FIDE id."),
    ],
)
def test_what_is_unlikely_is_saved_only_after_a_question(hall, label, text, doubt):
    page = hall.open("desk/cup/player?name=A", PLAYED)
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    said(page).to_contain_text(f"{doubt} Is that right?")
    assert hall.text == PLAYED
    page.get_by_text("Yes, save it so").click()
    said(page).to_contain_text("A is saved.")
    assert text in hall.text


class TestMembers:
    @pytest.mark.parametrize(
        ("system", "ratings"), [("dutch", [1850, None]), ("swiss", [1852, 1496])]
    )
    def test_a_club_rating_never_reaches_the_trf(self, hall, system, ratings):
        hall.write(autumn=AUTUMN, other=entrants("XY"))
        page = hall.open("desk/cup/members", f'%System "{system}"\n%Rounds "3"\n')
        page.get_by_label("Whom to list").select_option(label="Of Autumn")
        expect(page.locator("h1")).to_have_text("2 members")
        page.get_by_text("Tick all shown").click()
        page.get_by_role("button", name="Enter those ticked (2)").click()
        said(page).to_contain_text("2 members entered: Ann Berg and Bo Ek.")
        hall.event.pair()
        assert [player.rating for player in hall.event.tournament.players] == ratings
        assert [rating_in_trf(hall, name) for name in ("Ann Berg", "Bo Ek")] == ["1850", ""]

    def test_a_rating_can_be_removed_after_the_pairing(self, hall):
        hall.write(cup=entrants("ABCD"))
        hall.event.pair()
        page = hall.open("desk/cup/player?name=C")
        page.get_by_label("Rating").fill("")
        page.keyboard.press("Enter")
        said(page).to_contain_text("C is saved.")
        assert rating_in_trf(hall, " C  ") == ""

    def test_a_members_name_says_what_it_brings_and_can_be_someone_elses(self, hall):
        hall.write(autumn=AUTUMN)
        page = hall.open("desk/cup/players", '%StartDate "2026-11-01"\n%new "Cy"\n')
        page.keyboard.type("ann berg\nDi\n")
        said(page).to_contain_text("Di is entered, unrated.")
        said(page).to_contain_text("club rating 1852, WCM, FIDE id 1500123, born 1990")
        page.get_by_text("It is someone else").click()
        said(page).to_contain_text("ann berg (#2) is entered instead, unrated.")
        page.get_by_label("Name", exact=True).fill("Ann Berg")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("4 players")
        people = {p.name: (p.rating, p.profile.fide_id) for p in hall.event.tournament.players}
        assert (people["ann berg (#2)"], people["Ann Berg"]) == ((None, ""), (1852, "1500123"))
        expect(hall.open("desk/members").locator("h1")).to_have_text("5 members")

    def test_a_member_is_corrected_and_merged_in_every_event(self, hall):
        hall.write(
            autumn=AUTUMN, cup=AUTUMN.replace("2026-10", "2026-11").replace("Bo Ek", "B. Ek")
        )
        page = hall.open("desk/members")
        page.get_by_label("Change B. Ek").click()
        page.get_by_label("same person as").select_option(label="Bo Ek")
        page.get_by_text("Merge, under").click()
        expect(page.locator("h1")).to_have_text("2 members")
        page.get_by_label("Change Ann Berg").click()
        page.get_by_label("Name").fill("Anne Berg")
        page.get_by_label("Title").fill("")
        page.get_by_role("button", name="Save").click()
        said(page).to_contain_text("Anne Berg is corrected, in 2 events.")
        for key in ("autumn", "cup"):
            players = Event(hall.path / f"{key}.pgn").tournament.players
            assert [(p.name, p.profile.title) for p in players] == [
                ("Anne Berg", ""),
                ("Bo Ek", ""),
            ]

    def test_a_merger_that_one_event_rules_out_is_made_in_none(self, hall):
        hall.write(cup='%StartDate "2026-01-01"\n%new "Bo Ek"\n', autumn=AUTUMN)
        before, page = hall.text, hall.open("desk/member?name=Bo Ek")
        page.get_by_label("same person as").select_option(label="Ann Berg")
        page.get_by_text("Merge, under").click()
        said(page).to_contain_text("Bo Ek and Ann Berg cannot be one player: they meet.")
        assert hall.text == before

    def test_a_name_that_is_corrected_in_the_older_event_stays_one_member(self, hall):
        hall.write(autumn=AUTUMN, cup=AUTUMN.replace("2026-10", "2026-11"))
        page = hall.open("desk/autumn/player?name=Bo Ek")
        page.get_by_label("Name", exact=True).fill("Bo Eek")
        page.keyboard.press("Enter")
        page.get_by_text("Yes, save it so").click()
        said(page).to_contain_text("Bo Eek is saved")
        page.get_by_role("link", name="Members").click()
        expect(page.locator("tbody th")).to_contain_text(
            ["Ann Berg", "Bo Eek entered also as Bo Ek"]
        )

    def test_the_events_of_one_day_go_by_when_they_were_started(self, hall):
        for name in ("Zeta", "Alpha"):
            page = hall.open()
            page.get_by_label("Name").fill(name)
            page.keyboard.press("Enter")
            expect(page.locator("h1")).to_have_text("Players")
        Event(hall.path / "zeta.pgn").enter("Cy", 1400)
        Event(hall.path / "alpha.pgn").enter("Cy", 1700)
        expect(hall.open().locator(".events b")).to_have_text(["Alpha", "Zeta"])
        expect(hall.open("desk/members").locator("td.strong")).to_have_text("1700")

    def test_a_backup_counts_once_and_can_be_archived(self, hall):
        page = hall.open(text=AUTUMN)
        ratings = hall.open("desk/members").locator("tbody").inner_text()
        page.get_by_text("Start from a PGN").click()
        backup = {"name": "cup.pgn", "mimeType": "text/plain", "buffer": AUTUMN.encode()}
        page.set_input_files("[type=file]", backup)
        page.get_by_text("Start from this file").click()
        said(page).to_contain_text("It has the same games as cup.pgn. They count once")
        assert hall.open("desk/members").locator("tbody").inner_text() == ratings
        page.locator("li", has_text="This is a copy").get_by_role("button").click()
        expect(page.locator(".events li")).to_have_count(1)
        assert (hall.path / "archive" / "cup-copy.pgn").read_text() == AUTUMN
        page.get_by_text("Archive: 1 event").click()
        page.get_by_role("button", name="Bring back").click()
        expect(page.locator(".events li")).to_have_count(2)


class TestImport:
    def preview(self, hall, pasted=None, file=None):
        page = hall.open("desk/cup/players", entrants("AB"))
        page.get_by_text("Import a spreadsheet").click()
        if file:
            page.set_input_files("[type=file]", {"name": "a", "mimeType": "x/y", "buffer": file})
        else:
            page.get_by_label("Or a list").fill(pasted)
        page.get_by_text("Show what would").click()
        page.wait_for_url("**/import/*")
        page.wait_for_load_state()
        return page

    def test_after_back_and_forward_it_enters_what_the_page_shows(self, hall):
        page = self.preview(hall, "Name,Elo,Old\nDi,1500,1400\n")
        page.get_by_label("Old").select_option("rating")
        expect(page.locator("#rows")).to_contain_text("rating 1400")
        page.go_back()
        page.go_forward()
        expect(page.get_by_label("Old")).to_have_value("rating")
        expect(page.get_by_label("Elo")).to_have_value("")
        page.get_by_text("Enter 1 player").click()
        said(page).to_contain_text("1 player entered")
        assert read(hall.text).players[-1].rating == 1400

    def test_a_bad_cell_is_marked_and_can_be_retyped_and_the_sheet_stays(self, hall):
        book, data = openpyxl.Workbook(), io.BytesIO()
        book.active.append(["Name"])
        book.active.append(["Zed"])
        sheet = book.create_sheet("Juniors")
        for row in (["Name", "Rating"], ["Di", "1650 (est.)"], ["Ed", 1500], ["Fi", 99999]):
            sheet.append(row)
        book.save(data)
        page = self.preview(hall, file=data.getvalue())
        page.get_by_label("Sheet").select_option(label="Juniors")
        marks = ["“1650 (est.)” is left out", "a rating of 99999 is very high"]
        expect(page.locator("mark")).to_contain_text(marks)
        expect(page.get_by_label("Rating", exact=True)).to_have_value("rating")
        page.get_by_label("The rating of Di").press_sequentially("1650")
        expect(page.locator("#rows")).to_contain_text("rating 1650")
        page.get_by_text("Enter 3 players").click()
        said(page).to_contain_text("3 players entered")
        assert [player.rating for player in read(hall.text).players][2:4] == [1650, 1500]

    def test_a_pasted_list_that_is_refused_stays_to_be_edited(self, hall):
        pasted = "Name\tRating\nDi <b>\t1500\nDi <b>\t1400"
        page = self.preview(hall, pasted)
        expect(page.locator(".notice.bad")).to_contain_text("Row 3: Di <b> is also in row 2")
        expect(page.get_by_label("Rating")).to_have_value("rating")
        expect(page.get_by_label("The list")).to_have_value(pasted)
        page.get_by_label("The list").fill(pasted.replace("Di <b>\t1400", "Ed\t1400"))
        page.get_by_text("Read it again").click()
        expect(page.get_by_text("Enter 2 players")).to_be_visible()


JARGON = re.compile(
    r"""(?x) %[A-Za-z] | \b[Ll]ines?\ \d | ["“]Pl\d | \b[Ff]loat | \b[WB]{2,}\b | (Colour|Float)\d
    | \bdummy | \bBYE\b | \bBH/ """
)


@pytest.mark.parametrize("system", ["swiss", "dutch"])
def test_no_page_speaks_of_the_file_or_of_the_programs_insides(hall, system):
    hall.write(cup=f'%System "{system}"\n%Rounds "7"\n' + entrants(f"Pl{n}" for n in range(11)))
    event = hall.event
    for results in (["1-0", "1/2-1/2", "+:-"], ["0-1", "1-0", "1/2-1/2"], ["1-0", "0-1", "1-0"]):
        event.pair()
        event.enter_results(dict(zip(event.boards().games, 2 * results, strict=False)))
    event.pair()
    first, second, third, *_ = event.boards().games
    event.add("remove", first.white)
    event.add("avoid", second.white, second.black)
    event.add("table", third.white, 9)
    event.enter("Pl late")
    page = hall.open("desk/cup/round")
    why = page.get_by_text("Why?").evaluate_all("links => links.map(link => link.href)")
    pages = "round players door settings/ export mend?round=4 swap?round=4 undo members"
    pages = [*pages.split(), *(f"card?name=Pl{n}" for n in range(11))]
    for address in [*why, *(f"{hall.server.hall.players_address}desk/cup/{p}" for p in pages)]:
        assert page.goto(address).ok
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        text = page.locator("main").inner_text()
        assert not (found := JARGON.search(text)), (address, text[found.start() - 60 :][:120])
    page.goto(why[3])
    fourth = event.boards().games[3]
    expect(page.locator("#words h2")).to_have_text([fourth.white, fourth.black])


def test_a_finished_event_names_its_winner(hall):
    hall.write(cup=PLAYED)
    for address in ("desk/", "desk/cup/round", "desk/cup/standings", "event/cup/standings", "wall"):
        expect(hall.open(address).locator("main")).to_contain_text(re.compile("A has won|Won by A"))
