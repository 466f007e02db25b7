"""A club's and a school's season on the desk, the wall and the phones."""

import random
import re

import pytest

from schweizer import Event
from schweizer.web.context import Role
from tests.browsing import CUT_OFF, HOSTILE, cells
from tests.helpers import entrants, read, rounds
from tests.systems.keizer.rulebook import Season
from tests.web.tabs import Desk

KEIZER = "%System keizer\n" + entrants("ABCDE") + rounds("B<A D=C E")
SWISS = entrants("ABCD") + rounds("A>C D<B")
LIST = "Name,Rating,School,Section\nAnn,1500,Oak,U12\nBo,1100,Elm,U12\nCy,,Oak,U10\n"


def player_page(desk, name="A", event="cup"):
    return desk.open(f"/desk/{event}/player?name={name}")


class TestKeizer:
    def test_a_season_is_started_with_no_length(self, tmp_path):
        desk = Desk(tmp_path)
        desk.open("/desk/").press("Start, and enter", name="Cup", system="keizer")
        settings = read(desk.text()).settings
        assert (settings.system, settings.rounds) == ("keizer", None)

    def test_a_reason_lasts_while_its_player_is_away(self, tmp_path):
        desk = Desk(tmp_path, cup=KEIZER)
        door = desk.open("/desk/cup/door").press("Save the reason", player="C", reason="club")
        assert "4 of 5 here" in door.text and "C: club" in door.text
        door = door.press("D")
        assert read(desk.text()).rules.excuses == {(2, "C"): "club"}
        door = door.press("C")
        assert (read(desk.text()).rules.excuses, read(desk.text()).absent(2)) == ({}, {"D"})
        door.press("Save the reason", player="A", reason="unexcused").press("Drop the reason")
        assert (read(desk.text()).rules.excuses, read(desk.text()).absent(2)) == ({}, {"A", "D"})

    @pytest.mark.parametrize("button", ["Everyone", "As in round 1"])
    def test_ticking_all_at_once_leaves_out_whoever_has_sent_word(self, tmp_path, button):
        desk = Desk(tmp_path, cup=KEIZER + "%absent 2 A\n%excuse 2 C club\n")
        assert "but for C, away for a reason" in desk.open("/desk/cup/door").press(button).text
        assert read(desk.text()).rules.excuses == {(2, "C"): "club"}
        assert read(desk.text()).absent(2) == {"C"}

    def test_a_reason_that_a_pairing_went_by_is_dropped_only_from_now_on(self, tmp_path):
        desk = Desk(tmp_path, cup=f"%new F 1\n%absent 1 F\n%excuse 1 F unexcused\n{KEIZER}")
        desk.open("/desk/cup/round").press("Pair round 2")
        player_page(desk, "F").press("Drop the reason")
        rules = read(desk.text()).rules
        assert [own.excuses[1, "F"] for own in (rules.known_in(2), rules)] == [
            "unexcused",
            "absent",
        ]

    def test_the_settings_take_reasons_of_several_words_and_refuse_a_low_top(self, tmp_path):
        desk = Desk(tmp_path, cup=KEIZER)
        page = desk.open("/desk/cup/settings")
        assert "Who is ahead on equal points" not in page.text
        assert "each of the 5 players" in page.press("Save the settings", KeizerTop="4").text
        assert desk.text() == KEIZER
        page = page.press("Save the settings", KeizerShare="Long illness: 0.35: 10; bye 1/2")
        assert 'value="bye: 1/2; long illness: 0.35: 10"' in page.html
        assert "Long illness: 0.35, up to 10 times" in player_page(desk).text

    def test_every_page_opens(self, tmp_path):
        desk = Desk(tmp_path, cup=KEIZER)
        desk.open("/desk/cup/round").press("Pair round 2")
        for address in ("why?round=2&name=A&figures=yes", "mend?round=2&absent=A", "export"):
            assert desk.open(f"/desk/cup/{address}").status == 200
        assert "won 1 × 7 7" in desk.open("/event/cup/player?name=A", Role.PLAYER).text


