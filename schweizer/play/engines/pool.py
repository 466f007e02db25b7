"""The engines that this process keeps running between games."""

import threading
from collections.abc import Iterable, Sequence

from schweizer.play.engines.driver import Driver
from schweizer.play.engines.setup import Engine
from schweizer.play.engines.uci import Uci
from schweizer.play.engines.xboard import XBoard

# While others play, only so many engines wait, and none with a larger hash table in megabytes.
_MOST_WAITING = 6
_LARGEST_HASH = 256
# A cluster's worker outlives the event, and may never hear that it is over.
_TIME_TO_WAIT = 30.0

_lock = threading.Lock()
_waiting: list[Driver] = []
_timers: list[threading.Timer] = []


def new_driver(engine: Engine, keeps_dialogue: bool) -> Driver:
    return (XBoard if engine.protocol == "xboard" else Uci)(engine, keeps_dialogue)


def take(engines: Sequence[Engine]) -> list[Driver | None]:
    """For each engine a process that waits, if there is one. Makes room among the others."""
    taken = []
    with _lock:
        for engine in engines:
            driver = next((each for each in _waiting if each.engine == engine), None)
            taken.append(driver)
            if driver:
                _waiting.remove(driver)
        staying = [driver for driver in _waiting if _is_small(driver.engine)][-_MOST_WAITING:]
        leaving = [driver for driver in _waiting if driver not in staying]
        _waiting[:] = staying
    _dismiss(leaving)
    return taken


def keep(drivers: Sequence[Driver]) -> None:
    """Takes back engines that have done nothing wrong."""
    staying = [d for d in drivers if d.can_play_again and not d.engine.restart]
    with _lock:
        _waiting.extend(staying)
        while _timers:
            _timers.pop().cancel()
        _timers.append(timer := threading.Timer(_TIME_TO_WAIT, dismiss_all))
        timer.daemon = True
        timer.start()
    _dismiss(driver for driver in drivers if driver not in staying)


def dismiss_all() -> None:
    with _lock:
        leaving = _waiting[:]
        _waiting.clear()
    _dismiss(leaving)


def _dismiss(drivers: Iterable[Driver]) -> None:
    for driver in drivers:
        driver.quit()


def _is_small(engine: Engine) -> bool:
    sizes = [str(v) for name, v in engine.options.items() if name.lower() in ("hash", "memory")]
    return all(size.isdecimal() and int(size) <= _LARGEST_HASH for size in sizes)
