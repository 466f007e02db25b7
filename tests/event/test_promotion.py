from pathlib import Path

import pytest

from schweizer import Event, InputError
from tests.helpers import boards, entrants, pair, rounds

# D, C, B, A in the standings, against the order of their ratings.
LEAGUE = (
    entrants("ABCD")
    + '%player "D" "title=IM" "born=2001"\n%group "Family" "D" "B" "A"\n'
    + rounds("D>A C>B", "D>B C>A", "D>C B>A")
)


def promote(cli, text, *options):
    Path("old.pgn").write_text(text)
    return cli("new", "next.pgn", "--from", "old.pgn", *options)


def test_the_best_come_in_their_order_with_their_data(cli):
    assert promote(cli, LEAGUE, "--top", 3, "--quiet").code == 0
    tournament = Event("next.pgn").tournament
    assert [(p.name, p.rating) for p in tournament.players] == [
        ("D", 2470),
        ("C", 2480),
        ("B", 2490),
    ]
    assert tournament.players[0].profile.born == "2001"
    assert tournament.rules.groups == (("Family", ("D", "B")),)


def test_the_order_seeds_a_cup_and_numbers_a_league():
    cup, _ = Event(LEAGUE.encode()).promote(system="knockout")
    league, _ = Event(LEAGUE.encode()).promote(system="roundrobin")
    assert boards(pair(cup.to_bytes())) == "D-A B-C"
    assert [player.name for player in league.start_list()] == list("DCBA")


@pytest.mark.parametrize(
    ("text", "said", "names"),
    [
        (LEAGUE + '%remove "C"', 'note: whoever has withdrawn is passed over: "C"', "DB"),
        (
            "%Rounds 5\n" + entrants("ABCD") + rounds("A>B C=D", "A>C B<D"),
            "warning: this event is not over",
            "AD",
        ),
        (entrants("ABCD") + rounds("A>B C=D"), 'warning: "C" and "D" share rank 2', "AC"),
    ],
)
def test_a_doubtful_order_is_not_taken_in_silence(cli, text, said, names):
    assert said in promote(cli, text, "--top", 2).err
    assert "".join(player.name for player in Event("next.pgn").tournament.players) == names


@pytest.mark.parametrize(
    "options", [("--top", 5), ("--players", "old.pgn"), ("--top", 2, "--strict")]
)
def test_nothing_is_written_after_an_error(cli, options):
    assert promote(cli, entrants("ABCD") + rounds("A>B C=D"), *options).code == 1
    assert not Path("next.pgn").exists()


def test_a_strict_event_promotes_nobody_from_a_tie():
    with pytest.raises(InputError, match="strict"):
        Event((entrants("ABCD") + rounds("A>B C=D")).encode(), strict=True).promote(top=2)
