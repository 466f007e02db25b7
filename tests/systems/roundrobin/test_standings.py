import json
from pathlib import Path

import pytest

from schweizer import Round, read_tournament
from schweizer.formats.trf.writer import tournament_trf
from schweizer.standings import Ranking
from tests.helpers import SHARED, entrants, game, games, needs_shared, read, rounds, warnings

RR = "%System roundrobin\n"
ROUND_ROBIN_CODES = ["DE", "WIN", "SB", "KS"]
THREE = rounds("A>B", "B>C", "C=A")
# 4 beats 1, and leaves with one of three games played.
EARLY = RR + entrants("1234") + rounds("1<4 2=3", "1>2 3", "3=1 2") + "%remove 4\n"


def points(standings):
    return {standing.name: standing.points for standing in standings.table}


def table(cli, file):
    return json.loads(cli("standings", file, "--crosstable", "--format", "json").out)


def test_everyone_having_met_equally_often_makes_a_round_robin_with_a_note():
    standings = Ranking(read(THREE))
    assert standings.codes == ROUND_ROBIN_CODES
    assert ["ranked as a round robin" in n.message for n in standings.notices] == [True]
    assert warnings(standings) == warnings(read(THREE)) == []
    assert Ranking(read(THREE), after_round=1).codes == ROUND_ROBIN_CODES


@pytest.mark.parametrize(
    "text",
    [
        THREE + "%System swiss",
        THREE + "%Tiebreaks BH/C1",
        THREE + "%new D",
        THREE + games("B>A", 4),
        rounds("A>B C>D", "A>C B>D"),
        rounds("A>B"),
    ],
    ids=["system", "tiebreaks", "entrant", "unequal", "unfinished", "match"],
)
def test_what_is_not_taken_for_a_round_robin(text):
    standings = Ranking(read(text))
    assert (standings.codes[0], standings.notices) == ("BH/C1", [])


def test_the_system_can_be_chosen_for_one_run(cli):
    assert "BH/C1" in cli("standings", "-", "--system", "swiss", stdin=THREE).out
    assert "KS" in cli("standings", "-", "--system", "roundrobin", stdin=rounds("A>B C>D")).out


@pytest.mark.parametrize(
    ("header", "first"),
    [
        ("092 Individual: Round-Robin", "DE"),
        ("092 double round robin\n202 SB", "SB"),
        ("092 Round Robin\n202 BH", "BH"),
        ("092 Individual: Swiss-System", "BH/C1"),
    ],
)
def test_a_trf_may_call_itself_a_round_robin(header, first):
    lines = tournament_trf(read(rounds("A>B C>D"))).splitlines()
    trf = "\n".join([header, *(line for line in lines if line.startswith("001"))])
    standings = Ranking(read(trf))
    assert standings.codes[0] == first
    assert standings.system.has_schedule == (not first.startswith("BH"))


@needs_shared
@pytest.mark.parametrize(
    ("file", "winner", "sonneborn_berger"),
    [
        ("newyork_1924_half.pgn", "Lasker,Em", 144),
        ("cutechess_round_robin.pgn", "Komodo_14", 78.75),
    ],
)
def test_real_round_robins_are_known(file, winner, sonneborn_berger):
    first = Ranking(read_tournament(SHARED / "real" / file)).table[0]
    assert (first.name, first.tiebreaks["SB"]) == (winner, sonneborn_berger)


def test_an_early_leavers_results_count_for_rating_only(cli):
    standings = Ranking(read(EARLY))
    assert points(standings) == {"1": 1.5, "3": 1, "2": 0.5, "4": 0}
    assert [standing.tiebreaks["SB"] for standing in standings.table] == [1, 1, 0.5, None]
    assert '"4" left before half' in standings.notices[0].message
    assert "   1 b 1     3 w -     2 b -" in tournament_trf(read(EARLY))
    assert "left before half" in cli("explain", "-", "1", "--tiebreaks", stdin=EARLY).out


def test_a_setting_keeps_an_early_leavers_results():
    assert points(Ranking(read(EARLY + "%EarlyLeaver count"))) == {
        "3": 2,
        "1": 1.5,
        "2": 1.5,
        "4": 1,
    }


