import json
import random
from decimal import Decimal
from pathlib import Path

import pytest

from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.writer import tournament_trf
from schweizer.model.prizes import parse_prize
from schweizer.standings import Ranking
from schweizer.standings.categories import members
from schweizer.standings.prizes import Prizes
from tests.helpers import read, rounds, warnings

FIELD = """\
%new A 2100
%new B 1750
%new C 1900
%new D 1600
%new E
%new F 1800
%player A born=1960 sex=m federation=NOR title=FM
%player B born=2010-03-04 sex=f "club=Red Rook"
%player C born=2010 sex=w federation=SWE
%player D born=2012-11-30 federation=GER
%group "red rook" F
"""
# The order is A, B, C, D, E, F, with 3, 2, 2, 1, 1 and 0 points.
EVENT = FIELD + rounds("A>F B>C D>E", "A>B C>D E>F", "A>D B>E C>F") + "%Tiebreaks DE\n"
CATEGORIES = "%Category U1800 rating<1800\n%Category Women sex=w\n"


def prizes(text):
    return Prizes(Ranking(read(text)))


def won(lines):
    awards = prizes(EVENT + CATEGORIES + lines).awards
    return " ".join(f"{a.standing.name}:{a.offer.category}{a.offer.place}" for a in awards)


def paid(text):
    return {award.standing.name: award.money for award in prizes(text).awards}


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        ("rating<1800", "BD"),
        ("rating<=1800|none", "BDEF"),
        ('"rating >= 1750" rating<2000', "BCF"),
        ("rating=none", "E"),
        ("rating!=none", "ABCDF"),
        ("born>=2010", "BCD"),
        ("born<=2010", "ABC"),
        ("born>2010-03-01", "BD"),
        ("sex=f rating<1800", "B"),
        ("federation=nor|swe", "AC"),
        ("federation!=NOR|SWE", "D"),
        ('"club=RED ROOK"', "BF"),
        ('"club!=Red Rook"', "ACDE"),
        ("title=none", "BCDEF"),
    ],
)
def test_who_is_in_a_category(conditions, names):
    event = read(f"{EVENT}%Category X {conditions}")
    assert members(event, *event.rules.categories) == set(names)


def test_one_category_is_ranked_and_those_with_missing_data_are_named(cli):
    run = cli("standings", "-", "--category", "u1800", "--format", "json", stdin=EVENT + CATEGORIES)
    rows = [(row["rank"], row["name"], row["overall"]) for row in json.loads(run.out)]
    assert rows == [(1, "B", 2), (2, "D", 4)]
    assert '"U1800" leaves out "E", whose rating is not known' in run.err
    run = cli("standings", "-", "--category", "U12", stdin=EVENT + CATEGORIES)
    assert (run.code, 'only "U1800" and "Women"' in run.err) == (1, True)


@pytest.mark.parametrize(
    "line",
    ["Category X age<12", "Category X sex<w", "Category X rating<abc", "Prizes will be given"],
)
def test_a_line_that_does_not_parse_only_warns_and_add_refuses_it(cli, line):
    assert "ignored" in warnings(read(f"{EVENT}%{line}\n"))[0]
    Path("e.pgn").write_text(EVENT)
    assert (cli("add", "e.pgn", *line.split()).code, Path("e.pgn").read_text()) == (1, EVENT)


@pytest.mark.parametrize(
    ("text", "money", "has_object"),
    [
        ("500", "500", False),
        ("€1,000", "1000", False),
        ("1.250,50 EUR", "1250.5", False),
        ("CHF 200.-", "200", False),
        ("$75 + trophy", "75", True),
        ("1st", "0", True),
        ("2 books", "0", True),
    ],
)
def test_what_a_prize_is_worth(text, money, has_object):
    assert parse_prize(text)[1:] == (Decimal(money), has_object)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("%Prizes Overall 100 60\n%Prizes U1800 50", "A:Overall1 B:Overall2 D:U18001"),
        ("%Prizes Overall 100 40\n%Prizes U1800 50", "A:Overall1 B:U18001 C:Overall2"),
        ("%Prizes U1800 50\n%Prizes Overall 100 50", "A:Overall1 B:U18001 C:Overall2"),
        ("%Prizes Women Cup\n%Prizes U1800 Cup Book", "B:Women1 D:U18001"),
        ("%Prizes U1800 Cup Book\n%Prizes Women Cup", "B:U18001 C:Women1 D:U18002"),
        ("%Prizes Overall Trophy 30", "A:Overall1 B:Overall2"),
        ("%Prizes Overall 9 8 7\n%Prizes overall 5", "A:Overall1"),
    ],
)
def test_everyone_takes_their_one_best_prize_by_money_and_then_by_the_order_of_the_lines(
    lines, expected
):
    assert won(lines) == expected


