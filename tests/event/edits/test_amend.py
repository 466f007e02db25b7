import json
from pathlib import Path

import pytest

from schweizer import ChangedError, Event
from schweizer.event.edits.amend import Wishes, amend
from schweizer.event.mismatches import mismatches
from tests.helpers import entrants, game, games, rounds

FILE = Path("e.pgn")
SIGNS = {"1-0": ">", "1/2-1/2": "=", "0-1": "<", "*": "*", "+:-": "+", "-:+": "-"}


@pytest.fixture
def wall(cli):
    """Posts a round for these players, and returns a function that reads the wall."""

    def read(*options):
        rows = json.loads(cli("boards", FILE, "--format", "json", *options).out)
        return " ".join(f"{r['board']}:{r['white']}{SIGNS[r['result']]}{r['black']}" for r in rows)

    def post(text, pairs=True):
        FILE.write_text(text)
        assert not pairs or cli("pair", FILE, "--append").code == 0
        return read

    return post


def test_two_no_shows_cost_one_board_and_the_rest_keep_their_bytes(cli, wall):
    boards = wall(entrants("ABCDEFGH"))
    assert boards() == "1:A*E 2:F*B 3:C*G 4:H*D"
    records = FILE.read_text().split("\n\n[Event")
    run = cli("amend", FILE, "--absent", "F", "--absent", "H")
    assert boards() == "1:A*E 2:D*B 3:C*G"
    assert run.out.splitlines() == [
        *("Was:", "  Board 2: F - B", "  Board 4: H - D"),
        *("Now:", "  Board 2: D - B", '  %absent "1" "F"', '  %absent "1" "H"'),
    ]
    assert records[1] in FILE.read_text()
    assert records[3] in FILE.read_text()


def test_an_absent_player_stays_out_of_this_round_and_plays_the_next(cli, wall):
    boards = wall(entrants("ABCD"))
    cli("amend", FILE, "--absent", "D")
    assert (cli("amend", FILE).err, boards()) == ("Round 1 needs no change\n", "1:A*C 2:B>BYE")
    cli("result", FILE, "1=1-0")
    run = cli("pair", FILE, "--append")
    assert ("D" in boards(), "warning" in run.err) == (True, False)


def test_a_retracted_absence_is_seated_again(cli, wall):
    boards = wall(entrants("ABCD"))
    cli("amend", FILE, "--absent", "D")
    assert "has no board for" in cli("retract", FILE, "absent", 1, "D").err
    cli("amend", FILE)
    assert boards() == "1:A*C 2:D*B"


def test_a_latecomer_takes_back_the_bye_even_after_results(cli, wall):
    boards = wall(entrants("ABCDE"))
    cli("result", FILE, "1=1-0")
    assert "has no board for" in cli("add", FILE, "new", "Late").err
    cli("amend", FILE)
    assert boards() == "1:A>C 2:D*B 3:E*Late"


def test_a_retracted_bye_lets_its_player_in(cli, wall):
    boards = wall(entrants("ABCD") + "%bye D 1 0.5\n")
    assert boards() == "1:A*B 2:D=BYE 3:C>BYE"
    cli("retract", FILE, "bye", "D")
    cli("amend", FILE)
    assert boards() == "1:A*B 2:D*C"


@pytest.mark.parametrize("begun", [[], ["2=1-0"]], ids=["before results", "after a result"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("remove A", ["D>BYE"]),
        ("bye A 1 0.5", ["A=BYE", "D>BYE"]),
        ("absent 1 A", ["D>BYE"]),
        ("avoid A D", ["1:"]),
        ("pair C A 1", ["C*A", "D*F"]),
    ],
)
def test_a_line_added_after_posting_is_told_and_then_applied(cli, wall, begun, line, expected):
    boards = wall(entrants("ABCDEF"))
    assert not begun or cli("result", FILE, *begun).code == 0
    assert "posted round 1 differs" in cli("add", FILE, *line.split()).err
    assert cli("amend", FILE).code == 0
    assert "differs" not in cli("boards", FILE).err
    assert all(board in boards() for board in expected)
    assert "A*D" not in boards()


