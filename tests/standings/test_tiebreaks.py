import random
from collections import Counter
from fractions import Fraction

import pytest

from schweizer import InputError
from schweizer.model.fide_tables import expected_percent
from schweizer.model.tiebreaks import METHODS, parse_tiebreaks, tiebreak_named
from schweizer.standings import Ranking
from tests.helpers import entrants, game, read, rounds, warnings

# A 2500, B 2490, C 2480, D 2470. A has 2.5, C 2, B 1 and D 0.5.
FOUR = "%System swiss\n" + entrants("ABCD") + rounds("A>B C>D", "C=A B>D", "A>D B<C")


def values(text, code):
    table = Ranking(read(text), tiebreaks=parse_tiebreaks(code)).table
    return {standing.name: standing.tiebreaks[parse_tiebreaks(code)] for standing in table}


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("bh-c1", "BH/C1"),
        ("Solkoff/P/M2", "BH/M2/P"),
        ("ks-l-1", "KS/L-1"),
        ("GE, lot sno/r", "REP,RND,TPN/R"),
        ("aro/u1400/c1", "ARO/C1/U1400"),
    ],
)
def test_a_code_has_one_spelling(written, code):
    assert parse_tiebreaks(written) == code


@pytest.mark.parametrize(
    "code", ["", "XY", "WIN/C1", "BH/C1/M1", "BH/C1/C2", "BH/", "KS/L1", "SB/C0"]
)
def test_a_modifier_that_does_not_fit_is_refused(code):
    with pytest.raises(InputError, match=r"must be (one of BH|written as)"):
        read(f'{FOUR}%Tiebreaks "{code}"')


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("BH/M2", "Buchholz, without the 2 lowest and highest"),
        ("PS/C1", "progressive score, without the first"),
        ("KS/L-1", "Koya, with the limit moved by -0.5"),
        ("TPN/R", "pairing number, highest first"),
        ("RTNG/R", "own rating, lowest first"),
    ],
)
def test_a_name_says_what_the_modifiers_do(code, name):
    assert tiebreak_named(code).name == name


@pytest.mark.parametrize("code", METHODS)
def test_every_declared_method_can_be_reported_and_explained(cli, code):
    # A and B are level and have met, so that every method has a value to show.
    event = entrants("ABCD") + rounds("A>B C=D", "C>A B>D") + f"%Tiebreaks {code}\n"
    name = METHODS[code].name
    legend = f"<b>{code}</b>: {name}".replace("'", "&#39;")
    report = cli("report", "-", "-", stdin=event).out
    assert legend in report and METHODS[code].about.replace("'", "&#39;") in report
    assert f"{code} ({name})" in cli("explain", "-", "A", "--tiebreaks", stdin=event).out


def test_fore_buchholz_takes_the_final_round_for_draws_even_while_it_is_played():
    event = "%Rounds 2\n" + rounds("A>B C>D", "A>C B*D")
    assert values(event, "FB") == {"A": 2, "C": 2, "B": 2, "D": 2}
    assert (
        values(event + "%Rounds 3", "FB") == values(event, "BH") == {"A": 1, "C": 2, "B": 2, "D": 1}
    )


def test_forfeits_may_count_as_games():
    event = rounds("A+B C>D", "B>C A<D", "A<E B>F")
    assert (values(event, "BH")["A"], values(event, "BH/P")["A"]) == (3.5, 4.5)


def test_standard_points_and_rounds_elected_to_play():
    event = "%Points 3 1 0\n" + rounds("A>B C=D E", "A+C B=BYE D=E")
    assert values(event, "STD") == {"A": 2, "E": 1.5, "D": 1, "B": 1, "C": 0.5}
    assert values(event, "REP") == {"A": 2, "E": 2, "D": 2, "B": 1, "C": 1}


@pytest.mark.parametrize("seed", range(5))
def test_the_perfect_performance_is_the_lowest_rating_that_expects_the_score(seed):
    rng = random.Random(seed)
    ratings = [rng.randint(1200, 2600) for _ in range(4)]
    signs = [">", *rng.choices("<=>", k=3)]
    event = "%new X 2000\n" + "".join(f"%new P{n} {r}\n" for n, r in enumerate(ratings))
    event += rounds(*(f"X{sign}P{n}" for n, sign in enumerate(signs)))
    score = 100 * signs.count(">") + 50 * signs.count("=")
    enough = (r for r in range(4000) if sum(expected_percent(r - o) for o in ratings) >= score)
    assert values(event, "PTP")["X"] == next(enough)


def test_with_no_points_the_perfect_performance_is_800_below_the_weakest_opponent():
    assert values(FOUR, "PTP")["D"] == 2480 - 800


def test_the_unrated_may_be_given_a_rating():
    event = entrants("AB") + rounds("A>C B>D")
    assert "%UnratedRating" in warnings(Ranking(read(event), tiebreaks="APRO"))[0]
    assert values(event + "%UnratedRating 1400", "ARO") == {
        "A": 1400,
        "B": 1400,
        "C": 2500,
        "D": 2490,
    }
    assert values(event + "%UnratedRating 1400", "RTNG/U1000")["C"] == 1000


def test_a_player_counts_with_the_rating_that_they_began_with():
    event = "%new A 1700\n%new B 1500\n" + game("A", "B", round=1) + "%new B 1650\n"
    assert (values(event, "ARO")["A"], values(event, "RTNG")["B"]) == (1500, 1500)


@pytest.mark.parametrize(
    ("code", "order"), [("TPN", "AB"), ("TPN/R", "BA"), ("RTNG", "AB"), ("RTNG/R", "BA")]
)
def test_numbers_and_ratings_rank_either_way(code, order):
    assert "".join(values(entrants("AB") + rounds("B=A"), code)) == order


def test_lots_part_everyone_fairly_and_alike_on_every_run():
    event = entrants("ABCD") + rounds("A=B C=D")
    assert values(event, "RND") == values(event, "LOT")
    assert [s.rank for s in Ranking(read(event), tiebreaks="RND").table] == [1, 2, 3, 4]
    winners = Counter(next(iter(values(f"{event}%Seed {seed}", "RND"))) for seed in range(1, 101))
    assert all(10 < winners[name] < 40 for name in "ABCD")


def test_an_average_is_exact_and_is_printed_to_three_places(cli):
    event = rounds("A>B C>D E>F", "A>C B>E D>F", "A>E B=D C>F")
    assert values(event, "AOB")["A"] == Fraction(5.5 + 4.5 + 4.5) / 3
    assert " 4.833\n" in cli("standings", "-", "--tiebreaks", "AOB", stdin=event).out


@pytest.mark.parametrize("points", ["", "%Points 3 1 0"])
def test_standard_points_compare_a_played_game_with_the_opponents_points(points):
    results = {"AB": "1/2-0", "CD": "0-0p", "EF": "1/2-1/2", "GH": "-:-", "IJ": "+:-"}
    event = "".join(game(*pair, result, 1) for pair, result in results.items()) + points
    expected = [1, 0, 0.5, 0.5, 0.5, 0.5, 0, 0, 1, 0]
    assert values(event, "STD") == dict(zip("ABCDEFGHIJ", expected, strict=True))
