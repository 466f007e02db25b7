"""From an engine's `command` and `directory` to a program that can be run, with no shell."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from schweizer.errors import InputError
from schweizer.play.engines.setup import Engine

_IS_WINDOWS = sys.platform == "win32"
_WINDOWS_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')

# Variables that were set for the sake of this process, with the value that an engine is to get.
overruled: dict[str, str | None] = {}


def environment() -> dict[str, str]:
    return {name: value for name, value in {**os.environ, **overruled}.items() if value is not None}


def folder_of(engine: Engine) -> Path:
    # A cluster's worker need not have the folder of the engines file.
    folder = Path(engine.home if Path(engine.home).is_dir() else ".").absolute()
    folder /= os.path.expanduser(engine.directory)  # noqa: PTH111 (Path's raises on ~nobody)
    if not folder.is_dir():
        raise cannot_start(engine, f"there is no directory {folder}")
    return folder


def command_of(engine: Engine) -> list[str]:
    words, folder = engine.command, folder_of(engine)
    if isinstance(words, str):
        # A path with spaces needs no quotes if it has no arguments.
        words = (words,) if _program(words, folder) else _split(engine, words)
    if not words or (program := _program(words[0], folder)) is None:
        raise cannot_start(engine, f'"{"".join(words[:1])}" is not found, or is not executable')
    return [program, *words[1:]]


def cannot_start(engine: Engine, cause: str) -> InputError:
    return InputError(
        'engine "{name}" does not start: {reason}',
        code="engine-does-not-start",
        name=engine.name,
        reason=cause,
    )


def _split(engine: Engine, command: str) -> tuple[str, ...]:
    """On Windows a backslash is part of a path, and a quote may open in the middle of a word."""
    try:
        if not _IS_WINDOWS:
            return tuple(shlex.split(command))
        if command.count('"') % 2 == 0:
            return tuple(word.replace('"', "") for word in _WINDOWS_WORD.findall(command))
    except ValueError:
        pass
    raise cannot_start(engine, "a quote in its command is left open")


def _program(name: str, folder: Path) -> str | None:
    path = str(folder / os.path.expanduser(name))  # noqa: PTH111
    # Before Python 3.12, `which` adds no extension to a name that has a folder.
    endings = [".exe", ".com", ".bat", ".cmd", ""] if _IS_WINDOWS else [""]
    beside = next(filter(None, (shutil.which(path + ending) for ending in endings)), None)
    if beside or Path(name).name != name:
        return beside
    # Debian installs engines in /usr/games, which many a PATH lacks.
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    return found and str(Path(found).absolute())
