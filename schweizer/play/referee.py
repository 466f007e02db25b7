"""When a game is over: by the rules of chess, or by adjudication."""

from collections.abc import Sequence
from typing import NamedTuple

import chess
from chess.engine import Cp, Score

from schweizer.model.tournament import Result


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


def loss(colour: chess.Color, deed: str, termination: str = "normal") -> Verdict:
    result = Result.BLACK_WINS if colour == chess.WHITE else Result.WHITE_WINS
    return Verdict(result, f"{chess.COLOR_NAMES[colour].title()} {deed}", termination)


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
    rules: Adjudication, board: chess.Board, scores: Sequence[Score | None]
) -> Verdict | None:
    """`scores` has one from White's side for each move that an engine made."""
    if rules.resign and (last := _streak(scores, rules.resign)):
        bound = Cp(rules.resign.centipawns)
        if min(last) >= bound or max(last) <= -bound:
            return loss(max(last) <= -bound, "is lost, as both engines agree", "adjudication")
    is_late = board.fullmove_number > rules.draw_after
    if rules.draw and is_late and (last := _streak(scores, rules.draw)):
        bound = Cp(rules.draw.centipawns)
        if -bound <= min(last) and max(last) <= bound:
            return Verdict(Result.DRAW, "Drawn, as both engines agree", "adjudication")
    if rules.max_moves and len(scores) >= 2 * rules.max_moves:
        return Verdict(Result.DRAW, "Drawn at the move limit", "adjudication")
    return None


def _streak(scores: Sequence[Score | None], streak: Streak) -> list[Score]:
    """The scores of the last moves, or nothing unless each of them has one."""
    known = [score for score in scores[-2 * streak.moves :] if score is not None]
    return known if len(known) == 2 * streak.moves else []
