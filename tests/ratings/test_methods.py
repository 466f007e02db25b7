"""Each method against its published vectors."""

import math
import random
import re

import numpy as np
import pytest

from schweizer import InputError, Player
from schweizer.inference.periods import PeriodReader
from schweizer.model.fide_tables import LARGEST_LEADS
from schweizer.ratings import METHODS, elo, glicko, ordo, uncertainty
from schweizer.ratings.pool import Options, Period, Played, Pool
from tests.helpers import SHARED, needs_shared


def pool_of(*periods, **ratings):
    """Each period is a list of (white, black, White's score), perhaps with a year."""
    names = dict.fromkeys(
        [*ratings, *(name for games in periods for game in games for name in game[:2])]
    )
    players = [Player(name, ratings.get(name)) for name in names]
    return Pool.of(
        Period(players, [Played(*g[:3], 0, *g[3:] or (0,)) for g in games]) for games in periods
    )


def rate(method, pool, column=None, **options):
    rated = METHODS[method](pool, Options(**options))
    return dict(zip(pool.names, rated.columns[column] if column else rated.ratings, strict=True))


def against(name, opponent, points, count):
    return [(name, opponent, min(max(points - index, 0), 1)) for index in range(count)]


@needs_shared
@pytest.mark.parametrize(
    ("games", "figures", "options"),
    [
        ("main", "main_plain", {"average": 0, "white_advantage": 0}),
        ("main", "main_white", {"average": 0}),
        ("main", "main_anchor", {"anchors": {"Emme": 2000}}),
        ("perfect", "perfect_plain", {"average": 0, "white_advantage": 0}),
    ],
)
def test_ordo_matches_the_program_of_that_name(games, figures, options):
    reader, folder = PeriodReader(), SHARED / "ratings-case"
    with (folder / f"{games}.pgn").open("rb") as stream:
        reader.read(stream, games)
    rows = re.findall(r"\d+ (\w+) +[<>]? *: +(\S+)", (folder / f"{figures}.txt").read_text())
    assert rate("ordo", reader.pool(), **options) == pytest.approx(
        {n: float(r) for n, r in rows}, abs=0.01
    )


def test_ordo_gives_76_percent_a_lead_of_202():
    ratings = rate("ordo", pool_of(against("A", "B", 76, 100)), white_advantage=0)
    assert ratings == pytest.approx({"A": 2401, "B": 2199}, abs=0.001)


@pytest.mark.parametrize("seed", range(5))
def test_between_several_anchors_everyone_else_scores_as_expected(seed):
    rng = random.Random(seed)
    games = [(*rng.sample("ABCDEFG", 2), rng.choice([0, 0.5, 0.5, 1])) for _ in range(60)]
    anchors = {name: rng.uniform(1500, 2500) for name in "ABC"}
    ratings = rate("ordo", pool_of(games), anchors=anchors, white_advantage=0)
    assert {name: ratings[name] for name in anchors} == pytest.approx(anchors)
    surplus = dict.fromkeys(ratings, 0.0)
    for white, black, score in games:
        expected = 1 / (1 + math.exp((ratings[black] - ratings[white]) / ordo.SCALE))
        surplus[white] += score - expected
        surplus[black] -= score - expected
    assert [surplus[name] for name in "DEFG"] == pytest.approx([0] * 4, abs=1e-4)


def test_two_level_anchors_give_the_error_of_one_with_all_their_games():
    options = {"column": "error", "white_advantage": 0}
    apart = pool_of(against("X", "A", 6.5, 10) + against("X", "B", 6.5, 10))
    errors = rate("ordo", apart, anchors={"A": 2000, "B": 2000}, **options)
    as_one = rate("ordo", pool_of(2 * against("X", "A", 6.5, 10)), anchors={"A": 2000}, **options)
    assert errors == pytest.approx(as_one | {"B": 0}, rel=1e-4)


def test_error_bars_do_not_depend_on_the_size_of_the_blocks(monkeypatch):
    rng = random.Random(1)
    pool = pool_of([(*rng.sample("ABCDEFGHIJK", 2), rng.choice([0, 0.5, 1])) for _ in range(200)])
    whole = rate("ordo", pool, "error"), rate("ordo", pool, "los")
    monkeypatch.setattr("schweizer.ratings.symmetric._BLOCK", 2)
    assert rate("ordo", pool, "error") == pytest.approx(whole[0])
    assert rate("ordo", pool, "los") == pytest.approx(whole[1], nan_ok=True)


