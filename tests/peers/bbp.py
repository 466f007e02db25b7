"""bbpPairings, for the tests that find its path in the variable BBP_PAIRINGS."""

import os

import pytest

from tests.peers.endorsement import engine_at


def engine():
    """Runs it with --dutch, and gives the exit code and all output. Skips the test without it."""
    return engine_at(os.environ.get("BBP_PAIRINGS") or pytest.skip("needs BBP_PAIRINGS"))
