import io
import json
import random

import numpy as np
import pytest

from schweizer.event.rating import rate
from schweizer.ratings import ordo
from schweizer.ratings.pairs import game_pairs
from schweizer.ratings.pool import Games, Options, Pool
from tests.helpers import game, games, read

RESULTS = {0: "0-1", 0.5: "1/2-1/2", 1: "1-0"}
# A's points with White and with Black, in pairs worth 0, ½, 1, 1½ and 2.
KINDS = [(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1)]


def match(counts, opponent="B"):
    kinds = [kind for kind, count in zip(KINDS, counts, strict=True) for _ in range(count)]
    return "".join(
        game("A", opponent, RESULTS[white], number)
        + game(opponent, "A", RESULTS[1 - black], number)
        for number, (white, black) in enumerate(kinds, 1)
    )


def details(text, **options):
    period = io.BytesIO(text.encode()) if isinstance(text, str) else text
    return {player.name: player.details for player in rate(period, **options).players}


def test_twenty_games_in_level_pairs_have_a_small_error():
    own = details(match([0, 0, 10, 0, 0]))["A"]
    assert (own["wins"], own["draws"], own["losses"]) == (10, 0, 10)
    assert (own["pairs"], own["elo_diff"], own["elo_error"]) == ((0, 0, 10, 0, 0), 0, 0)
    # The same wins and losses, in pairs that go to one side or the other.
    assert details(match([5, 0, 0, 0, 5]))["A"]["error"] > 75
    assert 0 < own["error"] < 25


@pytest.mark.parametrize(
    ("counts", "elo", "error"),
    [
        pytest.param([34, 54, 63, 64, 75], 55.58, 27.65, id="290 pairs"),
        pytest.param([332, 433, 498, 333, 334], -8.64, 10.33, id="1930 pairs"),
    ],
)
def test_figures_that_fastchess_publishes_in_its_tests(counts, elo, error):
    both = details(match(counts))
    assert (both["A"]["pairs"], both["B"]["pairs"]) == (tuple(counts), tuple(counts[::-1]))
    assert [both["A"]["elo_diff"], both["A"]["elo_error"]] == pytest.approx([elo, error], abs=0.006)
    assert both["B"]["elo_diff"] == pytest.approx(-elo, abs=0.006)


def test_games_with_no_partner_count_on_their_own():
    # 6.5 of 10, with a variance of 0.575 - 0.65² for each game: from 0.408 to 0.892.
    text = "".join(games(w, n) for n, w in enumerate(["A>B"] * 5 + ["A=B"] * 3 + ["A<B"] * 2, 1))
    own = details(text)["A"]
    assert own["pairs"] == (0, 0, 0, 0, 0)
    assert [own["elo_diff"], own["elo_error"]] == pytest.approx([107.54, 215.8], abs=0.1)


def test_a_perfect_score_has_no_finite_difference():
    own = details(match([0, 0, 0, 0, 3]))["A"]
    assert (own["wins"], own["elo_diff"], own["elo_error"]) == (6, None, None)


@pytest.mark.parametrize("tags", ["Round", "Game"])
def test_games_that_end_out_of_order_find_their_partners(tags):
    def tagged(text, pair, place):
        if tags == "Round":
            return games(text, pair)
        return games(text, 1, Board=1, Game=place)

    text = tagged("A<B", 2, 3) + tagged("A>B", 1, 1) + tagged("B<A", 1, 2) + tagged("B>A", 2, 4)
    assert details(text)["A"]["pairs"] == details(read(text))["A"]["pairs"] == (1, 0, 0, 0, 1)


