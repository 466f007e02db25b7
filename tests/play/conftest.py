import pytest

from schweizer.play.engines import pool
from tests.play.helpers import write_engines


@pytest.fixture(autouse=True)
def no_engine_waits_for_the_next_test():
    yield
    pool.dismiss_all()


@pytest.fixture
def path(tmp_path, monkeypatch):
    """For a tournament, with an engines file and a book beside it."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    write_engines(tmp_path, ["A", "B", "C", "D", "É 5%"])
    (tmp_path / "book.pgn").write_text(
        "".join(f'[Opening "{f}; 9%"]\n1. {f}4 e5 2. Nf3\n' for f in "abcdegh")
    )
    return tmp_path / "t.pgn"