def test_one_more_board_changes_rather_than_a_rematch(cli, wall):
    played = entrants("ABCDEF") + rounds("A=B C=D E=F")
    boards = wall(played + games("A*C D*E F*B", 2) + "%remove C\n%remove F\n", pairs=False)
    assert "rematch" not in cli("amend", FILE).err
    assert "A*B" not in boards().replace("B*A", "A*B")
    assert len(boards().split()) == 2


def test_a_rematch_that_cannot_be_avoided_is_told(cli, wall):
    wall(entrants("ABCD") + rounds("A=B C=D") + games("A*C B*D", 2), pairs=False)
    assert "rematch in round 2" in cli("amend", FILE, "--absent", "C", "--absent", "D").err


def test_boards_that_go_by_their_order_keep_their_numbers(cli, wall):
    boards = wall(games("A*B C*D E>F", 1), pairs=False)
    cli("amend", FILE, "--absent", "A", "--absent", "B")
    assert boards() == "2:C*D 3:E>F"
    assert [player.name for player in Event(FILE).tournament.players] == list("ABCDEF")


def test_a_dry_run_prints_the_same_and_changes_nothing(cli, wall):
    wall(entrants("ABCDEF"))
    before = FILE.read_bytes()
    trial = cli("amend", FILE, "--absent", "A", "--dry-run")
    assert FILE.read_bytes() == before
    assert trial.out.replace("Would be", "Now") == cli("amend", FILE, "--absent", "A").out


def test_a_preview_is_refused_once_it_is_out_of_date():
    event = Event(entrants("ABCDEF").encode())
    event.pair()
    preview = event.amend(absent=["A", "B"], dry_run=True)
    event.enter_result(event.boards().games[2], "1-0")
    event.amend(swap=[("D", "E")])
    with pytest.raises(ChangedError):
        event.amend(absent=["A", "B"], expected=preview)
    assert event.amend(absent="A", expected=event.amend(absent="A", dry_run=True)).lines


def test_in_a_dutch_event_it_says_whose_boards_these_are(cli, wall):
    wall("%System dutch\n%Rounds 3\n" + entrants("ABCDEF"))
    assert "not FIDE's" in cli("amend", FILE, "--absent", "A", "--absent", "B").err


@pytest.mark.parametrize(
    ("result", "expected"), [("1-0", "C<A"), ("1/2", "C=A"), ("+:-", "C-A"), ("*", "C*A")]
)
def test_reversed_colours_keep_who_won_and_each_rating(cli, wall, result, expected):
    boards = wall(entrants("ABCD"))
    cli("result", FILE, f"1={result}")
    before, players = FILE.read_bytes(), Event(FILE).tournament.players
    assert cli("amend", FILE, "--reverse", "A").code == 0
    assert (boards(), Event(FILE).tournament.players) == (f"1:{expected} 2:D*B", players)
    cli("amend", FILE, "--reverse", "C")
    assert FILE.read_bytes() == before


def test_reversing_an_earlier_game_with_moves_keeps_a_backup(cli, wall):
    text = games("A*B", 1) + game("A", "B", round=1, moves="1. e4", BlackElo=1900) + games("A*C", 2)
    boards = wall(text, pairs=False)
    assert "moves on board 1 stay" in cli("amend", FILE, "--reverse", "A", "--round", 1).err
    assert (boards("--round", 1), Path("e.pgn.1.bak").read_text()) == ("1:B<A", text)
    assert {p.name: p.rating for p in Event(FILE).tournament.players}["B"] == 1900


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--swap A B", "1:B*C 2:D*A 3:E>BYE"),
        ("--swap A C", "1:C*A 2:D*B 3:E>BYE"),
        ("--swap A E", "1:E*C 2:D*B 3:A>BYE"),
        ("--swap A Late", "1:Late*C 2:D*B 3:E>BYE"),
        ("--move A=12", "2:D*B 12:A*C 3:E>BYE"),
        ("--move B=1", "1:D*B 2:A*C 3:E>BYE"),
        ("--move A=3", "2:D*B 3:A*C 1:E>BYE"),
        ("--swap A B --reverse A --move A=7", "1:B*C 7:A*D 3:E>BYE"),
    ],
)
def test_changes_by_hand_change_only_what_they_name(cli, wall, options, expected):
    boards = wall(entrants("ABCDE"))
    cli("add", FILE, "new", "Late")
    assert (cli("amend", FILE, *options.split()).code, boards()) == (0, expected)
    assert (
        cli("result", FILE, "D=win").code,
        boards().replace("D>", "D*").replace("<D", "*D"),
    ) == (0, expected)


