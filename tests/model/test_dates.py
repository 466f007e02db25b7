from datetime import date

import pytest

from schweizer.model import dates


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("2026-09-01", dates.YEAR_FIRST),
        ("2026. 9. 1", dates.YEAR_FIRST),
        ("1.9.2026", dates.DAY_FIRST),
        ("Sept. 1, 2026", dates.NAMED_MONTH_FIRST),
        ("01 SEPTEMBER 2026", dates.DAY_AND_NAMED_MONTH),
    ],
)
def test_the_parts_are_read_in_the_given_order(text, order):
    assert dates.read_date(text, order) == date(2026, 9, 1)


@pytest.mark.parametrize("text", ["2026-02-30", "2026-2-30", "2026-09", "20260901", "2026-9-1-1"])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(ValueError):
        dates.read_date(text, dates.YEAR_FIRST)
