import random
import subprocess
import sys
from dataclasses import replace

import pytest

from schweizer import ByeKind, PairingError, pair_round
from schweizer.model.arguments import COST_UNIT
from schweizer.systems.swiss import lookahead
from tests.helpers import entrants, meetings, pair, played, read, rounds, warnings
from tests.oracles import Rulebook, all_matchings

# After the cheapest third round, only two triangles of opponents are left.
TRAP = entrants("ABCDEF") + rounds("A>D B=E C<F", "E<A F=B D>C")


def can_finish(tournament, number, used):
    """By brute force, whether the rounds from `number` on can be played with none of `used`."""
    if number > tournament.settings.rounds:
        return True
    return any(
        can_finish(tournament, number + 1, used | matching)
        for matching in legal_rounds(tournament, number, used)
    )


def legal_rounds(tournament, number, used):
    rules = tournament.rules
    excused = {r.bye.player for r in rules.bye_requests if r.round == number}
    seats = [p.name for p in tournament.players if p.name not in excused]
    barred = {
        frozenset((r.bye.player, None))
        for r in rules.bye_requests
        if r.round < number and r.bye.kind is ByeKind.FULL_POINT
    }
    barred |= used | {frozenset(rule.players) for rule in rules.avoidances}
    for matching in all_matchings(seats + [None] * (len(seats) % 2)):
        if barred.isdisjoint(boards := set(map(frozenset, matching))):
            yield boards


def test_the_cheapest_round_is_passed_over_if_it_leads_to_a_dead_end():
    assert frozenset("AF") in meetings(pair(TRAP))
    pairing = pair(TRAP + '%Rounds "5"')
    assert meetings(pairing) != meetings(pair(TRAP))
    assert warnings(pairing) == []


@pytest.mark.parametrize(("size", "length"), [(5, 4), (5, 5), (6, 4), (6, 5), (7, 4), (8, 7)])
def test_the_round_is_the_cheapest_that_brute_force_can_finish(size, length):
    rng = random.Random(size * length)
    names = "ABCDEFGH"[:size]
    for event in range(8 if size < 8 else 3):
        text = entrants(names) + f"%Rounds {length}\n"
        # Brute force would take minutes to find that eight players cannot finish.
        if event % 2 and size < 8:
            text += "%avoid {} {}\n".format(*rng.sample(names, 2))
        if event % 4 > 1 and size < 8:
            text += f"%bye {rng.choice(names)} {rng.randint(2, length)} {rng.choice([0, 1])}\n"
        tournament, used = read(text), set()
        for number in range(1, length + 1):
            book = Rulebook(tournament)
            safe = [
                sum(book.cost(*sorted(board, key=book.seats.index)) for board in matching)
                for matching in legal_rounds(tournament, number, used)
                if can_finish(tournament, number + 1, used | matching)
            ]
            pairing = pair_round(tournament)
            assert any("no pairing leads" in w for w in warnings(pairing)) == (not safe)
            if not safe:
                unplanned = replace(tournament, settings=replace(tournament.settings, rounds=None))
                assert pairing.cost == pair_round(unplanned).cost
                break
            assert 0 <= pairing.cost * COST_UNIT - round(min(safe)) <= 15
            used |= meetings(pairing) | ({frozenset((pairing.bye, None))} if pairing.bye else set())
            tournament = played(tournament, rng)


def test_a_board_fixed_for_a_later_round_is_kept_for_it():
    assert frozenset("AC") in meetings(pair(entrants("ABCD")))
    assert frozenset("AC") not in meetings(pair(entrants("ABCD") + "%Rounds 3\n%pair A C 3"))


def test_a_known_absence_is_planned_for():
    # Only A and C will come to round 2, so they must not meet now.
    assert frozenset("AC") in meetings(pair(entrants("ABCD") + "%Rounds 2"))
    pairing = pair(entrants("ABCD") + "%Rounds 2\n%attend 2 A C")
    assert frozenset("AC") not in meetings(pairing)
    assert warnings(pairing) == []


def test_more_rounds_than_opponents_pairs_at_least_cost_and_says_so():
    pairing = pair(entrants("ABCD") + "%Rounds 4")
    assert meetings(pairing) == meetings(pair(entrants("ABCD")))
    assert "no pairing leads to the end of round 4" in warnings(pairing)[0]


def test_a_long_season_is_warned_on_its_first_night_and_when_a_rematch_is_near():
    tournament, warned = read(entrants("ABCDEFGHIJKL") + "%Rounds 30"), {}
    for number in range(1, 17):
        for warning in warnings(pair_round(tournament)):
            if "no pairing leads" in warning:
                warned[number] = warning.rpartition(". ")[2]
        tournament = played(tournament, random.Random(number))
    # Everyone has met everyone after round 11.
    assert warned == {
        1: "This warning comes back when the first is near",
        **dict.fromkeys((9, 10, 11), "Expect the first by round 12"),
    }


def test_a_season_too_long_to_draft_is_not_drafted(monkeypatch):
    monkeypatch.setattr(lookahead, "any_matching", None)
    pairing = pair(entrants([f"P{n}" for n in range(240)]) + "%Rounds 999")
    assert "no pairing leads" in warnings(pairing)[0]
    monkeypatch.setattr(lookahead, "DRAFT_LIMIT", 10**6)
    pairing = pair(entrants([f"P{n}" for n in range(240)]) + "%Rounds 239")
    assert "work limit" in warnings(pairing)[0]


@pytest.mark.parametrize("limit", ["MODEL_LIMIT", "SEARCH_LIMIT"])
def test_at_the_work_limit_it_pairs_at_least_cost_and_says_so(monkeypatch, limit):
    monkeypatch.setattr(lookahead, limit, 0)
    pairing = pair(TRAP + "%Rounds 5")
    assert meetings(pairing) == meetings(pair(TRAP))
    assert "work limit" in warnings(pairing)[0]


def test_an_ordinary_event_loads_nothing_heavy(tmp_path):
    (tmp_path / "in.pgn").write_text(entrants([f"P{n}" for n in range(21)]) + "%Rounds 9")
    script = (
        "import sys; from schweizer.cli import main; assert main(['in.pgn', 'out.pgn']) == 0;"
        "heavy = 'ortools.sat', 'pandas', 'rich', 'jinja2', 'chess';"
        "print([m for m in heavy if m in sys.modules])"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.stdout == "[]\n"


@pytest.mark.parametrize("names", ["ABCD", "ABCDE", "ABCDEFGHIJKLMNOP"])
@pytest.mark.parametrize("second", ["A C", "C B", "B A", "A BYE"])
def test_two_fixed_boards_for_one_player_in_a_later_round_are_named(names, second):
    with pytest.raises(PairingError, match=r"round 3 .* two boards.*\(line 2\).*\(line 3\)"):
        pair(f"%Rounds 3\n%pair A B 3\n%pair {second} 3\n" + entrants(names))
