"""Translates the engines.json of cutechess into the tables of our own engines file."""

from typing import Any

from schweizer.errors import InputError
from schweizer.play.engines.options import require_known

_OUR_KEYS = {
    "command": "command",
    "protocol": "protocol",
    "workingDirectory": "directory",
    "initStrings": "init",
    "whitepov": "white_scores",
    "rating": "rating",
}
# These steer cutechess itself, and do not change how the engine plays.
_IGNORED = (
    "debug",
    "stderrFile",
    "timeoutScaleFactor",
    "validateClaims",
    "variants",
)


def named_entries(document: object) -> list[tuple[str, Any]]:
    if not isinstance(document, list):
        raise InputError(
            'a cutechess file is a list of engines: [{"name": ..., "command": ...}]',
            code="bad-cutechess-file",
        )
    for number, entry in enumerate(document, 1):
        if not isinstance(entry, dict) or not isinstance(entry.get("name"), str):
            raise InputError(
                'engine {number} in the list has no "name"',
                code="engine-without-name",
                number=number,
            )
    return [(entry["name"], entry) for entry in document]


def engine_table(name: str, entry: dict[str, Any]) -> dict[str, Any]:
    where = f'engine "{name}"'
    require_known(entry, ("name", "options", "ponder", "restart", *_OUR_KEYS, *_IGNORED), where)
    if entry.get("ponder"):
        raise InputError(
            '{where} has "ponder" on, but engines do not ponder here; turn it off',
            code="pondering",
            where=where,
        )
    table = {ours: entry[key] for key, ours in _OUR_KEYS.items() if entry.get(key)}
    if entry.get("restart") == "on":
        table["restart"] = True
    return table | {"options": _changed_options(entry.get("options") or [], where)}


def _changed_options(options: object, where: str) -> dict[str, Any]:
    """The GUI saves every option that the engine has, changed or not."""
    if not isinstance(options, list) or not all(
        isinstance(option, dict) and isinstance(option.get("name"), str) for option in options
    ):
        raise InputError(
            '"options" of {where} must be a list of {"name": ..., "value": ...}',
            code="bad-engine-options",
            where=where,
        )
    changed = {}
    for option in options:
        known = ("name", "value", "type", "default", "alias", "min", "max", "choices")
        require_known(option, known, f'option "{option["name"]}" of {where}')
        if option.get("type") != "button" and option.get("value") not in (
            None,
            option.get("default"),
        ):
            changed[option["name"]] = option["value"]
    return changed
