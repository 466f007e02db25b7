import random
from itertools import combinations, permutations

import pytest

from schweizer.seeding.movements import Movement, berger, howell
from schweizer.seeding.numbering import best_numbering, improvements
from tests.seeding.cases import NUMBERINGS, score


@pytest.mark.parametrize(
    ("name", "effort", "target"),
    [
        ("Howell 8", 20_000, (3, 11)),
        ("Howell 14", 100_000, (7, 59)),
        ("Mitchell 11", 200_000, (5, 68)),
        ("Howell 24", 200_000, (11, 491)),
        ("Howell 72", 1_000_000, (45, 17385)),
    ],
)
def test_a_fraction_of_the_default_effort_meets_the_baselines(name, effort, target):
    movement, countries, _ = NUMBERINGS[name]
    best = best_numbering(movement, countries, effort=effort)
    assert best.score == score(movement, [countries[i] for i in best.order]) <= target


@pytest.mark.parametrize("seed", range(12))
def test_any_small_movement_gets_the_optimum_within_its_blocks(seed):
    rng = random.Random(seed)
    # As in an individual, a number has several meetings in a round, and some of them recur.
    pairs = list(combinations(range(1, 8), 2))
    cut = rng.randint(1, 6)
    movement = Movement(tuple(tuple(rng.sample(pairs, 5)) for _ in range(7)), (cut, 7 - cut))
    countries = rng.choices(["A", "A", "B", "B", None], k=7)
    optimum = min(
        score(movement, first + second)
        for first in set(permutations(countries[:cut]))
        for second in set(permutations(countries[cut:]))
    )
    best = best_numbering(movement, countries, seed, 10_000)
    assert best.score == score(movement, [countries[i] for i in best.order]) == optimum
    assert sorted(best.order[:cut]) + sorted(best.order[cut:]) == list(range(7))


@pytest.mark.parametrize("clubs", [[None] * 5, "ABCDE", "AAAAA", [None, "A", None, None, "A"]])
def test_an_order_that_cannot_be_bettered_is_kept(clubs):
    assert best_numbering(berger(5), clubs, effort=5_000).order == (0, 1, 2, 3, 4)


def test_progress_starts_from_the_given_order_and_only_improves():
    movement, countries, _ = NUMBERINGS["Howell 24"]
    steps = list(improvements(movement, countries, 1, 30_000))
    scores = [score(movement, [countries[i] for i in step.order]) for step in steps]
    assert steps[0].order == tuple(range(24))
    assert [step.score for step in steps] == scores == sorted(set(scores), reverse=True)


def test_the_seed_and_the_effort_fix_the_result():
    movement, countries, _ = NUMBERINGS["Howell 24"]
    first, again, other = (best_numbering(movement, countries, s, 5_000) for s in (1, 1, 2))
    assert first == again != other
    assert best_numbering(movement, countries, effort=0).order == tuple(range(24))


def test_the_list_must_fit_the_movement():
    with pytest.raises(ValueError, match="3 contestants"):
        best_numbering(howell(4), "AAB")
