"""A list of players as a spreadsheet exports it."""

import csv
import io
import re
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.formats.spelling import is_bye_name, name_key
from schweizer.model.arguments import MAX_NAME_LENGTH, MAX_PLAYERS, parse_rating
from schweizer.model.tournament import BYE_NAME

SEPARATORS = "\t;|,"
_HEADINGS = {
    "name": "name names player players playername fullname participant engine spieler teilnehmer"
    " naam nom nombre",
    "surname": "lastname surname familyname nachname",
    "forename": "firstname forename givenname vorname prénom",
    "rating": "rating elo rtg fiderating fideelo elorating rtgi fide dwz twz ecf uscf",
    "club": "club clubcity clubname team group family school verein",
}
_SUMMARIES = ("total", "totals", "sum", "summe", "average", "mean")
_UNRATED = ("unrated", "unr", "nr", "n/a", "nan", "na", "none", "null", "#n/a", "–", "—", "--")
_GROUPED_DIGITS = re.compile(r"\d{1,2}[,.'’\s]\d{3}(?=([.,]0+)?$)")


class Line(NamedTuple):
    number: int
    cells: list[str]


class Entrant(NamedTuple):
    name: str
    rating: int | None
    club: str | None


def read_entrants(text: str) -> list[Entrant]:
    """The columns are found by their headings or, with none, are name, rating and club."""
    columns, lines = _layout(text)
    if lines and heading_key(next(filter(None, lines[-1].cells))) in _SUMMARIES:
        lines.pop()
    entrants: dict[str, tuple[int, Entrant]] = {}
    for number, cells in lines:
        values = {role: "".join(cells[index : index + 1]) for role, index in columns.items()}
        name = _name(values, number)
        if name_key(name) in entrants:
            first = entrants[name_key(name)][0]
            raise InputError(f'"{name}" is also on line {first}; tell the two apart', number)
        entrant = Entrant(
            name, read_rating(values.get("rating", ""), number), values.get("club") or None
        )
        entrants[name_key(name)] = number, entrant
    if not 0 < len(entrants) <= MAX_PLAYERS:
        raise InputError(f"the list has {len(entrants)} players; it needs 1 to {MAX_PLAYERS}")
    return [entrant for _, entrant in entrants.values()]


def split_rows(text: str, separator: str) -> list[Line]:
    """The rows that are not empty, with each cell's spacing tidied."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    lines = []
    try:
        for row in reader:
            cells = [" ".join(cell.replace("\x1a", "").split()) for cell in row]
            if any(cells) and not cells[0].startswith("```"):
                lines.append(Line(reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"this is no CSV: {error}", reader.line_num) from None
    return lines


def require_text(text: str) -> None:
    if text.startswith(("PK\x03\x04", "ÐÏ\x11")) or "\0" in text:
        raise InputError("this is a workbook or another binary file; save the list as CSV")


def heading_key(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", cell.casefold())


def _layout(text: str) -> tuple[dict[str, int], list[Line]]:
    require_text(text)
    # Excel's own way of naming the separator.
    text = re.sub(r'\A"?sep=."?', "", text)
    tables = {separator: split_rows(text, separator) for separator in SEPARATORS}
    headed = [
        (len(columns), -index, -SEPARATORS.index(separator), columns, lines[index:])
        for separator, lines in tables.items()
        for index, line in enumerate(lines[:30])
        if {"name", "surname"} & (columns := find_columns(line.cells)).keys()
    ]
    if not headed:
        return _layout_without_headings(tables)
    *_, columns, (heading, *lines) = max(headed, key=lambda found: found[:3])
    for number, cells in lines:
        if any(cells[len(heading.cells) :]):
            raise InputError(
                "this row has more cells than there are headings; quote the name", number
            )
    return columns, [line for line in lines if line.cells != heading.cells]


def find_columns(cells: list[str]) -> dict[str, int]:
    words = [heading_key(cell) for cell in cells]
    columns = {}
    for role, headings in _HEADINGS.items():
        if known := [heading for heading in headings.split() if heading in words]:
            columns[role] = words.index(known[0])
    if "rating" not in columns and len(cells) > 1:
        like_one = (i for i, word in enumerate(words) if re.search("rating|^elo|elo$|^rtg", word))
        columns.update(zip(["rating"], like_one, strict=False))
    return columns


def _layout_without_headings(tables: dict[str, list[Line]]) -> tuple[dict[str, int], list[Line]]:
    for lines in tables.values():
        rated = [line for line in lines if re.match(r"\d", "".join(line.cells[1:2]))]
        if rated and not any(line.cells[0].isdigit() for line in rated):
            if rated[0] is not lines[0] and not any(lines[0].cells[1:]):
                raise InputError(
                    f'"{lines[0].cells[0]}" could be a title or an unrated player;'
                    " put the headings Name, Rating and Club above the players",
                    lines[0].number,
                )
            return {"name": 0, "rating": 1, "club": 2}, lines
    # One name a line, in which a comma is part of the name.
    lines = tables["\t"]
    for number, cells in lines:
        if any(cells[1:]) or re.search(r"[;|]|,.*,|^\d+,", cells[0]):
            raise InputError("put the headings Name, Rating and Club above the columns", number)
    return {"name": 0}, lines


def _name(values: dict[str, str], line: int) -> str:
    surname = values["surname" if "surname" in values else "name"]
    name = ", ".join(filter(None, (surname, values.get("forename"))))
    # The apostrophe that keeps a spreadsheet from taking a name for a formula.
    name = re.sub(r"^'(?=[=+\-@])", "", name)
    if name in ("", "?"):
        raise InputError("this row has no name", line)
    if is_bye_name(name):
        raise InputError(f'"{BYE_NAME}" is reserved for byes; remove this row', line)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"a name is longer than {MAX_NAME_LENGTH} characters", line)
    return name


def read_rating(text: str, line: int) -> int | None:
    if text.lower() in _UNRATED:
        return None
    # No rating is as low as 1.850, so the mark can only group thousands.
    if grouped := _GROUPED_DIGITS.match(text):
        text = re.sub(r"\D", "", grouped[0])
    try:
        return parse_rating(text.lstrip("'"))
    except ValueError as wanted:
        raise InputError(f'the rating must be {wanted} or empty, not "{text[:40]}"', line) from None
