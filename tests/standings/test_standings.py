import csv
import io
import json
from fractions import Fraction

import pytest

from schweizer import InputError
from schweizer.standings import Ranking
from tests.helpers import entrants, games, read, rounds, warnings

# Six players with a forfeit, byes of each kind and a withdrawal. The values are Gacrux's.
VECTOR = "".join(f'%new "{n}" "{2300 - 100 * n}"\n' for n in range(1, 7)) + rounds(
    "1>4 5<2 3+6", "2<1 4=5 3=BYE 6", "1=3 6<4 2", "3=2 1 4=BYE"
)
CODES = "BH BH-C1 BH-M1 SB SB-C1 WIN WON BPG PS ARO TPR KS"
EXPECTED = {
    "1": "3.5 9 7 4.5 7.75 5.75 3 2 1 9 2000 2273 2.5",
    "2": "2.5 9.5 8 4.5 4.75 3.25 2 1 2 6.5 2000 2000 0.5",
    "3": "2.5 9.5 7.5 4 5.5 4 1 0 1 7 2150 2150 1",
    "4": "2 8.5 6.5 3 3.25 2.25 1 1 2 4 1900 1900 0",
    "5": "0.5 5.5 5 2.5 1 1 0 0 1 1.5 2000 1807 0.5",
    "6": "1 5 4 2 1 1 1 0 0 3 1900 1100 0",
}


def table(text):
    return {standing.name: standing for standing in Ranking(read(text)).table}


def ranks(text):
    return {name: standing.rank for name, standing in table(text).items()}


def test_the_published_vector():
    found = table(f"{VECTOR}%Tiebreaks {CODES}")
    assert {name: [s.points, *s.tiebreaks.values()] for name, s in found.items()} == {
        name: list(map(Fraction, values.split())) for name, values in EXPECTED.items()
    }
    assert list(found) == list("123465")


def test_the_order_of_the_tiebreaks_decides_and_level_players_share_a_rank():
    assert [ranks(f"{VECTOR}%Tiebreaks {code}")["3"] for code in ("BH/C1", "SB", "Solkoff")] == [
        3,
        2,
        2,
    ]
    assert ranks(f"{VECTOR}%Tiebreaks BH")["2"] == 2


def test_direct_encounter_among_players_who_all_met():
    event = rounds("A>B C>D", "A<C B>D", "A>D B>C") + "%Tiebreaks DE\n"
    assert ranks(event) == {"A": 1, "B": 1, "C": 1, "D": 4}
    assert ranks(rounds("A>B C=D", "A<C B>D") + "%Tiebreaks DE") == {"C": 1, "A": 2, "B": 3, "D": 4}


def test_direct_encounter_with_games_missing_places_only_who_cannot_be_caught():
    found = ranks(rounds("A>B C>X", "A>C B>Y", "A<Z B>X C>Y") + "%Tiebreaks DE")
    assert [found[name] for name in "ABC"] == [1, 2, 2]


def test_each_game_of_a_meeting_is_an_entry_and_a_bye_as_many():
    found = table(rounds("A>B B=A C") + "%GamesPerPair 2\n%Tiebreaks BH SB WIN PS")
    assert [(s.points, *s.tiebreaks.values()) for s in found.values()] == [
        (2, 2, 2, 2, 2),
        (1.5, 1, 0.75, 1, 1.5),
        (0.5, 3, 0.75, 0, 0.5),
    ]


def test_a_game_in_progress_scores_nothing_yet():
    assert table(rounds("A>B C*D"))["C"].points == 0


def test_in_a_round_robin_a_forfeit_is_a_game_and_buchholz_is_refused():
    event = rounds("A+B C<BYE", "B>C A<BYE", "C>A B<BYE") + "%System roundrobin\n"
    assert [s.tiebreaks["SB"] for s in table(event).values()] == [1, 1, 1]
    with pytest.raises(InputError, match="Buchholz"):
        table(event + "%Tiebreaks BH")


def test_rating_tiebreaks_need_everyone_rated():
    standings = Ranking(read(entrants("AB") + rounds("A>B C>D") + "%Tiebreaks ARO"))
    assert {standing.tiebreaks["ARO"] for standing in standings.table} == {None}
    assert "unrated" in warnings(standings)[0]


def test_json_earlier_rounds_and_withdrawals(cli):
    event = VECTOR + '%remove "5"'
    rows = json.loads(
        cli(
            "standings", "-", "--format", "json", "--round", 1, "--tiebreaks", "sb,win", stdin=event
        ).out
    )
    assert rows[0] == {
        "rank": 1,
        "name": "3",
        "rating": 2000,
        "points": 1,
        "tiebreaks": {"SB": 0, "WIN": 1},
        "withdrawn": False,
        "wins": 1,
        "draws": 0,
        "losses": 0,
    } | {"name": "1", "rating": 2200}
    assert [row["name"] for row in rows if row["withdrawn"]] == ["5"]
    assert "only 4 rounds" in cli("standings", "-", "--round", 5, stdin=event).err
    assert cli("standings", "-", "--tiebreaks", "XY", stdin=event).code == 1


def test_the_crosstable_as_csv_keeps_names_text(cli):
    event = games("@cmd>[b]x[/b] C", 1) + games("C=@cmd", 2)
    rows = list(
        csv.reader(
            io.StringIO(cli("standings", "-", "--crosstable", "--format", "csv", stdin=event).out)
        )
    )
    by_name = {row[2]: row[4:7] for row in rows}
    assert by_name["name"] == ["R1", "R2", "points"]
    assert by_name["'@cmd"] == ["3w1", "1b=", "1.5"]
    assert "[b]x[/b]" in cli("standings", "-", stdin=event).out
