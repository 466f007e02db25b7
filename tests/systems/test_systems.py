"""What holds for every system."""

import subprocess
import sys

import pytest

from schweizer.model.commands import COMMANDS
from schweizer.model.settings import SYSTEM_NAMES
from schweizer.systems import all_systems
from tests.helpers import ROOT, entrants, pair, rounds, warnings

NAMES = {command.name for command in COMMANDS}


def test_every_command_is_for_some_system_and_a_system_names_only_commands():
    systems = list(all_systems())
    assert [system.name for system in systems] == list(SYSTEM_NAMES)
    assert {name for name in NAMES if any(system.takes(name) for system in systems)} == NAMES
    for system in systems:
        assert NAMES.issuperset(system.own_commands.split())
        shown = [*system.main_settings.split(), *dict(system.starting_settings)]
        assert all(map(system.takes, shown))


@pytest.mark.parametrize("name", ["swiss", "roundrobin", "knockout", "gauntlet"])
def test_the_main_job_loads_no_other_system(tmp_path, name):
    (tmp_path / "in.pgn").write_text(f"%System {name}\n" + entrants("ABCD"))
    program = "import sys, schweizer.cli as cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", program, tmp_path / "in.pgn", tmp_path / "out.pgn"]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert [each for each in SYSTEM_NAMES if f"schweizer.systems.{each}" in loaded] == [name]


def test_a_setting_is_judged_by_the_system_that_pairs(cli):
    assert cli("-", "-", "--strict", stdin="%Cycles 2\n" + entrants("ABCD")).code == 1
    options = ("--system", "roundrobin", "--strict")
    assert cli("-", "-", *options, stdin="%Cycles 2\n" + entrants("ABCD")).code == 0


def test_a_setting_of_the_system_that_ranks_the_event_is_not_idle():
    played = rounds("A>B C>D", "A>C B>D", "A>D B>C")
    assert not any(
        "does nothing" in text for text in warnings(pair("%EarlyLeaver count\n" + played))
    )
