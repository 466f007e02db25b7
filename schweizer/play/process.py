"""An engine while it runs: starting it, asking it for a move, and ending it."""

import asyncio
import os
import shlex
import shutil
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import chess
from chess.engine import (
    INFO_SCORE,
    ConfigValue,
    EngineError,
    EngineTerminatedError,
    Limit,
    Option,
    Score,
)

from schweizer.errors import InputError
from schweizer.play.engines import Engine, OptionValue
from schweizer.play.keys import require_known
from schweizer.play.protocols import Timed, Uci, XBoard
from schweizer.play.tether import Tether

_TIME_TO_QUIT = 1.0
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}


class FaultError(Exception):
    """What an engine did to lose its game, and PGN's Termination for that."""

    def __init__(self, deed: str, termination: str) -> None:
        super().__init__(deed)
        self.termination = termination


class Reply(NamedTuple):
    """No move is a resignation. The score is from the mover's side."""

    move: chess.Move | None
    seconds: float
    score: Score | None
    depth: int | None


class Process:
    def __init__(self, engine: Engine, protocol: Timed) -> None:
        self.engine = engine
        self._protocol = protocol

    async def prepare(self, chess960: bool) -> None:
        """Raises FaultError if the engine fails, and InputError if it is set up wrongly."""
        engine, protocol = self.engine, self._protocol
        try:
            async with asyncio.timeout(engine.start_timeout):
                for line in engine.init:
                    protocol.send_line(line)
                await protocol.initialize()
                await protocol.configure(self._options())
                await protocol.ping()
        except TimeoutError:
            deed = f"does not answer {engine.protocol} in {engine.start_timeout:g} s"
            raise FaultError(deed, "abandoned") from None
        except EngineTerminatedError:
            raise self._crash() from None
        except EngineError as error:
            raise InputError(f'engine "{engine.name}" cannot be used: {error}') from None
        if chess960 and not protocol.plays_chess960:
            raise InputError(f'engine "{engine.name}" cannot play the Chess960 openings')
        if engine.nodes and not protocol.counts_nodes:
            raise InputError(
                f'engine "{engine.name}" cannot search by nodes; give it another limit'
            )

    async def reply(self, board: chess.Board, limit: Limit, allowed: float | None) -> Reply:
        """The engine's move within the seconds `allowed`, or with no clock within its timeout."""
        engine, protocol = self.engine, self._protocol
        patience = engine.timeout if allowed is None else allowed
        now = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(engine.start_timeout) as deadline:

                def wait(seconds: float) -> None:
                    if not deadline.expired():
                        deadline.reschedule(now() + seconds)

                protocol.on_go = lambda: wait(patience)
                protocol.on_move = lambda: wait(engine.start_timeout)
                played = await protocol.play(board, limit, info=INFO_SCORE)
        except TimeoutError:
            if allowed is not None and protocol.searching_since is not None:
                raise FaultError("loses on time", "time forfeit") from None
            raise FaultError("hangs", "abandoned") from None
        except EngineTerminatedError:
            raise self._crash() from None
        except EngineError as error:
            cause = str(error).partition(" in ")[0]
            raise FaultError(f"breaks the rules: {cause}", "rules infraction") from None
        finally:
            protocol.on_go = protocol.on_move = lambda: None
        if played.resigned:
            return Reply(None, 0, None, None)
        if not played.move:
            raise FaultError("breaks the rules: no move", "rules infraction")
        if allowed is not None and protocol.thought > allowed:
            raise FaultError("loses on time", "time forfeit")
        score = played.info["score"].relative if "score" in played.info else None
        if score is not None and engine.white_scores and board.turn == chess.BLACK:
            score = -score
        return Reply(played.move, protocol.thought, score, played.info.get("depth"))

    def _crash(self) -> FaultError:
        protocol = self._protocol
        code = protocol.transport.get_returncode() if protocol.transport else None
        said = f": {protocol.last_complaint}" if protocol.last_complaint else ""
        return FaultError(f"crashes with exit code {code}{said}", "abandoned")

    def _options(self) -> dict[str, ConfigValue]:
        where = f'engine "{self.engine.name}"'
        offered = {name.lower(): option for name, option in self._protocol.options.items()}
        unknown = [name for name in self.engine.options if name.lower() not in offered]
        require_known(unknown, list(self._protocol.options), where, "option")
        values = {}
        for name, value in self.engine.options.items():
            option = offered[name.lower()]
            typed = _typed(option, value)
            if not (option.is_managed() and typed in (option.default, False)):
                values[option.name] = typed
        return values


