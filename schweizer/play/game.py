"""Plays one game, from starting the engines to the finished PGN record."""

import asyncio
import datetime
import re
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from typing import NamedTuple

import chess
from chess.engine import Score
from chess.pgn import StringExporter

from schweizer.play.clock import Clock
from schweizer.play.engines import Engine
from schweizer.play.openings import Opening
from schweizer.play.process import FaultError, Process, Reply, running
from schweizer.play.referee import Adjudication, Verdict, adjudicated, by_rule, loss

_COLUMNS = 79
_LOOK_UP_EVERY = 0.25
# What an engine says goes into a comment. Recovery relies on a movetext without these.
_NOT_IN_COMMENTS = re.compile(r"[^ -~]|[%;\[{}]")


class Fixture(NamedTuple):
    """All that it takes to play a game, here or on another machine."""

    tags: Mapping[str, str]
    white: Engine
    black: Engine
    opening: Opening
    adjudication: Adjudication


class PlayedGame(NamedTuple):
    verdict: Verdict
    pgn: str


def play_game(fixture: Fixture, is_wanted: Callable[[], bool] = lambda: True) -> PlayedGame | None:
    """Returns None if the game ceased to be wanted. Raises InputError for a wrong set-up."""

    async def play_while_wanted() -> PlayedGame | None:
        task = asyncio.create_task(_Game(fixture).play())
        while is_wanted():
            if (await asyncio.wait([task], timeout=_LOOK_UP_EVERY))[0]:
                return task.result()
        return None

    return asyncio.run(play_while_wanted())


class _Game:
    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture
        self._engines = {chess.WHITE: fixture.white, chess.BLACK: fixture.black}
        self._clocks = {colour: Clock(engine) for colour, engine in self._engines.items()}
        self._board = chess.Board(fixture.opening.fen, chess960=fixture.opening.chess960)
        self._movetext = StringExporter(columns=_COLUMNS)
        self._date = datetime.date.today()

    async def play(self) -> PlayedGame:
        for move in self._fixture.opening.moves:
            self._make(move, "book", None)
        # Each game has new processes, so that none depends on the games before it.
        async with AsyncExitStack() as stack:
            processes = {
                colour: await stack.enter_async_context(running(engine))
                for colour, engine in self._engines.items()
            }
            verdict = await self._play_out(processes)
        return PlayedGame(verdict, self._record(verdict))

    async def _play_out(self, processes: Mapping[chess.Color, Process]) -> Verdict:
        board, rules = self._board, self._fixture.adjudication
        scores: list[Score | None] = []
        try:
            for colour in processes:
                await processes[colour].prepare(board.chess960)
            while not (verdict := by_rule(board) or adjudicated(rules, board, scores)):
                colour = board.turn
                clock = self._clocks[colour]
                limit = clock.limit(colour, self._clocks[not colour])
                reply = await processes[colour].reply(board, limit, clock.allowed)
                if reply.move is None:
                    return loss(colour, "resigns")
                score = reply.score
                scores.append(score if score is None or colour == chess.WHITE else -score)
                self._make(reply.move, _comment(reply), reply.seconds)
        except FaultError as fault:
            deed = _NOT_IN_COMMENTS.sub("?", str(fault))[: _COLUMNS - 12].strip()
            return loss(colour, deed, fault.termination)
        return verdict

    def _make(self, move: chess.Move, comment: str, seconds: float | None) -> None:
        self._clocks[self._board.turn].press(seconds)
        self._movetext.visit_move(self._board, move)
        self._movetext.visit_comment(comment)
        self._board.push(move)

    def _record(self, verdict: Verdict) -> str:
        self._movetext.visit_comment(verdict.reason)
        self._movetext.visit_result(verdict.result.value)
        head = StringExporter()
        for name, value in self._tags(verdict).items():
            head.visit_header(name, value)
        return f"{head.result()}\n\n{self._movetext.result()}\n\n"

    def _tags(self, verdict: Verdict) -> dict[str, str]:
        tags, white, black, opening, _ = self._fixture
        tags = {**tags, "Date": f"{self._date:%Y.%m.%d}", "Result": verdict.result.value}
        if opening.chess960:
            tags["Variant"] = "Chess960"
        if opening.chess960 or opening.fen != chess.STARTING_FEN:
            tags |= {"SetUp": "1", "FEN": opening.fen}
        controls = [_time_control(white), _time_control(black)]
        if controls[0] == controls[1]:
            tags["TimeControl"] = controls[0]
        else:
            tags["WhiteTimeControl"], tags["BlackTimeControl"] = controls
        plies = len(self._board.move_stack)
        return tags | {"PlyCount": str(plies), "Termination": verdict.termination}


def _time_control(engine: Engine) -> str:
    return f"1/{engine.movetime:g}" if engine.movetime else str(engine.tc or "-")


def _comment(reply: Reply) -> str:
    """Such as `+0.31/12 0.520s`, the form that the readers of cutechess's games know."""
    time = f"{reply.seconds:.3f}s"
    if reply.score is None:
        return time
    if (mate := reply.score.mate()) is None:
        score = f"{(reply.score.score() or 0) / 100:+.2f}"
    else:
        score = f"{'+' if reply.score > -reply.score else '-'}M{abs(mate)}"
    return f"{score}/{reply.depth or 0} {time}"
