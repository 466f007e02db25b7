"""A table of expected scores."""

import math
import re

from schweizer.errors import InputError

_TABLE_ROW = re.compile(
    r"\W*(?:\d+ *[-–] *)?(\d+)(\+| and up)?\"?[\s,;|]+\"?"
    r"([01]?[.,]\d+|\d+(?:[.,]\d+)? *%?)[\s,;|\"\x1a]*"
)


def read_curve_table(text: str) -> tuple[list[float], list[float]]:
    """Rows of a lead, or a range of leads, and the score that the leader expects up to there."""
    leads: list[float] = []
    scores: list[float] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := _TABLE_ROW.fullmatch(line)):
            if leads and any(character.isalnum() for character in line):
                raise InputError(
                    "a row is a lead and its expected score, such as 17, 0.52",
                    number,
                    code="bad-curve-row",
                )
            continue
        score = float(row[3].replace(",", ".").rstrip("% "))
        score = score / 100 if score > 1 else score
        lead = math.inf if row[2] else int(row[1])
        if not max(scores, default=0.5) <= score <= 1 or lead <= max(leads, default=-1):
            raise InputError(
                "leads must rise, and scores with them, from 0.5 to at most 1",
                number,
                code="curve-not-rising",
            )
        leads.append(lead)
        scores.append(score)
    if not leads:
        raise InputError("the table has no rows such as 17, 0.52", code="curve-empty")
    return leads, scores
