import pytest

from tests.helpers import entrants, games, pair, read


def numbers(text):
    tournament = read(text)
    round_ = (tournament.rounds + tournament.schedule)[-1]
    return [held.board for held in round_.games + round_.byes]


def tagged(words, boards):
    return "".join(games(w, 7, Board=b) for w, b in zip(words.split(), boards, strict=True))


@pytest.mark.parametrize(
    ("boards", "expected"),
    [
        ([2, 1, 3, 4], [2, 1, 3, 4]),
        ([1, 2, 5, 6], [1, 2, 5, 6]),
        ([None, 1, None, None], [2, 1, 3, 4]),
        ([1, 1, 2, 2], [1, 3, 2, 4]),
        ([1, 2, 4, None], [1, 2, 4, 5]),
    ],
    ids=["out of order", "with gaps", "partly tagged", "tagged twice", "an untagged bye"],
)
def test_board_tags_hold_and_the_rest_take_free_numbers(boards, expected):
    assert numbers(tagged("A*B C*D E*F G", boards)) == expected


@pytest.mark.parametrize(
    ("words", "tags", "expected"),
    [
        ("A>B C>D", ["7.16", "7.1"], [16, 1]),
        ("A>B C>D E>F", ["7.3", "7", "7.1"], [3, 2, 1]),
        ("A>B B>A C>D D>C", ["7.5.1", "7.5.2", "7.3.1", "7.3.2"], [5, 5, 3, 3]),
        ("A>B B>A C>D D>C", ["7.1", "7.2", "7.3", "7.4"], [1, 1, 2, 2]),
        ("A>B C>D", ["7.2", "7.2"], [1, 2]),
    ],
    ids=["boards", "some boards", "boards and games", "games of pairs", "game 2 of a stage"],
)
def test_the_second_number_of_a_round_tag_counts_where_it_is_a_board(words, tags, expected):
    assert numbers("".join(map(games, words.split(), tags))) == expected


def test_a_runners_game_keeps_the_board_of_its_pairing():
    assert numbers(tagged("A*B C*D", [2, 1]) + games("A>B", "1.9")) == [2, 1]


def test_a_table_keeps_its_number_and_the_other_boards_close_up():
    pairing = pair(entrants("ABCDEFG") + "%table A 12\n%table C 1")
    assert [(b.number, b.white) for b in pairing.boards] == [(1, "C"), (2, "E"), (12, "A")]
    assert (pairing.as_round().byes[0].board, pairing.notices) == (4, ())


def test_two_tables_that_clash_are_told():
    pairing = pair(entrants("ABCD") + "%table A 5\n%table C 7")
    assert [board.number for board in pairing.boards] == [1, 5]
    assert '"C" must play elsewhere' in pairing.notices[0].message
