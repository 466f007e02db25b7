"""Tables as text, CSV or JSON. In each of them a name stays text."""

import io
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from schweizer.model.arguments import number_text

Row = Mapping[str, Any]

FORMATS = ("text", "csv", "json")

# Control characters, and the invisible ones that reorder or break a line.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def render(rows: Sequence[Row], form: str) -> str:
    """JSON keeps a row's nested mappings. The other formats give each inner key a column."""
    if form == "json":
        return as_json(rows)
    if not rows:
        return ""
    flat = [_flattened(row) for row in rows]
    columns = list({key: None for row in flat for key in row})
    cells = [[row.get(column) for column in columns] for row in flat]
    return _as_csv(columns, cells) if form == "csv" else _as_text(columns, cells)


def as_json(value: object) -> str:
    import json

    return json.dumps(value, indent=2, default=_json_number) + "\n"


def cell_text(value: object) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, tuple):
        return " ".join(map(cell_text, value))
    return number_text(value) if isinstance(value, Fraction | Decimal) else str(value)


def _flattened(row: Row) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in row.items():
        flat.update(value if isinstance(value, Mapping) else {key: value})
    return flat


def _json_number(value: Decimal | Fraction) -> int | float:
    return int(value) if value == int(value) else float(value)


def _as_csv(columns: list[str], cells: list[list[Any]]) -> str:
    def safe(value: object) -> str:
        # A spreadsheet would run such a cell as a formula.
        is_formula = isinstance(value, str) and _FORMULA.match(value)
        return f"'{value}" if is_formula else cell_text(value)

    import csv

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([map(safe, row) for row in (columns, *cells)])
    return out.getvalue()


def _as_text(columns: list[str], cells: list[list[Any]]) -> str:
    # rich's own tables wrap or cut long names to fit the terminal, and take seconds on a large
    # field.
    from rich.cells import cell_len

    heads = [_heading(column) for column in columns]
    padded = []
    for head, values in zip(heads, zip(*cells, strict=True), strict=True):
        texts = [printable(cell_text(value)) for value in values]
        is_numeric = not any(isinstance(value, str) for value in values)
        if is_numeric:
            texts = _with_points_aligned(texts)
        texts.insert(0, head)
        width = max(map(cell_len, texts))
        gaps = [" " * (width - cell_len(text)) for text in texts]
        sides = zip(gaps, texts, strict=True) if is_numeric else zip(texts, gaps, strict=True)
        padded.append([left + right for left, right in sides])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*padded, strict=True))


def _heading(key: str) -> str:
    """A key that starts with a space is a user's text, and is shown as it is."""
    if key.startswith(" "):
        return printable(key[1:])
    return "LOS" if key == "los" else key[:1].upper() + key[1:].replace("_", " ")


def _with_points_aligned(numbers: list[str]) -> list[str]:
    tails = [len(number) - len(number.partition(".")[0]) for number in numbers]
    longest = max(tails)
    return [number + " " * (longest - tail) for number, tail in zip(numbers, tails, strict=True)]
