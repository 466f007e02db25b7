"""Openings drawn from a Polyglot book, by its weights and each line only once."""

import random
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import chess
import chess.polyglot

from schweizer.errors import InputError
from schweizer.play.books.positions import Opening
from schweizer.play.referee import by_rule

_DEFAULT_PLIES = 16
_LONGEST_LINE = 200

_Line = tuple[chess.Move, ...]


class PolyglotLines:
    """The same seed gives the same lines in the same order."""

    def __init__(self, stream: BinaryIO, plies: int | None, seed: int | None) -> None:
        held = ExitStack()
        weakref.finalize(self, held.close)
        self._book, self._random = _reader_of(stream, held), random.Random(seed or 0)
        self._plies = min(plies or _DEFAULT_PLIES, _LONGEST_LINE)
        self._drawn: list[_Line] = []
        # After each line so far, the moves that still lead to a new one, with their weights.
        self._choices: dict[_Line, dict[chess.Move, int]] = {(): dict(self._moves(chess.Board()))}
        if not self._choices[()]:
            raise InputError(
                "this is no Polyglot book with a move from the starting position", code="book-empty"
            )

    def __getitem__(self, index: int) -> Opening:
        while len(self._drawn) <= index and self._choices[()]:
            self._drawn.append(self._draw())
        return Opening(moves=self._drawn[index % len(self._drawn)])

    def _draw(self) -> _Line:
        board = chess.Board()
        line: _Line = ()
        while len(line) < self._plies:
            if line not in self._choices:
                self._choices[line] = dict(self._moves(board))
            if not (choices := self._choices[line]):
                break
            [move] = self._random.choices(list(choices), list(choices.values()))
            board.push(move)
            line += (move,)
        for length in reversed(range(len(line))):
            choices = self._choices[line[:length]]
            del choices[line[length]]
            if choices:
                break
        return line

    def _moves(self, board: chess.Board) -> Iterator[tuple[chess.Move, int]]:
        """But for those of no weight, which a book advises against, and any that end the game."""
        for entry in self._book.find_all(board):
            if not _ends_the_game(board, entry.move):
                yield entry.move, entry.weight


def _reader_of(stream: BinaryIO, held: ExitStack) -> chess.polyglot.MemoryMappedReader:
    """python-chess maps a file. It gets a copy, since the book may be packed or change in play."""
    copy = Path(held.enter_context(tempfile.TemporaryDirectory()), "book.bin")
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file)
    try:
        return held.enter_context(chess.polyglot.open_reader(copy))
    except OSError:
        raise InputError("this is cut off, or is no Polyglot book", code="book-damaged") from None


def _ends_the_game(board: chess.Board, move: chess.Move) -> bool:
    board.push(move)
    verdict = by_rule(board)
    board.pop()
    return verdict is not None
