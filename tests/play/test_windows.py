"""Ctrl-C in a console, and the job object that ends engines."""

import subprocess
import sys
import time

import pytest

from schweizer.play.engines.pipe import Pipe
from schweizer.play.engines.tether import Tether
from tests.helpers import story
from tests.play.helpers import (
    PATIENCE,
    assert_no_engine_is_left,
    engine,
    eventually,
    logs,
    playing,
    tournament_in,
    write_engines,
)

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs consoles and job objects")

CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def test_ctrl_c_ends_every_engine_and_scores_no_game(tmp_path):
    write_engines(tmp_path, "ABCD", D={"fault": "hang", "child": 1})
    with playing(tmp_path, "--rounds", "2", creationflags=subprocess.CREATE_NO_WINDOW) as process:
        eventually(lambda: any("hanging" in log for log in logs(tmp_path).values()))
        subprocess.run([sys.executable, "-c", CTRL_C, str(process.pid)], check=True)
        errors = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, errors.splitlines()[-1]) == (1, "schweizer: interrupted")
    assert "Traceback" not in errors
    assert_no_engine_is_left(tmp_path)
    assert story(tournament_in(tmp_path / "t.pgn")) == ["A<C D*B"]


def test_a_child_that_an_engine_starts_at_once_ends_with_it(tmp_path, monkeypatch):
    def attach_late(tether, pid, attach=Tether.attach):
        time.sleep(1)
        attach(tether, pid)

    monkeypatch.setattr(Tether, "attach", attach_late)
    pipe = Pipe(engine({"log": tmp_path, "child": 1}), keeps_all=False)
    eventually(lambda: len(logs(tmp_path)) == 2)
    pipe.close()
    assert_no_engine_is_left(tmp_path)
