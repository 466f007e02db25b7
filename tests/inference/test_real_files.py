import json

import pytest

import schweizer
from schweizer.systems.history import History
from tests.helpers import SHARED, needs_shared, warnings

REAL = SHARED / "real"
EXPECTED = json.loads((REAL / "expected.json").read_text()) if REAL.is_dir() else {"none": None}

pytestmark = needs_shared


@pytest.mark.parametrize("name", EXPECTED)
def test_players_points_and_next_round(name):
    expected, tournament = EXPECTED[name], schweizer.read_tournament(REAL / name)
    points = {name: card.score / 1000 for name, card in History(tournament).cards.items()}
    assert (len(points), sum(points.values())) == (expected["players"], expected["total_points"])
    assert {name: points[name] for name in expected["leaders"]} == expected["leaders"]
    assert schweizer.pair_round(tournament).round == expected.get(
        "next_round", tournament.next_round
    )


@pytest.mark.parametrize("name", ["tcec_s4_stage1_swiss.pgn", "twic_grand_swiss_2021.pgn"])
def test_a_complete_swiss_goes_on_without_a_rematch_or_a_warning(name):
    tournament = schweizer.read_tournament(REAL / name)
    met = {frozenset((g.white, g.black)) for round_ in tournament.rounds for g in round_.games}
    pairing = schweizer.pair_round(tournament)
    assert met.isdisjoint(frozenset((board.white, board.black)) for board in pairing.boards)
    assert warnings(tournament) + warnings(pairing) == []
