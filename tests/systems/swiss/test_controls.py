from itertools import combinations

import pytest

from schweizer import InputError, PairingError
from schweizer.systems.history import History
from schweizer.systems.swiss.field import Field
from tests.helpers import boards, entrants, meetings, pair, read, rounds, story, written

EIGHT = entrants("ABCDEFGH")


def scores(text):
    return {name: card.score / 1000 for name, card in History(read(text)).cards.items()}


def test_games_per_pair_alternate_colours_and_make_a_bye_worth_as_many():
    event = entrants("ABC") + '%GamesPerPair "2"\n'
    assert story(read(event + written(pair(event)).decode().replace("*", "1-0"))) == ["A>B B>A C"]
    assert scores(event + rounds("A>B B=A C")) == {"A": 1.5, "B": 0.5, "C": 2}


def test_colours_cost_nothing_with_game_pairs():
    pairing = pair(entrants("ABCD") + rounds("A>C B>D") + '%GamesPerPair "2"')
    assert pairing.cost == 0


def test_points_and_bye_points_set_the_scores():
    event = rounds("A>B C=D E F+G") + '%bye "H" "1" "0.5"\n%new "H"\n%Points "3" "1" "0"\n'
    assert scores(event) == {"A": 3, "B": 0, "C": 1, "D": 1, "E": 3, "F": 3, "G": 0, "H": 1.5}
    assert scores(event + '%ByePoints "0,5"')["E"] == 0.5


@pytest.mark.parametrize(
    ("share", "mark"), [("", ":0"), ('"0"', ":0"), ('"0.5"', ":½"), ("1", ":1")]
)
def test_a_requested_bye_is_written_and_reads_back_as_what_it_is(share, mark):
    pairing = pair(entrants("ABCD") + f'%bye "B" "1" {share}')
    assert boards(pairing) == "A-C D"
    assert story(read(written(pairing).replace(b"*", b"1-0"))) == [f"A>C B{mark} D"]


def test_a_bye_request_for_another_round_or_a_removed_player_changes_nothing():
    pairing = pair(entrants("ABCDE") + '%bye "B" "2"\n%bye "E" "1" "1"\n%remove "E"')
    assert (boards(pairing), pairing.other_byes) == ("A-C D-B", ())


def test_pair_fixes_a_board_with_its_colours_in_its_round_only():
    assert boards(pair(EIGHT + '%pair "B" "A" "1"')) == "B-A F-C D-G H-E"
    assert boards(pair(EIGHT + '%pair "B" "A" "2"')) == boards(pair(EIGHT))
    assert pair(entrants("ABC") + '%pair "A" "BYE" "1"').bye == "A"


def test_avoid_is_harder_than_a_rematch():
    event = entrants("ABCD") + rounds("A=B C=D") + '%avoid "A" "C"\n%avoid "A" "D"'
    assert frozenset("AB") in meetings(pair(event))


def test_any_number_of_avoid_lines_hold():
    names = [f"P{number}" for number in range(16)]
    allowed = {frozenset((names[index], names[15 - index])) for index in range(8)}
    lines = [f"%avoid {a} {b}\n" for a, b in combinations(names, 2) if {a, b} not in allowed]
    assert meetings(pair(entrants(names) + "".join(lines))) == allowed


def test_a_group_is_kept_apart_only_while_that_is_cheap():
    event = entrants("ABCD") + '%group "Rooks" "A"\n%group "rooks" "C"\n'
    assert frozenset("AC") not in meetings(pair(event))
    assert frozenset("AC") in meetings(pair(event + '%SameGroup "0.4"'))


def test_baku_matches_the_published_first_round():
    event = entrants("123456789X") + '%Rounds "9"\n%Acceleration "baku"'
    assert boards(pair(event)) == "1-4 5-2 3-6 9-7 8-X"


@pytest.mark.parametrize(("length", "whole", "half"), [(5, 2, 1), (8, 2, 2), (9, 3, 2), (13, 4, 3)])
def test_baku_virtual_points_follow_the_published_schedule(length, whole, half):
    history = History(read(EIGHT + f'%Rounds "{length}"\n%Acceleration "baku"'))
    virtual = [history.cards["D"].pairing_score(n) for n in range(1, length + 1)]
    assert virtual == [1000] * whole + [500] * half + [0] * (length - whole - half)
    assert history.cards["E"].pairing_score(1) == 0


