import pytest

from schweizer.formats.people import KnownPlayers, own_names
from schweizer.model.players import Player, Profile

IDS = {
    "Ann": "1",
    "Bo": "",
    "Li (#3)": "3",
    "Li (#4)": "4",
    "Wu": "",
    "Wu (#5)": "5",
    "Fire": "",
    "FIRE": "",
    "Tim": "6",
    "Tom": "6",
}
KNOWN = KnownPlayers(
    [Player(name, profile=Profile(fide_id=fide_id)) for name, fide_id in IDS.items()],
    {name: name for name in IDS} | {"Bosse": "Bo"},
)


@pytest.mark.parametrize(
    ("name", "fide_id", "expected"),
    [
        ("Anne", "1", ["Ann"]),
        ("Bo", "1", ["Ann"]),
        ("ann", "", ["Ann"]),
        ("Ann", "9", []),
        ("Bosse", "9", ["Bo"]),
        ("Bo (#9)", "9", ["Bo"]),
        ("Li", "", ["Li (#3)", "Li (#4)"]),
        ("Li", "4", ["Li (#4)"]),
        ("Wu", "", ["Wu"]),
        ("FIRE", "", ["FIRE"]),
        ("Tim", "6", ["Tim"]),
        ("Tam", "6", ["Tim", "Tom"]),
        ("Nobody", "", []),
    ],
)
def test_an_id_decides_and_a_name_finds_only_someone_with_no_other(name, fide_id, expected):
    assert [player.name for player in KNOWN.meant_by(name, fide_id)] == expected


def test_in_another_event_a_mark_is_part_of_the_name():
    """Else two namesakes of one event would both become the "Bo" of the next."""
    assert KNOWN.known_as("Bo (#9)", "9") == KNOWN.known_as("Li", "") == []
    assert [player.name for player in KNOWN.known_as("bosse", "9")] == ["Bo"]


def test_a_newcomer_gets_the_mark_only_if_the_name_is_taken():
    assert [KNOWN.free_name(name, "9") for name in ("ANN", "Li", "Eva")] == [
        "ANN (#9)",
        "Li (#9)",
        "Eva",
    ]


def test_a_name_that_is_shared_or_is_none_gets_its_mark():
    people = [("Li", 1), ("LI", 2), ("Li", ""), ("Bo", 4), ("", 5), ("BYE", 6)]
    names = own_names(dict(enumerate(people)))
    assert list(names.values()) == ["Li (#1)", "LI (#2)", "Li", "Bo", "(#5)", "BYE (#6)"]
