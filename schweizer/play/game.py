"""Plays one game, from starting the engines to the finished PGN record."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from datetime import date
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
        self._replies: list[Reply] = []

    async def play(self) -> PlayedGame:
        day = date.today()
        for move in self._fixture.opening.moves:
            self._make(move, None)
        # Each game has new processes, so that none depends on the games before it.
        async with AsyncExitStack() as stack:
            processes = {
                colour: await stack.enter_async_context(running(engine))
                for colour, engine in self._engines.items()
            }
            verdict = await self._play_out(processes)
        return PlayedGame(verdict, game_pgn(self._fixture, self._replies, verdict, day))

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
                self._replies.append(reply)
                self._make(reply.move, reply.seconds)
        except FaultError as fault:
            deed = _NOT_IN_COMMENTS.sub("?", str(fault))[: _COLUMNS - 12].strip()
            return loss(colour, deed, fault.termination)
        return verdict

    def _make(self, move: chess.Move, seconds: float | None) -> None:
        self._clocks[self._board.turn].press(seconds)
        self._board.push(move)


def game_pgn(fixture: Fixture, replies: Sequence[Reply], verdict: Verdict, day: date) -> str:
    """The record of a game, in the layout that `recovery` knows."""
    opening = fixture.opening
    moves = [(move, "book") for move in opening.moves]
    moves += [(reply.move, _comment(reply)) for reply in replies if reply.move]
    exporter = StringExporter(columns=_COLUMNS)
    tags = {**fixture.tags, "Date": f"{day:%Y.%m.%d}", "Result": verdict.result.value}
    tags |= _conditions(fixture) | {"PlyCount": str(len(moves)), "Termination": verdict.termination}
    for name, value in tags.items():
        exporter.visit_header(name, value)
    exporter.end_headers()
    board = chess.Board(opening.fen, chess960=opening.chess960)
    for move, comment in moves:
        exporter.visit_move(board, move)
        exporter.visit_comment(comment)
        board.push(move)
    exporter.visit_comment(verdict.reason)
    exporter.visit_result(verdict.result.value)
    return exporter.result() + "\n\n"


def _conditions(fixture: Fixture) -> dict[str, str]:
    opening = fixture.opening
    tags = {"Variant": "Chess960"} if opening.chess960 else {}
    if opening.chess960 or opening.fen != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": opening.fen}
    white, black = _time_control(fixture.white), _time_control(fixture.black)
    if white == black:
        return tags | {"TimeControl": white}
    return tags | {"WhiteTimeControl": white, "BlackTimeControl": black}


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
