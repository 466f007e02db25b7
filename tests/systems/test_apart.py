"""Clubmates in the first rounds, beside brute force and beside FIDE's checkers."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from gacrux.pairingchecker import pairingchecker

from schweizer import Event, PairingError, pair_round
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.losses import losses
from schweizer.formats.trf.writer import tournament_trf
from tests.helpers import boards, entrants, meetings, pair, played, read, rounds, warnings
from tests.peers import bbp, gacrux

SYSTEMS = ["swiss", "dutch"]
EIGHT = "%Rounds 5\n" + entrants("ABCDEFGH")


def schools(system, size, seed, weights=(3, 2, 2, 1, 1), length=5):
    """An event in which the schools keep apart for three rounds, and each one's school."""
    rng, names = random.Random(seed), [f"P{number}" for number in range(size)]
    clubs = dict(zip(names, rng.choices(range(len(weights)), weights, k=size), strict=True))
    data = "".join(f'%player {name} "club=School {club}"\n' for name, club in clubs.items())
    tournament = read(f"%System {system}\n%Rounds {length}\n%Apart 3\n{entrants(names)}{data}")
    return tournament, clubs, rng


def inside(pairs, clubs):
    return sum(len({clubs.get(name, name) for name in sides}) == 1 for sides in pairs)


def all_rounds(names):
    if not names:
        yield []
    for other in names[1:]:
        for rest in all_rounds([name for name in names[1:] if name != other]):
            yield [frozenset((names[0], other)), *rest]


@pytest.mark.parametrize("system", SYSTEMS)
def test_sixty_children_meet_no_schoolmate_until_the_rule_ends(system):
    tournament, clubs, rng = schools(system, 60, 1, length=7)
    for _ in range(7):
        tournament = played(tournament, rng)
    counts = [inside(round_.by_sides, clubs) for round_ in tournament.rounds]
    assert counts[:3] == [0, 0, 0] and sum(counts) > 0
    assert {own.kind for own in Event(tournament_pgn(tournament).encode()).check()} <= {"colour"}


@pytest.mark.parametrize("seed", range(25))
def test_as_few_meet_as_any_round_without_a_repeat_allows(seed):
    tournament, clubs, rng = schools("swiss", 7 + seed % 4, seed, weights=(5, 2, 1))
    seats = [*clubs, "BYE"][: len(clubs) + len(clubs) % 2]
    spent = set()
    for _ in range(3):
        fewest = min(inside(own, clubs) for own in all_rounds(seats) if spent.isdisjoint(own))
        assert any("clubmates meet" in text for text in warnings(pair_round(tournament))) == (
            fewest > 0
        )
        tournament = played(tournament, rng)
        round_ = tournament.rounds[-1]
        own = {*round_.by_sides, *(frozenset((bye.player, "BYE")) for bye in round_.byes)}
        assert (inside(own, clubs), spent & own) == (fewest, set())
        spent |= own


def dutch_events():
    """With and without a school that is more than half of the field."""
    for seed in range(8):
        weights = (6, 2, 1, 1) if seed % 2 else (1, 1, 1, 1)
        tournament, clubs, rng = schools("dutch", 14 + 3 * seed, seed, weights)
        for _ in range(4):
            tournament = played(tournament, rng, forfeits=0.05)
            yield tournament, clubs


def test_gacrux_agrees_with_every_round_and_needs_the_forbidden_pairs_for_that():
    met = objections = 0
    for tournament, clubs in dutch_events():
        if len(tournament.rounds) == 4:
            checks = (tournament_trf(tournament, omit) for omit in ((), ["260"]))
            whole, bare = (gacrux.run(pairingchecker, t, "-c", "-m", "dutch")[-1] for t in checks)
            assert whole == "Check: True"
            objections += bare != "Check: True"
            met += sum(inside(round_.by_sides, clubs) for round_ in tournament.rounds[:3])
    assert objections == 8 and met > 10


