"""Cases on which Hans van Staveren's programs were measured, and scorers that share no code."""

from collections import Counter
from fractions import Fraction
from string import ascii_uppercase

from schweizer.seeding.movements import howell, mitchell

SEMI_FINAL_STRENGTHS = [1] * 4 + [2] * 8 + [3] * 16 + [4] * 32
SEMI_FINAL_COUNTRIES = "BHBAAABDEBGBBAAABCACFFDDCBAEHCDCDBDAAEACBEAGAABDCBGCAAAEFFCA"


def countries(*sizes):
    return "".join(letter * size for letter, size in zip(ascii_uppercase, sizes, strict=False))


# A movement, the entry list, and the score of `numberlines`.
NUMBERINGS = {
    "Howell 8": (howell(8), countries(3, 2, 2, 1), (3, 11)),
    "Howell 14": (howell(14), countries(5, 3, 2, 1, 1, 1, 1), (7, 59)),
    "Mitchell 11": (mitchell(11), countries(3, 3, 2, 2, 1) + countries(3, 2, 2, 2, 2), (5, 68)),
    "Howell 24": (howell(24), countries(6, 5, 4, 3, 2, 2, 1, 1), (12, 405)),
    "Howell 72": (
        howell(72),
        countries(14, 11, 9, 7, 6, 5, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
        (47, 16560),
    ),
}


def score(movement, numbered):
    """`numbered` has the country at number 1, 2 and so on."""
    at = dict(enumerate(numbered, 1))
    last = {}
    for number, meetings in enumerate(movement.rounds, 1):
        for a, b in meetings:
            if at.get(a) is not None and at.get(a) == at.get(b):
                last[at[a]] = number
    return max(last.values(), default=0), sum(number**2 for number in last.values())


def spread(groups, labels):
    """The sum over groups and labels of (count - fair share)²."""
    return sum(
        (sum(labels[i] == label for i in group) - Fraction(total * len(group), len(labels))) ** 2
        for label, total in Counter(labels).items()
        for group in groups
    )
