import csv
import io
import json
import random
from fractions import Fraction

import pytest

from schweizer import Tournament
from schweizer.model.settings import Settings
from schweizer.simulation.events import Rates, play_out, random_field, with_strengths
from schweizer.standings import Ranking
from schweizer.standings.terms import TermReason
from tests.helpers import entrants, rounds

# E leaves after round 2, and F forfeits round 1 and misses round 4.
EVENT = entrants("ABCDEF") + rounds("A>D E<B C+F", "B<A D=E C=BYE F", "A=C F<D B", "C=B A D=BYE")


def explained(cli, name, codes, *options):
    text = f"{EVENT}%Tiebreaks {codes}\n"
    run = cli("explain", "-", name, "--tiebreaks", *options, stdin=text)
    assert run.code == 0
    return run.out


def terms(cli, name, code):
    (account,) = json.loads(explained(cli, name, code, "--format", "json"))["tiebreaks"]
    return account["terms"]


def test_each_term_says_why_it_is_not_the_opponents_score(cli):
    found = [
        (t["opponent_has"], t["term"], t["counts"], t["why"]) for t in terms(cli, "B", "BH/C1")
    ]
    assert found == [
        (
            0.5,
            1.5,
            False,
            "the opponent's absences after their last round count as draws; cut as the lowest",
        ),
        (3.5, 3.5, True, None),
        (None, 2, True, "no game, so the player's own score counts, up to a draw in every round"),
        (2.5, 2.5, True, None),
    ]


def test_a_round_that_the_player_chose_not_to_play_is_cut_first(cli):
    cut = [term for term in terms(cli, "C", "BH/C1") if not term["counts"]]
    assert [(term["round"], "chose not to play" in term["why"]) for term in cut] == [(2, True)]


def test_the_text_names_what_decided_and_shows_the_sums(cli):
    text = explained(cli, "c", "DE SB TPR")
    assert "C: rank 2, with 2.5 points.\nAhead of B on Sonneborn-Berger.\n" in text
    assert "Pass 1: 0.5 points against B; all are level." in text
    assert "The average is 4990 / 2 = 2495.\nFor 1 out of 2, FIDE's table adds 0." in text


def test_an_earlier_round_and_csv(cli):
    text = explained(cli, "A", "BH TPN", "--round", 1, "--format", "csv")
    rows = [(r["tiebreak"], r["value"], r["opponent"]) for r in csv.DictReader(io.StringIO(text))]
    assert rows == [("BH", "0", "D"), ("TPN", "1", "")]


@pytest.mark.parametrize("names", [(), ("A", "B"), ("Nobody",)])
def test_it_takes_one_player(cli, names):
    assert cli("explain", "-", *names, "--tiebreaks", stdin=EVENT).code == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_terms_add_up_to_the_standings_and_none_differs_without_a_reason(seed):
    rng = random.Random(seed)
    field = with_strengths(random_field(15, rng), "good", rng)
    rates = Rates(forfeits=0.15, byes=0.1, late=0.1, withdrawals=0.2)
    event = play_out(Tournament(players=(), settings=Settings(rounds=5)), field, rates, rng)
    standings, reasons = Ranking(event, tiebreaks="BH/M1,FB/C1,SB/C1,KS,PS/C1,STD"), set()
    for standing in standings.table:
        for tiebreak, calculation in standings.calculations(standing.name).items():
            counted = [term.value for term in calculation.terms if term.left_out is None]
            assert Fraction(sum(counted)) == standing.tiebreaks[tiebreak.code]
            for term in calculation.terms:
                assert term.used == term.visible or term.reasons
                reasons.update(term.reasons)
    assert TermReason.FINAL_ROUND_AS_DRAW in reasons
