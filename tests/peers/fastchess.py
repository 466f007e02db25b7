"""fastchess, which is built by hand. FASTCHESS is the path of its program."""

import os

import pytest


def fastchess():
    return os.environ.get("FASTCHESS") or pytest.skip("needs FASTCHESS")
