import json
from pathlib import Path

import pytest

from schweizer.ratings import METHODS
from tests.helpers import entrants, game, games, read, rounds


@pytest.fixture
def rate(cli):
    def run(*texts, flags=""):
        for index, text in enumerate(texts):
            Path(f"{index}.pgn").write_text(text)
        return cli("rate", *(f"{index}.pgn" for index in range(len(texts))), *flags.split())

    return run


def by_name(run, key="rating"):
    return {row["name"]: row[key] for row in json.loads(run.out)}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_skips_byes_forfeits_and_open_games(rate, method):
    run = rate(
        entrants("ABCD") + games("A>B A+C A B*C B=C"), flags=f"--method {method} --format json"
    )
    assert by_name(run, "games") == {"A": 1, "B": 2, "C": 1, "D": 0}


def test_an_unclear_game_is_skipped_and_a_copy_counts_once(rate):
    run = rate(
        game("A", "?") + game("A", "B", "2-0") + games("A=B A=B", 1) + games("A>B A>B"),
        flags="--format json",
    )
    assert by_name(run, "games") == {"A": 3, "B": 3}
    assert "2 cases: lines 1 and 8" in run.err
    assert "counts once" in run.err


def test_rounds_have_no_limit(rate):
    assert rate(games("A=B", 5000)).code == 0


def test_a_club_keeps_a_running_list_across_renames_and_spellings(rate):
    second = '%rename "Al" "Alan"\n' + games("Alan>bo Cy=Alan", 1)
    run = rate(games("Al>Bo", 1), second, flags="--method elo --initial 700 --format json")
    assert by_name(run) == {"Alan": 736, "Cy": 701, "bo": 662}


def test_the_roster_enters_the_next_event(rate):
    roster = rate(entrants("AB") + games("B>A"), flags="--method ingo --roster").out
    assert [(p.name, p.rating) for p in read(roster).players] == [("B", 2592), ("A", 2398)]


def test_an_anchor(rate):
    assert by_name(rate(games("Al=Bo Bo>Al"), flags="--anchor al=1500 --format json"))["Al"] == 1500


@pytest.mark.parametrize("method", ["ordo", "edo"])
def test_several_anchors_all_hold(rate, method):
    flags = f"--method {method} --anchor A=2400 --anchor C=2000 --format json"
    ratings = by_name(rate(games("A>B B>C"), flags=flags))
    assert ratings == pytest.approx({"A": 2400, "B": 2200, "C": 2000}, abs=0.01)


def test_fide_ids_decide_who_is_who_across_files(rate):
    first = game("Lind", "B", WhiteFideId=1) + game("Ek, A", "B", WhiteFideId=3)
    second = game("Lind", "B", WhiteFideId=2) + game("Ek, Anna", "B", WhiteFideId=3)
    run = rate(first, second, flags="--format json")
    assert by_name(run, "games") == {"Lind (#1)": 1, "Lind": 1, "Ek, Anna": 2, "B": 4}


def test_the_games_rated_are_those_of_the_standings(rate):
    """Two games that look alike both count if each answers a pairing."""
    text = 2 * (games("A*B", 1) + games("A>B", 1)) + 2 * games("C=D", 1)
    assert sum(len(round_.games) for round_ in read(text).rounds) == 3
    assert by_name(rate(text, flags="--format json"), "games") == {"A": 2, "B": 2, "C": 1, "D": 1}


@pytest.mark.parametrize(
    "table",
    ["lead;score\n0-50;0,5\n51-400;0,9\n", "50, 50%\n\n400, 90%", '"50","0.50"\n"51+","0.90"'],
)
def test_a_table_of_expected_scores_from_a_file(rate, table):
    Path("table.csv").write_text(table)
    run = rate(
        "%new A 2100\n%new B 2000\n" + games("A=B"),
        flags="--method elo --k 10 --curve table.csv --format json",
    )
    assert by_name(run) == {"A": 2096, "B": 2004}


def test_compare_prefers_a_method_that_learns(rate):
    event = "%new A 1400\n%new B 2000\n" + "".join(
        games("A>B", number, Board=1) for number in range(1, 9)
    )
    rows = json.loads(rate(event, flags="--compare --format json").out)
    order = [row["method"] for row in rows]
    assert (sorted(order), {row["games"] for row in rows}) == (sorted(METHODS), {4})
    assert order.index("ordo") < order.index("elo")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (entrants("AB"), "", "no played game"),
        (rounds("A>B"), "--k 10", "--k has no effect on ordo"),
        (rounds("A>B"), "--compare", "at least two rounds"),
        (rounds("A>B"), "--anchor Z", 'no player "Z"'),
        (rounds("A>B"), "--anchor A=1 --anchor a=2", "an anchor twice"),
        (rounds("A>B") + "%new C", "--anchor A --anchor C=2", '"C" has played no game'),
        (rounds("A>B"), "--anchor A=1 --anchor B=9000", "at most 5000 points apart"),
        (rounds("A>B"), "--average nan", "takes a number"),
        (rounds("A>A", "A<A"), "", '0.pgn:1: "A" plays against themself'),
        (rounds("A>A") + "%new B", "", "White and Black have the same name"),
        (rounds("A>B"), "--method elo --curve 0.pgn", "the table has no rows"),
    ],
    ids=[
        "no game",
        "needless option",
        "one round",
        "unknown anchor",
        "anchor twice",
        "idle anchor",
        "anchors far apart",
        "nan",
        "only self-play",
        "self-play skipped",
        "empty curve",
    ],
)
def test_errors(rate, text, flags, message):
    code, _, err = rate(text, flags=flags)
    assert (code, message in err) == (1, True)
