from decimal import Decimal

import pytest

from schweizer import InputError
from tests.helpers import boards, entrants, game, games, meetings, pair, rounds, warnings


def without(*weights):
    return "".join(f'%{weight} "0"\n' for weight in weights)


def costs(pairing):
    return {f"{board.white}-{board.black}": dict(board.costs) for board in pairing.boards}


def test_pair_repeated_keeps_the_leaders_from_meeting_again():
    event = entrants("ABCD") + rounds("A=B C=D", "C<A D<B")
    assert meetings(pair(event)) == {frozenset("AD"), frozenset("BC")}
    assert meetings(pair(event + '%PairRepeated "1"')) == {frozenset("AB"), frozenset("CD")}


def test_score_pairs_equal_scores_even_at_the_price_of_colours():
    event = entrants("ABCD") + rounds("A>C B>D")
    assert meetings(pair(event)) == {frozenset("AB"), frozenset("CD")}
    cheap = pair(event + '%Score "1"')
    assert boards(cheap) == "D-A C-B"
    assert costs(cheap)["D-A"]["Score"] == 4


@pytest.mark.parametrize(
    ("setting", "score"),
    [("%GamesPerPair 2", 100), ("", 100), ("%GamesPerPair 1", 400), ("%GamesPerPair 4", 25)],
)
def test_a_score_gap_is_measured_in_rounds(setting, score):
    pairing = pair(entrants("ABCD") + rounds("A>B B<A C>D D<C") + "%pair A D 2\n" + setting)
    assert costs(pairing)["A-D"]["Score"] == score


def test_colour_evens_out_whites_and_blacks():
    event = entrants("ABCD") + rounds("A=B C=D") + without("Colour2", "ColourRank")
    assert boards(pair(event)) == "D-A B-C"
    assert meetings(pair(event + without("Colour"))) == {frozenset("AC"), frozenset("BD")}
    assert costs(pair(event + '%pair "A" "C" "2"'))["A-C"]["Colour"] == 32


def test_colour2_alternates_colours():
    event = entrants("ABCD") + rounds("A=B C=D") + without("Colour", "ColourRank")
    assert boards(pair(event)) == "D-A B-C"
    assert meetings(pair(event + without("Colour2"))) == {frozenset("AC"), frozenset("BD")}


def test_colour3_and_colour_limit_each_avoid_a_third_white():
    # The leaders A and B have both had White twice, and C and D Black twice.
    event = entrants("ABCD") + rounds("A>P B>Q R>C S>D", "A>R B>S P>C Q>D")
    event += "%remove P\n%remove Q\n%remove R\n%remove S\n%Score 1\n" + without("Colour", "Colour2")
    assert frozenset("AB") not in meetings(pair(event))
    assert frozenset("AB") in meetings(pair(event + without("Colour3")))
    assert frozenset("AB") not in meetings(pair(event + without("Colour3") + "%ColourLimit 40"))


def test_colour_rank_gives_the_better_player_the_colour_that_both_want():
    event = entrants("ABCD") + rounds("A>C B>D")
    assert boards(pair(event)).startswith("B-A")
    assert costs(pair(event + '%pair "A" "B" "2"'))["A-B"]["ColourRank"] == Decimal("0.01")


def test_colour_rank_can_outweigh_the_other_players_balance():
    # A is level and had White last. B is one White ahead.
    event = entrants("ABCDX") + rounds("C<A B>D", "A>X B+C") + '%remove "X"\n'
    assert boards(pair(event)).startswith("A-B")
    assert boards(pair(event + '%ColourRank "100"')).startswith("B-A")


def test_rank_pairs_the_upper_half_against_the_lower():
    assert boards(pair(entrants("ABCDEFGH"))) == "A-E F-B C-G H-D"
    event = entrants("ABCD") + rounds("A=B C=D")
    assert boards(pair(event)) == "D-A B-C"
    assert meetings(pair(event + '%Rank "1000"')) == {frozenset("AC"), frozenset("BD")}


