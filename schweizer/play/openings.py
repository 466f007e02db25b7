"""Opening books, as PGN or EPD."""

import io
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from schweizer.errors import InputError
from schweizer.formats.encoding import read_text
from schweizer.play.referee import by_rule

# A book may hold millions of openings. The others are parsed when their round comes.
_CHECKED_AT_ONCE = 200
_POSITION = re.compile(r"^[ \t]*(?:[1-8A-Za-z]{1,8}/){7}[1-8A-Za-z]{1,8}[ \t]+[wb]\b", re.MULTILINE)
_TAG = re.compile(r'\[\s*\w+\s*"')
_FIRST_MOVE = re.compile(r"1\s*\.(?!\.)")
_BRACE = re.compile(r"[{};]")
_NOT_A_MOVE = re.compile(r"(?m)^\[.*|\{[^}]*\}|;.*|(?<![\w/-])\d+\s*\.+|\.{2,}|[()]")
_WORD = re.compile(
    r"(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])?|[O0]-[O0](?:-[O0])?)[+#]?[!?]*"
    r"|1-0|0-1|1/2-1/2|\*|\$\d+|[-+=/!?]+"
)


class Opening(NamedTuple):
    fen: str = chess.STARTING_FEN
    moves: tuple[chess.Move, ...] = ()
    chess960: bool = False


class Book:
    """With a `seed` the order is shuffled, in the same way on every run."""

    def __init__(self, path: Path, plies: int | None = None, seed: int | None = None) -> None:
        self._source, self._plies = str(path), plies
        with path.open("rb") as stream:
            text = re.sub(r"\r+\n?", "\n", read_text(stream)).rstrip("\x1a")
        self._is_epd = path.suffix.lower() in (".epd", ".fen") or (
            not _TAG.search(text) and _POSITION.search(text) is not None
        )
        self._texts = list(_positions(text) if self._is_epd else _games(text))
        if not self._texts:
            raise InputError("there is no opening in it, as PGN or EPD", source=self._source)
        first = [self[index] for index in range(min(len(self._texts), _CHECKED_AT_ONCE))]
        self.has_chess960 = any(opening.chess960 for opening in first)
        if seed is not None:
            random.Random(seed).shuffle(self._texts)

    def __getitem__(self, index: int) -> Opening:
        """After its last opening the book starts again."""
        line, text = self._texts[index % len(self._texts)]
        try:
            board, moves = (_position(text), []) if self._is_epd else _game(text)
            if not board.is_valid():
                flaws = (board.status().name or "").lower().replace("_", " ").replace("|", ", ")
                raise ValueError(f"the position is illegal ({flaws})")
            opening = Opening(board.fen(), tuple(moves[: self._plies]), board.chess960)
            for move in opening.moves:
                board.push(move)
            if verdict := by_rule(board):
                raise ValueError(f"the game is over already ({verdict.reason})")
        except ValueError as error:
            raise InputError(f"this opening is unplayable: {error}", line, self._source) from None
        return opening


def _positions(text: str) -> Iterator[tuple[int, str]]:
    """Every line with a slash but remarks, so that a damaged position is not skipped."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count("/") > 2 and not line.lstrip().startswith(("#", ";", "%", "//")):
            yield number, line


def _position(text: str) -> chess.Board:
    """The operations of EPD mean nothing to a game, but for the two counters."""
    fields = text.replace(";", " ").split()
    counters = fields[4:6]
    if len(counters) < 2 or not all(map(str.isdigit, counters)):
        operations = dict(re.findall(r"\b(hmvc|fmvn)\s+(\d+)", text))
        counters = [operations.get("hmvc", "0"), operations.get("fmvn", "1")]
    board = chess.Board(" ".join(fields[:4] + counters))
    board.chess960 = board.has_chess960_castling_rights()
    return board


def _games(text: str) -> Iterator[tuple[int, str]]:
    """Splits the games, which python-chess merges where no blank line parts them."""
    start, lines, has_moves, in_comment = 0, list[str](), False, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        is_tag = not in_comment and bool(_TAG.match(line))
        if is_tag or (not in_comment and _FIRST_MOVE.match(line)):
            name = line.partition('"')[0]
            if has_moves or (is_tag and any(tag.startswith(f'{name}"') for tag in lines)):
                yield start, "\n".join(lines)
                lines, has_moves = [], False
        elif not lines or not line or (line.startswith(("%", "#")) and not in_comment):
            continue
        if not lines:
            start = number
        lines.append(line)
        if not is_tag:
            has_moves = has_moves or not (in_comment or line.startswith(";") or line[-1] == "}")
            has_moves = has_moves or line[0].isdigit()
            in_comment = _ends_in_comment(line, in_comment)
    if lines:
        yield start, "\n".join(lines)


def _ends_in_comment(line: str, in_comment: bool) -> bool:
    for mark in _BRACE.findall(line):
        if mark == ";" and not in_comment:
            break
        in_comment = mark != "}"
    return in_comment


class _Strict(chess.pgn.GameBuilder[chess.pgn.Game]):
    def handle_error(self, error: Exception) -> None:
        raise error


def _game(text: str) -> tuple[chess.Board, list[chess.Move]]:
    # python-chess skips what it cannot read, and would take the German Sf3 for a pawn's f3.
    for word in _NOT_A_MOVE.sub(" ", text).split():
        if not _WORD.fullmatch(word):
            raise ValueError(f'"{word[:40]}" is no move in English algebraic notation')
    game = chess.pgn.read_game(io.StringIO(text), Visitor=_Strict) or chess.pgn.Game()
    board = game.board()
    if board.uci_variant != "chess":
        raise ValueError("only standard chess and Chess960 are played")
    return board, list(game.mainline_moves())
