import pytest

from schweizer import InputError
from schweizer.event.admissions import Correction, list_update, new_event
from schweizer.formats.lists.entrant import Entrant
from schweizer.model.players import Profile
from tests.helpers import read

EVENT = """
%new "Lind, Eva" "1900"
%player "Lind, Eva" "id=11111" "born=1990-05-17" "club=North"
%group "North" "Lind, Eva"
%new "Albrecht, Tim" "1700"
"""


def new_event_lines(*entrants, **settings):
    return list(new_event(*entrants, **settings).lines)


def row(name, rating=None, line=2, **profile):
    return Entrant(name, rating, Profile(**profile), line)


def update(*rows, event=EVENT):
    """Also checks that the same list changes nothing the second time."""
    found = list_update(rows, read(event))
    assert list_update(rows, read(event + "\n".join(found.lines))).lines == ()
    return found


def messages(found):
    return [notice.message for notice in found.notices]


def test_a_new_event_has_its_settings_its_players_and_their_clubs():
    rows = [row("A", 1500, title="FM", club="North"), row("B", club="NORTH")]
    assert new_event_lines(rows, name=" Spring  Open", system="dutch", rounds=5) == [
        '%EventName "Spring Open"',
        '%Rounds "5"',
        '%System "dutch"',
        '%InitialOrder "fide"',
        '%new "A" "1500"',
        '%player "A" "title=FM" "club=North"',
        '%new "B"',
        '%player "B" "club=NORTH"',
        '%group "North" "A" "B"',
    ]


def test_a_system_gets_what_it_needs_and_nothing_else():
    lines = new_event_lines([row("A")], system="roundrobin", cycles=2, lot=0)
    settings = read("\n".join(lines)).settings
    assert (settings.cycles, settings.numbers_by_lot, settings.cycle_order) == (2, 0, "fide")
    with pytest.raises(InputError, match=r"^cycles is for system roundrobin or gauntlet$"):
        new_event_lines([row("A")], cycles=2)
    with pytest.raises(InputError, match=r"^lot is for system roundrobin$"):
        new_event_lines([row("A")], system="gauntlet", lot=2)
    with pytest.raises(InputError, match="pass rounds="):
        new_event_lines([row("A")], system="dutch")


def test_clubs_leave_a_round_robins_numbers_alone():
    lines = new_event_lines([row(name, club="North") for name in "AB"], system="roundrobin")
    assert read("\n".join(lines)).rules.groups == ()


def test_only_what_differs_is_written_and_an_empty_cell_clears_nothing():
    found = update(row("LIND, EVA", born="1990"), row("Albrecht, Tim", 1750, title="CM"))
    assert found.lines == ('%new "Albrecht, Tim" "1750"', '%player "Albrecht, Tim" "title=CM"')
    assert found.admissions[1].changes == (
        Correction("rating", "1700", "1750"),
        Correction("title", "", "CM"),
    )


def test_a_known_id_is_that_player_under_any_spelling():
    found = update(row("Lindh, E.", 1950, fide_id="11111"))
    assert found.lines == ('%new "Lind, Eva" "1950"',)
    assert messages(found) == ['"Lindh, E." is "Lind, Eva" in the event, and keeps that name']


@pytest.mark.parametrize("name", ["Lind, Eva", "Lind, Eva (#22222)"])
def test_a_known_name_with_another_id_is_another_player(name):
    found = update(row(name, 1400, fide_id="22222"))
    assert found.lines[0] == '%new "Lind, Eva (#22222)" "1400"'


@pytest.mark.parametrize(
    ("rating", "born", "count"),
    [(1900, "", 1), (1400, "1990", 1), (1900, "2011", 0), (1400, "", 0)],
    ids=["same rating", "same year", "another year", "another rating"],
)
def test_a_namesake_who_may_be_a_corrected_id_is_a_warning(rating, born, count):
    found = update(row("Lind, Eva", rating, fide_id="22222", born=born))
    assert sum("but another id" in message for message in messages(found)) == count


def test_a_row_that_could_be_either_namesake_is_an_error():
    event = EVENT + "\n".join(update(row("Lind, Eva", fide_id="22222")).lines)
    with pytest.raises(InputError, match=r"line 2: .*could be .*give this row an id"):
        update(row("Lind, Eva", 1500), event=event)


def test_two_rows_that_could_be_one_player_are_an_error():
    rows = [row(f"Albrecht, Tim (#{n})", line=n, fide_id=str(n)) for n in (2, 3)]
    with pytest.raises(InputError, match="line 3: this row and line 2 could both be"):
        update(*rows)


@pytest.mark.parametrize("name", ["Albrect, Tim", "Tim Albrecht"])
def test_a_newcomer_with_nearly_a_known_name_is_a_warning(name):
    assert 'is entered beside "Albrecht, Tim"' in messages(update(row(name)))[0]


def test_a_withdrawn_player_stays_withdrawn():
    found = update(row("Albrecht, Tim"), event=EVENT + '%remove "Albrecht, Tim"\n')
    assert (found.lines, "stays withdrawn" in messages(found)[0]) == ((), True)
