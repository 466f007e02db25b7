import random

import pytest

from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import entrants, game, games, pair, read, rounds, written

FIELD = entrants("ABCD")
ONE, TWO, THREE = games("A>C D>B", 1), games("A>D B>C", 2), games("B>A C>D", 3)


def player(text, name):
    return next(player for player in read(text).players if player.name == name)


def ratings(text, name="A"):
    """In rounds 1 to 4."""
    return [player(text, name).rating_in(number) for number in range(1, 5)]


CHANGES = {
    "before round 1": (FIELD + "%new A 1900\n" + ONE + TWO, [1900] * 4),
    "between rounds": (FIELD + ONE + "%new a 1900\n" + TWO, [2500, 1900, 1900, 1900]),
    "after the last round": (FIELD + ONE + TWO + "%new A 1900\n", [2500, 2500, 1900, 1900]),
    "twice": (FIELD + ONE + "%new A 1\n%new A 2\n" + TWO + "%new A 3\n", [2500, 2, 3, 3]),
    "and back": (FIELD + ONE + "%new A 1\n%new A 2500\n" + TWO, [2500] * 4),
    "between a pairing and its result": (
        FIELD + games("A*C D*B", 1) + "%new A 1900\n" + ONE,
        [2500, 1900, 1900, 1900],
    ),
    "below a bye that was asked for ahead": (
        FIELD + game("D", "BYE", "1/2-1/2", 2) + ONE + "%new A 1900\n" + games("A>B C", 2),
        [2500, 1900, 1900, 1900],
    ),
    "the first one, given late": (ONE + TWO + "%new A 1900\n", [1900] * 4),
    "by a tag on the last board": (
        FIELD + ONE + games("B>C", 2) + game("D", "A", round=2, BlackElo=1900),
        [2500, 1900, 1900, 1900],
    ),
    "by the tag of a result that answers a pairing": (
        FIELD + games("A*C D*B", 1) + game("A", "C", round=1, WhiteElo=1900),
        [2500, 1900, 1900, 1900],
    ),
    "under a later name": (
        FIELD + ONE + "%rename X A\n%new X 1900\n" + TWO,
        [2500, 1900, 1900, 1900],
    ),
}


@pytest.mark.parametrize("case", CHANGES)
def test_a_rating_is_dated_by_where_it_stands(case):
    text, expected = CHANGES[case]
    assert ratings(text) == expected
    assert ratings(tournament_pgn(read(text))) == expected


def test_in_a_reversed_file_each_round_has_the_rating_of_its_tag():
    text = "".join(game("A", b, round=n, WhiteElo=2000 + n) for n, b in ((2, "C"), (1, "B")))
    assert ratings(text)[:2] == [2001, 2002]


def test_a_round_that_is_paired_afresh_has_todays_rating():
    text = FIELD + games("A*C D*B", 1) + "%new A 2600\n"
    assert b'Elo "2600"' in written(pair(text))


@pytest.mark.parametrize(
    ("text", "entered_for"),
    [
        (FIELD + "%new E\n" + ONE, 1),
        (FIELD + ONE + "%new E\n" + TWO + THREE, 2),
        (FIELD + ONE + games("A*D B*C", 2) + "%new E\n", 3),
        (rounds("A>B C>E"), 1),
        (rounds("A>B C>D", "A>C B>E"), 2),
        (ONE + games("A>D B>C", 2) + "%new E\n" + games("E", 2), 2),
    ],
    ids=["in time", "late", "after a pairing", "by a game", "by a later game", "seated at once"],
)
def test_the_round_that_a_player_was_entered_for(text, entered_for):
    assert player(text, "E").entered_for == entered_for
    assert player(tournament_pgn(read(text)), "E").entered_for == entered_for


@pytest.mark.parametrize("seed", range(10))
def test_a_written_event_keeps_the_ratings_that_each_round_was_paired_with(seed):
    rng = random.Random(seed)
    text, days = entrants("ABCDEF"), []
    for _ in range(4):
        text += f"%new {rng.choice('ABCDEFGH')} {rng.randrange(1000, 3000)}\n"
        days.append({player.name: player.rating for player in read(text).players})
        text += written(pair(text)).decode().replace("*", "1-0")
    for tournament in (read(text), read(tournament_pgn(read(text)))):
        assert tournament == read(text)
        assert days == [
            {p.name: p.rating_in(number) for p in tournament.players if p.entered_for <= number}
            for number in range(1, 5)
        ]