def test_points_by_hand_are_given_shown_and_taken_back(tmp_path):
    desk = Desk(tmp_path, cup=SWISS)
    page = player_page(desk).press("Give the points", points="-½", reason=HOSTILE)
    assert Event(tmp_path / "cup.pgn").standings().players[1].points == 0.5
    for address in ("/desk/cup/standings", "/event/cup/standings", "/event/cup/player?name=A"):
        assert HOSTILE in desk.open(address).text
    assert "−½ <img src=x" in desk.open("/wall?show=standings").text
    player_page(desk).press("Take back")
    assert desk.text() == SWISS
    assert page.press("Take back").status == 409


def test_a_guest_wins_no_prize(tmp_path):
    desk = Desk(tmp_path, cup=SWISS + "%Prizes Overall Cup\n")
    page = player_page(desk).press("No prize")
    assert [award.name for award in Event(tmp_path / "cup.pgn").prizes()] == ["B"]
    page.press("Let them win one")
    assert "noprize" not in desk.text()


def test_the_schools_are_ranked_once_the_settings_ask_for_it(tmp_path):
    desk = Desk(tmp_path, cup=SWISS + "%group Oak A B\n%group Elm C D\n")
    desk.open("/desk/cup/settings").press(
        "Save the settings", ClubBest="2", ClubPrizes="Shield; €20"
    )
    for page in (desk.open("/desk/cup/standings").follow("Clubs"), desk.open("/event/cup/clubs")):
        assert "1 Oak 2" in page.text and "Shield" in page.text
    assert "By the best 2 of each" in desk.open("/wall").text
    assert "Shield" in desk.open("/desk/cup/print?show=clubs").text


class TestSections:
    def preview(self, desk):
        return desk.open("/desk/cup/players").press("Show what would be entered", pasted=LIST)

    @pytest.mark.parametrize(
        ("limits", "names"), [("", ["u10", "u12"]), ("1200", ["open", "u1200"])]
    )
    def test_a_list_becomes_an_event_for_each(self, tmp_path, limits, names):
        desk = Desk(tmp_path, cup='%EventName "Cup"\n%Apart 2\n')
        page = self.preview(desk).press("Make the sections", limits=limits)
        assert sorted(desk.files()) == [f"cup-{name}.pgn" for name in names]
        assert f"Cup, {names[0].capitalize()}" in page.text
        assert read(desk.text(f"cup-{names[0]}")).settings.apart == 2
        assert (tmp_path / "archive" / "cup.pgn").exists()

    def test_an_event_that_has_got_players_meanwhile_stays_one(self, tmp_path):
        desk = Desk(tmp_path, cup='%EventName "Cup"\n')
        page = self.preview(desk)
        Event(tmp_path / "cup.pgn").enter("Zed")
        assert page.press("Make the sections").status == 422
        assert list(desk.files()) == ["cup.pgn"]

    def test_a_player_is_moved_once_however_often_the_form_is_sent(self, tmp_path):
        desk = Desk(tmp_path, cup=SWISS, other=entrants("XY"))
        page = player_page(desk)
        for _ in range(2):
            assert "A now plays in other" in page.press("Move", to="other", points="on").text
        assert Event(tmp_path / "other.pgn").standings().players[0].points == 1
        text = player_page(desk).text
        assert "Moved to other.pgn" in text
        assert "Move to another section" not in text and "Bring back" not in text


