"""The scoring lines of a TRF: JaVaFo's XXS, bbpPairings' BB? and TRF-2026's 162."""

import re
from collections.abc import Iterator
from decimal import Decimal

from schweizer.errors import InputError
from schweizer.formats.pgn.commands.escapes import Directive, command_named, directive
from schweizer.formats.trf.layout import points_column
from schweizer.formats.trf.statements import Statements
from schweizer.model.games import PLAYED, ByeKind, Mark
from schweizer.model.scores import Scoring
from schweizer.model.settings import Settings

# Everything is kept under the keys of XXS, the finest of the three.
_WIN, _DRAW, _LOSS, _UNPLAYED = "WW BW FW FPB", "WD BD HPB", "WL BL", "ZPB FL"
_DEFAULTS = {_WIN: Decimal(1), _DRAW: Decimal("0.5"), _LOSS: Decimal(0), _UNPLAYED: Decimal(0)}
_RESULTS = {"W": _WIN, "D": _DRAW, "L": _LOSS}
_KEYS = {
    "XXS": _RESULTS | {key: key for keys in (*_DEFAULTS, "PAB") for key in keys.split()},
    "162": _RESULTS | {"A": _UNPLAYED, "Z": _UNPLAYED, "P": "PAB", "X": ""},
    "BB": _RESULTS | {"Z": "ZPB", "F": "FL", "U": "PAB"},
}
SCORING_CODES = ("XXS", "162", *(f"BB{key}" for key in _KEYS["BB"]))


class ScoringLines:
    def __init__(self, statements: Statements | None = None) -> None:
        self._statements = statements or Statements()
        self._worth = {key: points for keys, points in _DEFAULTS.items() for key in keys.split()}
        self._line: int | None = None

    def read(self, code: str, text: str, line: int) -> None:
        self._line = line
        keys = _KEYS.get(code, _KEYS["BB"])
        # In record 162, a value of four characters touches its letter.
        words = re.findall(r"[A-Z]+|[^A-Z\s=]+", text.upper().replace(",", "."))
        words = words if code in _KEYS else [code[2], *words]
        if code == "XXS":
            # Only in the other two does the bye follow the win.
            self._worth.setdefault("PAB", Decimal(1))
        for key, value in zip(words[::2], [*words[1::2], ""], strict=False):
            if key not in keys or not re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,3}", value):
                raise InputError(
                    '"{key} {value}" is no scoring rule of a {record} line',
                    line,
                    code="bad-scoring",
                    key=key,
                    value=value,
                    record=code,
                )
            # A group speaks for its first key. A line for one of the others only refines it.
            self._statements.add(keys[key].partition(" ")[0], Decimal(value), line)
            self._worth.update(dict.fromkeys(keys[key].split(), Decimal(value)))

    def directives(self) -> Iterator[Directive]:
        if self._line is None:
            return
        worth = self._worth
        win, draw, loss = worth["WW"], worth["WD"], worth["WL"]
        must_be = {_WIN: win, "BD": draw, "BL": loss}
        if any(worth[key] != points for keys, points in must_be.items() for key in keys.split()):
            raise InputError(
                "this scoring cannot be followed: the colour must not matter, and an unplayed"
                " win must count as a win",
                self._line,
                code="scoring-unsupported",
            )
        yield directive(command_named("Points"), [str(win), str(draw), str(loss)], self._line)
        others = [
            ("ByePoints", worth.get("PAB", win), win),
            ("AbsencePoints", worth["ZPB"], 0),
            ("ForfeitPoints", worth["FL"], 0),
        ]
        # Unless it is both, the system would decide between a draw and half of a win.
        if worth["HPB"] != win / 2 or worth["HPB"] != draw:
            yield directive(command_named("HalfByePoints"), [str(worth["HPB"])], self._line)
        for name, points, usual in others:
            if points != usual:
                yield directive(command_named(name), [str(points)], self._line)


def scoring_lines(scoring: Scoring, has_open_games: bool) -> Iterator[str]:
    """Nothing for the usual scoring. Record 162 has one value for an absence and a forfeit."""
    values = _values(scoring)
    is_usual = values == _values(Scoring.of(Settings(), has_absences=True))
    if is_usual and not has_open_games:
        return
    win, draw, loss, bye, absence, forfeit = map(points_column, values)
    worth = {"W": win, "D": draw, "L": loss, "P": bye}
    finer = f"XXS W={win} D={draw} WL={loss} BL={loss} PAB={bye}"
    if scoring.absence or scoring.marks[Mark.FORFEIT_LOSS]:
        worth["A"] = absence
        finer += f" ZPB={absence} FL={forfeit}"
    if has_open_games:
        # As in the standings. A checker would otherwise expect a draw's points in the column.
        worth["X"] = points_column(0)
    yield "162  " + "    ".join(f"{key}{points:>4}" for key, points in worth.items())
    if not is_usual:
        yield finer


def _values(scoring: Scoring) -> tuple[int, ...]:
    played = (scoring.marks[mark] for mark in PLAYED)
    bye, forfeit = scoring.byes[ByeKind.ALLOCATED], scoring.marks[Mark.FORFEIT_LOSS]
    return (*played, bye, scoring.absence or 0, forfeit)
