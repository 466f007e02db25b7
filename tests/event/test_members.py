import pytest

from schweizer import Event
from schweizer.event.members import club_members
from tests.helpers import entrants, read, rounds


def members(**events):
    sources = {key: Event(text.encode()).file.read() for key, text in events.items()}
    return {member.name: member for member in club_members(sources)}


def day(number):
    return f'%StartDate "2026-01-{number:02}"\n'


def games_of(name, **events):
    return members(**events)[name].games


NIGHT = entrants("ABCD") + rounds("A>D B=C", "D<C A>B", "B>D C=A")


@pytest.mark.parametrize(
    ("other", "games"),
    [
        pytest.param(day(1) + NIGHT, 3, id="the very file"),
        pytest.param(day(1) + entrants("ABCD") + rounds("A>D B=C"), 3, id="an early backup"),
        pytest.param(day(1) + NIGHT.replace("0-1", "1-0"), 3, id="a result corrected since"),
        pytest.param(day(1) + NIGHT + '%rename "B" "Bo"\n', 3, id="a name corrected in one"),
        pytest.param(
            day(1) + entrants("ABCD") + rounds("A>D B=C", "B>A C>D"), 4, id="it has gone on alone"
        ),
        pytest.param(day(8) + NIGHT, 6, id="the same results a week later"),
        pytest.param(day(1) + '%EventName "Second"\n' + NIGHT, 6, id="another event of that day"),
        pytest.param(day(1) + '%Created "2026-01-01T20:00Z"\n' + NIGHT, 6, id="started apart"),
        pytest.param(
            day(1) + entrants("ABCD") + rounds("A<D B>C", "D<C A=B", "B>D C=A"),
            6,
            id="the same boards with other results",
        ),
    ],
)
def test_the_games_of_a_copy_count_once_and_those_of_another_event_all(other, games):
    assert games_of("A", one=day(1) + NIGHT, other=other) == games


@pytest.mark.parametrize("later", [("Jon", "Jon"), ("Jon", "John"), ("John", "Jon")])
def test_a_name_that_is_corrected_in_the_first_event_is_followed_under_either_form(later):
    first = day(1) + rounds("Jon>B") + '%rename "Jon" "John"\n'
    second, third = (day(n) + rounds(f"{name}>B") for n, name in enumerate(later, 2))
    found = members(a=first, b=second, c=third)
    assert (found.keys(), found["John"].games) == ({"John", "B"}, 3)


def test_both_forms_in_one_later_event_are_two_people():
    first = day(1) + rounds("Jon>B") + '%rename "Jon" "John"\n'
    found = members(a=first, b=day(2) + rounds("Jon>John"))
    assert {name: member.games for name, member in found.items()} == {"John": 2, "Jon": 1, "B": 1}


def test_two_who_have_met_stay_two_when_one_is_later_entered_for_the_other():
    slip = day(2) + rounds("Anna>C") + '%rename "Anna" "Berta"\n'
    found = members(a=day(1) + rounds("Anna>Berta"), b=slip, c=day(3) + rounds("Anna>C"))
    assert {name: member.games for name, member in found.items()} == {"Anna": 2, "Berta": 2, "C": 2}


def test_events_with_no_first_day_are_told_apart_by_their_records():
    february, march = (NIGHT.replace("[Round", f'[Date "2026.0{m}.01"]\n[Round') for m in (2, 3))
    assert [games_of("A", a=february, b=other) for other in (february, march)] == [3, 6]


def test_of_two_copies_the_one_that_has_gone_further_counts():
    live = day(1) + NIGHT.replace("0-1", "1-0") + '%new "E"\n'
    found = members(spring_open=live, b=day(1) + NIGHT)
    assert ("E" in found, found["D"].points) == (True, 1)


def test_a_rating_that_is_taken_away_is_not_brought_back():
    later = day(2) + '%new "A" "1494"\n%unrated "A"\n'
    assert members(a=day(1) + '%new "A" "1494"\n', b=later)["A"].official is None


@pytest.mark.parametrize(
    ("entry", "official"),
    [
        pytest.param('%new "B" "1480"\n%ClubRating "B" "1480"\n', None, id="marked as the club's"),
        pytest.param('%new "B" "1480"\n', None, id="the club's, from an earlier version"),
        pytest.param('%new "B" "1494"\n', None, id="the same, with a result corrected since"),
        pytest.param('%new "B" "1494"\n%Created "2026-01-02"\n', 1494, id="typed in, near that"),
        pytest.param('%new "B" "1623"\n', 1623, id="typed in"),
    ],
)
def test_a_dutch_event_gets_only_a_rating_that_was_typed_in(entry, official):
    # Two newcomers start at 1500 with K 40, so the loser has 1480.
    member = members(a=day(1) + rounds("A>B"), b=day(2) + entry)["B"]
    assert member.entrant_for(read('%System "dutch"\n')).rating == official
    swiss = member.entrant_for(read('%System "swiss"\n'))
    assert (swiss.rating, swiss.club_rating) == (1480, (1480, official))
