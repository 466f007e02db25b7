import pytest

from tests.helpers import game, read, warnings


def is_warned(text):
    return any("looks like a bye" in message for message in warnings(read(text)))


def losing(name, result, count=1, **tags):
    return "".join(game(f"P{n}", name, result, n, **tags) for n in range(1, count + 1))


@pytest.mark.parametrize("result", ["1-0", "+:-", "1/2-1/2"])
@pytest.mark.parametrize("name", ["Spielfrei", "(bye)", "BYE 2", "EXEMPT", "Volný los", "Dummy"])
def test_a_word_for_a_bye(name, result):
    assert is_warned(losing(name, result))


CASES = {
    "a surname that loses a game": (losing("Frei", "1-0"), False),
    "the same by forfeit": (losing("Frei", "+:-"), True),
    "an engine that makes moves": (losing("Dummy", "1-0", moves="1. e4 e5"), False),
    "a name that holds such a word": (losing("Bye, Anders", "+:-"), False),
    "removed": (losing("spielfrei", "+:-") + "%remove spielfrei", False),
    "only entered": ("%new A\n%new Freilos", True),
    "any name with nothing but forfeits": (losing("Xx", "+:-", 3), True),
    "a no-show, twice": (losing("Xx", "+:-", 2), False),
    "a rated no-show": (losing("Xx", "+:-", 3, BlackElo=1500), False),
}


@pytest.mark.parametrize("case", CASES)
def test_who_looks_like_a_bye(case):
    text, expected = CASES[case]
    assert is_warned(text) == expected
