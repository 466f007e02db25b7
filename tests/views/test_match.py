import re

from schweizer.views.report.documents import Documents
from tests.helpers import entrants, games, read, rounds

GAUNTLET = '%System "gauntlet"\n%GamesPerPair 2\n%Cycles 2\n' + entrants("ABC")
MEETINGS = ["A>B B=A", "A<C C>A", "A=B B=A", "A>C C>A"]


def played(count):
    return Documents(read(GAUNTLET + rounds(*MEETINGS[:count])))


def cells(html):
    rows = re.findall(r"<tr.*?</tr>", html.partition("<tbody>")[2])
    return [re.sub(r"<.*?>", " ", row).split() for row in rows]


def test_a_gauntlet_has_its_score_in_place_of_a_crosstable():
    event = played(4)
    assert not {"crosstable", "progress"} & set(event.available())
    # 3.5 of 8 is 400 log(7/9), and C's 3 of 4 is 400 log 3.
    first, second, _ = cells(event.html("match"))
    assert first[:2] + first[3:] == ["A", "-43.7", "43.8%", "8", "2", "3", "3", *"10210"]
    assert second[:3] == ["C", "+190.8", "–"]
    assert cells(event.html("standings"))[1][:5] == ["2", "C", "3", "4", "75.0%"]


def test_a_gauntlet_knows_its_length():
    assert played(3).state.results_caption == "After round 3 of 4"
    assert played(4).state.is_over


def test_two_players_are_a_match_in_any_system_and_three_are_not():
    assert "match" in Documents(read(games("A>B B=A", 1))).available()
    assert "match" not in Documents(read(rounds("A>B C", "C=A B"))).available()
