import json
from collections import Counter
from itertools import product

import pytest

from schweizer import InputError, PairingError
from schweizer.errors import EventOverError
from schweizer.standings import Ranking
from schweizer.systems import pair_all, system_of
from schweizer.systems.check import findings
from tests.helpers import SHARED, boards, entrants, game, games, needs_shared, pair, read, rounds

GAUNTLET = '%System "gauntlet"\n'


def schedule(text):
    return " ".join(map(boards, pair_all(read(GAUNTLET + text))))


def meetings(*texts):
    return "".join(games(text, number, Board=1) for number, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        pytest.param("", "A-B C-A A-D", id="one game each"),
        pytest.param("%Cycles 2\n", "A-B C-A A-D B-A A-C D-A", id="the return games"),
        pytest.param("%Cycles 2\n%GamesPerPair 2\n", "A-B A-C A-D A-B A-C A-D", id="game pairs"),
        pytest.param("%FirstColour black\n", "B-A A-C D-A", id="Black first"),
        pytest.param("%Cycles 2\n%Rounds 4\n", "A-B C-A A-D B-A", id="cut short"),
        pytest.param("%NumbersByLot 1\n", "A-B C-A A-D", id="no lots"),
    ],
)
def test_the_first_entrant_meets_the_others_in_turn(settings, expected):
    assert schedule(settings + entrants("ABCD")) == expected


@pytest.mark.parametrize(("size", "count", "cycles"), list(product((2, 3, 6), (1, 2, 3), (1, 4))))
def test_colours_are_even_against_each_opponent_and_in_all(size, count, cycles):
    text = f"{GAUNTLET}%GamesPerPair {count}\n%Cycles {cycles}\n" + entrants("ABCDEF"[:size])
    played = [g for pairing in pair_all(read(text)) for g in pairing.as_round().games]
    whites, blacks = Counter(g.white for g in played), Counter(g.black for g in played)
    for name in "BCDEF"[: size - 1]:
        assert whites[name] + blacks[name] == count * cycles
        assert abs(whites[name] - blacks[name]) == count * cycles % 2
    assert abs(whites["A"] - blacks["A"]) <= 1
    assert "AAA" not in "".join(g.white for g in played)


def test_a_late_entrant_catches_up_and_a_leaver_is_passed_over():
    text = "%Cycles 3\n" + entrants("ABC") + meetings("A>B", "C=A", "B<A", "A>C")
    assert schedule(text + '%new "D"\n%remove "B"\n') == "A-D D-A C-A A-D"


def test_a_meeting_that_a_runner_left_short_is_completed():
    assert schedule("%GamesPerPair 2\n" + games("A>B A>C C=A", 1)) == "B-A"


def test_the_games_show_the_challenger_of_a_file_with_no_entries():
    assert schedule("%Cycles 2\n" + rounds("B>A", "A=C")) == "A-B C-A"


def test_one_who_was_removed_before_any_game_is_not_the_challenger():
    assert schedule(entrants("ABCD") + '%remove "A"\n') == "B-C D-B"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        pytest.param(rounds("A>B C>D"), InputError, "no gauntlet", id="no challenger"),
        pytest.param(rounds("A>B", "C>A"), EventOverError, "raise %Cycles", id="over"),
        pytest.param(entrants("A"), PairingError, "fewer than two", id="alone"),
        pytest.param(
            entrants("ABC") + rounds("A>B") + "%remove A\n", PairingError, "runs", id="removed"
        ),
        pytest.param("%Cycles 600\n" + entrants("ABC"), InputError, "1200 rounds", id="too long"),
    ],
)
def test_what_cannot_be_paired(text, error, words):
    with pytest.raises(error, match=words):
        pair(GAUNTLET + text)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        pytest.param(["A*B B*A", "A*C C*A"] * 2, [[0, 0], [0, 0], [1, 1], [1, 1]], id="pairs"),
        pytest.param(["A*B", "C*A", "B*A", "A*C", "A*B"], [[0]] * 4 + [[1]], id="single games"),
        pytest.param(["A*B B*A A*B", "B*A A*B B*A"], [[0, 0, 1], [2, 2, 1]], id="odd games out"),
    ],
)
def test_every_opponent_gets_the_same_openings(texts, expected):
    count = len(texts[0].split())
    tournament = read(f"{GAUNTLET}%GamesPerPair {count}\n" + meetings(*texts))
    assert [
        list(system_of(tournament).openings(n).values()) for n in tournament.posted_rounds
    ] == expected


