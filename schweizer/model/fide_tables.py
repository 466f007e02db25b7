"""FIDE's two conversion tables (Handbook B.02, article 8.1, 2024)."""

from bisect import bisect_left
from fractions import Fraction
from math import floor

# Table 8.1.1: the rating difference for a score of 50%, 51%, ... 100%.
_DIFFERENCES = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141),
    *(149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309),
    *(322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800),
)
# Table 8.1.2: the largest lead at which a player expects 50%, 51%, ... 99%.
LARGEST_LEADS = (
    *(3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145),
    *(153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315),
    *(328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735),
)


def rounded_half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def rating_difference(share: Fraction) -> int:
    """FIDE's dp, for a score from 0 to 1."""
    percent = rounded_half_up(100 * share)
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected_percent(lead: int) -> int:
    """FIDE's PD: the score that a player expects with this lead, which may be negative."""
    above_half = bisect_left(LARGEST_LEADS, abs(lead))
    return 50 + above_half if lead >= 0 else 50 - above_half
