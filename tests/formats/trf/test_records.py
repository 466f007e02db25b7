"""Records that overlap, contradict each other, go out of date, or ask for what we lack."""

from pathlib import Path

import pytest

import schweizer
from schweizer import pair_round
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.writer import tournament_trf
from schweizer.systems.history import History
from tests.helpers import boards, entrants, read, rounds, warnings
from tests.peers import bbp, gacrux
from tests.trf_lines import player

EIGHT = "142 5\n152 W\n" + "".join(player(n, name, 0) for n, name in enumerate("ABCDEFGH", 1))
PLAIN, ACCELERATED = "A-E F-B C-G H-D", "A-C D-B E-G H-F"


def as_pgn(trf):
    return schweizer.Event(tournament_pgn(read(trf)).encode())


def codes(text):
    return [notice.code for notice in read(text).notices if notice.is_warning]


@pytest.mark.parametrize("through_our_trf", [False, True])
def test_a_retracted_acceleration_stays_away(through_our_trf):
    trf = EIGHT + "192 FIDE_DUTCH_BAKU\n"
    event = as_pgn(tournament_trf(read(trf)) if through_our_trf else trf)
    assert boards(pair_round(read(event.to_trf()))) == ACCELERATED
    event.retract("Acceleration")
    assert boards(pair_round(event.tournament)) == boards(pair_round(read(event.to_trf()))) == PLAIN
    assert "192 FIDE_DUTCH\n" in event.to_trf()


def test_retracted_tiebreaks_stay_away():
    event = as_pgn(EIGHT + "202 WIN,KASH\n")
    event.retract("Tiebreaks")
    assert "KASH" not in event.to_trf()


def test_kept_records_follow_their_players_to_new_numbers():
    kept = "172 NOR FIDE\nNOR    2      B\n299          -1.0    1    2    8\n"
    event = as_pgn(EIGHT + kept)
    event.enter("First", 2800)
    lines = event.to_trf().splitlines()
    assert {"NOR    3      B", "299          -1.0    1    3    9"} <= set(lines)


OVERLAPS = [
    ("250       1.0   1   2    1    4\n250       1.0   1   1    1    2", ACCELERATED, False),
    ("250       1.0   1   2    1    4\n250       2.0   1   1    1    2", "A-B C-D E-G H-F", True),
    ("XXA    1  1.0\nXXA    2  1.0\n250       1.0   1   1    1    4", ACCELERATED, False),
]


@pytest.mark.parametrize(("lines", "expected", "is_warned"), OVERLAPS)
def test_of_two_records_for_virtual_points_the_last_holds(lines, expected, is_warned):
    text = f"{EIGHT}192 FIDE_DUTCH\n{lines}\n"
    assert boards(pair_round(read(text))) == boards(as_pgn(text).pair()) == expected
    assert codes(text) == ["records-contradict"] * is_warned


@pytest.mark.parametrize("lines", [lines for lines, *_ in OVERLAPS])
def test_bbppairings_agrees_about_that(cli, lines):
    (path := Path("in.trf")).write_text(f"{EIGHT}{lines}\n")
    assert bbp.engine()(path.absolute(), "-p") == (0, cli("--dutch", path, "-p").out)


@pytest.mark.parametrize(
    ("one", "other", "agreeing"),
    [
        ("162  W 1.0", "162  W 3.0", "XXS W=1 FL=0.5"),
        ("BBW  3.0", "XXS W=2", "162  W 3.0"),
        ("162  A 0.5", "XXS ZPB=0 FL=0", "XXS ZPB=0.5 FL=0"),
        ("162  W 3.0", "XXS WW=1 BW=1 FW=1 FPB=1", "XXS WW=3"),
        ("202 BH", "202 SB", "212 PTS,BH"),
        ("XXR 5", "142 7", "142 05"),
        ("152 W", "XXC black1", "XXC rank white1"),
        ("192 FIDE_DUTCH", "192 BERGER_ROUNDROBIN", "192 fide_dutch"),
        ("042 2026/03/01", "042 2026/04/01", "042  2026/03/01"),
        ("240 H   2    1", "240 Z   2    1", "240 H   3    1"),
    ],
)
def test_records_that_contradict_each_other_are_a_warning(one, other, agreeing):
    (notice,) = read(f"{one}\n{other}\n{EIGHT[12:]}").notices
    assert (notice.lines, "on line 1" in notice.message) == ((2,), True)
    assert codes(f"{one}\n{agreeing}\n{EIGHT[12:]}") == []


