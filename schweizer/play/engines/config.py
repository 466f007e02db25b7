"""Reads the engines file: our TOML, or the JSON of cutechess."""

import json
import math
import re
import tomllib
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from schweizer.errors import InputError, blaming
from schweizer.errors.wording import listed
from schweizer.formats.spelling import is_bye_name, name_key
from schweizer.formats.utf8 import read_text
from schweizer.model.arguments import MAX_NAME_LENGTH
from schweizer.play.engines.cutechess import engine_table, named_entries
from schweizer.play.engines.options import require_known
from schweizer.play.engines.setup import Engine, OptionValue, TimeControl
from schweizer.views.tables import printable

Table = Mapping[str, Any]
# The defaults, and each engine's name and entry.
_Document = tuple[object, list[tuple[str, Any]]]

_LIMITS = ("tc", "movetime", "depth", "nodes")
_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class EnginesFile:
    """`overrides` holds parsed values, which replace those of [defaults].

    An entry is judged only when it is asked for, since a file may list many that never play.
    """

    def __init__(self, path: Path, overrides: Table | None = None) -> None:
        self._path = path
        with path.open("rb") as stream:
            text = re.sub(r"\r+\n?", "\n", read_text(stream)).rstrip("\x1a")
        self._is_json = path.suffix.lower() == ".json" or bool(_JSON.match(text))
        with blaming(str(path)), _shallow():
            defaults, self._entries = _from_json(text) if self._is_json else _from_toml(text)
            self._defaults = _merged(_parsed(defaults, "[defaults]"), overrides or {})
            if not self._entries:
                raise InputError(
                    'there is no engine; give each one a table such as [engines."Alpha"]',
                    code="no-engines",
                )
        self.names = [name.strip() for name, _ in self._entries]

    def engines(self, keys: Container[str] | None = None) -> list[Engine]:
        """All, or those whose names have these keys."""
        home, engines = str(self._path.absolute().parent), []
        with blaming(str(self._path)), _shallow():
            for name, entry in self._entries:
                if keys is None or name_key(name.strip()) in keys:
                    table = engine_table(name, entry) if self._is_json else entry
                    engines.append(_engine(name, table, self._defaults, home))
            _require_distinct(engines)
        return engines


def parse_value(key: str, value: object) -> Any:
    """Raises ValueError, saying what the value must be."""
    return _PARSERS[key](value)


@contextmanager
def _shallow() -> Iterator[None]:
    """Parsing a value, and showing it in a message, both take a call for each level."""
    try:
        yield
    except RecursionError:
        raise InputError(
            "the brackets or keys of this file are nested too deeply", code="engines-too-deep"
        ) from None


def _from_toml(text: str) -> _Document:
    document = _toml(text)
    require_known(document, ("defaults", "engines"), "the file")
    tables = document.get("engines")
    return document.get("defaults", {}), list(tables.items()) if isinstance(tables, dict) else []


