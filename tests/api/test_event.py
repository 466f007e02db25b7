import json
import re
from pathlib import Path

import pytest

import schweizer
from tests.helpers import EXAMPLES, ROOT, boards, entrants, rounds

# As printed in the original program's manual, indentation included.
MANUAL = """
    [White "new participant 1"]
    [WhiteElo "1234"]
    [Black "new participant 2"]
    [BlackElo "2345"]
    [Result "*"]
    *

\t%new "new participant 3" "1500"
\t%new "new participant 4"
\t%rename "old name" "new name"
\t%remove "new participant 4"
    %comeback "name"
\t%Debug "1"
\t%Seed "12"
    [White "Someone"]
    [Black "BYE"]
    [Round "1"]
    [Result "1-0"]
    1-0
"""


def test_the_manuals_examples_work_as_printed(tmp_path):
    (tmp_path / "in.pgn").write_text(MANUAL)
    tournament = schweizer.read_tournament(tmp_path / "in.pgn")
    assert [(p.name, p.rating, p.active) for p in tournament.players] == [
        ("new participant 1", 1234, True),
        ("new participant 2", 2345, True),
        ("new participant 3", 1500, True),
        ("new participant 4", None, False),
        ("new name", None, True),
        ("name", None, True),
        ("Someone", None, True),
    ]
    pairing = schweizer.pair_round(tournament)
    assert (pairing.round, len(pairing.boards), pairing.seed) == (1, 3, 12)


def test_read_pair_write(tmp_path):
    pairing = schweizer.pair_round(schweizer.read_tournament(str(EXAMPLES / "club.pgn")))
    assert schweizer.write_round(pairing, tmp_path / "out.pgn") is None
    assert (tmp_path / "out.pgn").read_text("utf-8").count('[Round "4"]') == 5


def test_writing_keeps_results_and_refuses_the_source(tmp_path):
    for name in ("in.pgn", "out.pgn"):
        (tmp_path / name).write_text(rounds("A>B C>D"))
    pairing = schweizer.pair_round(schweizer.read_tournament(tmp_path / "in.pgn"))
    assert schweizer.write_round(pairing, tmp_path / "out.pgn").read_text() == rounds("A>B C>D")
    with pytest.raises(schweizer.InputError, match="replace its own tournament"):
        schweizer.write_round(pairing, tmp_path / "in.pgn")


def test_an_error_knows_its_file_and_line(tmp_path):
    (tmp_path / "in.pgn").write_text("\n%Score x")
    with pytest.raises(schweizer.InputError) as failure:
        schweizer.read_tournament(tmp_path / "in.pgn")
    assert (failure.value.source, failure.value.line) == (str(tmp_path / "in.pgn"), 2)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("first_round", "Ingrid Halvorsen-Mireille Aubert Dario Benedetti-Tomás Quiroga"),
        ("club", "Noor Haddad-Ingrid Halvorsen"),
        ("weights", "Wren 1.4-Heron 3.1 Plover 0.9-Kestrel 12"),
    ],
)
def test_the_examples_pair_without_a_warning(name, expected):
    tournament = schweizer.read_tournament(EXAMPLES / f"{name}.pgn")
    pairing = schweizer.pair_round(tournament)
    assert boards(pairing).startswith(expected)
    assert tournament.notices + pairing.notices == ()


def test_every_public_name_and_method_is_documented():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    methods = [name for name in vars(schweizer.Event) if not name.startswith("_")]
    assert [
        name for name in (*schweizer.__all__, *methods) if not re.search(rf"[`.]{name}\b", page)
    ] == []


@pytest.mark.parametrize("in_memory", [False, True])
def test_the_api_gives_what_the_commands_give(cli, in_memory):
    event = schweizer.Event.create(None if in_memory else "api.pgn", name="Cup", rounds=3)
    event.enter_list(EXAMPLES / "players.csv")
    event.enter("Ada Lund", 1700, title="WCM", id="1500123")
    event.add("Prizes", "overall", 100, "Book")
    event.pair()
    event.amend(absent=["Priya"])
    event.enter_results(dict.fromkeys(event.boards().games, "1-0"))
    Path("e.pgn").write_bytes(event.to_bytes())

    def printed(*words):
        return json.loads(cli(words[0], "e.pgn", *words[1:], "--format", "json").out)

    standings = [(p.rank, p.name, p.points, p.tiebreaks) for p in event.standings().players]
    assert standings == [
        (r["rank"], r["name"], r["points"], r["tiebreaks"]) for r in printed("standings")
    ]
    start_list = [(p.number, p.name, p.profile.title or None) for p in event.start_list()]
    assert start_list == [(r["number"], r["name"], r["title"]) for r in printed("players")]
    ratings = [(p.name, p.games) for p in event.ratings("elo", initial=1500).players]
    assert ratings == [
        (r["name"], r["games"]) for r in printed("rate", "--method", "elo", "--initial", 1500)
    ]
    why = event.explain("Ada")
    assert [float(a.extra_cost) for a in why.alternatives] == [
        row["extra_cost"] for row in printed("explain", "Ada")["alternatives"]
    ]
    assert cli("explain", "e.pgn", "Ada").out.startswith(why.text)
    assert event.explain_tiebreaks("Ada") == cli("explain", "e.pgn", "Ada", "--tiebreaks").out[:-1]
    assert [finding.detail for finding in event.check()] == [r["detail"] for r in printed("check")]
    assert [award.name for award in event.prizes()] == [
        r["name"] for r in printed("standings", "--prizes")
    ]


@pytest.mark.parametrize(
    "call",
    [
        lambda event: event.enter("BYE"),
        lambda event: event.enter("A", -5),
        lambda event: event.enter("A", shoe="42"),
        lambda event: event.boards(),
        lambda event: event.standings(9),
        lambda event: event.standings(category="U8"),
        lambda event: event.ratings("guess"),
        lambda event: event.explain("Zed"),
        lambda event: event.create(system="ladder"),
        lambda event: event.create(rounds=0),
    ],
    ids=[
        "name",
        "rating",
        "key",
        "round",
        "past",
        "category",
        "method",
        "player",
        "system",
        "length",
    ],
)
def test_a_wrong_argument_is_an_input_error(call):
    event = schweizer.Event(data := entrants("AB").encode())
    with pytest.raises(schweizer.InputError):
        call(event)
    assert event.to_bytes() == data


def test_a_name_cannot_smuggle_a_line_into_the_file():
    event = schweizer.Event.create()
    event.enter('A"\n%remove "A', club='x"\n%Rounds "1')
    (player,) = event.tournament.players
    assert (player.name, player.active, event.tournament.settings.rounds) == (
        'A" %remove "A',
        True,
        None,
    )


def test_a_game_is_rebuilt_from_the_text_of_a_form():
    event = schweizer.Event(b'%new "Ann"\n%new "Bo"\n')
    (board,) = event.pair().boards
    event.enter_result(schweizer.PostedGame("1", "1", board.white, board.black, "*", "1"), "0-1")
    assert event.boards().games[0].result is schweizer.Result.BLACK_WINS
    with pytest.raises(TypeError, match="boards"):
        event.enter_result(1, "1-0")
