"""The two promises, against what version 1 wrote and printed. The fixtures are never remade."""

import json
from pathlib import Path

import pytest

import schweizer
from tests.helpers import entrants, game

HERE = Path(__file__).parent
READINGS = json.loads((HERE / "readings.json").read_text("utf-8"))
INTERFACE = json.loads((HERE / "interface.json").read_text("utf-8"))


@pytest.mark.parametrize("name", READINGS)
def test_a_released_file_opens_whole(cli, name):
    expected = READINGS[name]
    tournament = schweizer.read_tournament(HERE / "files" / name)
    assert [f"{p.name} {p.rating} {p.active}" for p in tournament.players] == expected["players"]
    assert [
        [f"{game.white} {game.result.value} {game.black}" for game in round_.games]
        + [f"{bye.player} {bye.kind.value}" for bye in round_.byes]
        for round_ in tournament.rounds
    ] == expected["rounds"]
    table = cli("standings", HERE / "files" / name, "--crosstable", "--format", "csv").out
    for line, released in zip(table.splitlines(), expected["standings"], strict=True):
        assert f"{line},".startswith(f"{released},")


@pytest.mark.parametrize(
    ("text", "is_noticed"),
    [
        (game("A", "B", "*", ArbiterResult="pending"), True),
        (game("A", "B", "1-0").replace("[White ", '[1/2-0 "x"]\n[White ', 1), False),
        ('%System "roundrobin"\n%attend "1" "A" "B"\n', True),
        ('%System "knockout"\n%absent "1" "A"\n', True),
    ],
    ids=["a foreign ruling", "a tag like a penalty", "%attend in a table", "%absent in a bracket"],
)
def test_text_that_meant_nothing_to_version_1_stops_no_pairing(cli, text, is_noticed):
    code, out, err = cli("-", "-", stdin=entrants("ABCD") + text)
    assert code == 0 and out.count("[Board ") == 2
    assert any(words in err for words in ("is no result", "is ignored")) == is_noticed


def test_the_public_names_and_escape_commands_remain(cli):
    assert set(INTERFACE["names"].split()) <= set(schweizer.__all__)
    usages = [row["command"] for row in json.loads(cli("commands", "--format", "json").out)]
    assert set(INTERFACE["escapes"].split()) <= {usage.split()[0][1:] for usage in usages}


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_a_released_command_keeps_its_flags(cli, command):
    code, out, _ = cli(command, "--help")
    assert code == 0
    assert set(INTERFACE["flags"][command].split()) <= set(out.replace(",", " ").split())


def paths(value, above=""):
    if isinstance(value, list):
        return [path for item in value for path in paths(item, above)]
    if not isinstance(value, dict):
        return []
    inner = [path for key, item in value.items() for path in paths(item, f"{above}{key}.")]
    return [above + key for key in value] + inner


@pytest.mark.parametrize("command", INTERFACE["outputs"])
def test_released_keys_remain_and_new_columns_go_last(cli, command):
    released = INTERFACE["outputs"][command]
    words = [HERE / "files" / word if ".pgn" in word else word for word in command.split()]
    found = paths(json.loads(cli(*words, "--format", "json").out))
    assert set(released["json"].split()) <= set(found)
    columns = cli(*words, "--format", "csv").out.splitlines()[0]
    assert f"{columns},".startswith(released["csv"].replace(" ", ",") + ",")
