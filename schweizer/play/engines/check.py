"""The trial that an engine passes before it plays, so that no wrong set-up becomes its loss."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import chess

from schweizer.errors import InputError
from schweizer.play.books.positions import Opening, Skill
from schweizer.play.clock import Clock
from schweizer.play.engines import pool
from schweizer.play.engines.driver import TIME_FORFEIT, Driver, FaultError, Reply, Thought, overdue
from schweizer.play.engines.launch import cannot_start
from schweizer.play.engines.options import Option
from schweizer.play.engines.pipe import HEARD
from schweizer.play.engines.setup import Engine
from schweizer.play.logs import dialogue_text
from schweizer.play.tablebases import Tablebases

# In no engine's own book, so that it has to search.
_POSITION = Opening(moves=tuple(map(chess.Move.from_uci, ["a2a4", "h7h5", "a1a3", "h8h6"])))
# After so many seconds a search is asked to end, and it has as many again to do so.
_SHORT = 2.0
# One late move may be the doing of a busy machine.
_CHANCES_ON_TIME = 3


class Trial(NamedTuple):
    """`opening` is one of the book's, which the engine must take."""

    engine: Engine
    opening: Opening = Opening()
    tablebases: Tablebases | None = None
    keeps_dialogue: bool = False


class Findings(NamedTuple):
    """`engine` is how it has to be run. With a `refusal` it cannot play; a `doubt` only warns."""

    engine: Engine
    log: str
    refusal: str | None = None
    skills: frozenset[Skill] = frozenset()
    options: Mapping[str, Option] = {}
    doubt: str | None = None


def check_engine(trial: Trial) -> Findings:
    if trial.tablebases:
        trial.tablebases.require_tables()
    findings = _attempt(trial)
    engine = trial.engine
    seconds = engine.tc.increment if engine.tc else engine.movetime or 0
    if engine.protocol != "xboard" or not seconds % 1 or not (findings.refusal or findings.doubt):
        return findings
    # The protocol has no fractions. An engine may exit on one, or read it as 0 or as no limit.
    second = _attempt(trial._replace(engine=replace(engine, whole_seconds=True)))
    log = findings.log + second.log
    return (findings if findings.refusal and second.refusal else second)._replace(log=log)


def _attempt(trial: Trial, chances: int = _CHANCES_ON_TIME) -> Findings:
    engine = trial.engine
    pool.take([])
    try:
        driver = pool.new_driver(engine, trial.keeps_dialogue)
    except InputError as error:
        return Findings(engine, "", error.message)
    refusal, first, is_idle, is_late = None, None, False, False
    try:
        driver.start()
        driver.begin(trial.opening)
        first = _search(driver)
        is_idle = first is not None and _can_be_kept(driver, first)
    except InputError as error:
        refusal = error.message
    except FaultError as fault:
        refusal, is_late = _refusal(driver, fault), fault.termination == TIME_FORFEIT
    finally:
        if not is_idle:
            driver.pipe.close()
    log = dialogue_text({engine.name: driver.pipe.past()}, trial.keeps_dialogue)
    if is_idle:
        pool.keep([driver])
    if is_late and chances > 1:
        return _attempt(trial, chances - 1)
    skills, options = frozenset(driver.skills), driver.options
    return Findings(driver.engine, log, refusal, skills, options, first and _doubt(engine, first))


def _can_be_kept(driver: Driver, first: Reply) -> bool:
    """Tries a second game. If that goes wrong, the engine is to have a new process for each."""
    if driver.engine.restart or not driver.can_play_again:
        return False
    try:
        second = _search(driver)
    except FaultError as fault:
        if fault.termination == TIME_FORFEIT:
            raise
        second = None
    # Two searches to the same depth or count differ if the engine remembers the last game.
    is_timed = Clock(driver.engine).is_timed
    if second is None or not (is_timed or _are_alike(first, second)):
        driver.engine = replace(driver.engine, restart=True)
        return False
    return True


def _search(driver: Driver) -> Reply | None:
    """A new game with one search under the real limits. None if it had to be cut short."""
    engine, board, clock = driver.engine, _POSITION.start(), Clock(driver.engine)
    for move in _POSITION.moves:
        board.push(move)
    driver.begin(_POSITION)
    driver.ask(board, clock, clock)
    if reply := driver.answer(board, min(clock.patience, _SHORT)):
        if engine.movetime and reply.seconds > engine.movetime + engine.margin:
            raise overdue(clock)
        driver.end("*")
        return reply
    if clock.patience <= _SHORT:
        raise overdue(clock)
    _require_within_limits(engine, driver.thought())
    driver.hurry()
    # Not every engine listens while it thinks. One that shows its thinking is at work.
    for seconds in (2 * _SHORT, max(engine.start_timeout, 2 * _SHORT)):
        if driver.answer(board, min(clock.patience, seconds)):
            break
        if clock.patience <= seconds:
            raise overdue(clock)
        if driver.thought() != Thought():
            break
    else:
        raise FaultError("neither moves nor shows any thinking")
    return None


def _require_within_limits(engine: Engine, thought: Thought) -> None:
    """Engines count plies and nodes in their own ways, so only a gross excess tells."""
    if engine.depth and thought.depth and thought.depth > engine.depth + 3:
        raise FaultError(f"searches on past depth {engine.depth}")
    if engine.nodes and thought.nodes and thought.nodes > 2 * engine.nodes + 20_000:
        raise FaultError(f"searches on past {engine.nodes} nodes")


def _doubt(engine: Engine, reply: Reply) -> str | None:
    """An engine that does not know its kind of limit may think that it has no time at all."""
    _, depth, nodes = reply.thought
    if engine.depth or depth != 1:
        return None
    if engine.nodes and nodes and 20 * nodes < engine.nodes:
        return f'engine "{engine.name}" stops after {nodes} of its {engine.nodes} nodes'
    if engine.movetime and nodes and nodes < 100 and reply.seconds < 0.9 * engine.movetime:
        return f'engine "{engine.name}" stops at depth 1, long before its movetime is up'
    return None


def _are_alike(first: Reply, second: Reply) -> bool:
    return (first.move, first.thought) == (second.move, second.thought)


def _refusal(driver: Driver, fault: FaultError) -> str:
    engine = driver.engine
    said = driver.pipe.last_line(HEARD)
    deed = f'it {fault}, after saying "{said}"' if said else f"it {fault}"
    if not (driver.has_started and said):
        return cannot_start(engine, f"{deed}; check its command and protocol").message
    advice = ""
    if engine.protocol == "xboard" and engine.movetime and engine.movetime % 1:
        advice = "; try a movetime of whole seconds"
    elif fault.termination == TIME_FORFEIT:
        advice = "; give it another limit, or a wider margin"
    return f'engine "{engine.name}" fails a trial search: {deed}{advice}'