def test_ordos_error_bars_and_superiority_match_replays():
    rng = random.Random(1)
    truth = dict(zip("ABCD", (-0.5, -0.1, 0.1, 0.5), strict=True))

    def replay():
        games = []
        for white, black in [(a, b) for a in truth for b in truth if a != b] * 25:
            p = 1 / (1 + math.exp(truth[black] - truth[white] - 0.2))
            games.append(
                (white, black, rng.choices([1, 0.5, 0], [p * p, 2 * p * (1 - p), (1 - p) ** 2])[0])
            )
        return pool_of(games)

    pools = [replay() for _ in range(150)]
    spread = np.std([rate("ordo", pool)["A"] for pool in pools])
    assert rate("ordo", pools[0], "error")["A"] == pytest.approx(1.96 * spread, rel=0.15)
    assert 50 < rate("ordo", pools[0], "los")["D"] <= 100


def test_a_large_group_gets_nearly_the_same_error_bars(monkeypatch):
    rng = random.Random(2)
    pool = pool_of(
        [(*map(str, rng.sample(range(40), 2)), rng.choice([0, 0.5, 1])) for _ in range(1500)]
    )
    full = rate("ordo", pool, "error")
    monkeypatch.setattr(uncertainty, "_FULL_COVARIANCE_LIMIT", 10)
    assert rate("ordo", pool, "error") == pytest.approx(full, rel=0.05)


def test_perfect_scores_and_unconnected_groups_are_finite_and_marked():
    pool = pool_of(
        [
            ("A", "B", 0.5),
            ("B", "C", 0.5),
            ("W", "A", 1),
            ("B", "L", 1),
            ("X", "Y", 0.5),
            ("A", "M", 1),
            ("M", "L", 1),
        ]
    )
    ratings, marks = rate("ordo", pool), rate("ordo", pool, "mark")
    assert marks == {
        "A": None,
        "B": None,
        "C": None,
        "W": ">",
        "L": "<",
        "X": "?",
        "Y": "?",
        "M": "~",
    }
    assert ratings["W"] > ratings["A"] > ratings["M"] > ratings["L"] > 1500
    assert ratings["X"] == pytest.approx(2300)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(15))
def test_any_few_games_give_finite_ratings(method, seed):
    rng = random.Random(seed)
    results = rng.choice([[1], [0.5], [0, 1], [0, 0.5, 1]])
    games = [
        (*rng.sample("ABCDEFGH", 2), rng.choice(results)) for _ in range(rng.choice([1, 4, 12, 60]))
    ]
    assert all(
        -3000 < rating < 6000 for rating in rate(method, pool_of(games), initial=1500).values()
    )


@pytest.mark.parametrize(
    ("own", "other", "score", "k", "changes"),
    [
        (2000, 2200, 0.5, 20, (5.2, -5.2)),
        (2649, 1800, 1, 10, (0.8, -0.8)),
        (2650, 1800, 1, 10, (0, -0.8)),
        (2813, 2400, 1, 10, (0.7, -0.8)),
    ],
)
def test_elo_expectations_and_the_400_point_rule(own, other, score, k, changes):
    expected = elo.expected_score(np.array([own, other]), np.array([other, own]), elo.fide_curve)
    assert k * (np.array([score, 1 - score]) - expected) == pytest.approx(changes)


def test_elos_table_is_gacruxs():
    tables = pytest.importorskip("gacrux.rating")
    for lead in range(800):
        assert elo.fide_curve(np.array([lead]))[0] == float(
            tables.ComputeExpectedScore(2000 + lead, 2000)
        )


def test_the_normal_curve_is_within_two_points_of_the_table_up_to_150():
    assert elo.normal_curve(np.array([200 * math.sqrt(2)])) == pytest.approx(0.841345)
    assert elo.normal_curve(np.array(LARGEST_LEADS[:20])) == pytest.approx(
        np.arange(50.5, 70) / 100, abs=0.003
    )


def test_elo_rounds_once_a_period_and_halves_away_from_zero():
    assert rate("elo", pool_of([("A", "B", 0.5)], A=2597, B=2400)) == {"A": 2594, "B": 2403}


def test_k_follows_rating_experience_and_the_limit_of_700():
    assert rate("elo", pool_of(against("A", "B", 20, 39), A=2000, B=2400), "k") == {
        "A": 17,
        "B": 10,
    }
    assert rate("elo", pool_of([("A", "B", 1)], A=700), initial=700) == {"A": 710, "B": 680}


