"""Openings drawn from a Polyglot book, by its weights and each line only once."""

import random
import struct
from bisect import bisect_left
from collections.abc import Iterator

import chess
from chess.polyglot import zobrist_hash

from schweizer.errors import InputError
from schweizer.play.positions import Opening
from schweizer.play.referee import by_rule

# A position's key, a move, its weight, and four bytes that nobody uses.
_ENTRY = struct.Struct(">QHH4x")
_DEFAULT_PLIES = 16
_LONGEST_LINE = 200

_Line = tuple[chess.Move, ...]


class PolyglotLines:
    """The same seed gives the same lines in the same order."""

    def __init__(self, data: bytes, plies: int | None, seed: int | None) -> None:
        if len(data) % _ENTRY.size:
            raise InputError("this is cut off, or is no Polyglot book")
        self._data, self._random = data, random.Random(seed or 0)
        self._plies = min(plies or _DEFAULT_PLIES, _LONGEST_LINE)
        self._drawn: list[_Line] = []
        # After each line so far, the moves that still lead to a new one, with their weights.
        self._choices: dict[_Line, dict[chess.Move, int]] = {(): dict(self._moves(chess.Board()))}
        if not self._choices[()]:
            raise InputError("this is no Polyglot book with a move from the starting position")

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
        key, offsets = zobrist_hash(board), range(0, len(self._data), _ENTRY.size)
        first = bisect_left(offsets, key, key=lambda at: _ENTRY.unpack_from(self._data, at)[0])
        for offset in offsets[first:]:
            found, bits, weight = _ENTRY.unpack_from(self._data, offset)
            if found != key:
                return
            if weight and (move := _playable(board, bits)):
                yield move, weight


def _playable(board: chess.Board, bits: int) -> chess.Move | None:
    promotion = bits >> 12
    try:
        # Castling is written as the king taking its rook, which `find_move` understands.
        move = board.find_move(bits >> 6 & 63, bits & 63, promotion + 1 if promotion else None)
    except ValueError:
        return None
    board.push(move)
    is_over = by_rule(board)
    board.pop()
    return None if is_over else move
