"""A checklist and a checker's report, laid out as bbpPairings does, in pairing numbers."""

from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest

from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.games import BYE_NAME, Round
from schweizer.systems.checklist import Check
from schweizer.systems.history import Float, Preference, Strength

CHECKLIST_MARK = "C2\tC14\tC16"
_FLOATS = {Float.DOWN: "D", Float.UP: "U", None: ""}


def checklist_text(checks: Sequence[Check], numbers: Mapping[str, int]) -> str:
    """Columns between tabs, with a blank line above each score group."""
    played = len(checks[0].opponents) if checks else 0
    rounds = [f"R{number}" for number in range(1, played + 1)]
    lines = [
        "",
        "\t".join(["ID", "Pts", "-" * (played + 1), "Pref", CHECKLIST_MARK, "Cur", "", *rounds]),
    ]
    for _, group in groupby(checks, key=lambda check: check.score):
        lines += ["", *(_checklist_line(check, numbers) for check in group)]
    return "\n".join(lines) + "\n\n"


def _checklist_line(check: Check, numbers: Mapping[str, int]) -> str:
    score = decimal_text(check.score, POINT)
    if check.next_opponent == BYE_NAME:
        board = "(bye)"
    else:
        board = f"({numbers[check.next_opponent]}{check.next_colour})"
    cells = [
        str(numbers[check.name]),
        score if "." in score else f"{score}.0",
        check.colours,
        _preference_text(check.preference),
        "Y" if check.may_have_bye else "N",
        *(_FLOATS[direction] for direction in check.floats),
        board,
        "",
        *(str(numbers[name]) if name else "" for name in check.opponents),
    ]
    return "\t".join(cells)


def _preference_text(preference: Preference | None) -> str:
    """A capital for an absolute one, in brackets if strong, small if mild, and A for any."""
    if preference is None:
        return "A"
    colour, strength = preference
    if strength is Strength.MILD:
        return colour.lower()
    return f"({colour})" if strength is Strength.STRONG else colour


def discrepancy_lines(expected: Round, actual: Round, numbers: Mapping[str, int]) -> list[str]:
    """The boards that only the checker has, beside those that only the tournament has."""
    ours, theirs = _boards(expected, numbers), _boards(actual, numbers)
    rows = zip_longest(
        (board for board in ours if board not in theirs),
        (board for board in theirs if board not in ours),
        fillvalue="",
    )
    heading = "  Checker pairings        Tournament pairings"
    return [heading, *(f"    {left:25}{right}".rstrip() for left, right in rows), ""]


def _boards(round_: Round, numbers: Mapping[str, int]) -> list[str]:
    pairs = [(numbers[meeting.white], numbers[meeting.black]) for meeting in round_.meetings]
    if bye := round_.allocated_bye:
        pairs.append((numbers[bye.player], 0))
    return [f"{white:3} - {black:3}" for white, black in pairs]
