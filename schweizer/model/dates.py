"""A date from its text. Which order of day and month is meant is for the caller to say."""

import re
from datetime import date, datetime

YEAR_FIRST = "%Y %m %d"
DAY_FIRST = "%d %m %Y"
# These months are English for as long as nobody calls setlocale.
NAMED_MONTH_FIRST = "%b %d %Y"
DAY_AND_NAMED_MONTH = "%d %b %Y"

# A number, or a word's first three letters.
_PART = re.compile(r"([0-9]+)|([A-Za-z]{3})[A-Za-z]*")


def read_date(text: str, order: str) -> date:
    """Whatever stands between the three parts is ignored. Raises ValueError."""
    parts = [number or month for number, month in _PART.findall(text)]
    if order == YEAR_FIRST and [len(part) for part in parts] == [4, 2, 2]:
        # Our own spelling, which every pairing may meet, does not wait for strptime to load.
        return date.fromisoformat("-".join(parts))
    return datetime.strptime(" ".join(parts), order).date()
