"""The command lines of JaVaFo and bbpPairings."""

from pathlib import Path

import pytest

from schweizer import __version__
from tests.helpers import entrants, read, rounds
from tests.trf_lines import player

FIVE = "XXR 3\nXXC white1\n" + "".join(player(n, name, 0) for n, name in enumerate("ABCDE", 1))
FIRST_ROUND = "3\n1 3\n4 2\n5 0\n"
# Round 2 should be 2-1 and 3-4.
MISPAIRED = (
    "XXR 3\nXXC white1\n"
    + player(1, "A", 2, "3 w 1", "4 b 1")
    + player(2, "B", 2, "4 b 1", "3 w 1")
    + player(3, "C", 0, "1 b 0", "2 b 0")
    + player(4, "D", 0, "2 w 0", "1 w 0")
)
STUCK = "XXR 3\n" + player(1, "A", 1, "2 w 1") + player(2, "B", 0, "1 b 0")


@pytest.fixture
def engine(cli):
    for name, text in {"in": FIVE, "bad": MISPAIRED, "stuck": STUCK}.items():
        Path(f"{name}.trf").write_text(text)
    return lambda line: cli(*line.split())


@pytest.mark.parametrize("line", ["in.trf -p", "--dutch in.trf -p", "in.trf --dutch -p"])
def test_the_pairing_goes_to_standard_output_and_nothing_to_standard_error(engine, line):
    assert engine(line) == (0, FIRST_ROUND, "")


def test_outputs_with_no_folder_go_beside_the_input(engine):
    Path("event").mkdir()
    Path("in.trf").rename("event/in.trf")
    for _ in range(2):
        assert engine("--dutch event/in.trf -p out.txt -l") == (0, "", "")
    assert sorted(path.name for path in Path("event").iterdir()) == ["in.list", "in.trf", "out.txt"]
    assert Path("event/out.txt").read_text() == FIRST_ROUND
    assert engine("event/in.trf -p ./here.txt").code == 0
    assert Path("here.txt").read_text() == FIRST_ROUND


def test_dutch_overrules_the_system_of_the_file(engine):
    Path("in.trf").write_text(FIVE + '### %Pattern "fold"\n')
    assert engine("in.trf -p").out != FIRST_ROUND
    assert engine("--dutch in.trf -p").out == FIRST_ROUND


def test_b_accelerates(engine):
    Path("in.trf").write_text("XXR 9\n" + "".join(player(n, f"P{n}", 0) for n in range(1, 9)))
    assert engine("--dutch in.trf -p -b").out == "4\n1 3\n4 2\n5 7\n8 6\n"


def test_the_release_is_named_alone_or_first(engine):
    assert engine("-r") == (0, f"Schweizer {__version__}\n", "")
    assert engine("-r --dutch in.trf -p").out == f"Schweizer {__version__}\n{FIRST_ROUND}"


def test_the_checker_shows_a_difference_and_still_succeeds(engine):
    code, out, _ = engine("--dutch bad.trf -c")
    assert code == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "bad: Round #1",
        "bad: Round #2",
        "Checker pairings Tournament pairings",
        "2 - 1 2 - 3",
        "3 - 4 4 - 1",
        "",
    ]
    assert engine("--dutch bad.trf -c 1").out == "bad: Round #1\n"
    assert engine("check bad.trf --system dutch").code == 1


def test_the_checklist_has_what_the_rules_look_at(cli):
    history = rounds("A>C D<B E", "B=A E>D") + "%bye C 2 0.5\n"
    Path("e.pgn").write_text("%Rounds 5\n" + entrants("ABCDE") + history)
    assert cli("--dutch", "e.pgn", "-p", "-l", "list.txt").out == "3\n1 5\n3 2\n4 0\n"
    rows = [line.split("\t") for line in Path("list.txt").read_text().splitlines() if line]
    assert rows == [
        ["ID", "Pts", "---", "Pref", "C2", "C14", "C16", "Cur", "", "R1", "R2"],
        ["5", "2.0", "W", "(B)", "N", "D", "D", "(1B)", "", "", "4"],
        ["1", "1.5", "WB", "w", "Y", "", "", "(5W)", "", "3", "2"],
        ["2", "1.5", "BW", "b", "Y", "", "", "(3B)", "", "4", "1"],
        ["3", "0.5", "B", "(W)", "Y", "D", "", "(2W)", "", "1", ""],
        ["4", "0.0", "WB", "w", "Y", "U", "", "(bye)", "", "2", "5"],
    ]


def test_a_generated_event_follows_its_configuration_and_its_seed(engine):
    Path("c.txt").write_text(
        "# small\nPlayersNumber=14\nRoundsNumber=4\nHighestRating=1900\nLowestRating=1800\n"
        "PointsForWin=3\nPointsForDraw=1\nDrawPercentage=0\n"
    )
    assert engine("--dutch -g c.txt -o a.trf -s 7 -l") == (0, "", "")
    assert engine("--dutch -g c.txt -o b.trf -s 7").code == 0
    assert Path("a.trf").read_text() == Path("b.trf").read_text()
    event = read(Path("a.trf").read_text())
    assert (len(event.players), len(event.rounds), event.settings.points) == (
        14,
        4,
        (3000, 1000, 0),
    )
    assert all(1800 <= entrant.rating <= 1900 for entrant in event.players)
    assert all(game.result.value != "1/2-1/2" for r in event.rounds for game in r.games)
    assert engine("--dutch a.trf -c").out == "".join(f"a: Round #{n}\n" for n in range(1, 5))
    assert Path("a.list").read_text().count("Round #") == 4


