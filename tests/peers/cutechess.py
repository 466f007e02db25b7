"""cutechess-cli, which is built by hand. CUTECHESS is the path of its program."""

import os
from pathlib import Path

import pytest


def cutechess():
    return Path(os.environ.get("CUTECHESS") or pytest.skip("needs CUTECHESS")).resolve()
