import csv
import io
import json
from pathlib import Path

import pytest

from schweizer import Event, InputError
from schweizer.views.report.documents import Documents
from tests.helpers import entrants, read, rounds, warnings

# A 2, B 1.5, C 1.5, D 1, E 1, F 0.5, G 0.5, H 0.
GAMES = entrants("ABCDEFGH") + rounds("A>E B>F C>G D>H", "A>D B=C E>H F=G") + "%Tiebreaks TPN\n"


def with_clubs(**clubs):
    lines = (f'%player {name} "club={club}"\n' for club, names in clubs.items() for name in names)
    return GAMES + "".join(lines)


def table(text, **options):
    clubs = Event(text.encode()).club_standings(**options)
    return [(own.rank, own.name, own.points, "".join(own.players)) for own in clubs]


def test_only_each_clubs_best_count():
    text = with_clubs(Oak="AFGH", Elm="BD", Ash="CE")
    assert table(text, best=2) == [
        (1, "Elm", 2.5, "BD"),
        (2, "Oak", 2.5, "AF"),
        (3, "Ash", 2.5, "CE"),
    ]
    assert table(text)[0] == (1, "Oak", 3, "AFGH")
    assert table(text + "%ClubBest 1\n", round=1)[0] == (1, "Oak", 1, "A")


def test_equal_sums_of_ranks_go_by_the_best_and_a_missing_player_comes_last():
    assert [own[1] for own in table(with_clubs(Elm="CD", Oak="BE"), best=2)] == ["Oak", "Elm"]
    assert [own[1] for own in table(with_clubs(Oak="A", Elm="CG"), best=2)] == ["Oak", "Elm"]
    assert [own[1] for own in table(with_clubs(Oak="A", Elm="DE"), best=2)] == ["Elm", "Oak"]


def test_spellings_of_one_club_and_a_group_in_its_place():
    text = GAMES + '%player A "club=École Nord"\n%player B "club=ecole nord"\n%group Elm C D\n'
    assert table(text) == [(1, "École Nord", 3.5, "AB"), (2, "Elm", 2.5, "CD")]


def test_federations_and_points_by_hand():
    text = GAMES + "%player A federation=nor\n%player H federation=SWE\n%adjust H 1 3\n"
    assert table(text, by="federation") == [(1, "SWE", 3, "H"), (2, "NOR", 2, "A")]


def test_the_command_states_the_rule_and_who_has_no_club(cli):
    run = cli("standings", "-", "--by", "club", "--best", 2, stdin=with_clubs(Oak="AB"))
    assert 'no club is known for "C"' in run.err and "lower sum of their ranks" in run.err
    run = cli("standings", "-", "--best", 2, "--format", "json", stdin=with_clubs(Oak="AB"))
    wanted = {"rank": 1, "name": "Oak", "points": 3.5, "players": ["A", "B"]}
    assert list(json.loads(run.out)[0].items())[:4] == list(wanted.items())


def test_what_cannot_be_ranked_is_an_error(cli):
    assert cli("standings", "-", "--by", "club", stdin=GAMES).code == 1
    assert cli("standings", "-", "--best", 0, stdin=with_clubs(Oak="A")).code == 1
    with pytest.raises(InputError):
        table(with_clubs(Oak="A"), by="town")


def test_the_standings_carry_the_club_as_text(cli):
    text = GAMES + '%player A "club==1+1"\n'
    rows = json.loads(cli("standings", "-", "--format", "json", stdin=text).out)
    assert [row["club"] for row in rows[:2]] == ["=1+1", None]
    rows = csv.DictReader(io.StringIO(cli("standings", "-", "--format", "csv", stdin=text).out))
    assert next(rows)["club"] == "'=1+1"


def test_prizes_go_by_the_files_own_ranking_and_stand_on_the_prize_list(cli):
    Path("e.pgn").write_text(text := with_clubs(Oak="AH", Elm="BC") + "%ClubPrizes Cup 20 10\n")
    assert [own.prize for own in Event("e.pgn").club_standings()] == ["Cup", "20"]
    assert [own.prize for own in Event("e.pgn").club_standings(best=1)] == [None, None]
    rows = json.loads(cli("standings", "e.pgn", "--prizes", "--format", "json").out)
    assert [(row["category"], row["prize"], row["name"]) for row in rows] == [
        ("Clubs", "Cup", "Elm"),
        ("Clubs", "20", "Oak"),
    ]
    pages = Documents(read(text))
    assert "Cup" in pages.html("prizes") and "Cup" in pages.html("clubs")
    assert 'data-kind="clubs"' in pages.slides()


def test_clubs_that_nothing_parts_share_their_money(cli):
    text = entrants("AB") + rounds("A=B") + '%group Oak A\n%group Elm B\n%ClubPrizes "25 + Cup"\n'
    run = cli("standings", "-", "--prizes", "--format", "json", stdin=text)
    assert [(row["rank"], row["money"]) for row in json.loads(run.out)] == [(1, 12.5)] * 2
    assert "cannot be split" in run.err


def test_an_event_that_does_not_ask_for_them_has_no_page_of_clubs():
    assert "clubs" not in Documents(read(with_clubs(Oak="AB"))).available()


def test_whoever_wins_no_prize_is_ranked_and_passed_over():
    event = Event((GAMES + "%Prizes Overall 30 20 10\n%PrizeSharing equal\n").encode())
    assert warnings(event.add("noprize", "B")) == []
    assert [own.name for own in event.standings().players[:2]] == ["A", "B"]
    assert [(own.name, own.money) for own in event.prizes()] == [
        ("A", 30),
        ("C", 20),
        ("D", 5),
        ("E", 5),
    ]


def test_whoever_has_moved_to_another_section_no_longer_scores_for_the_club():
    text = with_clubs(Oak="AH", Elm="D") + "%noprize A\n%moved A other.pgn 1\n"
    assert [own[2] for own in table(text) + table(text + "%remove A\n")] == [2, 1, 1, 0]
