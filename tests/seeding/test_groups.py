import random
from collections import Counter
from itertools import chain, product

import pytest

from schweizer.seeding.groups import groups_by_rating, groups_by_strength, imbalance
from tests.seeding.cases import SEMI_FINAL_COUNTRIES, SEMI_FINAL_STRENGTHS, spread


def totals(groups, values):
    return [sum(values[index] for index in group) for group in groups]


def test_the_semi_final_reaches_its_lower_bound():
    for seed in range(40):
        groups = groups_by_strength([15] * 4, SEMI_FINAL_STRENGTHS, SEMI_FINAL_COUNTRIES, seed)
        assert totals(groups, SEMI_FINAL_STRENGTHS) == [49] * 4
        assert spread(groups, SEMI_FINAL_COUNTRIES) == 5
        assert imbalance(groups, SEMI_FINAL_COUNTRIES) == (5, 5)


def test_a_pivot_is_of_average_strength_and_the_rest_are_level():
    strengths = range(1, 57)
    pivot, *groups = groups_by_strength([1] + [11] * 5, strengths, [()] * 56)
    assert strengths[pivot[0]] in (28, 29)
    assert set(totals(groups, strengths)) == {313, 314}
    assert sorted(group[0] for group in groups) == [0, 1, 2, 3, 4]


def test_only_the_order_of_strengths_counts():
    stretched = [{1: 200, 2: 600, 3: 601.5, 4: 8888}[s] for s in SEMI_FINAL_STRENGTHS]
    one, other = (
        groups_by_strength([30, 30], strengths, SEMI_FINAL_COUNTRIES)
        for strengths in (SEMI_FINAL_STRENGTHS, stretched)
    )
    assert one == other


def test_three_criteria_are_balanced_at_once():
    rng = random.Random(1)
    # Three copies of one group, so a perfect division exists.
    field = [(n // 4, [rng.choice(c) for c in ("ABCD", "mf", "123")]) for n in range(12)] * 3
    rng.shuffle(field)
    strengths, criteria = zip(*field, strict=True)
    groups = groups_by_strength([12] * 3, strengths, criteria)
    assert totals(groups, strengths) == [12] * 3
    assert [spread(groups, column) for column in zip(*criteria, strict=True)] == [0, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_ratings_that_all_differ_get_the_best_draw_from_their_pots(seed):
    rng = random.Random(seed)
    ratings = sorted(rng.sample(range(1200, 2400), 12), reverse=True)
    clubs = rng.choices("ABC", k=12)

    def cost(groups):
        first, second = totals(groups, ratings)
        return spread(groups, clubs), abs(first - second)

    draws = (
        [[2 * pot + (pick ^ side) for pot, pick in enumerate(picks)] for side in (0, 1)]
        for picks in product((0, 1), repeat=6)
    )
    assert cost(groups_by_rating([6, 6], ratings, clubs, seed)) == min(map(cost, draws))


def test_unrated_players_are_spread_as_the_weakest():
    groups = groups_by_rating([2, 2], [None, None, 1500, 1500], [()] * 4)
    assert sorted(group[0] for group in groups) == [2, 3]


@pytest.mark.parametrize("sizes", [[1], [5], [1, 1, 1], [2, 7], [3, 4, 4], [6, 1, 2]])
def test_groups_of_any_sizes_hold_everyone_once(sizes):
    rng = random.Random(0)
    countries = rng.choices("AB", k=sum(sizes))
    groups = groups_by_strength(sizes, rng.choices([1, 2, 3], k=sum(sizes)), countries)
    assert [len(group) for group in groups] == sizes
    assert Counter(chain(*groups)) == Counter(range(sum(sizes)))
    found, bound = imbalance(groups, countries)
    assert bound <= found == spread(groups, countries)
