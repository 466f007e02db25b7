import io

import pytest

from schweizer import InputError
from schweizer.event.rating import rate
from tests.helpers import entrants, games, read

EVENT = entrants("ABC") + games("B>A", 1)


def test_a_path_a_stream_and_a_tournament_give_one_list(tmp_path):
    (tmp_path / "event.pgn").write_text(EVENT)
    sources = tmp_path / "event.pgn", io.BytesIO(EVENT.encode()), read(EVENT)
    for source in sources:
        players = rate(source, method="elo", k=20).players
        assert [(p.name, p.rating, p.games, p.points, p.details["change"]) for p in players] == [
            ("B", 2500, 1, 1, 10),
            ("A", 2490, 1, 0, -10),
            ("C", 2480, 0, 0, 0),
        ]


def test_anchors_by_name_and_none_for_the_unrated():
    players = rate(read(EVENT), anchor={"a": 1500, "b": 1400}).players
    assert [p.rating for p in players] == [pytest.approx(1500), pytest.approx(1400), None]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"method": "trueskill"}, "no method"),
        ({"k": 10}, "no effect on ordo"),
        ({"method": "elo", "k": -1}, "from 0 to 1000"),
        ({"method": "elo", "curve": "steep"}, "no curve"),
        ({"anchor": {"A": float("nan")}}, "must be from"),
    ],
    ids=["method", "unused", "range", "curve", "anchor"],
)
def test_a_choice_that_cannot_be_meant(choices, message):
    with pytest.raises(InputError, match=message):
        rate(read(EVENT), **choices)
