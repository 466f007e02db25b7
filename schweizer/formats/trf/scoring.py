"""The scoring lines of a TRF: JaVaFo's XXS, bbpPairings' BB? and TRF-2026's 162."""

import re
from collections.abc import Iterator
from decimal import Decimal

from schweizer.errors import InputError
from schweizer.formats.pgn.escapes import Directive, command_named, directive

# Everything is kept under the keys of XXS, the finest of the three.
_WIN, _DRAW, _LOSS, _NOTHING = "WW BW FW FPB", "WD BD HPB", "WL BL", "FL ZPB"
_DEFAULTS = {_WIN: Decimal(1), _DRAW: Decimal("0.5"), _LOSS: Decimal(0), _NOTHING: Decimal(0)}
_RESULTS = {"W": _WIN, "D": _DRAW, "L": _LOSS}
_KEYS = {
    "XXS": _RESULTS | {key: key for keys in (*_DEFAULTS, "PAB") for key in keys.split()},
    "162": _RESULTS | {"A": _NOTHING, "Z": _NOTHING, "P": "PAB", "X": ""},
    "BB": _RESULTS | {"Z": "ZPB", "F": "FL", "U": "PAB"},
}
SCORING_CODES = ("XXS", "162", *(f"BB{key}" for key in _KEYS["BB"]))


class Scoring:
    def __init__(self) -> None:
        self._worth = {key: points for keys, points in _DEFAULTS.items() for key in keys.split()}
        self._line: int | None = None

    def read(self, code: str, text: str, line: int) -> None:
        self._line = line
        keys = _KEYS.get(code, _KEYS["BB"])
        words = text.upper().replace("=", " ").replace(",", ".").split()
        words = words if code in _KEYS else [code[2], *words]
        if code == "XXS":
            # Only in the other two does the bye follow the win.
            self._worth.setdefault("PAB", Decimal(1))
        for key, value in zip(words[::2], [*words[1::2], ""], strict=False):
            if key not in keys or not re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,3}", value):
                raise InputError(f'"{key} {value}" is no scoring rule of a {code} line', line)
            self._worth.update(dict.fromkeys(keys[key].split(), Decimal(value)))

    def directives(self) -> Iterator[Directive]:
        if self._line is None:
            return
        worth = self._worth
        win, draw, loss = worth["WW"], worth["WD"], worth["WL"]
        must_be = {_WIN: win, "BD": draw, "BL": loss, _NOTHING: Decimal(0)}
        if any(worth[key] != points for keys, points in must_be.items() for key in keys.split()):
            raise InputError(
                "this scoring cannot be followed: the colour must not matter, an unplayed win must"
                " count as a win, and an absence or a forfeit as nothing",
                self._line,
            )
        yield directive(command_named("Points"), [str(win), str(draw), str(loss)], self._line)
        if worth.get("PAB", win) != win:
            yield directive(command_named("ByePoints"), [str(worth["PAB"])], self._line)
        if worth["HPB"] != win / 2:
            yield directive(command_named("HalfByePoints"), [str(worth["HPB"])], self._line)