@asynccontextmanager
async def running(engine: Engine) -> AsyncIterator[Process]:
    """Starts the engine. When the block ends, nothing of it is left."""
    # python-chess reports here the lines that it cannot parse. The deadlines deal with those.
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)
    # A cluster's worker need not have the folder of the engines file.
    folder = Path(engine.home if Path(engine.home).is_dir() else ".").absolute()
    folder /= os.path.expanduser(engine.directory)  # noqa: PTH111 (Path's raises on ~nobody)
    command = _command(engine, folder)
    kind: type[Timed] = XBoard if engine.protocol == "xboard" else Uci
    tether = Tether()
    try:
        try:
            transport, protocol = await kind.popen(command, cwd=folder, **tether.popen_arguments)
        except OSError as error:
            raise _cannot_start(engine, f"{command[0]}: {error.strerror}") from None
        tether.attach(transport.get_pid())
        # A child of a crashed engine would keep its pipes open, and so hide the crash.
        protocol.on_exit = tether.cut
        try:
            yield Process(engine, protocol)
            if protocol.command is None and not protocol.returncode.done():
                await _briefly(asyncio.ensure_future(protocol.quit()))
        finally:
            tether.cut()
            await _briefly(protocol.returncode)
            with suppress(OSError):
                transport.close()
    finally:
        tether.cut()


def check_engines(engines: Sequence[Engine], chess960: bool) -> None:
    """Starts each engine and sets its options. Raises InputError for the first that fails."""

    async def check(engine: Engine) -> None:
        async with running(engine) as process:
            try:
                await process.prepare(chess960)
            except FaultError as fault:
                raise _cannot_start(engine, f"it {fault}; check its command and protocol") from None

    for engine in engines:
        asyncio.run(check(engine))


async def _briefly(future: asyncio.Future[Any]) -> None:
    await asyncio.wait([future], timeout=_TIME_TO_QUIT)


def _command(engine: Engine, folder: Path) -> list[str]:
    if not folder.is_dir():
        raise _cannot_start(engine, f"there is no directory {folder}")
    words = engine.command
    if isinstance(words, str):
        # A path with spaces needs no quotes if it has no arguments.
        words = (words,) if _program(words, folder) else _split(engine, words)
    if not words or (program := _program(words[0], folder)) is None:
        raise _cannot_start(engine, f'"{"".join(words[:1])}" is not found, or is not executable')
    return [program, *words[1:]]


def _split(engine: Engine, command: str) -> tuple[str, ...]:
    try:
        if sys.platform == "win32":
            return tuple(word.strip('"') for word in shlex.split(command, posix=False))
        return tuple(shlex.split(command))
    except ValueError:
        raise _cannot_start(engine, "a quote in its command is left open") from None


def _program(name: str, folder: Path) -> str | None:
    beside = shutil.which(str(folder / os.path.expanduser(name)))  # noqa: PTH111
    if beside or Path(name).name != name:
        return beside
    # Debian installs engines in /usr/games, which many a PATH lacks.
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    return found and str(Path(found).absolute())


def _typed(option: Option, value: OptionValue) -> ConfigValue:
    if option.type != "check":
        return option.parse(str(value).lower() if isinstance(value, bool) else value)
    if (switch := _SWITCHES.get(str(value).lower())) is None:
        raise EngineError(f"option {option.name!r} is true or false, not {value!r}")
    return switch


def _cannot_start(engine: Engine, cause: str) -> InputError:
    return InputError(f'engine "{engine.name}" does not start: {cause}')
