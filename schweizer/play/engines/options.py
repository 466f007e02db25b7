"""The options that an engine offers, and the values that it is to be sent."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.errors.wording import listed
from schweizer.formats.spelling import did_you_mean
from schweizer.play.engines.setup import Engine, OptionValue

_SWITCHES = {"true": True, "1": True, "false": False, "0": False}
# Options that would change the kind of game, with the one value that does not.
_OURS = {"ponder": "false", "uci_chess960": "false", "uci_variant": "chess"}


class Option(NamedTuple):
    """`kind` is "check", "spin", "combo" or "button". Any other takes text."""

    name: str
    kind: str
    default: str = ""
    lowest: int | None = None
    highest: int | None = None
    choices: tuple[str, ...] = ()
    # XBoard has commands of their own for some settings.
    is_command: bool = False


def values_for(engine: Engine, offered: Mapping[str, Option]) -> dict[Option, OptionValue]:
    """`offered` goes by lower-case names. An option from [defaults] that it lacks is left out."""
    where = f'engine "{engine.name}"'
    own = [name for name in engine.options if name not in engine.shared_options]
    unknown = [name for name in own if name.lower() not in offered]
    require_known(unknown, dict.fromkeys(o.name for o in offered.values()), where, "option")
    values = {}
    for name, value in engine.options.items():
        if option := offered.get(name.lower()):
            try:
                values[option] = _typed(option, value)
            except ValueError as wanted:
                raise InputError(
                    'option "{name}" of {where} must be {wanted}, not "{value}"',
                    code="bad-option-value",
                    name=option.name,
                    where=where,
                    wanted=wanted,
                    value=value,
                ) from None
    return {option: value for option, value in values.items() if option.name.lower() not in _OURS}


def _typed(option: Option, value: OptionValue) -> OptionValue:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if (ours := _OURS.get(option.name.lower())) and text.lower() not in (ours, "0"):
        raise ValueError(f"{ours}, since `play` sets it")
    if option.kind in ("check", "button"):
        if text.lower() not in _SWITCHES:
            raise ValueError("true or false")
        return _SWITCHES[text.lower()]
    if option.kind == "spin":
        return _number(option, text)
    if option.kind == "combo" and option.choices and text not in option.choices:
        for choice in option.choices:
            if choice.lower() == text.lower():
                return choice
        raise ValueError(listed(option.choices, 30, last="or"))
    return text


def _number(option: Option, text: str) -> int:
    if not re.fullmatch(r"\s*[-+]?[0-9]{1,20}\s*", text):
        raise ValueError("a whole number")
    if option.lowest is not None and int(text) < option.lowest:
        raise ValueError(f"at least {option.lowest}")
    if option.highest is not None and int(text) > option.highest:
        raise ValueError(f"at most {option.highest}")
    return int(text)


def require_known(
    keys: Iterable[str], known: Collection[str], where: str, noun: str = "key"
) -> None:
    for key in keys:
        if key not in known:
            advice = did_you_mean(key, known) or f"; it has {listed(known, 30) or 'none'}"
            raise InputError(
                '{where} has no {noun} "{key}"{advice}',
                code="unknown-key",
                where=where,
                noun=noun,
                key=key,
                advice=advice,
            )