def test_opponents_rank_by_percentage_below_the_challenger():
    text = GAUNTLET + entrants("ABCDE") + meetings("A<B", "C>A", "A=D", "B=A", "A*C")
    table = [(s.rank, s.name, s.merit.games, s.merit.percent) for s in Ranking(read(text)).table]
    assert table == [
        (1, "A", 4, 25),
        (2, "C", 1, 100),
        (3, "B", 2, 75),
        (4, "D", 1, 50),
        (5, "E", 0, None),
    ]


def test_a_withdrawal_gives_no_walkover_and_annuls_nothing():
    text = f"{GAUNTLET}%Cycles 4\n" + entrants("ABC") + meetings("A>B", "C=A") + "%remove B\n"
    assert Ranking(read(text)).by_name["A"].points == 1.5


def test_another_programs_gauntlet_is_known_as_one():
    names = ["Pike 15", "Pike 16", "Pike 17"]
    text = "".join(
        game("New", name, "1-0", f"1.{2 * n + 1}") + game(name, "New", "1-0", f"1.{2 * n + 2}")
        for n, name in enumerate(names)
    )
    tournament = read(text)
    assert not [notice for notice in tournament.notices if notice.is_warning]
    assert "ranked as a gauntlet" in Ranking(tournament).notices[0].message


def test_check_accepts_any_order_but_not_wrong_colours_or_extra_meetings():
    start = GAUNTLET + entrants("ABCD")
    assert not findings(read(start + meetings("A>D", "B>A", "A=C")))
    found = findings(read(start + meetings("A>B", "A>C", "B=A")))
    assert [(f.round, f.kind) for f in found] == [
        (2, "difference"),
        (3, "difference"),
        (3, "rematch"),
    ]


@pytest.mark.parametrize("name", ["g.pgn", "g.trf"])
def test_a_generated_gauntlet_passes_every_command(cli, name):
    options = ("--players", 5, "--system", "gauntlet", "--seed", 3, "--forfeits", 0.2)
    assert cli("generate", name, *options).code == 0
    assert cli("check", name).code == 0
    assert cli("report", name, "g.html").code == 0
    assert cli("convert", name, "copy.pgn").code == 0
    assert cli("add", "copy.pgn", "Cycles", 2).code == 0
    rows = json.loads(cli("pair", "copy.pgn", "--append", "--all", "--format", "json").out)
    assert [row["round"] for row in rows] == [5, 6, 7, 8]
    assert "gauntlet fixes who" in cli("amend", "copy.pgn", "--swap", "Player 2", "Player 3").err
    assert "not the director's" in cli("amend", "copy.pgn", "--absent", "Player 2").err
    assert "stuck" in cli("add", "copy.pgn", "Cycles", 999).err


def test_new_starts_a_gauntlet_with_game_pairs(cli, tmp_path):
    (tmp_path / "field.csv").write_text("Name,Rating\nWeak,1500\nStrong,2500\nOther,2000\n")
    assert (
        cli("new", "g.pgn", "--players", "field.csv", "--system", "gauntlet", "--lot", 1).code == 1
    )
    assert (
        cli("new", "g.pgn", "--players", "field.csv", "--system", "gauntlet", "--cycles", 2).code
        == 0
    )
    rows = json.loads(cli("pair", "g.pgn", "--append", "--all", "--format", "json").out)
    assert [row["white"] for row in rows] == ["Weak", "Strong", "Weak", "Other"] * 2


@needs_shared
def test_chessguis_gauntlet_checks_and_goes_on():
    data = (SHARED / "real" / "chessgui_gauntlet_bom.pgn").read_bytes()
    tournament = read(data + f"\n{GAUNTLET}%GamesPerPair 2\n%Cycles 6\n".encode())
    assert not findings(tournament)
    pairings = pair_all(tournament)
    assert (len(pairings), pairings[0].round) == (27, 136)
    assert boards(pairings[0]) == "RedQueen 1.1.98 64-bit-Amoeba 1.2 64-bit"
