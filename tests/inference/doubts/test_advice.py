"""A warning's advice does no harm, and is not given where the file speaks against it."""

import re

import pytest

import schweizer
from tests.helpers import entrants, games, read, rounds, warnings

# Five players by the Berger table, as a runner plays them: the one who rests has no record.
CYCLE = ["B>E C=D", "A>B E<C", "C>A D=E", "A<D B>C", "E>A D<B"]


def points(text):
    return {p.name: p.points for p in schweizer.Event(text.encode()).standings().players}


@pytest.mark.parametrize("played", [3, 4, 7, 12])
def test_a_round_robin_that_was_stopped_is_not_told_to_add_a_bye(played):
    text = "".join(games(own, n // 5 + 1, Time=n) for n, own in enumerate((CYCLE * 3)[:played]))
    (warning,) = warnings(read(text))
    assert "BYE" not in warning
    followed = text + "\n".join(re.findall(r'%\w+ "\w+"', warning))
    assert (warnings(read(followed)), points(followed)) == ([], points(text))
    pairing = schweizer.pair_round(read(followed))
    expected = {frozenset(word[::2]) for word in CYCLE[played % 5].split()}
    assert {frozenset((board.white, board.black)) for board in pairing.boards} == expected


def test_the_first_advice_for_a_missing_player_gives_no_point():
    text = entrants("ABCDE") + rounds("A>C D<B")
    (warning,) = warnings(read(text))
    assert warning.index("%absent") < warning.index("only if") < warning.index("1-0")
    followed = text + re.search(r'%absent "1" "E"', warning)[0]
    assert (warnings(read(followed)), points(followed)) == ([], points(text))


@pytest.mark.parametrize(
    ("lines", "is_advised"),
    [
        ("", True),
        ("%absent 2 Meier", False),
        ("%absent 1 Meyer", False),
        ("%player Meier born=1970\n%player Meyer born=2012", False),
        ("%player Meier born=1970", True),
    ],
)
def test_two_whom_the_file_tells_apart_are_not_told_to_merge(lines, is_advised):
    text = rounds("Meier>B C>D", "Meyer>C B>D") + lines
    assert ("%rename" in "".join(warnings(read(text)))) == is_advised


@pytest.mark.parametrize(("born", "is_advised"), [("2012", True), ("2015", False)])
def test_a_sibling_is_not_told_to_merge(born, is_advised):
    event = schweizer.Event.create()
    event.enter("Meier, Jan", born="2012")
    change = event.enter_list(f"Name;Born\nMeier, Jana;{born}".encode())
    assert ("%rename" in "".join(warnings(change))) == is_advised


@pytest.mark.parametrize(
    ("old", "new", "is_advised"),
    [
        ("SF_15_100M", "SF_15_10k", False),
        ("Wren-4CPU", "Wren-8CPU", False),
        ("Wren_15", "Wren_16", True),
    ],
)
def test_one_program_under_two_limits_is_two_entrants(old, new, is_advised):
    said = warnings(read(rounds(f"{old}>B C>D", f"{new}>C B>D")))
    assert any("%rename" in text for text in said) is is_advised


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A>B C>D E>F A>C B>E D>F", "as is usual for a runner"),
        ("A>B C>D E>F G>H A>C", "two opponents"),
    ],
)
def test_a_runners_round_tags_do_not_read_like_damage(text, words):
    (note,) = (own for own in read(rounds(text)).notices if own.code == "rounds-by-order")
    assert words in note.message
