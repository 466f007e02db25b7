"""UCI and XBoard as python-chess speaks them, with a stopwatch and a wider choice of engines.

Parsing every line of a search, and spelling out the game for each move, would double our cost.
"""

import abc
import logging
import re
import time
from collections.abc import Callable

import chess
from chess import engine

# python-chess logs every line that it did not expect, and engines chatter.
engine.LOGGER.addHandler(logging.NullHandler())
engine.LOGGER.propagate = False

_FEATURE_OPTION = re.compile(r'\boption="([^"]*)"')
_DEPTH_OR_SCORE = re.compile(r"\s(depth|score)\s+((?:cp\s+|mate\s+)?[-+]?\d+)")
_THINKING = re.compile(r"\s*(?P<depth>\d+)[.&]?\s+(?P<score>[-+]?\d+)\s+\d+\s+\d")
_OPTION = re.compile(r"(.+?) -(button|save|reset|check|string|spin|combo|slider|file|path)\b(.*)")


class Timed(engine.Protocol):
    """Times a search from `go` to the move, so that setting up a game costs the engine nothing."""

    move_word: str
    plays_chess960 = False
    counts_nodes = True

    def __init__(self) -> None:
        super().__init__()
        self.on_go: Callable[[], None] = lambda: None
        self.on_move: Callable[[], None] = lambda: None
        self.on_exit: Callable[[], None] = lambda: None
        self.thought = 0.0
        self.last_complaint = ""
        self.searching_since: float | None = None
        # The last depth and score that this search has told.
        self._latest: dict[str, str] = {}

    def send_line(self, line: str) -> None:
        if line == "go" or line.startswith("go "):
            self._latest = {}
            self.on_go()
            self.searching_since = time.perf_counter()
        super().send_line(line)

    def _line_received(self, line: str) -> None:
        if self.searching_since is not None and line.lstrip().startswith(self.move_word):
            self.thought = time.perf_counter() - self.searching_since
            self.searching_since = None
            self.on_move()
            if self._latest:
                super()._line_received(self._summary())
        super()._line_received(line)

    @abc.abstractmethod
    def _summary(self) -> str:
        """One line that says what `_latest` holds."""

    def error_line_received(self, line: str) -> None:
        self.last_complaint = line.strip()[:200] or self.last_complaint

    def process_exited(self) -> None:
        self.on_exit()


class Uci(Timed, engine.UciProtocol):
    move_word = "bestmove"

    def __init__(self) -> None:
        super().__init__()
        self._position_line = ""
        self._plies_sent = 0

    async def initialize(self) -> None:
        await super().initialize()
        self.plays_chess960 = "UCI_Chess960" in self.options
        # Or each default would be compared with itself before every move.
        self.target_config.clear()

    def send_line(self, line: str) -> None:
        if line.startswith("position "):
            self._position_line = line
        super().send_line(line)

    def _position(self, board: chess.Board) -> None:
        """A process plays one game, so each position is the last one and some more moves."""
        if self._plies_sent:
            moves = (move.uci() for move in board.move_stack[self._plies_sent :])
            self.send_line(" ".join([self._position_line, *moves]))
            self.board = board.copy(stack=False)
        else:
            super()._position(board)
        self._plies_sent = len(board.move_stack)

    def _line_received(self, line: str) -> None:
        if not line.startswith("info "):
            super()._line_received(line.partition(" ponder ")[0])
        else:
            self._latest.update(_DEPTH_OR_SCORE.findall(line.partition(" string ")[0]))

    def _summary(self) -> str:
        return " ".join(["info", *(f"{name} {value}" for name, value in self._latest.items())])


class XBoard(Timed, engine.XBoardProtocol):
    """python-chess refuses engines without `setboard`, and misreads option names with spaces."""

    move_word = "move "

    def __init__(self) -> None:
        super().__init__()
        self.features["setboard"] = 1
        self._has_setboard = False

    async def initialize(self) -> None:
        await super().initialize()
        self.plays_chess960 = "fischerandom" in str(self.features.get("variants")).split(",")
        self.counts_nodes = bool(self.features.get("nps"))

    def send_line(self, line: str) -> None:
        is_position = line.startswith("setboard ") and not self._has_setboard
        for each in self._edit(line.removeprefix("setboard ")) if is_position else [line]:
            super().send_line(each)

    def _line_received(self, line: str) -> None:
        if thinking := _THINKING.match(line):
            self._latest = thinking.groupdict()
            return
        if line.startswith("Error (unknown command)"):
            # The protocol lets an engine not know `easy`, `otim` and the like. It is no fault.
            return
        if line.lstrip().startswith("feature "):
            for text in _FEATURE_OPTION.findall(line):
                self._declare(text)
            self._has_setboard |= "setboard=1" in line
            line = _FEATURE_OPTION.sub("", line).replace("setboard=0", "")
        super()._line_received(line)

    def _summary(self) -> str:
        return f"{self._latest['depth']} {self._latest['score']} 0 0"

    def _declare(self, text: str) -> None:
        if not (match := _OPTION.match(text)):
            return
        name, kind, rest = match[1], match[2].replace("slider", "spin"), match[3]
        numbers = [int(number) for number in re.findall(r"-?\d+", rest)]
        lowest, highest = numbers[1:] if kind == "spin" and len(numbers) == 3 else (None, None)
        choices = [choice.strip().lstrip("*") for choice in rest.split("///")]
        self.options[name] = engine.Option(name, kind, None, lowest, highest, choices)

    def _edit(self, fen: str) -> list[str]:
        """The protocol's older way to set up a position, where only a move can pass the turn."""
        board = chess.Board(fen, chess960=True)
        prefix = "usermove " if self.features.get("usermove") else ""
        white, black = (
            [
                piece.symbol().upper() + chess.square_name(square)
                for square, piece in board.piece_map().items()
                if piece.color == colour
            ]
            for colour in (chess.WHITE, chess.BLACK)
        )
        return [*([] if board.turn else [f"{prefix}a2a3"]), "edit", "#", *white, "c", *black, "."]
