"""Points by hand: in the standings, in the pairing, and in record 299."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from gacrux.pairingchecker import pairingchecker

from schweizer import Event, InputError
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.model.rules import Adjustment
from schweizer.views.report import report_html
from tests.helpers import SHARED, boards, entrants, needs_shared, pair, read, rounds, warnings
from tests.peers import gacrux

FOUR = "%Rounds 3\n" + entrants("ABCD") + rounds("A>C D<B")


def points(event, number=None):
    return {own.name: own.points for own in event.standings(number).players}


@needs_shared
def test_a_penalty_in_another_programs_trf_counts_and_comes_back():
    event = Event(SHARED / "cases" / "penalty_299.trf")
    assert points(event) == {"Brook": 1, "Arden": 0, "Corvin": 0, "Dace": 0}
    assert event.tournament.notices == ()
    converted = Event(tournament_pgn(event.tournament).encode())
    assert "\n299          -1.0    1    1\n" in converted.to_trf()
    assert converted.check() == []


def test_the_standings_show_the_reason_in_every_form(cli):
    Path("e.pgn").write_text(FOUR)
    assert cli("add", "e.pgn", "adjust", "A", 1, "-1.5", "<b>phone</b>").code == 0
    last = json.loads(cli("standings", "e.pgn", "--format", "json").out)[-1]
    assert (last["name"], last["points"]) == ("A", -0.5)
    assert last["adjustments"] == [{"round": 1, "points": -1.5, "reason": "<b>phone</b>"}]
    for form in ("text", "csv"):
        assert "round 1: -1.5, <b>phone</b>" in cli("standings", "e.pgn", "--format", form).out
    assert "−1½ in round 1, <bdi>&lt;b&gt;phone" in report_html(read(Path("e.pgn").read_text()))
    assert points(Event(Event("e.pgn").to_trf().encode()))["A"] == -0.5
    assert cli("retract", "e.pgn", "adjust", "A", 1, "-1.5").code == 0
    assert Path("e.pgn").read_text() == FOUR


def test_they_count_from_their_round_on():
    six = entrants("ABCDEF") + rounds("A>D E<B C>F")
    event = Event((six + "%adjust F 2 3 carried\n").encode())
    assert points(event)["F"] == 0 and '"F" in round 2' in event.standings().notices[0].message
    assert "F" in boards(event.pair())[:3]
    assert boards(pair(six + "%adjust F 3 3\n")) == boards(pair(six))
    event.enter_results(dict.fromkeys(event.boards().games, "1/2-1/2"))
    assert (points(event, 1)["F"], points(event)["F"]) == (0, 3.5)


def test_points_carried_into_round_1_count_from_the_start():
    event = Event((entrants("ABCD") + "%adjust D 1 2\n%adjust C 1 2\n").encode())
    assert (points(event)["D"], boards(event.pair())) == (2, "C-D B-A")


def test_a_round_robin_counts_them_and_a_knock_out_says_that_it_does_not():
    assert points(Event(f"%System roundrobin\n{FOUR}%adjust A 1 -1\n".encode()))["A"] == 0
    event = Event(("%System knockout\n" + entrants("ABCD")).encode())
    assert "%adjust does nothing" in warnings(event.add("adjust", "A", 1, 1))[0]


@pytest.mark.parametrize("values", [("A", 4, 1), ("Z", 1, 1), ("A", 1, "0.125"), ("A", 0, 1)])
def test_a_line_that_cannot_hold_is_refused(values):
    event = Event(FOUR.encode())
    with pytest.raises(InputError):
        event.add("adjust", *values)
    assert event.to_bytes() == FOUR.encode()


@pytest.mark.parametrize(("worth", "field"), [(-0.25, "-.25"), (12.5, "12.5"), (-10, " -10")])
def test_the_four_columns_hold_what_they_can_exactly(worth, field):
    trf = Event(f"{FOUR}%adjust D 1 2\n%adjust D 1 {worth}\n".encode()).to_trf(comments=False)
    assert f"299          {field}    1    4" in trf
    assert points(Event(trf.encode()))["D"] == 2 + worth


@pytest.mark.parametrize(("number", "read_as"), [("000", 1), ("   ", 1), ("999", 3)])
def test_a_record_for_the_start_or_for_the_final_standings(number, read_as):
    trf = Event(FOUR.encode()).to_trf() + f"299           0.5  {number}    2    3\n"
    assert [own[:3] for own in read(trf).rules.adjustments] == [(n, read_as, 500) for n in "BC"]


@pytest.mark.parametrize("seed", range(6))
def test_gacrux_pairs_alike_whether_they_came_before_a_round_or_during_it(seed):
    rng, names = random.Random(seed), [f"P{number}" for number in range(18)]
    event = Event(f"%System dutch\n%Rounds 5\n{entrants(names)}".encode())
    for number in range(1, 6):
        event.add("adjust", rng.choice(names), number, rng.choice((0.5, 1, 2)), "before")
        event.pair()
        games = event.boards().games
        event.enter_results({game: rng.choice(("1-0", "0-1", "1/2-1/2")) for game in games})
        event.add("adjust", event.standings().players[0].name, number, -1, "during")
    assert [own for own in event.check() if own.kind == "difference"] == []
    trf = event.to_trf()
    assert gacrux.run(pairingchecker, trf, "-c", "-m", "dutch")[-1] == "Check: True"
    assert sorted(read(trf).rules.adjustments) == sorted(event.tournament.rules.adjustments)


@pytest.mark.parametrize("seed", range(8))
def test_gacrux_has_the_same_ranks_and_tiebreaks(seed):
    rng, event = random.Random(seed), gacrux.our_event(seed)
    length = len(event.rounds)
    adjustments = tuple(
        Adjustment(player.name, rng.randint(1, length), rng.choice((-1000, -500, 1000)))
        for player in rng.sample(event.players, 5)
    )
    event = replace(event, rules=event.rules._replace(adjustments=adjustments))
    codes = gacrux.shuffled(f"{gacrux.ANY_SYSTEM} {gacrux.SWISS_ONLY}", rng) + gacrux.FORE.split()
    assert gacrux.compared(event, event, codes, length - seed % 2, "-s") == []


@pytest.mark.parametrize(
    "record",
    [
        "299    -1.0          1    1",
        "299          -1.0    1   99",
        "299           -1.5   1    1",
        "299          much    1    1",
        "299 W         0.5    1    1",
    ],
)
def test_a_record_that_cannot_be_scored_is_kept_with_a_warning(record):
    trf = Event(FOUR.encode()).to_trf() + record + "\n"
    event = Event(trf.encode())
    assert points(event)["A"] == 1
    assert [notice.code for notice in event.tournament.notices] == ["irregular-points"]


@pytest.mark.parametrize("system", ["swiss", "dutch", "keizer"])
@pytest.mark.parametrize("seed", range(3))
def test_a_trf_tells_which_pairings_knew_of_them(system, seed):
    rng, names = random.Random(seed), [f"P{number}" for number in range(14)]
    event = Event(f"%System {system}\n%Rounds 5\n{entrants(names)}".encode())
    for number in range(1, 6):
        event.add("adjust", rng.choice(names), number, 2, "in time")
        event.add("absent", number, names[number])
        event.pair()
        event.enter_results({game: rng.choice(("1-0", "0-1")) for game in event.boards().games})
        event.add("adjust", rng.choice(names), rng.randint(1, number), 1.5, "late")
        if system == "keizer" and number > 1:
            event.add("excuse", number - 1, names[number - 1], "club")
    report = Event(event.to_trf().encode())
    assert sorted(report.tournament.rules.adjustments) == sorted(event.tournament.rules.adjustments)
    assert points(report) == points(event)
    assert [own for own in report.check() if own.kind == "difference"] == []
    if system == "dutch":
        assert gacrux.run(pairingchecker, event.to_trf(), "-c", "-m", "dutch")[-1] == "Check: True"


def test_taking_back_what_a_pairing_went_by_is_pointed_out():
    event = Event(f"%adjust D 1 2\n{FOUR}%adjust A 1 -1\n".encode())
    assert event.retract("adjust", "A").notices == ()
    assert "round 1 was paired with this" in event.retract("adjust", "D").notices[0].message


def test_a_round_robin_has_no_round_after_its_table():
    with pytest.raises(InputError, match="for round 4, after the last"):
        Event(f"%System roundrobin\n{entrants('ABCD')}".encode()).add("adjust", "A", 4, -1)


def test_points_carried_over_are_enough_for_a_prize():
    event = Event(f"{FOUR}%new E\n%adjust E 1 3\n%Prizes Overall Cup\n".encode())
    assert [award.name for award in event.prizes()] == ["E"]
