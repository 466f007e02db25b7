"""Prize categories and prizes, as the organiser announces them."""

import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from schweizer.model.profiles import PROFILE_PARSERS

# The label of the prizes that are open to everyone.
OVERALL = "Overall"
# In a condition, it stands for a value that is not known.
UNKNOWN = "none"

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_ORDERED_FIELDS = ("rating", "born")
_FIELDS = (*_ORDERED_FIELDS, "sex", "federation", "club", "title")
_CONDITION = re.compile(r"([A-Za-z]+) *(<=|>=|!=|==|[<>=])(.*)")
_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})

_CURRENCY_WORDS = r"(?:euro|pound|dollar|franc|rupee)s?|kron[eo]r|(?:kr|fr|rs)\.?|zł|kč"
_CURRENCY = rf"(?:[A-Z]{{0,2}}[$€£¥₹₽₺₴]|[A-Z]{{3}}|(?i:{_CURRENCY_WORDS}))"
# Such as "500", "€1,000", "12.50 EUR", "200,-" or "100 + trophy".
_MONEY = re.compile(
    rf"{_CURRENCY}? ?([0-9]{{1,3}}(?:[,. '][0-9]{{3}}){{1,3}}|[0-9]{{1,12}})"
    rf"(?:[.,](?:([0-9]{{1,2}})|-))? ?{_CURRENCY}?(?: ?\+(.+))?"
)
_LIKE_MONEY = re.compile(rf"{_CURRENCY}? ?[0-9]+(?!\w)")
# Such as "500 300", which may be two prizes.
_LIKE_A_LIST = re.compile(r"[0-9]{3}[, ][0-9]{3}")


class Condition(NamedTuple):
    """It holds if the comparison does with any of the values; for `!=`, with all of them."""

    field: str
    comparison: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.field}{self.comparison}{'|'.join(self.values)}"


class Category(NamedTuple):
    """Those for whom every condition holds."""

    label: str
    conditions: tuple[Condition, ...] = ()


class Prize(NamedTuple):
    """`money` is 0 for a trophy, and `has_object` says whether there is something besides money."""

    text: str
    money: Decimal
    has_object: bool

    def __str__(self) -> str:
        return self.text

    @property
    def besides(self) -> str:
        """What is no money, and so cannot be shared."""
        match = _MONEY.fullmatch(self.text)
        return (match[3] or "").strip() if match else self.text

    @property
    def doubt(self) -> str | None:
        """Why whoever typed this may have meant something else."""
        if not self.money and _LIKE_MONEY.match(self.text):
            return "would be a thing, and no money that can be shared"
        if self.money and _LIKE_A_LIST.search(self.text):
            return f"would be one prize of {self.money:.0f}"
        return None

    def in_its_currency(self, money: Decimal) -> str:
        """Another sum, written as this one is."""
        figure = f"{money:.2f}".removesuffix(".00")
        if (match := _MONEY.fullmatch(self.text)) is None:
            return figure
        after = self.text[match.end(1) :].partition("+")[0].lstrip("0123456789.,-")
        return f"{self.text[: match.start(1)]}{figure}{after}".strip()


class PrizeList(NamedTuple):
    """The prizes of one category, from first place down."""

    category: Category
    prizes: tuple[Prize, ...]


def parse_condition(text: str) -> Condition:
    """Raises ValueError, saying what it must be."""
    match = _CONDITION.fullmatch(text.translate(_SIGNS))
    if match is None or match[1].lower() not in _FIELDS:
        raise ValueError(f"a comparison of {', '.join(_FIELDS)}, such as rating<1800 or sex=w")
    field, comparison = match[1].lower(), match[2].replace("==", "=")
    if field not in _ORDERED_FIELDS and comparison not in ("=", "!="):
        raise ValueError(f"{field}= or {field}!=, and a value")
    values = tuple(_parse_value(field, value.strip()) for value in match[3].split("|"))
    return Condition(field, comparison, values)


def parse_prize(text: str) -> Prize:
    if not text:
        raise ValueError("a sum of money, or a few words")
    if (match := _MONEY.fullmatch(text)) is None:
        return Prize(text, Decimal(), has_object=True)
    whole = re.sub("[^0-9]", "", match[1])
    return Prize(text, Decimal(f"{whole}.{match[2] or 0}"), has_object=match[3] is not None)


def prizes_in(text: str) -> list[Prize]:
    """As typed in one field. Where there is no semicolon, a comma and a space part them too."""
    parts = text.split(";") if ";" in text else re.split(r",(?: |$)", text)
    return [parse_prize(part.strip()) for part in parts if part.strip()]


def prizes_text(prizes: Sequence[Prize]) -> str:
    text = "; ".join(map(str, prizes))
    return text if prizes_in(text) == list(prizes) else f"{text};"


def _parse_value(field: str, text: str) -> str:
    if text.lower() == UNKNOWN:
        return UNKNOWN
    if not text:
        raise ValueError(f"a comparison with a value, or with {UNKNOWN}")
    if field != "rating":
        return PROFILE_PARSERS[field](text)
    if not re.fullmatch("[0-9]{1,5}", text):
        raise ValueError("a comparison with a whole number, such as rating<1800")
    return text