def test_a_late_entrant_seeded_high_joins_bakus_group_a():
    event = entrants("ABCD") + rounds("A=B C=D") + "%new X 2600\n%new Y 1\n"
    cards = History(read(event + "%Rounds 9\n%Acceleration baku")).cards
    assert [name for name, card in cards.items() if card.virtual_points] == ["X", "A", "B"]


def test_acceleration_needs_the_length_of_the_event():
    with pytest.raises(InputError, match=r"line 9: .*add %Rounds"):
        read(EIGHT + '%Acceleration "baku"')


def test_rank_by_rating_ignores_buchholz():
    # A and B both have 2 points. B's opponents have more, and A has the higher rating.
    event = entrants("ABCDEFGH") + rounds("A>H B>C D>E F>G", "A>G B>D C>E F=H")
    assert Field(read(event)).names[:2] == ["B", "A"]
    assert Field(read(event + '%RankBy "rating"')).names[:2] == ["A", "B"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("slide", "A-E F-B C-G H-D"), ("fold", "A-H G-B C-F E-D"), ("adjacent", "A-B D-C E-F H-G")],
)
def test_patterns(pattern, expected):
    assert boards(pair(EIGHT + f'%Pattern "{pattern}"')) == expected


def test_rounds_before_pattern_from_slide():
    event = EIGHT + '%Pattern "fold"\n%PatternFrom "2"\n%RankBy "rating"\n'
    assert boards(pair(event)) == "A-E F-B C-G H-D"
    assert boards(pair(event + rounds("A=E F=B C=G H=D") + "%GamesPerPair 2")).startswith("H-A B-G")


def test_the_random_pattern_follows_the_seed():
    event = EIGHT + '%Pattern "random"\n'
    assert boards(pair(event)) == boards(pair(event))
    assert len({boards(pair(event + f"%Seed {seed}")) for seed in range(1, 9)}) > 4


def test_a_seed_draws_lots_only_among_equals():
    unrated = "".join(f"%new {name}\n" for name in "ABCDEFGH")
    assert boards(pair(unrated)) == "A-E F-B C-G H-D"
    assert boards(pair(unrated + "%Seed 7")) == boards(pair(unrated + "%Seed 7"))
    assert len({boards(pair(unrated + f"%Seed {seed}")) for seed in range(1, 9)}) > 4
    assert {boards(pair(EIGHT + f"%Seed {seed}")) for seed in range(9)} == {"A-E F-B C-G H-D"}


def test_seed_zero_draws_afresh_and_tells_the_seed():
    unrated = "".join(f"%new P{number}\n" for number in range(30))
    first, second = pair(unrated + "%Seed 0"), pair(unrated + "%Seed 0")
    assert boards(first) != boards(second)
    assert boards(pair(unrated + f"%Seed {first.seed}")) == boards(first)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("%pair A B 1\n%pair C A 1", r'"A" is on two boards.*line 5.*line 6'),
        ("%pair A B 1\n%avoid C B A", r'"A" and "B" must meet and must not.*line 5.*line 6'),
        ("%pair A B 1\n%bye B 1", r'"B" has a requested bye on line 6.*line 5'),
        ("%pair A B 1\n%remove B", r'"B" is removed.*line 5'),
        ("%pair A B 1\n%absent 1 B", r'"B" is absent.*line 5'),
        ("%attend 1 C", 'absences leave only "C"'),
        ("%pair A BYE 1", "4 players leave no bye"),
        ("%avoid A B C", r'too few opponents are left for .*"[ABC]".*line 5'),
        (
            "%avoid A D\n%pair A B 1\n%avoid C D",
            r'drop %pair "A" and "B" \(line 6\) or %avoid "C" and "D" \(line 7\)$',
        ),
        ("%bye A 1\n%bye B 1\n%bye C 1", 'requested byes leave only "D"'),
    ],
)
def test_rules_that_cannot_all_hold_are_named(rules, expected):
    with pytest.raises(PairingError, match=expected):
        pair(entrants("ABCD") + rules)


def test_pairing_past_the_last_round_says_that_the_event_is_over():
    with pytest.raises(PairingError, match="the event is over after 1 round"):
        pair(rounds("A>B C>D") + '%Rounds "1"')