def test_a_gauntlet_shows_each_opponent_and_the_whole(cli):
    text = match([0, 1, 2, 1, 0]) + match([0, 0, 1, 2, 1], "C")
    rows = {r["name"]: r for r in json.loads(cli("rate", "-", "--format", "json", stdin=text).out)}
    assert list(rows["A"])[-6:] == ["wins", "draws", "losses", "pairs", "elo_diff", "elo_error"]
    assert [rows[name]["pairs"] for name in "ABC"] == [
        [0, 1, 3, 3, 1],
        [0, 1, 2, 1, 0],
        [1, 2, 1, 0, 0],
    ]
    assert rows["C"]["elo_diff"] == pytest.approx(-190.849)
    assert ",0 1 3 3 1," in cli("rate", "-", "--format", "csv", stdin=text).out


def test_return_games_in_another_round_are_no_pairs_in_a_field():
    text = games("A>B C=D", 1) + games("A=C B>D", 2) + games("B>A D>C", 3)
    ratings = rate(io.BytesIO(text.encode()))
    assert "pair" not in ratings.notices[0].message
    assert "pairs" not in ratings.players[0].details


def test_pairs_are_those_that_a_plain_search_finds():
    rng = random.Random(5)
    for _ in range(100):
        rows = [(*rng.sample(range(4), 2), rng.randint(1, 3)) for _ in range(rng.randint(12, 40))]
        waiting, expected = [], set()
        for place, (white, black, sitting) in enumerate(rows):
            partner = next((p for p in waiting if rows[p] == (black, white, sitting)), None)
            if partner is None:
                waiting.append(place)
            else:
                waiting.remove(partner)
                expected.add(frozenset((partner, place)))
        white, black, sitting = zip(*rows, strict=True)
        zeros = np.zeros(len(rows))
        found = game_pairs(Games.of(white, black, zeros, zeros, zeros, sitting))
        pairs = {frozenset(pair) for pair in zip(*(side.tolist() for side in found), strict=True)}
        assert expected <= pairs and len(set().union(*pairs)) == 2 * len(pairs)
        assert all(max(pair) - min(pair) == 1 for pair in pairs - expected)


@pytest.mark.parametrize("bias", [0, 1.5], ids=["level openings", "lopsided openings"])
def test_the_error_is_the_scatter_of_repeated_events(bias):
    rng = np.random.default_rng(1)
    strengths = np.array([0, 0.3, -0.3, 0.1])
    one, other = (np.repeat(side, 15) for side in np.triu_indices(4, 1))
    white, black = np.concatenate([one, other]), np.concatenate([other, one])
    sitting = np.tile(np.arange(1, len(one) + 1), 2)
    ratings, errors = [], []
    for _ in range(120):
        edge = np.tile(rng.choice([-bias, bias], len(one)), 2)
        luck = strengths[white] - strengths[black] + edge + rng.logistic(size=len(white))
        score = (np.sign(luck) * (abs(luck) > 0.6) + 1) / 2
        played = Games.of(white, black, score, 0 * white, 0 * white, sitting)
        rated = ordo.rate(Pool(list("ABCD"), np.full((1, 4), np.nan), played), Options())
        ratings.append(rated.ratings)
        errors.append(rated.columns["error"])
    assert np.mean(errors) == pytest.approx(1.96 * np.std(ratings, axis=0).mean(), rel=0.1)


def test_several_anchors_hold_in_a_gauntlet():
    text = match([0, 1, 2, 1, 0]) + match([0, 0, 1, 2, 1], "C") + match([1, 1, 2, 0, 0], "D")
    ratings = rate(io.BytesIO(text.encode()), anchor={"B": 3000, "C": 2900, "D": 3050})
    found = {p.name: (round(p.rating, 3), p.details["error"]) for p in ratings.players}
    assert [found[name] for name in "BCD"] == [(3000, 0), (2900, 0), (3050, 0)]
    # Where A's expected points against those three are the 12.5 that A has.
    expected = sum(8 / (1 + np.exp((found[n][0] - found["A"][0]) / ordo.SCALE)) for n in "BCD")
    assert expected == pytest.approx(12.5, abs=0.001) and found["A"][1] > 0
