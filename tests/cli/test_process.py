"""The program as a process: closed streams and Ctrl-C."""

import os
import subprocess
import sys

import pytest

from tests.helpers import EXAMPLES, ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX streams and signals")

CLUB = str(EXAMPLES / "club.pgn")
# Presses Ctrl-C as a module starts to load. The second way is how NumPy reports that.
INTERRUPT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {error}
sys.meta_path.insert(0, Finder())
from schweizer.cli import run
run()
"""


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([sys.executable, *arguments], text=True, cwd=ROOT, **options)
    return done.returncode, done.stdout, done.stderr


def closing(descriptor, *arguments):
    return run("-m", "schweizer", *arguments, preexec_fn=lambda: os.close(descriptor))


def test_closed_output_is_named_if_there_is_anything_to_print(tmp_path):
    assert closing(1, "standings", "-q", CLUB) == (1, "", "schweizer: standard output is closed\n")
    assert closing(1, "pair", "-q", CLUB, tmp_path / "out.pgn") == (0, "", "")


def test_with_standard_error_closed_no_note_gets_into_the_output():
    code, out, _ = closing(2, "rate", CLUB, "--format", "csv")
    assert (code, out[:12]) == (0, "name,rating,")


def test_closed_input_is_an_empty_file():
    assert "the file is empty" in closing(0, "standings", "-")[2]


def test_a_pipe_that_nobody_reads_ends_the_program_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    assert run("-m", "schweizer", "standings", "-q", CLUB, stdout=writing) == (1, None, "")
    os.close(writing)


@pytest.mark.parametrize(
    ("module", "error"),
    [("schweizer.errors", ""), ("typing", ""), ("click", "ImportError"), ("numpy", "ImportError")],
)
def test_ctrl_c_while_the_program_loads(module, error):
    script = "import sys; sys.modules.pop('typing', None)" + INTERRUPT.format(**locals())
    assert run("-c", script, "rate", CLUB) == (1, "", "schweizer: interrupted\n")
