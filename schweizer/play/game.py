"""Plays one game, from fetching the engines to the finished PGN record."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

import chess

from schweizer.play.clock import Clock
from schweizer.play.engines import pool
from schweizer.play.engines.driver import Driver, FaultError, Reply, Thought
from schweizer.play.live import Ply
from schweizer.play.logs import dialogue_text
from schweizer.play.record import Fixture, Scoresheet, as_comment, game_pgn
from schweizer.play.referee import Verdict, adjudicated, by_rule, given_up

__all__ = ["Fixture", "PlayedGame", "Watcher", "play_game"]

# Is given the index of the first of some plies, and those plies.
Watcher = Callable[[int, tuple[Ply, ...]], None]


class PlayedGame(NamedTuple):
    """`last_lines` are the engines' after a fault, and `dialogue` is there if it was asked for.

    Only a game that was watched has its `plies`.
    """

    verdict: Verdict
    pgn: str
    last_lines: str = ""
    dialogue: str = ""
    plies: tuple[Ply, ...] = ()


class _UnwantedError(Exception):
    pass


def play_game(
    fixture: Fixture, watcher: Watcher | None = None, is_wanted: Callable[[], bool] = lambda: True
) -> PlayedGame | None:
    """Returns None if the game ceased to be wanted. Raises InputError for a wrong set-up."""
    try:
        return _Game(fixture, watcher, is_wanted).play()
    except _UnwantedError:
        return None


class _Game:
    def __init__(
        self, fixture: Fixture, watcher: Watcher | None, is_wanted: Callable[[], bool]
    ) -> None:
        self._fixture, self._watcher, self._is_wanted = fixture, watcher, is_wanted
        self._engines = {chess.WHITE: fixture.white, chess.BLACK: fixture.black}
        self._clocks = {colour: Clock(engine) for colour, engine in self._engines.items()}
        self._drivers: dict[chess.Color, Driver] = {}
        self._board = fixture.opening.start()
        # The moves that are written down, the position after them, and those that follow.
        self._plies: list[Ply] = []
        self._written = fixture.opening.start()
        self._unwritten: list[tuple[chess.Move, float | None, Thought, float | None]] = []
        # From White's side, one for each move that an engine made.
        self._scores: list[int | None] = []

    def play(self) -> PlayedGame:
        start = datetime.now().astimezone()
        try:
            verdict = self._play_out()
        except BaseException:
            self._kill_engines()
            raise
        if verdict.is_fault:
            self._kill_engines()
            return self._played(verdict, start)
        for driver in self._drivers.values():
            driver.end(verdict.result.value)
        played = self._played(verdict, start)
        pool.keep(list(self._drivers.values()))
        return played

    def _play_out(self) -> Verdict:
        board, rules = self._board, self._fixture.adjudication
        for move in self._fixture.opening.moves:
            self._clocks[board.turn].press(None)
            board.push(move)
            self._unwritten.append((move, None, Thought(), None))
        waiting = zip(self._engines, pool.take(list(self._engines.values())), strict=True)
        self._drivers = {colour: driver for colour, driver in waiting if driver}
        try:
            for colour in self._engines:
                self._seat(colour)
            self._show(0)
            while not (verdict := by_rule(board) or adjudicated(rules, board, self._scores)):
                self._look_up()
                colour = board.turn
                clocks = self._clocks[colour], self._clocks[not colour]
                reply = self._drivers[colour].reply(board, *clocks)
                if reply.move is None:
                    return given_up(board, colour, "resigns")
                self._make(reply.move, reply)
        except FaultError as fault:
            return given_up(board, colour, as_comment(str(fault)), fault.termination)
        return verdict

    def _seat(self, colour: chess.Color) -> None:
        """A process that fails after its last game is replaced. That is no fault in this one."""
        fixture = self._fixture
        if driver := self._drivers.get(colour):
            driver.pipe.forget(fixture.keeps_dialogue)
            driver.pipe.look_up = self._look_up
            try:
                driver.begin(fixture.opening)
                return
            except FaultError:
                driver.pipe.close()
        driver = pool.new_driver(self._engines[colour], fixture.keeps_dialogue)
        self._drivers[colour] = driver
        driver.pipe.look_up = self._look_up
        driver.start()
        driver.begin(fixture.opening)

    def _make(self, move: chess.Move, reply: Reply) -> None:
        board, score = self._board, reply.thought.score
        self._scores.append(score if score is None or board.turn == chess.WHITE else -score)
        clock = self._clocks[board.turn]
        clock.press(reply.seconds)
        board.push(move)
        self._unwritten.append((move, reply.seconds, reply.thought, clock.left))
        self._show(len(self._plies))

    def _write_down(self) -> None:
        """Many moves at once cost less than each alone, with the caches cold after a search."""
        for move, seconds, thought, clock in self._unwritten:
            san = self._written.san_and_push(move)
            self._plies.append(Ply(move.uci(), san, seconds, *thought, clock))
        self._unwritten.clear()

    def _show(self, start: int) -> None:
        if self._watcher:
            self._write_down()
            self._watcher(start, tuple(self._plies[start:]))

    def _look_up(self) -> None:
        if not self._is_wanted():
            raise _UnwantedError

    def _kill_engines(self) -> None:
        for driver in self._drivers.values():
            driver.pipe.close()

    def _played(self, verdict: Verdict, start: datetime) -> PlayedGame:
        self._write_down()
        drivers = self._drivers
        white, black = (drivers[side].own_name if side in drivers else "" for side in self._engines)
        sheet = Scoresheet(self._plies, verdict, start, datetime.now().astimezone(), (white, black))
        pasts = {chess.COLOR_NAMES[side].title(): d.pipe.past() for side, d in drivers.items()}
        return PlayedGame(
            verdict,
            game_pgn(self._fixture, sheet),
            dialogue_text(pasts, is_whole=False) if verdict.is_fault else "",
            dialogue_text(pasts, is_whole=True) if self._fixture.keeps_dialogue else "",
            tuple(self._plies) if self._watcher else (),
        )
