import io
import sys
import time

import pytest

from schweizer.cli import meter
from schweizer.progress import task


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(monkeypatch, stream, is_quiet=False, patience=0):
    """Works until something is shown, or for a moment if nothing should be."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(meter, "PATIENCE", patience)
    is_expected = stream.isatty() and not is_quiet and not patience
    deadline = time.monotonic() + (20 if is_expected else 0.1)
    with meter.metered("Working", is_quiet), task("Checking rounds", 9) as outer, task("Inner"):
        outer.done = 4
        while "4 of 9" not in stream.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    return stream.getvalue()


def test_a_terminal_sees_the_outermost_task_and_then_a_clean_line(monkeypatch):
    text = shown(monkeypatch, Terminal())
    assert "Checking rounds" in text
    assert "4 of 9" in text
    assert "Inner" not in text
    assert text.endswith("\x1b[2K")


@pytest.mark.parametrize(
    ("stream", "is_quiet", "patience"),
    [(io.StringIO, False, 0), (Terminal, True, 0), (Terminal, False, 60)],
    ids=["a pipe", "--quiet", "quick work"],
)
def test_nothing_is_shown(monkeypatch, stream, is_quiet, patience):
    assert shown(monkeypatch, stream(), is_quiet, patience) == ""


def test_the_reading_of_a_file_is_shown_by_the_same_meter(monkeypatch, tmp_path):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(meter, "PATIENCE", 0)
    (path := tmp_path / "games.pgn").write_bytes(bytes(3 * 10**6))
    deadline = time.monotonic() + 20
    with path.open("rb") as stream, meter.metered_reading(stream, is_quiet=False):
        stream.read(10**6)
        while "1 of 3" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert "1 of 3" in terminal.getvalue()
