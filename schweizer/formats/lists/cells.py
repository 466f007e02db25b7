"""Values as people and spreadsheets write them in a cell."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from enum import Enum
from statistics import fmean

from schweizer.errors import InputError
from schweizer.formats.lists.headings import heading_key
from schweizer.formats.lists.rows import UNCALCULATED, Row
from schweizer.model.arguments import parse_rating
from schweizer.model.profiles import PROFILE_PARSERS, parse_born, parse_club

_NOTHING = re.compile(
    r"[-–—?./_\s]*|#?n[/.][ad]\.?|none|null|nil|no ?club|unattached|unknown|kein(e|er| verein)?"
    r"|ohne( verein)?|vereinslos|aucune?|sans club|ninguno|sin club|nessuno|geen|ingen|brak"
    r"|senza (club|circolo)|sem clube|bez klubu|klubbl[øö]s|clubloos|unaffiliated|independent|нет",
    re.IGNORECASE,
)
# Among countries these are Norway and Namibia.
_ALSO_NOTHING = ("no", "na", "nan", "0", "false")
_ERROR = re.compile(rf"#[A-Z/0_]+[!?]|Err:\d+|{re.escape(UNCALCULATED)}")
_SUMMED = "(players|entries|entrants|participants|spieler|teilnehmer|ratings?|elo|rtg|fees?|paid)"
# As `heading_key` gives them.
_TOTAL = re.compile(
    r"(grand|sub)?(totals?|totale|totaal|totalt|gesamt|insgesamt|summe|razem|итого|всего|average"
    rf"|durchschnitt|mittelwert|moyenne|promedio|gemiddelde){_SUMMED}?\d*"
    rf"|(avg|mean|sum|sumof|numberof|noof|anzahl){_SUMMED}|{_SUMMED}(average|total|schnitt)"
)
_SIGNS_OF_SUMS = ("Ø", "⌀", "Σ", "∑")
_COUNT = re.compile(r"[^\d:]+: \d+|\d+ (players|entries|participants|spieler|teilnehmer)", re.I)
_FOOTNOTE = re.compile(
    r"https?://|www\.|chess-results|swiss-manager|©|^(\* |note:|source:|stand:)"
    r"|\b(exported|generated|printed|created) (on|at|by|from|with)\b|\blast updated?\b",
    re.IGNORECASE,
)
# These are surnames too.
_PERHAPS_TOTAL = (
    "sum",
    "mean",
    "count",
    "anzahl",
    "summa",
    "suma",
    "avg",
    "media",
    "schnitt",
    "srednia",
)

_MONTHS = "january february march april may june july august september october november december"
_TIME = re.compile(r"[ T]\d{1,2}:\d\d.*")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)\.?", re.ASCII)
_DAY_ZERO = date(1899, 12, 30)


class DateOrder(Enum):
    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"
    UNKNOWN = "unknown"


def is_nothing(text: str) -> bool:
    """Whether a cell only says that there is nothing to put in it."""
    return bool(_NOTHING.fullmatch(text))


def is_blank(text: str) -> bool:
    """As `is_nothing`, for a cell that cannot hold a country's two letters."""
    return is_nothing(text) or text.lower() in _ALSO_NOTHING


def is_error(text: str) -> bool:
    """Whether a spreadsheet failed to work the cell out."""
    return bool(_ERROR.fullmatch(text))


def is_total(row: Row, rows: Sequence[Row]) -> bool:
    """A word that is also a name makes a total only with a figure that sums the other rows up."""
    first, *others = row.filled
    key = heading_key(first)
    if key in _PERHAPS_TOTAL:
        above = [other for other in rows if other.line < row.line]
        return any(_sums_up(cell, [r.cell(i) for r in above]) for i, cell in enumerate(row.cells))
    is_count = not others and _COUNT.fullmatch(first)
    return bool(is_count or first in _SIGNS_OF_SUMS or _TOTAL.fullmatch(key))


def may_be_total(row: Row) -> bool:
    """With no figures to go by."""
    has_rating = any(len(cell) > 2 and cell[0].isdigit() for cell in row.cells)
    return is_total(row, ()) or (heading_key(row.filled[0]) in _PERHAPS_TOTAL and not has_rating)


def is_footnote(row: Row) -> bool:
    """Whether a row is a line that a server or a program adds below its table."""
    first, *others = row.filled
    is_prose = len(others) < 2 and not any(cell.isdigit() for cell in others)
    return is_prose and bool(_FOOTNOTE.search(first))


def unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", text)


def rating_of(text: str) -> int | None:
    """Raises ValueError, saying what a rating must be."""
    return None if is_blank(text) else parse_rating(text.lstrip("'"))


