"""xboard, which can stall by itself. XBOARD is the path of its program, and it needs xvfb-run."""

import os

import pytest


def xboard():
    return os.environ.get("XBOARD") or pytest.skip("needs XBOARD")
