import pytest

import schweizer
from schweizer import InputError
from tests.helpers import entrants, game, read, warnings


def by_form(text):
    event = schweizer.Event.create()
    event.enter("A", text)
    return event.tournament


def by_list(text):
    event = schweizer.Event.create()
    event.enter_list(f"Name;Rating\nA;{text}".encode())
    return event.tournament


PLACES = {
    "line": lambda text: read(f'%new "A" "{text}"'),
    "tag": lambda text: read(game("A", "B", WhiteElo=text)),
    "form": by_form,
    "list": by_list,
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("1851/20", 1851),
        ("1851/2", 1851),
        ("1851P12", 1851),
        ("1851?", 1851),
        ("1851-45", 1851),
        ("1.850", 1850),
        ("1,850", 1850),
        ("1 850", 1850),
        ("1850.75", 1851),
        ("2500.123", 2500),
        ("unrated", None),
        ("N/A", None),
        ("0", None),
    ],
)
def test_a_rating_is_read_alike_wherever_it_stands(place, text, rating):
    tournament = PLACES[place](text)
    assert (tournament.players[0].rating, warnings(tournament)) == (rating, [])


@pytest.mark.parametrize("place", ["line", "form", "list"])
def test_what_is_no_rating_is_refused(place):
    with pytest.raises(InputError, match="15OO"):
        PLACES[place]("15OO")


@pytest.mark.parametrize("count", [1, 200])
def test_a_tag_that_is_no_rating_is_left_out_with_a_warning(count):
    text = "".join(game(f"W{n}", f"B{n}", round=1, WhiteElo=1500) for n in range(count))
    tournament = read(text + game("A", "B", round=1, WhiteElo="15OO") + game("C", "D", round=1))
    assert warnings(tournament) == ['the Elo tag of "A" is left out, since "15OO" is no rating']


def test_a_half_stands_only_at_the_end_of_a_number():
    assert read(entrants("AB") + '%Points "11/2" "1/2" "0"').settings.points == (1500, 500, 0)
    with pytest.raises(InputError, match='not "1/20"'):
        read(entrants("AB") + '%Rank "1/20"')


def test_the_rating_for_the_unrated_is_a_rating_too():
    assert read(entrants("AB") + '%UnratedRating "1.000"').settings.unrated_rating == 1000