@pytest.mark.parametrize("first", ["FIDE_DUTCH_2017_BAKU", "BERGER_ROUNDROBIN", "CUSTOM_KNOCKOUT"])
@pytest.mark.parametrize("last", ["CUSTOM_SWISS", "FIDE_DUTCH"])
def test_only_the_last_record_192_counts(first, last):
    both, alone = (read(f"{EIGHT}{line}192 {last}\n") for line in (f"192 {first}\n", ""))
    assert (both.settings, both.trf_headers) == (alone.settings, alone.trf_headers)
    assert [notice.code for notice in both.notices] == ["records-contradict"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("172 NOR NRO", ["national-ratings"]),
        ("172 NOR FIDE", []),
        ("192 FIDE_DUTCH_2017", ["other-edition"]),
        ("192 FIDE_DUTCH_2026", []),
        ("212 WIN,BH", ["points-rank-first"]),
        ("212 PTS,WIN", []),
    ],
)
def test_a_record_that_is_not_followed_says_what_we_did(line, expected):
    assert codes(f"{EIGHT}{line}\n") == expected


def test_a_knockout_is_read_as_one_where_its_rounds_allow():
    def trf(*played):
        text = tournament_trf(read(entrants("ABCD") + rounds(*played)), omit=["###"])
        return f"{text}192 CUSTOM_KNOCKOUT\n"

    cup = read(trf("A>D B<C"))
    assert (boards(pair_round(cup)), cup.notices) == ("C-A", ())
    assert "192 CUSTOM_KNOCKOUT" in as_pgn(trf("A>D B<C")).to_trf()
    assert "fit no bracket" in warnings(read(trf("A>D B<C", "A>B C>D", "A>C B>D")))[0]


POSTED = player(1, "A", 0, "3 b 0", "2 w ?") + player(2, "B", 0, "4 w 0", "1 b ?")
POSTED += player(3, "C", 1, "1 w 1", "4 b ?") + player(4, "D", 1, "2 b 1", "3 w ?") + "142 3\n"


@pytest.mark.parametrize("code", "?X ")
def test_a_posted_round_has_its_leaders_on_board_1_and_is_the_fresh_one(cli, code):
    Path("in.trf").write_text(POSTED.replace("?", code))
    assert cli("pair", "in.trf", "-", "--system", "dutch", "--strict").code == 0
    posted = schweizer.Event("in.trf").boards().games
    assert [(game.board, game.white) for game in posted] == [(1, "D"), (2, "A")]
    assert "   4 b ?" in tournament_trf(read(Path("in.trf").read_bytes()))


@pytest.mark.parametrize("system", ["dutch", "roundrobin", "knockout"])
def test_boards_have_the_numbers_that_their_system_gave(system):
    event = schweizer.Event(f"%System {system}\n%Rounds 3\n{entrants('ABCDEFGH')}".encode())
    for result in ("0-1", "1-0", "*"):
        event.pair()
        event.enter_results(dict.fromkeys(event.boards().games, result))
    copy = schweizer.Event(event.to_trf().encode())
    for number in (1, 2, 3):
        assert copy.boards(number).games == event.boards(number).games


def test_later_byes_are_records_that_others_read(tmp_path):
    lines = "%Rounds 5\n%System dutch\n%bye A 3 0.5\n%bye B 3 0.5\n%bye C 4\n%bye D 9\n"
    event = read(lines + entrants("ABCD") + rounds("A>C D<B"))
    trf = tournament_trf(event)
    assert [line for line in trf.splitlines() if "240" in line[:3] or "%bye" in line] == [
        "240 H   3    1    2",
        "240 Z   4    3",
        '### %bye "D" "9" "0"',
    ]
    assert all(read(trf).requested_byes(n) == event.requested_byes(n) for n in range(2, 10))
    assert gacrux.run(gacrux.pairingchecker, trf, "-p", "-m", "dutch") == ["2", "2 1", "3 4"]


def test_a_late_entrant_has_lost_no_bye():
    text = player(1, "A", 1, "2 w 1") + player(2, "B", 0, "1 b 0") + player(3, "C", 0, "0000 - Z")
    text += player(4, "D", 0.5, "5 w =") + player(5, "E", 0.5, "4 b =")
    assert as_pgn(text).tournament.notices == ()
    assert read(text).absent(1) == {"C"}
    assert History(read(text)).cards["C"].earlier_byes == 0