def test_every_game_of_a_board_is_amended(cli, wall):
    boards = wall("%GamesPerPair 2\n" + entrants("ABCDEF"))
    cli("amend", FILE, "--absent", "A", "--absent", "B", "--reverse", "C", "--move", "C=9")
    assert boards() == "1:D*E 1:E*D 9:F*C 9:C*F"


@pytest.mark.parametrize(
    ("head", "options", "message"),
    [
        ("", "--absent A", "has a result"),
        ("", "--swap A B", "has a result"),
        ("", "--move B=1", "has a result"),
        ("", "--move B", "not NAME=BOARD"),
        ("", "--move B=0", "from 1 to"),
        ("", "--swap B B", "both names"),
        ("", "--reverse Zed", "no player"),
        ("%System roundrobin\n", "--absent B", "as a forfeit"),
        ("%System roundrobin\n", "--swap B C", "fixes who meets whom"),
    ],
)
def test_what_cannot_be_amended_is_refused(cli, wall, head, options, message):
    wall(head + entrants("ABCD"))
    cli("result", FILE, "1=1-0")
    before = FILE.read_bytes()
    code, _, err = cli("amend", FILE, *options.split())
    assert (code, message in err, FILE.read_bytes()) == (1, True, before)


def test_a_postponed_game_does_not_hide_the_new_round(cli, wall):
    boards = wall(entrants("ABCD") + rounds("A>C D*B"))
    assert "postponed game" in cli("boards", FILE).err
    cli("amend", FILE, "--absent", "C")
    assert (boards("--round", 1), "BYE" in boards()) == ("1:A>C 2:D*B", True)


def test_a_bye_that_an_amendment_wrote_can_be_retracted(cli, wall):
    boards = wall(entrants("ABCD"))
    for words in ("add bye A 1 0.5", "amend", "retract bye A 1", "amend"):
        assert cli(words.split()[0], FILE, *words.split()[1:]).code == 0
    assert boards() == "1:A*C 2:D*B"


def test_attend_takes_back_an_absence_without_emptying_the_round(cli, wall):
    boards = wall(entrants("ABCD"))
    for words in ("amend --absent A", "add attend 1 A", "amend"):
        assert cli(words.split()[0], FILE, *words.split()[1:]).code == 0
    assert boards() == "1:A*C 2:D*B"


def test_a_removed_player_with_a_bye_is_unseated(cli, wall):
    boards = wall(entrants("ABCDE"))
    for words in ("add remove A", "add bye A 1 0.5", "amend"):
        assert cli(words.split()[0], FILE, *words.split()[1:]).code == 0
    assert boards().startswith("1:C*E 2:D*B")


@pytest.mark.parametrize("system", ["swiss", "dutch"])
@pytest.mark.parametrize(
    "away",
    [
        '%absent "1" "E" "F"\n',
        '%attend "1" "A" "B" "C" "D"\n',
        '%bye "E" "1" "0.5"\n%absent "1" "F"\n',
    ],
    ids=["absent", "not on the list", "with a requested bye"],
)
def test_only_those_who_have_come_get_a_seat(away, system):
    event = Event(f'%System "{system}"\n%Rounds "3"\n{entrants("ABCDEF")}{away}'.encode())
    event.pair()
    event.enter("G")
    event.file.edit(amend, Wishes(absent=["A"], come=["E"]), 1, None)
    tournament = event.tournament
    assert (tournament.posted_rounds[1].present, tournament.attending(1)) == (set("BCDE"),) * 2
    assert (tournament.posted_rounds[1].byes, list(mismatches(tournament))) == ((), [])
    assert tournament.attending(2) == set("ABCDEFG")
