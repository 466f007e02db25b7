"""The two promises, against what each release wrote and printed. The fixtures are never remade.

Version 1 is commit f51de51, and version 2 is e64b977. These tests use only the public API, the
command line and HTTP, and pin no wording.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

import schweizer
from tests.helpers import ROOT, entrants, game
from tests.play.helpers import write_engines
from tests.release.readings import flags, history, key_paths

HERE = Path(__file__).parent
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


def fixture(version, name):
    return json.loads((HERE / f"version{version}" / f"{name}.json").read_text("utf-8"))


def copy(version, name, folder="."):
    shutil.copy(HERE / f"version{version}" / "files" / name, folder)


INTERFACES = {version: fixture(version, "interface") for version in (1, 2)}
PAIRINGS = fixture(1, "pairings")
ROUTES = fixture(2, "routes")
# In version 2, files that differ only in their encoding share one reading.
READINGS = {(1, name): reading for name, reading in fixture(1, "readings").items()} | {
    (2, name): reading for reading in fixture(2, "readings") for name in reading["files"]
}


def each(part):
    return [(version, key) for version, own in INTERFACES.items() for key in own.get(part, ())]


def assert_table(run, released):
    """New columns go last."""
    assert run.code == 0, run.err
    lines = run.out.splitlines()
    assert len(lines) == len(released), run.out
    for line, own in zip(lines, released, strict=True):
        assert f"{line},".startswith(f"{own},")


def assert_pairing(cli, name, released, *options):
    run = cli("pair", name, *options, "--format", "csv")
    if released is not None:
        assert_table(run, released)
        return
    assert (run.code, run.out) == (1, "")
    with pytest.raises(schweizer.EventOverError):
        schweizer.pair_round(schweizer.read_tournament(name))


def encoding_flag(encoding):
    return ["--encoding", encoding] if encoding else []


def assert_reading(cli, name, released, encoding):
    options = encoding_flag(encoding)
    expected = {key: released[key] for key in ("players", "rounds")}
    assert history(schweizer.Event(name, encoding=encoding).tournament) == expected
    if encoding is None:
        assert history(schweizer.read_tournament(name)) == expected
    tables = {"standings --crosstable": released["standings"]} | released.get("tables", {})
    for command, table in tables.items():
        assert_table(cli(*command.split(), name, *options, "--format", "csv"), table)
    if "pairing" in released:
        assert_pairing(cli, name, released["pairing"], *options)


@pytest.mark.parametrize(("version", "name"), READINGS)
def test_a_released_file_opens_whole_and_a_question_leaves_it_alone(cli, version, name):
    released = READINGS[version, name]
    copy(version, name)
    data = Path(name).read_bytes()
    assert_reading(cli, name, released, released.get("encoding"))
    assert Path(name).read_bytes() == data


@pytest.mark.parametrize(("version", "name"), [key for key in READINGS if "edits" in READINGS[key]])
def test_a_released_file_is_edited_or_played_on_with_the_same_outcome(cli, tmp_path, version, name):
    """Black wins each game here, and White won those in the files, so a torn one cannot pass."""
    released = READINGS[version, name]
    copy(version, name)
    write_engines(tmp_path, ["Alder", "Birch", "Cedar", "Damson"])
    for command, *words in map(shlex.split, released["edits"]):
        run = cli(command, name, *words, *encoding_flag(released.get("encoding")))
        assert run.code == 0, run.err
    assert_reading(cli, name, released["edited"], released.get("encoding"))


@pytest.mark.parametrize("name", PAIRINGS)
def test_a_file_of_version_1_has_the_same_next_round(cli, name):
    copy(1, name)
    assert_pairing(cli, name, PAIRINGS[name]["pairing"])
    # An event that is over has a next round once it is made longer.
    if prolonged := PAIRINGS[name].get("prolonged"):
        Path(name).write_bytes(Path(name).read_bytes() + f"{prolonged['line']}\n".encode())
        assert_pairing(cli, name, prolonged["pairing"])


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


def test_a_program_on_version_2_prints_the_same(tmp_path):
    program = HERE / "version2" / "program.py"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", program],
        cwd=tmp_path,
        env=ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines() == program.with_suffix(".txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("version", INTERFACES)
def test_the_public_names_and_escape_commands_remain(cli, version):
    released = INTERFACES[version]
    assert set(released["names"].split()) <= set(schweizer.__all__)
    usages = [row["command"] for row in json.loads(cli("commands", "--format", "json").out)]
    assert set(released["escapes"].split()) <= {usage.split()[0][1:] for usage in usages}


@pytest.mark.parametrize(("version", "command"), each("flags"))
def test_a_released_command_keeps_its_flags(cli, version, command):
    code, out, _ = cli(*command.split(), "--help")
    assert code == 0
    assert set(INTERFACES[version]["flags"][command].split()) <= set(flags(out))


def with_files(version, command):
    files = HERE / f"version{version}" / "files"
    return [files / word if word.endswith((".pgn", ".trf")) else word for word in command.split()]


def keys_under(parent, paths):
    return [path for path in paths if path.rpartition(".")[0] == parent]


@pytest.mark.parametrize(("version", "command"), each("outputs"))
def test_released_keys_and_columns_remain_and_new_ones_go_last(cli, version, command):
    released, words = INTERFACES[version]["outputs"][command], with_files(version, command)
    found = key_paths(json.loads(cli(*words, "--format", "json").out))
    paths = released["json"].split()
    for parent in {path.rpartition(".")[0] for path in paths}:
        keys = keys_under(parent, paths)
        assert keys_under(parent, found)[: len(keys)] == keys
    columns = cli(*words, "--format", "csv").out.splitlines()[0]
    assert f"{columns},".startswith(released["csv"].replace(" ", ",") + ",")


@pytest.mark.parametrize(("version", "command"), each("calls"))
def test_a_script_gets_the_same_exit_code_and_list(cli, version, command):
    released = INTERFACES[version]["calls"][command]
    code, out, err = cli(*with_files(version, command))
    assert code == released["code"], err
    if "out" in released:
        assert out.splitlines() == released["out"]


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    for name in ("swiss.pgn", "knockout.pgn", "gauntlet.pgn", "play.pgn"):
        copy(2, name, folder)
    command = [sys.executable, "-m", "schweizer", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE) as server:
        try:
            yield int(re.search(rb"http://[\w.]+:(\d+)", server.stdout.readline())[1])
        finally:
            server.kill()


@pytest.mark.parametrize("address", ROUTES)
def test_the_addresses_of_the_phones_and_the_wall_remain(port, address):
    released = ROUTES[address]
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", address)
        answer = connection.getresponse()
        page = answer.read().decode()
    assert answer.status == released.get("status", 200)
    shown = released.get("shows", [])
    assert [text for text in shown + released.get("hides", []) if text in page] == shown


@pytest.mark.parametrize(("system", "is_swiss"), [("", True), ("dutch", True), ("knockout", False)])
def test_what_the_example_script_of_version_2_asks_still_has_an_answer(system, is_swiss):
    text = (f"%System {system}\n" if system else "") + "%Rounds 3\n" + entrants("AB")
    tournament = schweizer.Event(text.encode()).tournament
    assert (tournament.settings.system.is_swiss, tournament.settings.rounds) == (is_swiss, 3)
    assert tournament.posted_rounds == {}
