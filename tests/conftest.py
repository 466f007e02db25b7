import io
import os
import signal
import sys
import threading
import time
import uuid
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

import psutil
import pytest
import pytest_timeout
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


class Offspring:
    """The processes that one test starts, known by a variable that they inherit.

    Unlike a parent or a process group, that also finds orphans and engines in groups of their own.
    """

    def __init__(self):
        self.variable = f"SCHWEIZER_TEST_{uuid.uuid4().hex.upper()}"
        # The system gives a process's age only roughly.
        self.earliest = time.time() - 5
        self.timer = None
        self.is_overdue = False

    def end(self):
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_new = process.pid != os.getpid() and process.create_time() > self.earliest
                if is_new and self.variable in process.environ():
                    _kill([process, *process.children(recursive=True)])

    def end_as_overdue(self):
        """A shared fixture's processes go too, since the test may be waiting for one of them."""
        if not pytest_timeout.is_debugging():
            self.is_overdue = True
            _kill(psutil.Process().children(recursive=True))
            self.end()


def _kill(processes):
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


_OFFSPRING = pytest.StashKey[Offspring]()


def _offspring(item):
    if _OFFSPRING not in item.stash:
        item.stash[_OFFSPRING] = Offspring()
    return item.stash[_OFFSPRING]


@pytest.fixture(autouse=True)
def _mark_offspring(request):
    # Not by `monkeypatch`, which a test may undo.
    os.environ[variable := _offspring(request.node).variable] = "1"
    yield
    del os.environ[variable]


def pytest_timeout_set_timer(item, settings):
    """Ours rings first: on Windows the plugin exits at once, and elsewhere cleanup may block."""
    offspring = _offspring(item)
    offspring.timer = threading.Timer(0.9 * settings.timeout, offspring.end_as_overdue)
    offspring.timer.daemon = True
    offspring.timer.start()


def pytest_timeout_cancel_timer(item):
    if timer := _offspring(item).timer:
        timer.cancel()
        timer.join()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report, offspring = (yield), _offspring(item)
    if offspring.is_overdue and not report.failed:
        report.outcome, report.longrepr = "failed", "Timeout: its processes had to be ended"
    offspring.is_overdue = False
    # A test's own limit, such as subprocess's `timeout=`, ends at most the child.
    if report.failed:
        offspring.end()
    return report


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
