"""Ordo, which is built by hand. ORDO is the path of its program."""

import os

import pytest


def ordo():
    return os.environ.get("ORDO") or pytest.skip("needs ORDO")
