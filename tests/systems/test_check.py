import json
import random
from dataclasses import replace

import pytest

from schweizer import Round
from schweizer.systems.check import findings
from tests.helpers import entrants, played, read, rounds

FOUR = entrants("ABCD")


def details(text, kind="difference"):
    return [(found.round, found.detail) for found in findings(read(text)) if found.kind == kind]


def test_a_worse_round_shows_its_excess_cost():
    assert details(FOUR + rounds("A>B C>D")) == [
        (1, "costs 0.5 more than the best pairing; has A - B and C - D in place of A - C and D - B")
    ]


def test_another_round_of_equal_cost_passes():
    assert details(FOUR + rounds("C>A B>D")) == details(FOUR + rounds("A>B C>D") + "%Rank 0") == []


def test_a_cheaper_round_that_breaks_a_rule_or_ends_in_a_dead_end_does_not():
    assert "%avoid" in details(FOUR + rounds("A>C D>B") + "%avoid A C")[0][1]
    trap = entrants("ABCDEF") + rounds("A>D B=E C<F", "E<A F=B D>C", "A>F B>D C>E") + "%Rounds 5"
    assert "leads to a rematch" in dict(details(trap))[3]


def test_rematches_second_byes_and_colours_are_listed():
    event = rounds("A>B C", "A>C B", "A>B C")
    assert details(event, "rematch") == [(3, "A - B")]
    assert details(event, "second bye") == [(3, "C")]
    assert details(event, "colour") == [(3, "A has White a third time running")]


def test_a_round_is_replayed_with_the_ratings_of_its_day():
    assert details(FOUR + rounds("A>C D>B") + "%new C 2900\n") == []
    assert details(FOUR + "%new C 2900\n" + rounds("A>C D>B")) != []


def test_a_round_whose_bye_game_was_dropped_is_checked_with_its_bye():
    event = read(entrants("ABCDEFG"))
    rng = random.Random(1)
    for _ in range(4):
        event = played(event, rng)
    for round_ in event.rounds:
        dropped = (*event.rounds[: round_.number - 1], replace(round_, byes=()))
        later = Round(round_.number + 1, byes=round_.byes)
        found = findings(replace(event, rounds=(*dropped, later)))
        assert [finding for finding in found if finding.kind == "difference"] == []


@pytest.mark.parametrize(
    ("posted", "detail"),
    [
        ("A*B C*D E F", "costs 0.5 more"),
        ("B*A C*D", "costs 0.5 more"),
        ("A*C D*B E", None),
    ],
    ids=["two byes", "players exchanged", "one taken out"],
)
def test_a_round_changed_by_hand_is_judged_among_those_who_are_in_it(posted, detail):
    found = details(entrants("ABCDEF") + rounds(posted) + "%remove A")
    assert [text[:10] for _, text in found] == ([detail[:10]] if detail else [])


@pytest.mark.parametrize("first_round", ["A>C D>B", "A>D B>C"], ids=["unforeseen", "foreseen"])
@pytest.mark.parametrize("lines", ["%attend 2 A C", "%bye B 2\n%bye D 2"], ids=["roll", "byes"])
def test_a_later_absence_may_or_may_not_have_been_known(first_round, lines):
    event = read(f"{FOUR}%Rounds 2\n{lines}\n{rounds(first_round, 'C>A')}")
    assert [f for f in findings(event) if f.kind == "difference" and f.round == 1] == []


@pytest.mark.parametrize("seed", range(6))
def test_a_tight_event_with_absences_passes_its_own_check(cli, seed):
    flags = f"--players 8 --rounds 7 --absences 0.2 --seed {seed}"
    assert cli("generate", "e.pgn", *flags.split()).code == 0
    assert cli("check", "e.pgn").code == 0, cli("check", "e.pgn").out


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("target", ["e.pgn", "e.trf"])
@pytest.mark.parametrize("system", ["swiss", "dutch", "roundrobin", "knockout"])
def test_a_generated_event_passes_its_own_check(cli, system, target, seed):
    flags = f"--system {system} --players {13 + seed} --seed {seed}"
    flags += " --forfeits 0.05 --byes 0.05 --late 0.1 --withdrawals 0.15"
    flags += " --rounds 5" * (system in ("swiss", "dutch"))
    # A TRF has no room for tie-break games.
    flags += " --draws 0" * (system == "knockout" and target == "e.trf")
    assert cli("generate", target, *flags.split()).code == 0
    assert cli("-check", target).code == 0, cli("check", target).out


def test_the_exit_code_tells_of_differences_from_the_system_named(cli):
    event = FOUR + rounds("A>C D>B")
    assert cli("check", "-", stdin=event).code == 0
    code, out, _ = cli("check", "-", "--system", "roundrobin", "--format", "json", stdin=event)
    assert (code, json.loads(out)[0]["round"]) == (1, 1)


def test_a_dutch_check_takes_the_length_and_the_first_colour_from_the_rounds():
    assert details(FOUR + rounds("C<A B>D", "A>B D>C") + "%System dutch") == []
