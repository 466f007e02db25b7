import pytest

from tests.helpers import game, read, story

RATINGS = {"A": 2000, "B": 1500, "C": 1800, "D": None}
IDS = {"A": 1, "B": 2, "C": 3, "D": 4}


def tagged(white, black, number, tag="Elo", swapped=False, values=RATINGS):
    one, other = (black, white) if swapped else (white, black)
    tags = {f"White{tag}": values[one], f"Black{tag}": values[other]}
    return game(white, black, round=number, **tags)


def event(swapped, **options):
    boards = ["AB CD", "CA DB", "AD BC"]
    return "".join(
        tagged(*pair, number, swapped=pair == swapped, **options)
        for number, pairs in enumerate(boards, 1)
        for pair in pairs.split()
    )


def swap_lines(text):
    return [line for n in read(text).notices if "swapped" in n.message for line in n.lines]


@pytest.mark.parametrize("pair", ["AB", "CA", "BC", "AD"])
@pytest.mark.parametrize("options", [{}, {"tag": "FideId", "values": IDS}], ids=["Elo", "id"])
def test_tags_left_behind_get_a_warning_and_change_nobody(pair, options):
    text, right = event(pair, **options), read(event(None, **options))
    (line,) = swap_lines(text)
    assert text.splitlines()[line + 1] == f'[White "{pair[0]}"]'
    assert (story(read(text)), read(text).players) == (story(right), right.players)
    assert not any(player.former_ratings for player in read(text).players)


def test_lines_show_a_swap_in_the_only_game():
    assert swap_lines("%new A 2000\n%new B 1500\n" + tagged("B", "A", 1, swapped=True)) == [3]


def test_of_two_games_between_the_same_two_the_later_is_taken_as_swapped():
    text = tagged("A", "B", 1) + tagged("B", "A", 2, swapped=True)
    assert swap_lines(text) == [11]


def test_ratings_that_lines_exchanged_are_no_swap():
    text = "%new A 1500\n%new B 2000\n" + tagged("A", "B", 1, swapped=True)
    text += "%new A 2000\n%new B 1500\n" + tagged("B", "A", 2) + tagged("A", "B", 3)
    assert swap_lines(text) == []


def test_ratings_that_move_with_every_game_are_no_swap():
    steps = [(1500, 1510), (1510, 1500), (1519, 1491), (1527, 1483), (1535, 1475)]
    text = "".join(game("A", "B", WhiteElo=a, BlackElo=b) for a, b in steps)
    assert swap_lines(text) == []
