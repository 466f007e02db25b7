from concurrent.futures import Future
from datetime import date
from unittest.mock import Mock

import pytest
from chess import Move
from chess.engine import Cp

from schweizer import storage
from schweizer.errors import InputError
from schweizer.play.event import Plan, play_event
from schweizer.play.game import PlayedGame, game_pgn
from schweizer.play.openings import Book
from schweizer.play.process import Reply
from schweizer.play.referee import Verdict, loss
from schweizer.tournament import Result
from tests.helpers import entrants, game, games, story, warnings
from tests.play.helpers import finished_games, tournament_in, write_engines


@pytest.fixture
def path(tmp_path, monkeypatch):
    """For a tournament, with an engines file and a book beside it."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    write_engines(tmp_path, ["A", "B", "C", "D", "É 5%"])
    (tmp_path / "book.pgn").write_text("".join(f"1. {f}4 e5 2. Nf3\n" for f in "abcdegh"))
    return tmp_path / "t.pgn"


