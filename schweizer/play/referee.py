"""When a game is over: by the rules of chess, or by adjudication."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from schweizer.formats.pgn.faults import CANNOT_BE_MATED
from schweizer.model.games import Result
from schweizer.play.tablebases import Tablebases

# So that what follows it fits into the one line of a comment.
_LONGEST_DEED = 45


class Verdict(NamedTuple):
    result: Result
    reason: str
    termination: str = "normal"

    @property
    def is_fault(self) -> bool:
        return self.termination not in ("normal", "adjudication")


class Streak(NamedTuple):
    """A bound on both engines' scores, for so many moves of each in a row."""

    centipawns: int
    moves: int


class Adjudication(NamedTuple):
    """`draw_after` is a move number. `max_moves` counts from the end of the opening."""

    resign: Streak | None = None
    draw: Streak | None = None
    draw_after: int = 0
    max_moves: int | None = None
    tablebases: Tablebases | None = None


def loss(colour: chess.Color, deed: str, termination: str = "normal") -> Verdict:
    result = Result.BLACK_WINS if colour == chess.WHITE else Result.WHITE_WINS
    return Verdict(result, f"{chess.COLOR_NAMES[colour].title()} {deed}", termination)


def given_up(
    board: chess.Board, colour: chess.Color, deed: str, termination: str = "normal"
) -> Verdict:
    """By resignation or fault. It is a draw if the other cannot mate [Laws 5.1.2, 6.9, 7.5.5]."""
    if not board.has_insufficient_material(not colour):
        return loss(colour, deed, termination)
    deed = deed.replace("loses on time", "runs out of time")[:_LONGEST_DEED].strip()
    return loss(colour, f"{deed}, but {CANNOT_BE_MATED}", termination)._replace(result=Result.DRAW)


def by_rule(board: chess.Board) -> Verdict | None:
    """Draws that a player could claim are claimed at once."""
    if not any(board.generate_legal_moves()):
        is_mate = board.is_check()
        return loss(board.turn, "is mated") if is_mate else Verdict(Result.DRAW, "Stalemate")
    if board.is_insufficient_material():
        return Verdict(Result.DRAW, "Insufficient material")
    if board.halfmove_clock >= 100:
        return Verdict(Result.DRAW, "Fifty moves")
    if board.halfmove_clock >= 8 and board.is_repetition():
        return Verdict(Result.DRAW, "Threefold repetition")
    return None


def adjudicated(
    rules: Adjudication, board: chess.Board, scores: Sequence[int | None]
) -> Verdict | None:
    """`scores` has one from White's side for each move that an engine made."""
    if rules.tablebases and scores and (outcome := rules.tablebases.outcome(board)) is not None:
        if outcome == 0:
            return Verdict(Result.DRAW, "Drawn by the tablebases", "adjudication")
        loser = board.turn if outcome < 0 else not board.turn
        return loss(loser, "is lost by the tablebases", "adjudication")
    if rules.resign and (last := _streak(scores, rules.resign)):
        bound = rules.resign.centipawns
        if min(last) >= bound or max(last) <= -bound:
            loser = chess.BLACK if last[0] > 0 else chess.WHITE
            return loss(loser, "is lost, as both engines agree", "adjudication")
    is_late = board.fullmove_number > rules.draw_after
    if rules.draw and is_late and _is_level(board, scores, rules.draw):
        return Verdict(Result.DRAW, "Drawn, as both engines agree", "adjudication")
    if rules.max_moves and len(scores) >= 2 * rules.max_moves:
        return Verdict(Result.DRAW, "Drawn at the move limit", "adjudication")
    return None


def _is_level(board: chess.Board, scores: Sequence[int | None], streak: Streak) -> bool:
    """A capture or pawn move starts the count again, and is its first ply, as in fastchess."""
    if board.halfmove_clock + 1 < 2 * streak.moves:
        return False
    last = _streak(scores, streak)
    return bool(last) and max(map(abs, last)) <= streak.centipawns


def _streak(scores: Sequence[int | None], streak: Streak) -> list[int]:
    """The scores of the last moves, or nothing unless each of them has one."""
    known = [score for score in scores[-2 * streak.moves :] if score is not None]
    return known if len(known) == 2 * streak.moves else []
