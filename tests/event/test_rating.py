import io
from datetime import date

import pytest

from schweizer import Event, InputError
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


@pytest.mark.parametrize(
    ("born", "rating", "k"),
    [(2008, 1800, 40), ("2002-01-01", 1800, 40), ("2001-12-31", 1800, 20), (2008, 2300, 20)],
)
@pytest.mark.parametrize("dated", ["tag", "setting", "trf", "an earlier file"])
def test_a_junior_has_k_40_until_the_end_of_the_year_of_turning_18(born, rating, k, dated):
    lines = f"%new A {rating}\n%new B 1800\n%player A born={born}\n"
    event = games("A>B", 1, Date="2020.03.01") if dated != "setting" else games("A>B", 1)
    start = "%StartDate 2020-03-01\n" * (dated != "tag")
    texts = {
        "trf": [Event((lines + start + event).encode()).to_trf()],
        "an earlier file": [lines, event],
    }.get(dated, [lines + start + event])
    players = rate(*(io.BytesIO(text.encode()) for text in texts), method="elo").players
    assert {p.name: p.details["k"] for p in players} == {"A": k, "B": 20}


def test_with_no_date_whoever_is_a_junior_today_was_one_then():
    lines = f"%new A 1800\n%new B 1800\n%player A born={date.today().year - 12}\n"
    players = rate(read(lines + games("A>B", 1)), method="elo").players
    assert [p.details["k"] for p in players] == [40, 20]
