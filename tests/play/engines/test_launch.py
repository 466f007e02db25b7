from dataclasses import replace
from pathlib import Path

import pytest

from schweizer.play.engines.check import Trial, check_engine
from schweizer.play.engines.launch import command_of
from schweizer.play.engines.setup import Engine
from tests.helpers import make_program
from tests.play.helpers import SCRIPT, engine


@pytest.fixture
def on_windows(tmp_path, monkeypatch):
    """The words of a command, with a stockfish.exe beside the engines file."""
    monkeypatch.setattr("schweizer.play.engines.launch._IS_WINDOWS", True)
    (tmp_path / "stockfish.exe").touch(0o755)
    return lambda command: command_of(Engine(name="E", command=command, home=str(tmp_path)))


def test_a_program_beside_the_engines_file_needs_no_extension(on_windows, tmp_path):
    assert [Path(word) for word in on_windows("stockfish")] == [tmp_path / "stockfish.exe"]


def test_a_quote_may_open_within_a_word(on_windows):
    words = on_windows(r'''stockfish --weights="C:\My Nets\a.pb" "b c\" it's ""''')
    assert words[1:] == [r"--weights=C:\My Nets\a.pb", "b c\\", "it's", ""]


def test_a_real_program_is_found_and_gets_its_quoted_argument_whole(tmp_path):
    (home := tmp_path / "Łukasz's engines").mkdir()
    source = f"""
import pathlib, runpy, sys
pathlib.Path("argument").write_text(sys.argv.pop())
runpy.run_path({str(SCRIPT)!r}, run_name="__main__")
"""
    make_program(home / "stockfish", source)
    command = r'stockfish --weights="C:\My Nets\a.pb"'
    assert not check_engine(Trial(replace(engine(), command=command, home=str(home)))).refusal
    assert (home / "argument").read_text() == r"--weights=C:\My Nets\a.pb"


def test_a_command_is_never_given_to_a_shell(tmp_path):
    harmless = engine({"log": "."})
    command = " ".join(f'"{word}"' for word in harmless.command) + " x=$(echo>a);echo>b&echo>c"
    assert not check_engine(Trial(replace(harmless, command=command, home=str(tmp_path)))).refusal
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]
