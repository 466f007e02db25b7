"""No edit leaves an event stuck, or moves a point of a finished round in silence."""

import pytest

from schweizer import Event, InputError, Result
from tests.helpers import entrants, rounds, warnings


def event_of(system, names, played=0, lines=""):
    """After so many rounds, each game of which the earlier letter has won."""
    event = Event(f"%System {system}\n{lines}\n{entrants(names)}".encode())
    for _ in range(played):
        play(event)
    return event


def play(event):
    event.pair()
    event.enter_results({g: "1-0" if g.white < g.black else "0-1" for g in event.boards().games})


def assert_refused(event, edit, cause):
    before = event.to_bytes()
    with pytest.raises(InputError, match=cause):
        edit()
    assert event.to_bytes() == before


def test_reversed_colours_cannot_cost_a_round_robin_its_table():
    event = event_of("roundrobin", "ABCD", 1)
    event.add("new", "Z")
    play(event)
    assert_refused(event, lambda: event.amend(reverse=["A"], round=1), "Berger table")
    assert event.pair().round == 3


def test_colours_may_be_reversed_where_the_table_stays():
    event = event_of("roundrobin", "ABCD", 2)
    event.amend(reverse=["A"], round=1)
    assert event.pair().round == 3


@pytest.mark.parametrize("swap", [("A", "C"), ("A", "D"), ("B", "C"), ("B", "D")])
def test_nobody_who_is_beaten_can_be_swapped_into_a_final(swap):
    event = event_of("knockout", "ABCD", 1)
    event.pair()
    assert_refused(event, lambda: event.amend(swap=[swap]), "plays? on")


def test_a_final_and_the_match_for_third_place_cannot_be_mixed():
    event = event_of("knockout", "ABCD", 1, "%ThirdPlace yes")
    event.pair()
    assert_refused(event, lambda: event.amend(swap=[("A", "C")]), "plays? on")


def test_winners_may_be_given_other_winners():
    event = event_of("knockout", "ABCDEFGH", 1)
    event.pair()
    event.amend(swap=[("C", "D")])
    assert {(g.white, g.black) for g in event.boards().games} <= {
        pair for own in ("AC", "BD") for pair in (tuple(own), tuple(own[::-1]))
    }


@pytest.mark.parametrize("names", ["AB", "ABCD", "ABCDE"])
@pytest.mark.parametrize("rating", [1000, 2800])
def test_nobody_joins_a_knock_out_after_round_1(names, rating):
    event = event_of("knockout", names, 1)
    assert_refused(event, lambda: event.enter("Z", rating), '"Z" cannot join')


def test_an_entry_after_the_draw_is_warned_of_and_the_first_result_is_not():
    event = event_of("knockout", "ABCD")
    event.pair()
    assert [notice.code for notice in event.add("new", "Z").notices] == ["posted-round-unfit"]
    event.amend(swap=[("D", "Z")])
    assert event.enter_result(event.boards().games[0], "1-0").notices == ()


@pytest.mark.parametrize("result", ["1/2", "*"])
@pytest.mark.parametrize("is_final_played", [False, True])
def test_a_correction_that_leaves_a_meeting_undecided_says_so(result, is_final_played):
    event = event_of("knockout", "ABCD", 1)
    play(event) if is_final_played else event.pair()
    change = event.enter_result(event.boards(1).games[0], result)
    assert "round 1 is undecided, yet a later one is paired" in warnings(change)
    if result == "*":
        assert event.status().state == "playing"


def test_cycles_cannot_end_a_round_robin_before_a_round_that_is_paired():
    event = event_of("roundrobin", "ABCD", 4, "%Cycles 3")
    assert_refused(event, lambda: event.add("Cycles", 1), "round 4 is paired, and %Cycles")
    assert event.add("Cycles", 2).notices == ()


def test_an_edit_that_costs_a_place_and_no_point_says_so():
    cup, gauntlet = event_of("knockout", "ABCD", 1), event_of("gauntlet", "ABCD", 1)
    lower = "this puts {} lower in the standings, though no result has changed"
    advice, setback = warnings(cup.add("GamesPerPair", 2))
    assert '%GamesInRound "2" "2"' in advice and setback == lower.format('"A" and "B"')
    assert warnings(gauntlet.retract("new", "A")) == [lower.format('"A"')]


@pytest.mark.parametrize("text", ["A>C B*D", "A>C B*D;A*B C*D", "A>C B*D;A=B C*D"])
def test_an_open_game_hides_no_points_that_a_setting_moves(text):
    event = Event((entrants("ABCD") + rounds(*text.split(";"))).encode())
    assert '"A" in round 1 from 1 to 3' in warnings(event.add("Points", 3, 1, 0))[0]


def test_an_entrant_whose_only_round_is_a_bye_line_can_be_retracted():
    event = event_of("swiss", "ABCD", 2)
    event.add("new", "Z")
    event.add("bye", "Z", 2, 0.5)
    event.retract("new", "Z")
    assert b"Z" not in event.to_bytes()