class TestSeries:
    @pytest.fixture
    def desk(self, tmp_path):
        june = '%EventName "June"\n' + entrants("ABCD") + rounds("B>A C=D")
        desk = Desk(tmp_path, may='%EventName "May"\n' + SWISS, june=june, cup=KEIZER)
        page = desk.open("/desk/").follow("Series")
        self.page = page.press(
            "Save the series", name=HOSTILE, points="10, 6", event=["may", "june"]
        )
        return desk

    def test_its_rules_go_into_each_file_and_its_table_onto_every_page(self, desk):
        rules = [read(desk.text(key)).settings.series_points for key in ("may", "june", "cup")]
        assert rules == ["10,6", "10,6", None]
        phone = desk.open("/event/may/standings", Role.PLAYER).follow("Series")
        for page in (self.page, phone, desk.open("/wall?show=series", Role.PLAYER)):
            assert "1 B 18" in page.text and HOSTILE in page.text
        assert desk.open("/event/cup/series").status == 404

    def test_an_event_leaves_and_the_change_is_undone_in_all_files(self, desk):
        before = desk.files()
        page = self.page.press("Save the series", best="1", event=["june"])
        assert "Series" not in desk.text("may") and "1 B 10" in page.text
        page.press("Undo")
        assert desk.files() == before

    def test_a_new_series_cannot_take_the_name_of_another(self, desk):
        page = self.page.follow("A new series")
        page = page.press("Save the series", name=HOSTILE.upper(), event=["cup"])
        assert "already" in page.text and desk.text() == KEIZER

    def test_the_wall_of_one_event_follows_the_others(self, desk, tmp_path):
        before = desk.open("/event/may/wall/version").html
        Event(tmp_path / "june.pgn").add("adjust", "C", 1, 1)
        assert desk.open("/event/may/wall/version").html != before

    def test_points_that_cannot_hold_change_no_file(self, desk):
        before = desk.files()
        assert "do not rise" in self.page.press("Save the series", points="6, 10").text
        assert desk.files() == before


def test_club_nights_in_a_browser_agree_with_the_rules(hall):
    expect = pytest.importorskip("playwright.sync_api").expect
    rng, names = random.Random(1), [f"Player {letter}" for letter in "ABCDEFGHI"]
    model, keys = Season(names), {"1": "1-0", "5": "1/2-1/2", "0": "0-1"}
    page = hall.open("desk/cup/door", "%System keizer\n" + entrants(names))
    for number in range(1, 5):
        on_duty, *away = rng.sample(names, 2 + number % 2)
        for name in away:
            page.get_by_role("checkbox", name=name).click()
        expect(page.locator("#count")).to_have_text(str(9 - len(away)))
        page.locator("#excuse [name=player]").select_option(on_duty)
        page.get_by_text("Save the reason").click()
        expect(page.locator("#excuses")).to_contain_text(f"{on_duty}: club")
        page.get_by_text(f"Pair round {number}").click()
        boards, bye = model.pairing(set(names) - {on_duty, *away})
        expect(page.locator("tr[data-result='*']").first).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.type(typed := "".join(rng.choices(list(keys), k=len(boards))))
        expect(page.get_by_text(f"Pair round {number + 1}")).to_be_focused()
        games = [(*board, keys[key]) for board, key in zip(boards, typed, strict=True)]
        model.add_night(games, {on_duty: "club", bye: "bye"})
        page.get_by_role("link", name="Standings", exact=True).click()
        expect(page.locator("#standings")).to_contain_text(f"After round {number}")
        shown = [(row[1], _value_of(row[2]), int(row[3])) for row in cells(page, "#standings")]
        assert shown == [
            (name, pytest.approx(score), value) for name, score, value in model.table()
        ]
        page.get_by_role("link", name="Door", exact=True).click()
    for address in ("event/cup/standings", "event/cup/player?name=Player%20A", "desk/cup/door"):
        assert hall.open(address, size=(360, 700)).evaluate(CUT_OFF) == []


def _value_of(text):
    whole, sign = re.fullmatch(r"(\d+)(\D?)", text).groups()
    return int(whole) + ["", "⅙", "⅓", "½", "⅔", "⅚"].index(sign) / 6
