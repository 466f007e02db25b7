"""Opening books, as PGN, EPD or Polyglot, compressed or not."""

import io
import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import chess

from schweizer.errors import InputError, blaming
from schweizer.formats.packing import content_of, only_file
from schweizer.formats.utf8 import read_text
from schweizer.play.books.polyglot import PolyglotLines
from schweizer.play.books.positions import Opening, Skill, skill_for
from schweizer.play.referee import by_rule

# A book may hold millions of openings. The others are parsed when their round comes.
_CHECKED_AT_ONCE = 200
_SUFFIXES = (".pgn", ".epd", ".fen", ".bin")
_POSITION = re.compile(r"^[ \t]*(?:[1-8A-Za-z]{1,8}/){7}[1-8A-Za-z]{1,8}[ \t]+[wb]\b", re.MULTILINE)
_TAG = re.compile(r'\[\s*\w+\s*"')
_FEN_TAG = re.compile(r'\[\s*FEN\s*"([^"]*)"')
_CHESS960_TAG = re.compile(r'\[\s*Variant\s*"[^"]*(?:960|fischer)', re.IGNORECASE)
_NAME_TAG = re.compile(r'\[\s*(ECO|Opening|Variation)\s*"((?:[^"\\\n]|\\.)*)"\s*\]')
_NAME_OPERATION = re.compile(r'\b(eco|id)\s+"([^"]*)"')
_FIRST_MOVE = re.compile(r"1\s*\.(?!\.)")
_BRACE = re.compile(r"[{};]")
_NOT_A_MOVE = re.compile(r"(?m)^\[.*|\{[^}]*\}|;.*|(?<![\w/-])\d+\s*\.+|\.{2,}|[()]")
_WORD = re.compile(
    r"(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])?|[O0]-[O0](?:-[O0])?)[+#]?[!?]*"
    r"|1-0|0-1|1/2-1/2|\*|\$\d+|[-+=/!?]+"
)


class Book:
    """With a `seed` the order is shuffled, in the same way on every run."""

    def __init__(self, path: Path, plies: int | None = None, seed: int | None = None) -> None:
        self._source, self._plies = str(path), plies
        self._polyglot: PolyglotLines | None = None
        self._texts: list[tuple[int, str]] = []
        self._unneeded: set[Skill] = set()
        with blaming(self._source), path.open("rb") as file:
            stream, member = content_of(file, _only_book)
            suffix = _suffix_of(Path(member or path))
            if suffix == ".bin":
                self._polyglot = PolyglotLines(stream, plies, seed)
                return
            text = re.sub(r"\r+\n?", "\n", read_text(stream)).rstrip("\x1a")
        self._is_epd = suffix in (".epd", ".fen") or (
            not _TAG.search(text) and _POSITION.search(text) is not None
        )
        self._texts = list(_positions(text) if self._is_epd else _games(text))
        if not self._texts:
            raise InputError(
                "there is no opening in it, as PGN or EPD; a Polyglot book is named *.bin",
                source=self._source,
                code="book-empty",
            )
        for line, text in self._texts[:_CHECKED_AT_ONCE]:
            self._parsed(line, text)
        if seed is not None:
            random.Random(seed).shuffle(self._texts)

    def __getitem__(self, index: int) -> Opening:
        """After its last opening the book starts again."""
        if self._polyglot:
            return self._polyglot[index]
        return self._parsed(*self._texts[index % len(self._texts)])

    def require_none_needs(self, skill: Skill, engine: str) -> None:
        """For an engine that lacks the skill. The whole book is searched, but only once."""
        if skill in self._unneeded:
            return
        for line, text in self._texts:
            # Rights that the position cannot have look like Chess960 until it is parsed.
            if self._skill_for(text) is skill and self._parsed(line, text).skill is skill:
                raise InputError(
                    'engine "{engine}" cannot {skill}, which this opening needs',
                    line,
                    self._source,
                    code="engine-cannot",
                    engine=engine,
                    skill=skill.value,
                )
        self._unneeded.add(skill)

    def _skill_for(self, text: str) -> Skill | None:
        if self._is_epd:
            return skill_for(text)
        if _CHESS960_TAG.search(text):
            return Skill.CHESS960
        return skill_for(fen[1]) if (fen := _FEN_TAG.search(text)) else None

    def _parsed(self, line: int, text: str) -> Opening:
        try:
            board, moves = (_position(text), []) if self._is_epd else _game(text)
            if not board.is_valid():
                flaws = (board.status().name or "").lower().replace("_", " ").replace("|", ", ")
                raise ValueError(f"the position is illegal ({flaws})")
            names = _position_names(text) if self._is_epd else _game_names(text)
            opening = Opening(board.fen(), tuple(moves[: self._plies]), board.chess960, names)
            for move in opening.moves:
                board.push(move)
            if verdict := by_rule(board):
                raise ValueError(f"the game is over already ({verdict.reason})")
        except ValueError as error:
            raise InputError(
                "this opening is unplayable: {reason}",
                line,
                self._source,
                code="opening-unplayable",
                reason=error,
            ) from None
        return opening


def _only_book(sizes: Mapping[str, int]) -> str:
    """Books are published with a README or a licence beside them."""
    books = {name: size for name, size in sizes.items() if name.lower().endswith(_SUFFIXES)}
    return only_file(books or sizes)


def _suffix_of(path: Path) -> str:
    """That of the book itself, as in "openings.bin.gz"."""
    return (path if path.suffix.lower() in _SUFFIXES else Path(path.stem)).suffix.lower()


def _position_names(text: str) -> tuple[tuple[str, str], ...]:
    tags = {"eco": "ECO", "id": "Opening"}
    return tuple((tags[code], name) for code, name in _NAME_OPERATION.findall(text))


def _game_names(text: str) -> tuple[tuple[str, str], ...]:
    names = [(tag, re.sub(r'\\([\\"])', r"\1", name)) for tag, name in _NAME_TAG.findall(text)]
    return tuple((tag, name) for tag, name in names if name != "?")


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
    """Splits the games, which python-chess merges where no blank line parts them.

    The scanner cannot serve here. It goes by tags, and a book may be bare lines of moves.
    """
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


def _game(text: str) -> tuple[chess.Board, list[chess.Move]]:
    # python-chess skips what it cannot read, and would take the German Sf3 for a pawn's f3.
    for word in _NOT_A_MOVE.sub(" ", text).split():
        if not _WORD.fullmatch(word):
            raise ValueError(f'"{word[:40]}" is no move in English algebraic notation')
    # It brings chess.engine and asyncio along, which a book of positions need not wait for.
    import chess.pgn

    class Strict(chess.pgn.GameBuilder[chess.pgn.Game]):
        def handle_error(self, error: Exception) -> None:
            raise error

    game = chess.pgn.read_game(io.StringIO(text), Visitor=Strict) or chess.pgn.Game()
    board = game.board()
    if board.uci_variant != "chess":
        raise ValueError("only standard chess and Chess960 are played")
    return board, list(game.mainline_moves())
