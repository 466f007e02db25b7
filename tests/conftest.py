import io
import signal
import sys
from enum import Enum
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from schweizer.cli import main
from tests.helpers import program

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A job in a shell's background ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_make_parametrize_id(val):
    """Names a collection or a long text by what it holds, where pytest would give it a number."""
    is_long_text = isinstance(val, str) and len(val) >= 100
    if is_long_text or isinstance(val, list | tuple | dict | set):
        return _case_name(val)[:60]
    return None


def _case_name(value):
    if isinstance(value, dict):
        words = [f"{_case_name(key)}={_case_name(own)}" for key, own in value.items()]
    elif isinstance(value, set):
        words = sorted(map(_case_name, value))
    elif isinstance(value, list | tuple):
        words = list(map(_case_name, value))
    elif isinstance(value, str | int | float | Enum | None):
        words = str(value).encode("unicode_escape").decode().split()
    else:
        # Its own text may hold an address, and every worker must find the same names.
        words = [type(value).__name__]
    return " ".join(words) or "nothing"


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCHWEIZER_TRACEBACK", "1")

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium. Playwright runs an event loop, so it must not outlast a module."""
    sync_api = pytest.importorskip("playwright.sync_api")
    path = program("chromium")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