def test_score_bye_sends_the_bye_to_the_lowest_score():
    event = entrants("ABCXYZ") + rounds("A>X B<Y C<Z") + "%remove X\n%remove Y\n%remove Z\n"
    assert boards(pair(event)) == "B-A C"
    assert boards(pair(event + '%ScoreBYE "1"')).endswith(" A")


@pytest.mark.parametrize(
    ("weight", "default", "first", "second"),
    [("Float1", 20, "+", ">"), ("Float2", 60, ">", "+"), ("Float3", 150, "+", "+")],
)
def test_a_float_weight_spares_whoever_floated_that_way_before(weight, default, first, second):
    # C, the lowest of three leaders, is due to float down. But a forfeit win was a float down too.
    event = rounds(f"A>U B>V C{first}W P>Q", f"A>P B>Y C{second}X")
    event = entrants("ABCD") + games("Y>R X>S", 1) + event + '%RankBy "rating"\n'
    event += "".join(f'%remove "{name}"\n' for name in "UVWPQXYRS")
    event += without("Colour", "Colour2", "Colour3", "ColourRank")
    assert frozenset("CD") not in meetings(pair(event))
    assert frozenset("CD") in meetings(pair(event + without(weight)))
    assert costs(pair(event + '%pair "C" "D" "3"'))["C-D"][weight] == default


def test_a_forfeit_gives_no_colour_and_no_meeting():
    pairing = pair(rounds("A+B"))
    assert boards(pairing) == "A-B"
    assert costs(pairing) == {"A-B": {"Score": 100, "Float2": 60}}


def test_a_late_entrant_is_not_sat_out_at_once():
    event = entrants("ABCDE") + rounds("A>D B>E C", "A>B C>D E")
    assert pair(event + '%new "F"\n%new "G"').bye == "D"


def test_a_dropped_bye_game_counts_as_a_free_win():
    event = entrants("ABCDE") + rounds("A>C D<B", "B=A C<E D") + without("ScoreBYE")
    assert pair(event + '%pair "E" "BYE" "3"').bye_costs["PairRepeated"] == Decimal("99999.9")


def test_an_unavoidable_rematch_is_paired_with_colours_reversed_and_a_warning():
    pairing = pair(rounds("A=B") + without("Colour", "Colour2", "ColourRank"))
    assert boards(pairing) == "B-A"
    assert warnings(pairing) == ['rematch in round 2: "A" - "B"']


def test_an_unavoidable_second_bye_is_given_with_a_warning():
    pairing = pair(rounds("A>B C", "C<A B", "B>C A"))
    assert pairing.bye == "C"
    assert any('"C" gets a second bye' in warning for warning in warnings(pairing))


def test_a_rank_term_above_zero_never_rounds_to_zero():
    pairing = pair(entrants("ABCDEFGH") + '%Rank "0.000001"\n%pair "A" "D" "1"')
    assert costs(pairing)["A-D"] == {"Rank": Decimal("0.000001")}


def test_weights_too_large_for_the_solver_are_a_clear_error():
    event = "".join(game("A", "B", round=number, Board=1) for number in range(1, 10))
    with pytest.raises(InputError, match="%Score makes costs too large"):
        pair(event + '%Score "1e9"')


def test_default_weights_hold_for_a_thousand_rounds():
    event = "".join(game("A", "B", round=number, Board=1) for number in range(1, 1000))
    assert costs(pair(event))["B-A"]["Score"] == 25 * 1998**2


def test_a_bye_for_the_leader_is_told():
    event = entrants("ABCXYZ") + rounds("A>X B<Y C<Z") + "%remove X\n%remove Y\n%remove Z\n"
    assert pair(event).notices == ()
    (note,) = pair(event + '%ScoreBYE "1"').notices
    assert (note.message.startswith('"A" leads and still gets the bye'), note.is_warning) == (
        True,
        False,
    )
