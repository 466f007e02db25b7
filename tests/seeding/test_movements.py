from itertools import combinations, product

import pytest

from schweizer.seeding.movements import berger, berger_round, howell, mitchell


def table(movement):
    return [" ".join(f"{a}-{b}" for a, b in meetings) for meetings in movement.rounds]


def met(movement):
    return sorted(tuple(sorted(pair)) for meetings in movement.rounds for pair in meetings)


def test_berger_gives_the_tables_of_the_fide_handbook():
    assert table(berger(4)) == ["1-4 2-3", "4-3 1-2", "2-4 3-1"]
    six = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    assert table(berger(6)) == table(berger(5)) == six
    assert berger(5).size == 5


def test_one_round_of_a_huge_table_seats_everyone():
    numbers = [number for board in berger_round(10_000, 9_999) for number in board]
    assert sorted(numbers) == list(range(1, 10_001))
    with pytest.raises(ValueError, match="no round 10000"):
        berger_round(10_000, 10_000)


@pytest.mark.parametrize("build", [berger, howell])
def test_everyone_meets_everyone_once(build):
    for size in range(2, 22):
        assert met(build(size)) == list(combinations(range(1, size + size % 2 + 1), 2))


def test_howell_pairs_meet_in_the_round_that_is_their_mean():
    for number, meetings in enumerate(howell(72).rounds, 1):
        assert meetings[0] == (number, 72)
        assert all((a + b - 2 * number) % 71 == 0 for a, b in meetings[1:])


def test_mitchell_skips_only_with_an_even_number_of_tables():
    assert table(mitchell(4)) == ["1-5 2-6 3-7 4-8", "1-8 2-5 3-6 4-7", "1-6 2-7 3-8 4-5"]
    assert met(mitchell(11)) == list(product(range(1, 12), range(12, 23)))
