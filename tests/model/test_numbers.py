from dataclasses import replace

from schweizer.model.numbers import pairing_numbers
from schweizer.model.tournament import FormerRating
from tests.helpers import entrants, read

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
    return " ".join(pairing_numbers(read(text)))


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


def test_a_corrected_rating_renumbers_only_until_round_4_is_paired():
    def corrected_after(round_number, entered_for=1):
        tournament = read(DUTCH + entrants("ABC"))
        *others, last = tournament.players
        former = (FormerRating(round_number, last.rating),)
        last = replace(last, rating=2700, former_ratings=former, entered_for=entered_for)
        return "".join(pairing_numbers(replace(tournament, players=(*others, last))))

    assert corrected_after(3) == "CAB"
    assert corrected_after(4) == "ABC"
    assert corrected_after(5, entered_for=6) == "CAB"