def _toml(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _TOML_PLACE.fullmatch(str(error))
        cause, line = (place[1], place[2] and int(place[2])) if place else (str(error), None)
        faulty = text.split("\n")[line - 1] if line else ""
        if "\\" in faulty:
            cause += "; a path with backslashes goes in 'single quotes'"
        elif re.search("[\xa0“”‘’]", faulty):
            cause += "; the line has a no-break space or a curly quote"
        raise InputError(
            "this is not TOML: {reason}", line or None, code="no-toml", reason=cause
        ) from None
    except ValueError:
        raise _huge_number() from None


def _from_json(text: str) -> _Document:
    try:
        return {}, named_entries(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(
            "this is not JSON: {reason}", error.lineno, code="no-json", reason=error.msg
        ) from None
    except ValueError:
        raise _huge_number() from None


def _engine(name: str, table: object, defaults: Table, home: str) -> Engine:
    name = name.strip()
    where = f'engine "{name}"'
    unfit = name in ("", "?") or len(name) > MAX_NAME_LENGTH or printable(name) != name
    if unfit or is_bye_name(name):
        raise InputError(
            '"{name}" cannot be the name of a player; rename that engine',
            code="reserved-name",
            name=name[:40],
        )
    own = _parsed(table, where)
    values = _merged(defaults, own)
    if "command" not in values:
        raise InputError('{where} has no "command"', code="no-engine-command", where=where)
    if values.keys().isdisjoint(_LIMITS):
        raise InputError(
            "{where} has no limit; give it {limits}, or use an option such as --tc 10+0.1",
            code="no-engine-limit",
            where=where,
            limits=listed(_LIMITS, last="or"),
        )
    if "tc" in values and "movetime" in values:
        raise InputError(
            "{where} has both tc and movetime; keep one", code="engine-limits-clash", where=where
        )
    timed = "tc" in values or "movetime" in values
    if values.get("protocol") == "xboard" and "nodes" in values and timed:
        raise InputError(
            "{where} has both nodes and a time limit, which XBoard cannot combine",
            code="engine-limits-clash",
            where=where,
        )
    shared = frozenset(values["options"].keys() - own.get("options", {}).keys())
    return Engine(name=name, home=home, shared_options=shared, **values)


def _merged(defaults: Table, own: Table) -> Table:
    """Options add up, but a limit replaces the default one, whatever its kind."""
    replaced = () if own.keys().isdisjoint(_LIMITS) else _LIMITS
    options = {**defaults.get("options", {}), **own.get("options", {})}
    return {**{k: v for k, v in defaults.items() if k not in replaced}, **own, "options": options}


def _parsed(table: object, where: str) -> Table:
    if not isinstance(table, dict):
        raise InputError(
            "{where} must be a table of keys, such as command and tc",
            code="bad-engine-table",
            where=where,
        )
    if inner := next((k for k, v in table.items() if k.isdigit() and isinstance(v, dict)), None):
        raise InputError(
            '{where} is followed by ".{inner}"; put a name with a dot in quotes',
            code="dotted-engine-name",
            where=where,
            inner=inner,
        )
    require_known(table, _PARSERS, where)
    values = {}
    for key, value in table.items():
        try:
            values[key] = parse_value(key, value)
        except ValueError as wanted:
            shown = json.dumps(value, ensure_ascii=False, default=str)[:60]
            raise InputError(
                '"{key}" of {where} must be {wanted}, not {shown}',
                code="bad-engine-value",
                key=key,
                where=where,
                wanted=wanted,
                shown=shown,
            ) from None
    return values


def _require_distinct(engines: list[Engine]) -> None:
    seen: dict[str, Engine] = {}
    for engine in engines:
        if (first := seen.setdefault(name_key(engine.name), engine)) is not engine:
            if first.name == engine.name:
                raise InputError(
                    'two engines are named "{name}"; rename one',
                    code="engine-twice",
                    name=engine.name,
                )
            raise InputError(
                '"{name}" and "{other_name}" would be one player; rename one',
                code="engine-twice",
                name=first.name,
                other_name=engine.name,
            )


def _text(value: object) -> str:
    if not isinstance(value, str) or re.search(r"[\0\r\n]", value):
        raise ValueError("one line of text")
    return value.strip()


def _lines(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _command(value: object) -> str | tuple[str, ...]:
    words = value if isinstance(value, list) else [value]
    if not words or not all(isinstance(w, str) and "\0" not in w for w in words) or not words[0]:
        raise ValueError("a program with its arguments, as a string or a list of strings")
    return tuple(value) if isinstance(value, list) else _text(value)


def _protocol(value: object) -> str:
    names = {"uci": "uci", "xboard": "xboard", "winboard": "xboard", "cecp": "xboard"}
    if (name := names.get(str(value).strip().lower())) is None:
        raise ValueError('"uci" or "xboard"')
    return name


def _options(value: object) -> dict[str, OptionValue]:
    if not isinstance(value, dict) or any(isinstance(v, dict | list) for v in value.values()):
        raise ValueError("a table of numbers, strings and booleans, such as { Hash = 64 }")
    return {name: _option_value(given) for name, given in value.items()}


def _option_value(value: object) -> OptionValue:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if re.search(r"[\0\r\n]", str(value)):
        raise ValueError("a table whose strings have one line each")
    return value if isinstance(value, int) else str(value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def _count(highest: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not (number := _number(value)).is_integer() or not 1 <= number <= highest:
            raise ValueError(f"a whole number from 1 to {highest}")
        return int(number)

    return parse


def _seconds(lowest: float) -> Callable[[object], float]:
    def parse(value: object) -> float:
        text = str(value).strip()
        seconds = _number(text[:-2]) / 1000 if text.endswith("ms") else _number(text.rstrip("s"))
        if not lowest <= seconds <= 10**7:
            raise ValueError(f'at least {lowest} seconds, written as 0.5 or "500ms"')
        return seconds

    return parse


_PARSERS: dict[str, Callable[[object], Any]] = {
    "command": _command,
    "protocol": _protocol,
    "directory": _text,
    "options": _options,
    "init": _lines,
    "white_scores": _switch,
    "restart": _switch,
    "rating": _count(99_999),
    "tc": lambda value: TimeControl.parse(str(value)),
    "movetime": _seconds(0.001),
    "depth": _count(1000),
    "nodes": _count(10**15),
    "margin": _seconds(0),
    "timeout": _seconds(0.001),
    "start_timeout": _seconds(0.001),
}


def _huge_number() -> InputError:
    return InputError("a number in this file has thousands of digits", code="huge-number")