def read_rating(text: str, line: int, column: str = "", remedy: str | None = None) -> int | None:
    """`column` says where it stands, for the error."""
    try:
        return rating_of(text)
    except ValueError as wanted:
        raise InputError(
            'the rating must be {wanted} or empty, not "{text}"{column}',
            line,
            code="bad-rating",
            remedy=remedy,
            wanted=str(wanted),
            text=text[:40],
            column=column,
        ) from None


def profile_value(field: str, text: str, order: DateOrder = DateOrder.UNKNOWN) -> str:
    """A field of `Profile` in its one spelling. Raises ValueError, saying what it must be."""
    if is_blank(text):
        return ""
    if is_error(text):
        raise ValueError("a value")
    if field == "club":
        return parse_club(unguarded(text))
    text = unicodedata.normalize("NFKC", text).lstrip("'")
    if field == "born":
        return parse_born(_year_first(text, order))
    if field == "fide_id":
        text = _digits_of_id(text)
    return PROFILE_PARSERS[field](text.rstrip("."))


def date_order(heading: str, texts: Iterable[str]) -> DateOrder:
    """How a column's dates such as 03/04/2012 are meant: as its other dates or its heading show."""
    dates = [match for text in texts if (match := _YEAR_LAST.fullmatch(_TIME.sub("", text)))]
    has_day_first = any(int(match[1]) > 12 for match in dates)
    has_month_first = any(int(match[3]) > 12 for match in dates)
    if not has_day_first and not has_month_first:
        has_day_first = bool(re.search(r"(dd|tt|jj)\W?mm\W?[yja]", heading.lower()))
        has_month_first = bool(re.search(r"mm\W?dd\W?y", heading.lower()))
    if has_day_first == has_month_first:
        return DateOrder.UNKNOWN
    return DateOrder.DAY_FIRST if has_day_first else DateOrder.MONTH_FIRST


def is_ambiguous_date(text: str) -> bool:
    """Whether day and month could be either way round. With dots the day always comes first."""
    match = _YEAR_LAST.fullmatch(_TIME.sub("", text))
    if match is None or match[2] == ".":
        return False
    one, other = int(match[1]), int(match[3])
    return one != other and 1 <= one <= 12 and 1 <= other <= 12


def _sums_up(cell: str, column: list[str]) -> bool:
    """Whether it is their sum, mean or count."""
    figures = list(filter(None, map(_figure, column)))
    totals = (sum(figures), fmean(figures), len(figures), len(column)) if figures else ()
    return any(abs(_figure(cell) - total) < 1 for total in totals)


def _figure(text: str) -> float:
    if re.fullmatch("[0-9]{1,9}([.,][0-9]{1,2})?", text):
        return float(text.replace(",", "."))
    try:
        return rating_of(text) or 0
    except ValueError:
        return 0


def _digits_of_id(text: str) -> str:
    """From a link to the player's FIDE profile, or from a number as a spreadsheet shows it."""
    if link := re.search(r"fide\.com/\D*(\d+)", text):
        return link[1]
    if re.fullmatch(r"\d{1,3}([,.'’ ]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"[.,]00?$", "", text)


def _year_first(text: str, order: DateOrder) -> str:
    """The date as `parse_born` takes it. Only the year is kept of one that is ambiguous."""
    text = _TIME.sub("", text)
    if match := _YEAR_LAST.fullmatch(text):
        day, month, year = match[1], match[3], _full_year(match[4])
        if is_ambiguous_date(text) and order is DateOrder.UNKNOWN:
            return year
        if int(month) > 12 or (is_ambiguous_date(text) and order is DateOrder.MONTH_FIRST):
            day, month = month, day
        return f"{year}-{month}-{day}"
    if match := re.fullmatch(r"(\d{4})(\d\d)(\d\d)|(\d{4})\. ?(\d\d?)\. ?(\d\d?)\.", text):
        return "-".join(filter(None, match.groups()))
    text = re.sub(r"^(\d+)[.,]0+$", r"\1", text)
    if re.fullmatch(r"[1-5][0-9]{4}", text):
        # A date cell that has lost its format.
        return (_DAY_ZERO + timedelta(int(text))).isoformat()
    return _with_month_name(text) or text


def _with_month_name(text: str) -> str | None:
    """From "17 May 1990", "May 17, 1990" or "17-May-90". In other languages, the year alone."""
    numbers, words = re.findall(r"[0-9]+", text), re.findall(r"[^\W\d_]{3,}", text.lower())
    if not words or len(numbers) != 2 or len(numbers[1]) not in (2, 4):
        return None
    year = _full_year(numbers[1])
    for number, month in enumerate(_MONTHS.split(), 1):
        if month.startswith(words[0]):
            return f"{year}-{number}-{numbers[0]}"
    return year


def _full_year(digits: str) -> str:
    if len(digits) == 4:
        return digits
    year = 2000 + int(digits)
    return str(year if year <= date.today().year else year - 100)