def test_one_late_entrant_in_the_file_admits_no_second_and_may_be_renamed():
    event = Event(event_of("knockout", "ABCD", 1).to_bytes() + b"%new Y\n")
    assert_refused(event, lambda: event.add("new", "Z"), '"Z" cannot join')
    event.add("rename", "Y", "Yves")


@pytest.mark.parametrize(
    ("system", "played"), [("gauntlet", 1), ("knockout", 2), ("roundrobin", 1), ("roundrobin", 3)]
)
@pytest.mark.parametrize(
    "line", ["bye C 1 1", "bye C 4", "avoid A B", "pair A B 4", "AvoidDuring 1 2 A B", "absent 4 A"]
)
def test_only_a_swiss_can_be_steered(system, played, line):
    event = event_of(system, "ABCD", played)
    assert_refused(event, lambda: event.add(*line.split()), "are for a Swiss")


def test_an_event_that_is_stuck_takes_no_further_fault():
    event = event_of("knockout", "ABCD", 2)
    change = event.enter_result(event.boards(1).games[0], Result.BLACK_WINS)
    assert "the loser plays on" in warnings(change)[0]
    assert_refused(event, lambda: event.add("avoid", "A", "B"), "are for a Swiss")


def test_a_bye_line_gives_no_point_outside_a_swiss():
    event = Event(event_of("gauntlet", "ABCD", 1).to_bytes() + b"%bye C 1 1\n")
    assert {p.name: p.points for p in event.standings().players}["C"] == 0
    assert warnings(event.pair()) == ["%bye does nothing in a gauntlet"]
    assert Event(event_of("roundrobin", "ABCD", 2).to_bytes() + b"%bye A 2 0.5\n").check() == []


@pytest.mark.parametrize("names", ["ABCD", "ABCDEF", "ABCDEFGH"])
@pytest.mark.parametrize("line", ["Rounds 1", "System knockout", "System gauntlet"])
def test_a_setting_must_fit_the_rounds_so_far(names, line):
    event = event_of("swiss", names, 2)
    assert_refused(event, lambda: event.add(*line.split()), "stuck|does not fit")


@pytest.mark.parametrize(("played", "code"), [(1, "would-be-stuck"), (2, "would-not-fit")])
def test_only_an_event_that_goes_on_is_said_to_get_stuck(played, code):
    with pytest.raises(InputError, match="are for a Swiss") as caught:
        event_of("knockout", "ABCD", played).add("avoid", "A", "B")
    assert caught.value.code == code


def test_a_system_that_fits_the_rounds_so_far_says_that_it_takes_them_over():
    change = event_of("swiss", "ABCD", 1).add("System", "knockout")
    assert [n.message for n in change.notices] == [
        "the rounds so far now count as those of a knock-out"
    ]


def test_a_line_that_takes_the_point_of_a_bye_says_so():
    data = event_of("swiss", "ABCDE", 2).to_bytes()
    change = Event(data).add("bye", "E", 1)
    assert warnings(change) == ['this changes the points of "E" in round 1 from 1 to 0']
    strict = Event(data, strict=True)
    assert_refused(strict, lambda: strict.add("bye", "E", 1), "strict")


@pytest.mark.parametrize(
    ("system", "names", "line", "moved"),
    [
        ("swiss", "AB", "Points 3 1 0", '"A" in round 1 from 1 to 3'),
        ("swiss", "ABC", "ByePoints 0.5", '"C" in round 1 from 1 to 0.5'),
        ("roundrobin", "ABCD", "remove D", '"A" in round 1 from 1 to 0'),
    ],
)
def test_other_edits_that_move_points_say_so(system, names, line, moved):
    change = event_of(system, names, 1).add(*line.split())
    assert warnings(change) == [f"this changes the points of {moved}"]


def test_a_bye_for_a_missed_round_gets_only_a_note():
    event = Event((entrants("ABCD") + rounds("A>C D<B") + "%new E\n").encode(), strict=True)
    (notice,) = event.add("bye", "E", 1, 0.5).notices
    assert notice.message == 'this changes the points of "E" in round 1 from 0 to 0.5'


@pytest.mark.parametrize("line", ["rename A Ann", "remove B", "new Z", "Rounds 5"])
def test_an_edit_that_moves_no_point_says_nothing(line):
    assert event_of("swiss", "ABCDEF", 2).add(*line.split()).notices == ()


@pytest.mark.parametrize(
    ("system", "lines", "line", "where"),
    [
        ("dutch", "%Rounds 5", "SameGroup 30", "in a Dutch event"),
        ("dutch", "%Rounds 5", "group Club A B", "in a Dutch event"),
        ("swiss", "%GamesPerPair 2", "Colour 9", "where each pair plays as often"),
        ("swiss", "", "Cycles 2", "in a Swiss"),
        ("knockout", "", "Rounds 2", "in a knock-out"),
        ("roundrobin", "", "VirtualPoints 1 2 1 A", "in a round robin"),
    ],
)
def test_a_line_that_does_nothing_is_warned_of_when_added_and_when_paired(
    system, lines, line, where
):
    event = event_of(system, "ABCD", 0, lines)
    for outcome in (event.add(*line.split()), event.pair()):
        (warning,) = warnings(outcome)
        assert warning.startswith(f"%{line.split()[0]} does nothing {where}")
