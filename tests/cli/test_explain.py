import json
from pathlib import Path

import pytest

from tests.helpers import entrants, games, pair, rounds

EVENT = entrants(["Ann", "Bob", "Cy", "Di", "Ed"]) + rounds("Ann>Cy Di<Bob Ed")


@pytest.fixture
def explain(cli):
    def run(*arguments, text=EVENT):
        Path("e.pgn").write_text(text)
        return cli("explain", "e.pgn", *arguments)

    return run


def test_each_board_shows_scores_colours_and_named_costs(explain):
    rows = json.loads(explain("--format", "json").out)
    assert [(r["white"], r["white_score"], r["white_colours"], r["black"]) for r in rows] == [
        ("Di", 0, "W", "Ann"),
        ("Bob", 1, "B", "Ed"),
        ("Cy", 0, "B", "BYE"),
    ]
    assert sum(sum(row["costs"].values()) for row in rows) == pytest.approx(float(pair(EVENT).cost))
    assert "Score: score gaps between opponents" in explain().out


def test_a_players_alternatives_are_the_forced_rounds_in_order_of_cost(explain):
    answer = json.loads(explain("ann", "--format", "json").out)
    forced = {
        other: pair(EVENT + f"%pair Ann {other} 2").cost
        for other in ("Bob", "Cy", "Di", "Ed", "BYE")
    }
    forced = {
        other: min(cost, pair(EVENT + f"%pair {other} Ann 2").cost)
        for other, cost in forced.items()
    }
    expected = sorted(forced, key=forced.get)[1:4]
    assert [row["opponent"] for row in answer["alternatives"]] == expected
    assert [row["cost"] for row in answer["alternatives"]] == [float(forced[o]) for o in expected]


def test_why_not_says_what_would_change(explain):
    code, out, _ = explain("Ann", "Cy")
    assert code == 0
    assert out.startswith("If Ann met Cy, round 2 would cost 99")
    assert "These boards would come:\n  Cy - Ann" in out
    assert "These costs would rise:\n  PairRepeated by 99999.9: rematches" in out


def test_why_not_names_a_hard_rule(explain):
    assert (
        '%avoid "Ann" and "Di" (line 1)' in explain("Ann", "Di", text="%avoid Ann Di\n" + EVENT).out
    )


def test_why_not_tells_of_a_dead_end(explain):
    # A, B and C have met two of D, E and F each. Meeting the third would leave two triangles.
    trap = entrants("ABCDEF") + rounds("A>D B=E C<F", "E<A F=B D>C") + "%Rounds 5\n"
    out = explain("B", "D", text=trap + "%pair A F 3").out
    assert "could then not be finished without a rematch" in out


def test_a_round_without_results_is_explained_as_it_stands(explain):
    out = explain(text=EVENT + games("Ann*Di Bob*Cy Ed", 2) + "%new Late").out
    assert out.startswith("Round 2, as it stands in the file")
    assert "Paired afresh, the round would cost" in out
    assert "Late" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["Anne"], 'did you mean "Ann"'), (["Ann", "ann"], "both names"), (["Ed"], "requested bye")],
)
def test_a_wrong_name_is_an_error(explain, arguments, message):
    code, _, err = explain(*arguments, text=EVENT + "%bye Ed 2")
    assert code == 1
    assert message in err


def test_an_earlier_round_can_be_explained_even_after_the_last(explain):
    out = explain("Ann", "--round", 1, text=EVENT + "%Rounds 1").out
    assert out.startswith("Round 1, as it stands in the file, costs 0.")
    assert "is not the next one" in explain("--round", 3).err
