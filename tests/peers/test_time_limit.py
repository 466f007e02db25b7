"""A program that hangs fails its test and is ended, with all that it has started."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.helpers import ROOT

# The grandchild leaves the process group, as an engine does.
CHILD = """
import pathlib, subprocess, sys
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(100)"]
grandchild = subprocess.Popen(sleep, start_new_session=True)
pathlib.Path(sys.argv[1]).write_text(str(grandchild.pid))
if sys.argv[1] != "orphan.pid":
    grandchild.wait()
"""
TESTS = """
import subprocess, sys, time
import pytest

def child(name):
    return [sys.executable, "-S", "child.py", f"{name}.pid"]

def test_with_its_own_limit():
    subprocess.run(child("own"), timeout=2)

@pytest.mark.timeout(2)
def test_that_would_pass_once_the_child_is_gone():
    subprocess.run(child("waiting"))

@pytest.mark.timeout(2)
def test_that_hangs_by_itself():
    subprocess.run(child("orphan"))
    time.sleep(100)
"""


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    "options", [[], ["-n1", "--timeout-method=thread"]], ids=["alone", "in a worker, as on Windows"]
)
def test_a_test_at_its_limit_fails_and_leaves_no_process(tmp_path, options):
    (tmp_path / "child.py").write_text(CHILD)
    (tmp_path / "test_hangs.py").write_text(TESTS)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-p", "tests.conftest", *options],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=90,
    )
    # With no alarm signal and no worker, the last test takes pytest and its summary with it.
    is_cut_short = sys.platform == "win32" and not options
    assert run.returncode == 1 and "PASSED" not in run.stdout, run.stdout
    assert is_cut_short or " 3 failed" in run.stdout, run.stdout
    grandchildren = [int(path.read_text()) for path in tmp_path.glob("*.pid")]
    assert [has_ended(pid) for pid in grandchildren] == [True] * 3