def test_javafos_seed_and_a_model(engine):
    assert engine("-g 12 -o a.trf").code == engine("-g -o b.trf -s 12").code == 0
    assert Path("a.trf").read_text() == Path("b.trf").read_text()
    assert engine("a.trf -g -o like.trf -s 1").code == 0
    model, like = (read(Path(name).read_text()) for name in ("a.trf", "like.trf"))
    assert [(p.name, p.rating) for p in like.players] == [(p.name, p.rating) for p in model.players]
    assert len(like.rounds) == len(model.rounds)
    assert like.rounds != model.rounds


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("--dutch stuck.trf -p out.txt", 1, "allow no pairing of round 2"),
        ("--dutch in.trf", 3, "give one of -p, -c and -g"),
        ("in.trf -p -c", 3, "give one of"),
        ("--burstein in.trf -p", 3, "Burstein"),
        ("--dutch -p", 3, "name the tournament's file"),
        ("in.trf -p -x", 3, "-x is no option"),
        ("in.trf -p a b", 3, "one name too many"),
        ("in.trf -p in.trf", 3, "named twice"),
        ("in.trf -p -l in.trf", 3, "named twice"),
        ("in.trf -p out.txt -l out.txt", 3, "named twice"),
        ("bad.trf -c 9", 3, "round 9 has no games"),
        ("-g", 3, "-g needs -o"),
        ("-g -o out.txt -s x", 3, "-s needs a whole number"),
        ("missing.trf -p", 5, "missing.trf"),
        ("-g missing.txt -o out.txt", 5, "missing.txt"),
        ("in.trf -p nowhere/out.txt", 5, "nowhere"),
    ],
)
def test_failures_have_bbppairings_exit_codes(engine, line, code, cause):
    run = engine(line)
    assert (run.code, cause in run.err, run.out) == (code, True, "")
    assert Path("in.trf").read_text() == FIVE
    assert not Path("out.txt").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(FIVE.replace("XXR 3\n", ""), "XXR", id="no length"),
        pytest.param(MISPAIRED.replace("XXR 3", "XXR 2"), "the event is over", id="over"),
        pytest.param(MISPAIRED.replace("1 b 0", "1 b 1", 1), "in.trf:3: round 1", id="disagrees"),
    ],
)
def test_a_bad_file_is_an_invalid_request_here_and_exit_code_1_elsewhere(engine, text, cause):
    Path("in.trf").write_text(text)
    code, _, err = engine("--dutch in.trf -p")
    assert (code, cause in err) == (3, True)
    assert engine("pair in.trf - --system dutch").code == 1


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("PlayerNumber=9", 3, 'c.txt:1: "PlayerNumber" is no key'),
        ("\nForfeitRate=0.5", 3, "c.txt:2: ForfeitRate must be a number from 1"),
        ("HighestRating=1000\nLowestRating=2000", 3, "LowestRating is above"),
        ("PointsForDraw=2", 3, "a draw"),
        ("PointsForWin=3\nPABPoints=1", 3, "give the points one way"),
        ("PlayersNumber=10000", 4, "9999 at most"),
        ("PlayersNumber=4\nRoundsNumber=30\nForfeitRate=inf", 1, "allow no pairing"),
    ],
)
def test_a_bad_configuration(engine, text, code, cause):
    Path("c.txt").write_text(text)
    run = engine("--dutch -g c.txt -o out.trf -s 1")
    assert (run.code, cause in run.err) == (code, True)


def test_our_own_fault_is_exit_code_2(engine, monkeypatch):
    monkeypatch.setattr("schweizer.systems.dutch.pairer.dutch_mates", lambda *_: 1 / 0)
    code, _, err = engine("--dutch in.trf -p")
    assert (code, "internal error" in err) == (2, True)


def test_a_single_player_who_is_left_gets_the_bye_but_no_second_one(engine):
    Path("one.trf").write_text(STUCK + "XXZ 2\n")
    assert engine("--dutch one.trf -p -l") == (0, "1\n1 0\n", "")
    Path("one.trf").write_text("XXR 3\n" + player(1, "A", 1, "2 w +") + player(2, "B", 0, "1 b -"))
    Path("one.trf").write_text(Path("one.trf").read_text() + "XXZ 2\n")
    assert engine("--dutch one.trf -p").code == 1


@pytest.mark.parametrize("line", ["in.trf -w -p", "in.trf -p -q 5000", "-q in.trf -p -w"])
def test_the_flags_that_tune_javafos_search_change_nothing(engine, line):
    assert engine(line) == (0, FIRST_ROUND, "")


@pytest.mark.parametrize(
    ("key", "kind"), [("HPB", "half-point"), ("ZPB", "zero-point"), ("FPB", "full-point")]
)
def test_javafos_generator_counts_in_thousands(engine, key, kind):
    Path("c.txt").write_text(
        f"PlayersNumber=100\nRoundsNumber=5\n{key}Rate=100\nForfeitRate=0\nGroups=2\n"
        "WWPoints=3\nBWPoints=3\nFWPoints=3\nFPBPoints=3\nWDPoints=1\nBDPoints=1\nHPBPoints=1\n"
    )
    assert engine("--dutch -g c.txt -o a.trf -s 7") == (0, "", "")
    event = read(Path("a.trf").read_bytes())
    byes = [b.kind.value for r in event.rounds for b in r.byes if b.player not in r.paired]
    assert (set(byes), 25 < len(byes) < 75) == ({kind}, True)
    assert not any(game.result.is_forfeit for r in event.rounds for game in r.games)
    assert (event.settings.points, event.settings.bye_points) == ((3000, 1000, 0), 1000)
