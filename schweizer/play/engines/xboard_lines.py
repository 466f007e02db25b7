"""Single lines of the XBoard protocol, read and written."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

import chess

from schweizer.play.engines.driver import Thought, mate_in
from schweizer.play.engines.options import Option

_FEATURE = re.compile(r'(\w+)\s*=\s*(?:"([^"]*)"|(\S+))')
_OPTION = re.compile(r"(.+?) -(button|save|reset|check|string|spin|combo|slider|file|path)\b(.*)")
_KINDS = {"slider": "spin", "save": "button", "reset": "button"}
_THINKING = re.compile(r"(\d{1,4})[.&]?\s+([-+]?\d{1,8})\s+\d+\s+(\d{1,20})\b")
_ILLEGAL = re.compile(r"(?:tellusererror\s+)?(?:illegal|invalid)\b", re.IGNORECASE)
_ERROR = re.compile(r"error|unknown|tellusererror", re.IGNORECASE)
_RESULT = re.compile(r"(1-0|0-1|1/2-1/2)(?:\s|$)")
_RESIGNATION = re.compile(r"(?:tellics\s+)?resign(?:\s|$)|(white|black|computer)\s+resigns\b", re.I)
_STANDARD_MATE = 100_000
# Older engines count down from a number of their own: a round one, or the largest of 16 bits.
_LOWEST_MATE = 9_900
_LARGEST_SHORT = 32_767


def features_in(line: str) -> list[tuple[str, str]]:
    # A prompt may stand before the first line.
    if not (start := re.search(r"(?:^|[:>\]]\s*)feature\s", line)) or line.startswith("#"):
        return []
    return [(name, text or word) for name, text, word in _FEATURE.findall(line, start.end())]


def offered_options(features: Mapping[str, str], declared: Iterable[str]) -> dict[str, Option]:
    """The protocol's own settings also go by their UCI names, for a field of both kinds."""
    options = {}
    for feature, name, alias in (("memory", "memory", "hash"), ("smp", "cores", "threads")):
        if features.get(feature) == "1":
            options[name] = options[alias] = Option(name, "spin", lowest=1, is_command=True)
    for kind in filter(None, features.get("egt", "").split(",")):
        option = Option(f"egtpath {kind}", "path", is_command=True)
        options[option.name] = options[f"{kind}path"] = option
    for match in filter(None, map(_OPTION.match, declared)):
        name, kind, rest = match[1], _KINDS.get(match[2], match[2]), match[3]
        numbers = [int(number) for number in re.findall(r"-?\d{1,20}", rest)]
        lowest, highest = numbers[1:] if kind == "spin" and len(numbers) == 3 else (None, None)
        choices = tuple(choice.strip().lstrip("*") for choice in rest.split("///"))
        options[name.lower()] = Option(name, kind, "", lowest, highest, choices)
    return options


def refusal_of(heard: Iterable[str], sent: Sequence[str]) -> str | None:
    """The line that refuses something sent. An error about anything else is mere talk."""
    words = {word for line in sent for word in line.split()[:2]}
    for line in heard:
        quoted = line.partition(":")[2].split()[:1]
        is_about_it = not words.isdisjoint(quoted)
        if (_ILLEGAL.match(line) and (is_about_it or not quoted)) or (
            _ERROR.match(line) and is_about_it
        ):
            return line[:200]
    return None


def result_in(line: str) -> str | None:
    return match[1] if (match := _RESULT.match(line)) else None


def is_resignation(line: str, colour: chess.Color) -> bool:
    """From the engine that has this colour. A result by which it loses is one too."""
    if match := _RESIGNATION.match(line):
        return (match[1] or "").lower() != chess.COLOR_NAMES[not colour]
    return result_in(line) == ("0-1" if colour == chess.WHITE else "1-0")


def thought_of(lines: Sequence[str], has_several_lines: bool) -> Thought:
    """The last exact score, or with several lines the best of the last depth.

    A line that ends in ! or ? is a bound, and counts only if there is no other.
    """
    told = [(match, line) for line in lines if (match := _THINKING.match(line))]
    if not told:
        return Thought()
    exact = [match for match, line in told if not line.endswith(("!", "?"))]
    chosen = exact[-1] if exact else told[-1][0]
    if has_several_lines and exact:
        chosen = max((m for m in exact if m[1] == chosen[1]), key=lambda m: _score(int(m[2])))
    return Thought(_score(int(chosen[2])), int(chosen[1]), int(told[-1][0][3]))


def _score(told: int) -> int:
    size = abs(told)
    if _STANDARD_MATE < size < _STANDARD_MATE + 900:
        moves = size - _STANDARD_MATE
    elif size > _LOWEST_MATE and (plies := _plies_to_mate(size)) < 100:
        moves = max((plies + 1) // 2 if told > 0 else plies // 2, 1)
    else:
        return told
    return mate_in(moves if told > 0 else -moves)


def _plies_to_mate(size: int) -> int:
    return _LARGEST_SHORT - size if 0 <= _LARGEST_SHORT - size < 100 else -size % 1000


def level_line(moves: int, base: float, increment: float = 0) -> str:
    minutes, seconds = divmod(math.ceil(base), 60)
    return f"level {moves} {minutes}:{seconds:02} {increment:.10g}"


def edit_lines(board: chess.Board, move_prefix: str) -> list[str]:
    """The older way to set up a position. Only a move can pass the turn, or allow en passant."""
    if board.ep_square is not None and board.has_legal_en_passant():
        forward = -8 if board.turn == chess.WHITE else 8
        push = chess.Move(board.ep_square - forward, board.ep_square + forward)
        before = board.copy(stack=False)
        before.set_piece_at(push.from_square, before.remove_piece_at(push.to_square))
        before.turn, before.ep_square = not board.turn, None
        return [*edit_lines(before, move_prefix), move_prefix + push.uci()]
    white, black = (
        [
            piece.symbol().upper() + chess.square_name(square)
            for square, piece in board.piece_map().items()
            if piece.color == colour
        ]
        for colour in (chess.WHITE, chess.BLACK)
    )
    turn = [] if board.turn == chess.WHITE else [f"{move_prefix}a2a3"]
    return [*turn, "edit", "#", *white, "c", *black, "."]
