"""The documents, printed by a real browser on A4 and read back from the PDF."""

import re

import pytest

from schweizer.views.report import report_page
from schweizer.views.report.documents import DOCUMENTS, Documents
from tests.browsing import assert_categories_are_named, event_text, names, sheets_of
from tests.helpers import entrants, read, rounds

PRIZES = '%Category "U2300" "rating<2300"\n%Prizes "Overall" "90" "Book"\n%Prizes "U2300" "40"\n'


@pytest.fixture
def printed(browser):
    """The text of each sheet."""

    def sheets(text, *sections):
        event, page = Documents(read(text)), browser.new_page(color_scheme="dark")
        page.set_content(report_page(event, sections or event.available(), refresh=0))
        pdf = page.pdf(format="A4")
        page.close()
        return sheets_of(pdf)

    return sheets


def titles(sheet):
    return [key for key, d in DOCUMENTS.items() if re.search(rf"^ *{d.title}  ", sheet, re.M)]


@pytest.mark.parametrize(
    ("players", "settings", "own_documents"),
    [
        pytest.param(60, PRIZES, {"categories", "prizes", "progress"}, id="swiss"),
        pytest.param(9, "%System roundrobin\n", {"progress"}, id="round robin"),
    ],
)
def test_each_document_has_its_own_sheets_that_name_event_and_round(
    printed, players, settings, own_documents
):
    sheets = printed(event_text(players, 3, settings))
    common = {"pairings", "by-name", "slips", "standings", "crosstable", "start-list", "cards"}
    assert {key for sheet in sheets for key in titles(sheet)} == common | own_documents
    for sheet in sheets:
        (key,) = titles(sheet)
        assert "Spring Open" in sheet
        assert ("After round 3" if DOCUMENTS[key].shows_results else "Round 4") in sheet
        assert "Written" not in sheet
    slips = [sheet for sheet in sheets if titles(sheet) == ["slips"]]
    assert sum(sheet.count("Signature") for sheet in slips) == players // 2 * 2
    for sheet in slips:
        assert sheet.count("Board") == sheet.count("Forfeit")


def test_a_long_crosstable_keeps_each_result_whole(printed):
    sheets = printed(event_text(30, 14, pairs_next=False), "crosstable")
    rows = [line for sheet in sheets for line in sheet.splitlines() if "against" not in line]
    assert len(re.findall(r"\b\d+[wb][10½]", "\n".join(rows))) == 30 * 14


def test_a_bracket_of_64_has_whole_names(printed):
    sheets = printed(event_text(64, 0, "%System knockout\n"), "bracket")
    assert all("Spring Open" in sheet and "round 1" in sheet.lower() for sheet in sheets)
    assert [name for name in names(64) if name not in "".join(sheets)] == []


def test_the_prize_list_is_by_category_and_the_large_figure_is_what_is_paid(printed, browser):
    settings = '%Category "Low" "rating<2485"\n%Prizes "Overall" "€90 + cup" "€35"\n'
    settings += '%Prizes "Low" "Book"\n%PrizeSharing "equal"\n'
    text = settings + entrants("ABCDEF") + rounds("A>F B>E C=D")
    (sheet,) = printed(text, "prizes")
    assert re.search("Low .* 1 C 3 ½ Book", " ".join(sheet.split()))
    page = browser.new_page()
    page.set_content(report_page(Documents(read(text)), ["prizes"], refresh=0))
    assert page.locator("td.prize b").all_inner_texts() == ["€62.50 + cup", "€62.50", "Book"]
    assert page.locator(".share").first.inner_text().startswith("€90 + cup for this place; 2 share")
    page.close()


def test_a_category_is_named_on_each_of_its_sheets(printed):
    categories = '%Category "Upper" "rating>=2060"\n%Category "Lower" "rating<2060"\n'
    assert_categories_are_named(printed(event_text(130, 1, categories), "categories"))


def test_no_sheet_has_only_the_legend_however_the_rows_fall(printed):
    for players in range(38, 52):
        sheets = printed(event_text(players, 1, pairs_next=False), "standings")
        assert all("Buchholz" in sheet and "Rank" in sheet for sheet in sheets), players
    assert len(sheets) == 2