def test_half_of_the_games_are_enough_and_earlier_standings_are_as_they_stood():
    assert points(Ranking(read(EARLY), after_round=1))["4"] == 1
    half = RR + entrants("12345") + rounds("2<5 3>4", "5>3 1>2", "3>1 4") + "%remove 5"
    assert points(Ranking(read(half)))["5"] == 2
    assert points(Ranking(read(half + "\n%Cycles 2")))["5"] == 0


def test_a_trf_shows_an_early_leaver_by_forfeits_alone():
    lines = tournament_trf(read(EARLY)).splitlines()
    trf = "\n".join(line for line in lines if not line.startswith("###"))
    assert points(Ranking(read(trf))) == points(Ranking(read(EARLY)))


def test_a_no_show_who_may_come_back_has_not_left():
    event = RR + entrants("123456") + rounds("1>6 2>5 3>4", "5>3 1>2", "2+6 3>1 4>5")
    assert points(Ranking(read(event + game("6", "4", "-:+", 2))))["1"] == 2


def enter_results(cli, file, number, gone, with_forfeits):
    """White wins, if both are there."""
    for posted in read(file.read_bytes()).posted_rounds.get(number, Round(number)).games:
        marks = ":".join("-" if name in gone else "+" for name in (posted.white, posted.black))
        if marks == "+:+" or with_forfeits:
            result = f"{posted.board}={marks.replace('+:+', '1-0')}"
            assert cli("result", file, "--round", number, result).code == 0


@pytest.mark.parametrize("groups", ["", "%group a 1 5\n%group b 2 3\n", "%NumbersByLot 7\n"])
@pytest.mark.parametrize("size", [5, 6])
def test_a_walkover_is_the_same_forfeit_however_the_rounds_were_paired(cli, groups, size):
    start = RR + entrants("123456"[:size]) + groups + "%EarlyLeaver count\n"
    by_round, at_once, forfeited = files = [Path(f"{name}.pgn") for name in "abc"]
    for file in files:
        file.write_text(start)
    for file in (at_once, forfeited):
        cli("pair", file, "--append", "--all")
    for number in range(1, 6):
        if number == 2:
            for file in files:
                file.write_text(file.read_text() + "%remove 4\n%remove 5\n")
        if number not in read(by_round.read_bytes()).posted_rounds:
            cli("pair", by_round, "--append")
        for file in files:
            enter_results(cli, file, number, "" if number == 1 else "45", file == forfeited)
    assert table(cli, by_round) == table(cli, at_once) == table(cli, forfeited)
    assert len({tournament_trf(read(file.read_bytes())) for file in files}) == 1


def test_walkovers_count_in_rounds_that_have_no_game_left():
    event = RR + entrants("1234") + rounds("1<4 2=3", "4=3 1>2") + "%remove 3\n%remove 4\n"
    assert points(Ranking(read(event))) == {"1": 2, "2": 1.5, "4": 1.5, "3": 1}


def test_a_walkover_is_as_many_games_as_a_meeting():
    event = RR + "%GamesPerPair 2\n%EarlyLeaver count\n" + entrants("1234") + "%remove 4\n"
    event += rounds("1>4 4>1 2>3 3>2", "1>2 2>1 3")
    entries = Ranking(read(event)).by_name["3"].row.lines[2:]
    assert [(e.opponent, e.colour, e.points) for e in entries] == [
        ("4", "B", 1000),
        ("4", "W", 1000),
    ]


def test_a_late_entrant_for_whom_there_is_no_room_undoes_no_walkover():
    assert Ranking(read(EARLY + "%new X")).by_name["3"].row.lines[1].opponent == "4"


def test_pairing_a_round_robins_trf_as_a_swiss_gets_a_warning(cli):
    trf = "092 Round Robin\n" + tournament_trf(read(rounds("A>D B>C")))
    assert "paired as a Swiss" in cli("-", "-", stdin=trf).err
    assert "warning" not in cli("-", "-", "--system", "swiss", stdin=trf).err


def test_a_runners_round_robin_with_game_pairs_and_rests_raises_no_doubt():
    event = read(rounds("A>B B=A", "B>C C<B", "C=A A>C"))
    assert (warnings(event), Ranking(event).codes) == ([], ROUND_ROBIN_CODES)