def test_bbp_pairs_the_next_round_from_our_trf_as_we_do(tmp_path):
    engine, path = bbp.engine(), tmp_path / "in.trf"
    for tournament, _ in dutch_events():
        path.write_text(tournament_trf(tournament))
        numbers = {player.name: str(n) for n, player in enumerate(tournament.players, 1)}
        ours = {(numbers[b.white], numbers[b.black]) for b in pair_round(tournament).boards}
        theirs = {tuple(line.split()) for line in engine(path, "-p")[1].splitlines()[1:]}
        assert {board for board in theirs if board[1] != "0"} == ours


def test_the_records_forbid_all_of_a_school_but_the_boards_that_it_had():
    names = [f"P{number}" for number in range(12)]
    text = (
        f"%System dutch\n%Rounds 3\n%Apart 1\n{entrants(names)}%group big {' '.join(names[:11])}\n"
    )
    trf = tournament_trf(read(text), omit=["###"])
    forbidden = {
        frozenset(p) for r in read(trf).rules.avoidances for p in combinations(r.players, 2)
    }
    school = set(map(frozenset, combinations(names[:11], 2)))
    assert len(school - forbidden) == 5 and school - forbidden <= meetings(pair(text))


def test_our_own_trf_keeps_the_rule_and_the_directors_but_not_what_it_implies():
    text = f"%System dutch\n%Apart 2\n{EIGHT}%group one A B E\n%AvoidDuring 1 2 A B\n%avoid C D\n"
    copy = read(trf := tournament_trf(read(text)))
    assert sorted(rule.players for rule in copy.rules.avoidances) == [("A", "B"), ("C", "D")]
    assert (copy.settings.apart, list(losses(read(text), trf))) == (2, [])


@pytest.mark.parametrize("system", SYSTEMS)
class TestWithTheDirector:
    def start(self, system):
        return f"%System {system}\n%Apart 1\n{EIGHT}%group one A E\n%group two B C\n"

    def test_a_fixed_board_overrules_it(self, system):
        assert "A-E" in boards(pair(self.start(system) + "%pair A E 1\n"))

    def test_explain_names_the_rule(self, system):
        assert "%Apart (line 2)" in Event(self.start(system).encode()).explain("A", "E").text

    def test_amend_changes_one_more_board_rather_than_let_them_meet(self, system):
        event = Event((self.start(system) + rounds("A*F B*E C*G D*H")).encode())
        change = event.amend(absent=["F", "B"])
        assert len(change.after) == 2
        assert all({game.white, game.black} != {"A", "E"} for game in change.after)

    def test_amend_lets_them_meet_where_nobody_else_is_free(self, system):
        event = Event((self.start(system) + rounds("A*F B*E C>G D>H")).encode())
        assert any("clubmates meet" in text for text in warnings(event.amend(absent=["F", "B"])))

    def test_an_impossible_avoid_is_not_blamed_on_it(self, system):
        with pytest.raises(PairingError) as caught:
            pair(self.start(system) + "%avoid A B C D F\n")
        assert "%Apart" not in str(caught.value)


def test_a_group_is_idle_in_the_dutch_system_only_without_it():
    text = f"%System dutch\n{EIGHT}%group one A E\n"
    assert "%group does nothing" in warnings(pair(text))[0]
    assert warnings(pair(text + "%Apart 1\n")) == []


def test_a_rematch_window_in_the_swiss():
    history = entrants("ABCDEF") + rounds("A=B C<D E<F", "A>D B>F C=E", "A>F B>D C*E")
    tournament = read("%Rounds 20\n" + history)
    for window, do_meet in ((None, False), (3, False), (2, True), (0, True)):
        own = replace(tournament, settings=replace(tournament.settings, rematch_after=window))
        assert (frozenset("AB") in meetings(pair_round(own))) == do_meet
    assert warnings(pair("%RematchAfter 2\n%Rounds 20\n" + history)) == []
    kinds = [own.kind for own in Event(f"%RematchAfter 0\n{history}".encode()).check()]
    assert "rematch" not in kinds
