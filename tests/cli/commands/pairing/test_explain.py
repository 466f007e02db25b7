import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from schweizer.systems.swiss.answers import CostAnswers
from schweizer.systems.swiss.explain import CostExplanation
from tests.helpers import entrants, game, games, pair, rounds
from tests.systems.swiss.test_optimum import random_tournament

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
    assert out.startswith("Why not Ann against Cy?\n  Ann and Cy met in round 1.\n")
    assert "\nIf Ann met Cy, round 2 would cost 99" in out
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
    assert out.startswith("In round 1, Ann has White against Cy on board 1.")
    assert "Round 1, as it stands in the file, costs 0." in out
    assert "is not the next one" in explain("--round", 3).err


# Ann has had Black twice, and has floated down in round 2. Di and Ed have had the bye.
LATER = entrants(["Ann", "Bob", "Cy", "Di", "Ed"]) + rounds("Cy<Ann Bob=Di Ed", "Bob<Ann Ed=Cy Di")


@pytest.mark.parametrize(
    ("rules", "names", "sentence"),
    [
        ("", "Ann Bob", "Ann and Bob met in round 2."),
        ("%pair Di Ann 3", "Di", "Ann, on 2 points, meets Di, on 1.5 points."),
        ("%pair Di Ann 3", "Ann", "It is a third Black running for Ann, and 3 more Blacks than"),
        ("%pair Di Ann 3", "Ann", "Ann is paired down for a second round in a row."),
        ("%pair Di Ann 3", "Ann", "The board was fixed by hand."),
        ("%group Rooks Ann Ed", "Ann Ed", "Ann and Ed both belong to Rooks."),
        ("", "Ed BYE", "Ed had a bye or a win by forfeit in round 1."),
        ("", "BYE Ann", "The bye would go to Ann, on 2 points, though someone on 0.5 points"),
        ("%new Flo\n%new Gus", "Flo BYE", "Flo has yet to play a game"),
        ("%new Flo\n%new Gus", "BYE", "Gus has yet to play a game"),
        ("", "BYE", "has the bye, on 0.5 points.\n  Nobody who is due a bye has fewer."),
        ("%pair Ann BYE 3", "Ann", "It was given by hand."),
    ],
)
def test_the_answer_is_in_sentences_and_comes_before_the_figures(explain, rules, names, sentence):
    code, out, _ = explain(*names.split(), text=LATER + rules)
    assert code == 0
    assert sentence in out[: out.index("cost")]


def test_a_supposed_board_is_told_of_as_what_would_be(explain):
    # A and B have had Black twice and lead; C and D have had White twice.
    event = entrants("ABCD") + rounds("P<A Q<B C>R D>S", "R<A S<B C=P D=Q") + "%Score 1\n"
    event += "".join(f"%remove {name}\n" for name in "PQRS")
    why = json.loads(explain("A", "B", "--format", "json", text=event).out)["why"]
    assert why == [
        "It would be a third Black running for B, and 3 more Blacks than Whites.",
        "The other boards would suffer.",
        "It would be a third White running for D, and 3 more Whites than Blacks.",
    ]


def test_a_bye_above_the_floor_says_why_the_lowest_did_not_get_it(explain):
    event = entrants("ABC") + "%new D\n%new E\n" + rounds("A>D B=C E") + "%avoid A B C E\n"
    out = explain("BYE", text=event + "%remove C\n%remove E").out
    assert "Why not the bye for D?\n  The rules of this round do not allow it." in out


def test_the_reasons_hold_every_cost_but_those_that_settle_ties():
    rng = random.Random(3)
    for _ in range(40):
        tournament = random_tournament(rng, rng.randrange(5, 14), controls=True)
        rules = tournament.rules._replace(avoidances=(), fixed_boards=())
        explanation = CostExplanation(replace(tournament, rules=rules), None)
        for board in explanation.pairing.boards:
            tie_breaking = board.costs.get("Rank", 0) + board.costs.get("ColourRank", 0)
            assert sum(r.cost for r in explanation.reasons(board)) == board.cost - tie_breaking
            assert CostAnswers(explanation).to([board.white]).words[0].lines


def test_of_two_byes_the_first_is_taken_as_given_by_hand(explain):
    out = explain("--round", 2, text=EVENT + games("Ann=Bob Cy Di", 2)).out
    assert "In round 2, Di has the bye" in out
    assert "Cy has a further bye, given by hand." in out


def test_a_posted_round_keeps_its_numbers_and_the_ratings_of_its_day(explain):
    posted = game("A", "C", "*", 1, Board=7) + game("D", "B", "*", 1, Board=3)
    text = entrants("ABCD") + posted + "%new C 2900"
    rows = json.loads(explain("--round", 1, "--format", "json", text=text).out)
    assert [(row["board"], row["white"], row["cost"]) for row in rows] == [(3, "D", 0), (7, "A", 0)]


@pytest.mark.parametrize("system", ["swiss", "dutch"])
@pytest.mark.parametrize(
    "posted",
    [
        games("Ann*Cy Bob Di Ed", 2),
        games("Ann*Bob Cy*Di", 2),
        games("Ann*Bob Cy*Di Ed", 2) + "%remove Ann\n%remove Ed",
        games("Ann*Bob Cy*Di Ed", 2) + "%avoid Ann Bob Cy Di Ed",
        games("Ann*Bob Cy*Di", 2) + "%absent 2 Ed\n%pair Ann Cy 2",
    ],
    ids=["three byes", "no BYE game", "withdrawn since", "rules since", "changed by hand"],
)
def test_any_posted_round_is_explained(explain, posted, system):
    text = f"%System {system}\n%Rounds 4\n{EVENT}{posted}"
    for names in ([], ["Ann"], ["Ann", "Cy"], ["Cy", "BYE"]):
        code, out, err = explain(*names, "--round", 2, text=text)
        assert (code, bool(out)) == (0, True), err
