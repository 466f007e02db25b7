"""The dates and the time control of an event, as people and other programs write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime

from schweizer.model import dates
from schweizer.model.arguments import Argument

# 01/03/2026 is missing, since it is January for some and March for others.
_ORDER_BY_SHAPE = {
    r"\d{4}([-/.] ?\d+){2}": dates.YEAR_FIRST,
    r"(\d+\. ?){2}\d{4}": dates.DAY_FIRST,
    r"[a-z]+\.? \d+,? \d{4}": dates.NAMED_MONTH_FIRST,
    r"\d+\.? [a-z]+\.?,? \d{4}": dates.DAY_AND_NAMED_MONTH,
}
_UNKNOWN_DAY = "?"

_PERIOD = r"(?:\d{1,3}/)?(\d{1,6})(?:\+\d{1,4})?"
_IN_WORDS = (
    r"(\d{1,3}) ?(?:m|mins?\.?|minutes?|')"
    r"(?: ?(?:\+|plus) ?(\d{1,3}) ?(?:s|secs?\.?|seconds?|''|\")(?: ?(?:/|per |a )move)?)?"
)
# To an arbiter "90+30" is minutes, and to an engine tester seconds. From here on it is seconds.
_SURELY_SECONDS = 180


def parse_date(text: str) -> date:
    for shape, order in _ORDER_BY_SHAPE.items():
        if re.fullmatch(shape, text.lower(), re.ASCII):
            with suppress(ValueError):
                return dates.read_date(text, order)
    raise ValueError("a date such as 2026-03-01")


DATE = Argument("date", parse_date)
# A round's date may be open while a later one is known.
ROUND_DATE = Argument(
    "date",
    lambda text: None if text == _UNKNOWN_DAY else parse_date(text),
    lambda day: _UNKNOWN_DAY if day is None else str(day),
)


def _parse_moment(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise ValueError("a time such as 2026-03-01T18:30Z")


MOMENT = Argument("time", _parse_moment, datetime.isoformat)


def in_seconds(time_control: str | None) -> str | None:
    """As PGN and TRF-2026 encode it, such as 40/5400+30:1800+30. None if it would be a guess."""
    text = (time_control or "").lower()
    if words := re.fullmatch(_IN_WORDS, text, re.ASCII):
        increment = f"+{int(words[2])}" if words[2] else ""
        return f"{60 * int(words[1])}{increment}"
    periods = [re.fullmatch(_PERIOD, period, re.ASCII) for period in text.split(":")]
    if all(period and int(period[1]) >= _SURELY_SECONDS for period in periods):
        return text
    return None
