"""Standings and crosstables as rows."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from schweizer.model.arguments import POINT
from schweizer.standings import Standing, Standings
from schweizer.standings.sheet import Entry, Kind
from schweizer.views.tables import Row, cell_text

_SIGNS = {
    Kind.WIN: "1",
    Kind.DRAW: "=",
    Kind.LOSS: "0",
    Kind.FORFEIT_WIN: "+",
    Kind.FORFEIT_LOSS: "-",
    Kind.IN_PROGRESS: "*",
}


def standing_rows(standings: Standings, crosstable: bool, form: str) -> list[Row]:
    """In a crosstable, opponents go by `no`, their line in the table."""
    numbers = line_numbers(standings)
    has_withdrawals = not all(standing.sheet.player.active for standing in standings.table)
    rows: list[Row] = []
    for standing in standings.table:
        player = standing.sheet.player
        row: dict[str, Any] = {"no": numbers[player.name]} if crosstable else {}
        row |= {"rank": standing.rank, "name": player.name, "rating": player.rating}
        if standing.reached is not None:
            row["reached"] = standing.reached
        if crosstable:
            cells = enumerate(round_cells(standing, numbers), 1)
            row["rounds"] = {f"R{number}": cell for number, cell in cells}
        row |= {"points": standing.points, "tiebreaks": standing.tiebreaks}
        if has_withdrawals or form != "text":
            row["withdrawn"] = not player.active
        rows.append(row)
    return rows


def line_numbers(standings: Standings) -> dict[str, int]:
    return {standing.name: number for number, standing in enumerate(standings.table, 1)}


def round_cells(standing: Standing, numbers: Mapping[str, int]) -> list[str]:
    """Such as "12w1" for a win with White against line 12, "3b= 3w0" for two games, or "bye 1"."""
    rounds = standing.sheet.by_round(len(standing.running_scores))
    return [_cell(entries, numbers) for entries in rounds]


def points_text(thousandths: int) -> str:
    return cell_text(Fraction(thousandths, POINT))


def _cell(entries: Sequence[Entry], numbers: Mapping[str, int]) -> str:
    if not entries or entries[0].kind is Kind.ABSENT:
        return ""
    if entries[0].opponent is None:
        return f"bye {points_text(sum(entry.points for entry in entries))}"
    return " ".join(
        f"{numbers[entry.opponent or '']}{(entry.colour or '').lower()}{_SIGNS[entry.kind]}"
        for entry in entries
    )
