import pytest

from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.systems import system_of
from tests.helpers import entrants, games, read, rounds

DUTCH = '%System "dutch"\n%Rounds "7"\n'
FIDE = DUTCH + '%InitialOrder "fide"\n'
LEVEL = """
%new Zed 2000
%new Ørn 2000
%new abel 2000
%new Pia 2000
%new Low 1999
%new Wim 2000
%new Fm 2000
%new Wgm 2000
%new Unrated
%player Low title=GM
%player Wim title=WIM
%player Fm title=FM
%player Wgm title=WGM
"""


def order(text):
    return " ".join(system_of(read(text)).pairing_numbers)


def test_fide_order_is_rating_then_title_then_name():
    assert order(FIDE + LEVEL) == "Wgm Fm Wim abel Ørn Pia Zed Low Unrated"


def test_an_event_without_the_setting_keeps_equal_ratings_in_order_of_entry():
    assert order(DUTCH + LEVEL) == "Zed Ørn abel Pia Wim Fm Wgm Low Unrated"


def test_other_systems_ignore_fide_order():
    assert order('%InitialOrder "fide"' + LEVEL) == order(LEVEL)


def test_given_numbers_seed_whatever_the_order_of_their_lines():
    numbers = "".join(f'%TRFPlayer {n} {i} "" "" "" "" ""\n' for i, n in enumerate("CAB", 1))
    assert order(entrants("ABC") + numbers) == "C A B"
    assert order('%System "roundrobin"\n' + entrants("ABC") + numbers) == "C A B"
    assert order('%InitialOrder "listed"\n' + entrants("ABC") + numbers) == "A B C"


ROUNDS = ["A>B C=D", "A>C B=D", "A>D B=C", "B>A D=C"]


@pytest.mark.parametrize(
    ("correction", "moved"),
    [("%new D 2700", "D"), ("%player D title=FM", "D"), ("%rename D 0", "0")],
)
def test_a_correction_renumbers_only_until_round_4_is_paired(correction, moved):
    start = FIDE + "".join(f"%new {name} 2000\n" for name in "ABCD") + rounds(*ROUNDS[:3])
    early = read(f"{start}{correction}\n")
    assert list(system_of(early).pairing_numbers) == [moved, "A", "B", "C"]
    assert list(system_of(system_of(early).before(early.rounds[2])).pairing_numbers) == [
        "A",
        "B",
        "C",
        moved,
    ]
    assert order(f"{start}{games('B*A D*C', 4)}{correction}\n") == f"A B C {moved}"


def test_a_late_entrant_slots_in_and_may_be_corrected_until_paired():
    event = FIDE + entrants("ABCD") + rounds(*ROUNDS)
    assert order(event + "%new E 1500\n%new E 2490\n%player E title=CM\n") == "A E B C D"


def test_renumbering_leaves_the_colour_that_round_1_began_with():
    event = DUTCH + entrants("ABCD") + rounds("A>C D>B") + "%new C 2700\n"
    assert (order(event), system_of(read(event)).first_colour) == ("C A B D", "white")


def numbered(names, numbers):
    lines = zip(names, numbers, strict=True)
    return "".join(f'%TRFPlayer {name} {number} "" "" "" "" ""\n' for name, number in lines)


def test_numbers_that_only_label_the_order_of_entry_seed_as_in_version_1_with_a_note():
    event = entrants("ABC") + numbered("ABC", (2, 3, 1))
    assert order(event) == "A B C"
    assert "order of entry" in read(event).notices[0].message
    assert order("%InitialOrder rating\n" + event) == "C A B"


def test_a_copy_of_an_event_that_is_seeded_by_numbers_stays_so():
    assert order(tournament_pgn(read(entrants("ABC") + numbered("CAB", (1, 2, 3))))) == "C A B"