@pytest.mark.parametrize(
    ("sharing", "second", "third"), [("tiebreaks", 60, 20), ("equal", 40, 40), ("hort", 50, 30)]
)
def test_money_on_equal_points(sharing, second, third):
    event = f"{EVENT}%Prizes Overall 100 60 20\n%PrizeSharing {sharing}"
    assert paid(event) == {"A": 100, "B": second, "C": third}


@pytest.mark.parametrize(
    ("overall", "expected"),
    [("100 50", {"A": 90, "B": 90}), ("50", {"A": 50, "B": 80}), ("Cup", {"A": 0, "B": 80})],
)
@pytest.mark.parametrize("first", ["%new A 2100", "%new A"])
def test_a_categorys_money_joins_a_pool_only_if_its_players_gain(first, overall, expected):
    event = f"{first}\n%new B 1700\n{rounds('A=B')}%Category U1800 rating<1800\n"
    assert paid(f"{event}%Prizes Overall {overall}\n%Prizes U1800 80") == expected


def test_a_shared_rank_shares_money_and_a_trophy_gets_a_warning(cli):
    event = rounds("A>D B>E C>F") + '%Prizes Overall "100 + cup"\n'
    run = cli("standings", "-", "--prizes", "--format", "json", stdin=event)
    rows = [(r["place"], r["name"], r["money"], r["shared_by"]) for r in json.loads(run.out)]
    assert rows == [(1, "A", 33.33, 3), (None, "B", 33.33, 3), (None, "C", 33.33, 3)]
    assert '"A", "B" and "C" share rank 1, and "100 + cup" cannot be split' in run.err
    assert warnings(prizes(event + "%Tiebreaks RND")) == []


def test_a_prize_that_nobody_wins_is_still_listed(cli):
    event = EVENT + CATEGORIES + "%Prizes Overall 90\n%Prizes Women 30 20 10\n"
    assert cli("standings", "-", "--prizes", "--category", "Women", stdin=event).out == (
        "Category  Place  Prize  Name  Rank  Points\n"
        "Women         1  30     B        2       2\n"
        "Women         2  20     C        3       2\n"
        "Women         3  10\n"
    )
    assert "there are no prizes" in cli("standings", "-", "--prizes", stdin=EVENT).err


@pytest.mark.parametrize("write", [tournament_pgn, tournament_trf])
def test_categories_and_prizes_survive_conversion(write):
    event = read(
        EVENT + '%Category "Old & weak" born<1970 rating<2200|none\n%Prizes "old & weak" €5'
    )
    rules = read(write(event)).rules
    assert (rules.categories, rules.prizes) == (event.rules.categories, event.rules.prizes)


@pytest.mark.parametrize("sharing", ["tiebreaks", "equal", "hort"])
def test_no_money_is_made_or_lost_and_no_prize_is_left_that_someone_could_have(sharing):
    rng = random.Random(sharing)
    for _ in range(60):
        games = " ".join(f"{w}{rng.choice('<==>')}{b}" for w, b in ("AB", "CD", "EF"))
        lines = "".join(
            f"%Prizes {label} {' '.join(str(6 * n) for n in sorted(sums, reverse=True))}\n"
            for label in ("Overall", "U1800", "Women")
            if (sums := rng.sample(range(1, 20), rng.randint(1, 2)))
        )
        text = f"{FIELD}{rounds(games)}{CATEGORIES}{lines}%PrizeSharing {sharing}"
        found, event = prizes(text), read(text)
        offers = {a.standing.name: a.offer for a in found.awards if a.offer}
        assert len(set(offers.values())) == len(offers)
        total = sum(offer.prize.money for offer in offers.values())
        assert 0 <= total - sum(award.money for award in found.awards) < Decimal("0.06")
        entitled = {own.category.label: members(event, own.category) for own in event.rules.prizes}
        assert all(name in entitled[offer.category] for name, offer in offers.items())
        for offer in set(found.offers) - set(offers.values()):
            assert entitled[offer.category] <= offers.keys()


@pytest.mark.parametrize(("condition", "expected"), [("club=Rooks", "AB"), ("club!=Rooks", "CD")])
def test_a_second_group_does_not_take_a_player_out_of_their_club(condition, expected):
    text = "%new A\n%new B\n%new C\n%new D\n%group Rooks A B\n%group Family A C\n"
    event = read(f"{text}%Category Home {condition}")
    assert members(event, event.rules.categories[0]) == set(expected)


def test_a_prize_that_looks_like_money_and_is_not_read_as_such_is_named(cli):
    text = '%Prizes "Overall" "100," "50 pounds"\n' + rounds("A>B")
    run = cli("standings", "-", "--prizes", stdin=text)
    assert '"100," counts as a thing' in run.err and "pounds" not in run.err