def test_a_first_rating_is_a_real_fide_case_and_pools_periods():
    opponents = dict(zip("ABCDE", (1900, 1900, 1900, 1900, 1907), strict=True))
    games = [("N", name, score) for name, score in zip(opponents, (1, 1, 1, 0, 0), strict=True)]
    assert rate("elo", pool_of(games, **opponents))["N"] == 1922
    assert rate("elo", pool_of([("N", "A", 0)], games[:2], games[2:], **opponents))["N"] == 1922
    assert math.isnan(rate("elo", pool_of(games[:4], **opponents))["N"])


@pytest.mark.parametrize("method", ["elo", "sonas", "ingo", "harkness"])
def test_a_method_that_builds_on_ratings_asks_for_some(method):
    with pytest.raises(InputError, match="pass initial="):
        rate(method, pool_of([("A", "B", 1)]))


def glickmans_example():
    pool = pool_of([("P", "A", 1), ("P", "B", 0), ("P", "C", 0)])
    ratings, deviations = np.array([1500.0, 1400, 1550, 1700]), np.array([200.0, 30, 100, 300])
    return ratings, deviations, glicko.evidence(pool, pool.games, ratings, deviations)


def test_glickmans_glicko_example():
    ratings, deviations, evidence = glickmans_example()
    glicko.update(ratings, deviations, *evidence)
    assert (ratings[0], deviations[0]) == pytest.approx((1464.106463, 151.398902))


def test_glickmans_glicko2_example():
    ratings, deviations, (information, surplus) = glickmans_example()
    volatility = glicko.new_volatility(0.06, 200, information[0], surplus[0], 0.5)
    deviations[0] = math.hypot(200, glicko.ELO_SCALE * volatility)
    glicko.update(ratings, deviations, information, surplus)
    assert (volatility, ratings[0], deviations[0]) == pytest.approx(
        (0.05999598, 1464.050671, 151.516524)
    )
    assert glicko.new_volatility(
        0.06, 50, 1 / 3.950141, 18.527428 / 3.950141, 0.5
    ) == pytest.approx(0.06028437)


@pytest.mark.parametrize(("method", "growth"), [("glicko", 34.6), ("glicko2", 0.06 * 173.7178)])
def test_an_idle_period_widens_the_deviation(method, growth):
    first = against("A", "B", 5, 10)
    before = rate(method, pool_of(first), "deviation")["A"]
    after = rate(method, pool_of(first, [("C", "D", 1)]), "deviation")["A"]
    assert after == pytest.approx(math.hypot(before, growth), abs=0.01)


@pytest.mark.parametrize(
    ("score", "weight", "change"), [(1, 1, 11.012), (0.5, 1, -0.988), (1, 0.29, 3.193)]
)
def test_sonas(score, weight, change):
    ratings = rate("sonas", pool_of([("A", "B", score)], A=2000, B=2000), weight=weight)
    assert ratings == pytest.approx({"A": 2000 + change, "B": 2000 - change}, abs=0.001)


def test_ingo_from_ingo_numbers_or_from_elo():
    for own, other in ((110, 120), (1960, 1880)):
        pool = pool_of(against("A", "B", 7, 11), A=own, B=other)
        assert (
            round(rate("ingo", pool, "performance")["A"], 1),
            round(rate("ingo", pool)["A"]),
        ) == (106.4, 109)


def test_harkness():
    assert rate("harkness", pool_of(against("A", "B", 2.5, 11), B=1850))["A"] == pytest.approx(
        1577.27, abs=0.01
    )


def test_edo_is_one_fit_with_self_matches_of_30_games():
    dated = [(*game, 2020) for game in against("A", "B", 8, 10)] + [
        (*game, 2021) for game in against("A", "B", 3, 10)
    ]
    spelt_out = (
        against("A0", "B0", 8, 10)
        + against("A1", "B1", 3, 10)
        + against("A0", "A1", 15, 30)
        + against("B0", "B1", 15, 30)
    )
    plain = rate("ordo", pool_of(spelt_out), white_advantage=0, average=0)
    expected = {"2020": plain["A0"] * 400 / 403.514, "2021": plain["A1"] * 400 / 403.514}
    assert rate("edo", pool_of(dated), "years", average=0)["A"] == pytest.approx(expected, abs=0.01)
