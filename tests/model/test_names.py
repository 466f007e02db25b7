import pytest

from schweizer.formats.spelling import find_player
from schweizer.model.names import namesake, true_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lukasz", "Łukasz Nowak"),
        ("soren", "Søren Dahl"),
        ("dordevic", "Đorđević, Ana"),
        ("yilmaz", "Yılmaz, Can"),
        ("o'neill", "Zoë O’Neill"),
    ],
)
def test_a_name_is_found_from_any_keyboard(typed, name):
    assert find_player(typed, {name: name, "Ann Lee": "Ann Lee"}) == name


def test_a_namesakes_mark_comes_off_again():
    assert true_name(namesake("Li (junior)", 12)) == "Li (junior)"
