import random
import re
from collections import Counter
from itertools import combinations

import pytest

from schweizer import Event
from schweizer.systems import system_of
from tests.helpers import entrants, games, read, rounds
from tests.systems.dutch.events import small_rounds
from tests.systems.dutch.rulebook import Rulebook, may_meet

DUTCH = "%System dutch\n%Rounds 9\n"
# A and F have 2 points, B and E 1.5, G has 1, and C and D have none. F, E and G have had free wins.
SEVEN = DUTCH + entrants("ABCDEFG") + rounds("A>D B=E C<F G", "A>G B>C F+D E")


def said(text, *names, round=None):
    return " ".join(Event(text.encode()).explain(*names, round=round).text.split())


def test_a_board_is_allowed_if_some_legal_round_has_it():
    seen = Counter()
    for event in small_rounds(random.Random(1), 5):
        event = event.with_rules(avoidances=())
        rulebook = Rulebook(event)
        legal = list(rulebook.legal_rounds())
        for one, other in combinations(rulebook.players, 2) if legal else ():
            data = system_of(event).explain(None, [one.name, other.name]).data
            assert data["allowed"] == any(mates[one] is other for mates in legal)
            assert may_meet(one, other) == (set(data["breaks"]) <= {"C4"})
            seen.update(data["breaks"] or ["none"])
    assert set(seen) == {"C1", "C3", "C4", "none"}


def test_every_player_is_told_a_rule_for_the_colour_and_for_a_float():
    floats = 0
    for event in small_rounds(random.Random(2), 12):
        if Rulebook(event).boards() is None:
            continue
        rows = {row["name"]: row for row in system_of(event).explain(None, []).data}
        for name, row in rows.items():
            why = " ".join(system_of(event).explain(None, [name]).data["why"])
            if row["opponent"] == "BYE":
                assert f"Why the bye for {name}?" in why
                continue
            assert re.search(r"\(article 5\.2\.\d\)", why)
            does_float = row["score_group"] != rows[row["opponent"]]["score_group"]
            assert (f"Why is {name}," in why) == does_float
            floats += does_float
    assert floats > 50


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        ("A E", "2 players on 2 points or more paired down below that score, in place of none"),
        ("G BYE", "G had a bye or a win by forfeit in round 1, which bars the bye (C2)."),
        ("B BYE", "the bye for B, on 1.5 points, though it can go to someone on 0 points (C5)."),
        ("BYE", "gives it to D. That would mean the bye for D, who has missed more games than C"),
        ("B", "Why is B, on 1.5 points, paired down to G, on 1 point? The absolute rules"),
    ],
)
def test_the_first_criterion_is_told_in_words_and_then_by_number(names, sentence):
    assert sentence in said(SEVEN, *names.split())


def test_a_board_may_be_as_good_and_come_later():
    event = DUTCH + entrants("ABCD")
    assert "just as good, but come later in FIDE's order" in said(event, "A", "D")
    assert system_of(read(event)).explain(None, "AD").data["criterion"] == "order"


@pytest.mark.parametrize(
    ("history", "sentence"),
    [
        (
            (),
            "Neither has played yet, so the colours go by the pairing number of A (article 5.2.5",
        ),
        (("A>P Q<B",), "Each has the colour that was due (article 5.2.1)."),
        (("P<A Q<B",), "Both were due White. A ranks higher, and so has it (article 5.2.4)."),
        (
            ("A=P Q=B", "Q=A P=B"),
            "Both were due White. B has it, after Black in the last two games (article 5.2.2).",
        ),
        (
            ("P=A B=Q", "A=Q P=B", "R=A S=B"),
            "Both were due White. B has it, after Black in the last two games (article 5.2.2).",
        ),
        (
            ("P=A B=Q", "A=Q P=B", "A=R B=S", "S=A R=B"),
            "B has it, having had Black when their colours last differed, 3 games ago (article",
        ),
    ],
)
def test_a_colour_is_explained_by_the_rule_that_decided_it(history, sentence):
    event = DUTCH + entrants("ABPQRS") + rounds(*history) + f"%attend {len(history) + 1} A B\n"
    assert sentence in said(event, "B")


@pytest.mark.parametrize(
    ("third", "reason"),
    [
        ("F*A G*B E*D C", None),
        ("A*F G*B E*D C", "F should have White, so that nobody misses a colour that is due (art"),
        ("F*A G*B E*C D", "so it has the bye for D, who has missed more games than C (C9)"),
        ("D*A G*B E*F C", "D and A met in round 1, and no two players may meet twice (C1)"),
    ],
)
def test_check_tells_why_a_round_differs(third, reason):
    findings = Event((SEVEN + games(third, 3)).encode()).check()
    details = [found.detail for found in findings if (found.round, found.kind) == (3, "difference")]
    assert [reason in detail for detail in details] == [True] * bool(reason)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("%avoid A F\n", "The director keeps A and F apart."),
        ("%VirtualPoints 3 3 1 A F\n", "The scores of round 3 include virtual points."),
        ("%pair A B 3\n%avoid A B\n", 'As the file stands, round 3 cannot be paired: "A" and "B"'),
    ],
)
def test_the_directors_lines_are_named_where_they_bear_on_a_posted_round(lines, sentence):
    assert sentence in said(SEVEN + games("F*A G*B E*D C", 3) + lines, "A")
