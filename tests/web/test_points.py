"""The points beside the names are those of the standings, on the desk as on paper."""

import re

from schweizer import Event
from schweizer.views.report.documents import Documents
from tests.helpers import entrants, rounds
from tests.web.tabs import Desk


def shown(tmp_path, event):
    """On the Round page, which must agree with the printed pairings; and both pages."""
    desk = Desk(tmp_path, cup=event.to_bytes().decode())
    page = desk.client().get("/desk/cup/round").text
    on_desk = dict(re.findall(r"<bdi>(\w)</bdi> <small>([\d½]+)</small>", page))
    paper = Documents(event.tournament).html("pairings")
    rows = re.sub(r"<[^>]+>", " ", paper.split("<tbody>")[1].split("</tbody>")[0])
    on_paper = dict(re.findall(r"\b([A-F])\s+2\d{3}\s+([\d½]+)", rows))
    assert on_desk.items() <= on_paper.items()
    return on_desk, page, paper


def test_a_postponed_game_counts_nothing_and_the_page_says_so(tmp_path):
    event = Event((entrants("ABCD") + rounds("A>C D*B")).encode())
    event.pair()
    points, *pages = shown(tmp_path, event)
    assert points == {"A": "1", "B": "0", "C": "0", "D": "0"}
    assert all("For the pairing, each counted as a draw" in page for page in pages)


def test_the_games_of_an_early_leaver_count_nowhere(tmp_path):
    event = Event(("%System roundrobin\n" + entrants("ABCDEF")).encode())
    for number in range(1, 5):
        event.pair()
        event.enter_results(
            {g: "1-0" if g.white < g.black else "0-1" for g in event.boards().games}
        )
        if number == 2:
            event.add("remove", "F")
    event.pair()
    points, page, _ = shown(tmp_path, event)
    table = {player.name: str(player.points) for player in event.standings().players}
    assert points == {"A": "3", "B": "2", "D": "1", "E": "0"} and points.items() <= table.items()
    assert "no result yet." not in page
