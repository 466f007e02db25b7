"""A game of the file, move by move, with the scores and clocks that its comments hold."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

import chess
import chess.pgn

from schweizer.errors import ChangedError
from schweizer.event.file.editor import EventFile
from schweizer.event.file.splices import read_spans
from schweizer.formats.pgn.entries.contents import read_contents
from schweizer.formats.pgn.entries.table import Entry
from schweizer.formats.pgn.export import exported, tags_of
from schweizer.inference.source import Source
from schweizer.model.posted import PostedGame

# As `play`, cutechess and fastchess write it: +0.31/12 0.520s, tl=9.580s
_THOUGHT = re.compile(r"(?:([+-]?(?:M\d{1,9}|\d{1,9}\.\d{1,9}))/(\d{1,9}) )?\d[\d.]*s\b")
_TIME_LEFT = re.compile(r"\btl=(\d{1,9}(?:\.\d+)?)s")
_DETAILS = re.compile(r"(?:, \w+=(?:\"[^\"]*\"|[^,]*))*,? ?")
_OPENING_TAGS = ("ECO", "Opening", "Variation")


class GameKey(NamedTuple):
    """Names a game before and after it ends. `game` is its Game tag, or its place on the board."""

    round: int
    board: int
    game: int


class Move(NamedTuple):
    """`score` is the mover's, such as "+0.31" or "-M4", and `clock` the seconds left to them."""

    uci: str
    san: str
    score: str = ""
    depth: int | None = None
    clock: float | None = None
    is_book: bool = False


class Replay(NamedTuple):
    """`is_cut_short` if the record goes on with something that is no legal move."""

    start: chess.Board
    moves: tuple[Move, ...]
    opening: str = ""
    ending: str = ""
    is_cut_short: bool = False


class Recorded(NamedTuple):
    game: PostedGame
    entry: Entry


def has_moves(source: Source) -> bool:
    return source.pgn is not None and any(
        t.has_moves for t in source.pgn.contents.table.distinct_terms
    )


def recorded_games(source: Source) -> dict[GameKey, Recorded]:
    """The finished games that have moves, in the order of the file."""
    if source.pgn is None:
        return {}
    boards: dict[tuple[int, int], list[Recorded]] = defaultdict(list)
    for number in source.tournament.posted_rounds:
        for game, booking in source.pgn.bookings_of(number).items():
            if booking.is_finished_game and booking.entry.has_moves:
                boards[number, game.board].append(Recorded(game, booking.entry))
    found: dict[GameKey, Recorded] = {}
    for board, games in boards.items():
        # Those with a Game tag have first claim to their number.
        for each in sorted(games, key=lambda each: not each.entry.place):
            place = GameKey(*board, each.entry.place or each.game.place)
            while place in found:
                place = place._replace(game=place.game + 1)
            found[place] = each
    return dict(sorted(found.items(), key=lambda item: item[1].entry.start))


def read_replay(file: EventFile, entry: Entry) -> Replay:
    """Raises ChangedError if the record is no longer where it was."""
    with file.text() as chunks:
        (text,) = read_spans(chunks, [(entry.start, entry.end)])
    if entry.fingerprint not in read_contents([text], skip_unclear=True).table.fingerprint:
        raise ChangedError("the file has just been changed", code="changed")
    middle = entry.tags_end - entry.start
    end = (entry.token_start or entry.end) - entry.start
    tags = tags_of(text[:middle]) | {"Result": "*"}
    return replay_of(exported(tags, text[middle:end].decode()).decode())


def replay_of(pgn: str) -> Replay:
    game = chess.pgn.read_game(io.StringIO(pgn), Visitor=_Quiet) or chess.pgn.Game()
    try:
        start = game.board()
    except ValueError:
        return Replay(chess.Board(), (), is_cut_short=True)
    board = start.copy()
    nodes = list(takewhile(lambda node: node.move, game.mainline()))
    moves = tuple(_move(node, board.san_and_push(node.move)) for node in nodes)
    is_cut_short = bool(game.errors) or not all(game.mainline_moves())
    ending = _ending(game.end().comments, game.headers)
    return Replay(start, moves, opening_name(game.headers.items()), ending, is_cut_short)


def opening_name(tags: Iterable[tuple[str, str]]) -> str:
    names = dict(tags)
    return " · ".join(names[tag] for tag in _OPENING_TAGS if names.get(tag, "?").strip("? "))


class _Quiet(chess.pgn.GameBuilder[chess.pgn.Game]):
    """python-chess would log each fault to the terminal."""

    def handle_error(self, error: Exception) -> None:
        self.game.errors.append(error)


def _move(node: chess.pgn.ChildNode, san: str) -> Move:
    comment = " ".join(node.comments[:1]).strip()
    thought, time_left = _THOUGHT.match(comment), _TIME_LEFT.search(comment)
    score, depth = thought.groups() if thought else (None, None)
    return Move(
        node.move.uci(),
        san,
        score or "",
        int(depth) if depth else None,
        float(time_left[1]) if time_left else node.clock(),
        comment.startswith("book"),
    )


def ending_of(tags: Mapping[str, str], moves: str) -> str:
    """As in a `Replay`, without playing through the moves."""
    comments: list[str] = []
    while (moves := moves.rstrip()).endswith("}") and "{" in moves:
        moves, _, comment = moves[:-1].rpartition("{")
        comments.insert(0, comment)
    return _ending(comments, tags)


def _ending(comments: list[str], tags: Mapping[str, str]) -> str:
    return " ".join(_last_words(comments).split()) or tags.get("Termination", "")


def _last_words(comments: list[str]) -> str:
    """An engine game's last words. A person's remarks are not for the public, and stay out."""
    first = comments[0].strip() if comments else ""
    thought = _THOUGHT.match(first)
    if len(comments) > 1 and (thought or first == "book"):
        return comments[-1].strip()
    if thought and (details := _DETAILS.match(first, thought.end())):
        return first[details.end() :]
    return ""
