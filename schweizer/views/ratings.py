"""Rating lists as rows, and as the entrants of a next event."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from schweizer.formats.pgn.commands.escapes import new_line
from schweizer.ratings.compare import Accuracy
from schweizer.ratings.listing import RatedPlayer
from schweizer.views.tables import Row

_DECIMALS = {"volatility": 6}
_ACCURACY_DECIMALS = 5


def rating_rows(players: Iterable[RatedPlayer], decimals: int) -> list[Row]:
    return [
        {
            "name": player.name,
            "rating": _rounded(player.rating, decimals),
            "games": player.games,
            "points": _rounded(player.points, 1),
            **{
                column: _rounded(value, _DECIMALS.get(column, decimals))
                for column, value in player.details.items()
            },
        }
        for player in players
    ]


def readable_rows(players: Sequence[RatedPlayer]) -> list[Row]:
    """A match has one difference, and so one error: that of `elo_diff`."""
    rows = rating_rows(players, 1)
    if _have_two_errors(players) and len(players) == 2:
        return [{key: row[key] for key in row if key != "error"} for row in rows]
    return rows


def errors_remark(players: Sequence[RatedPlayer]) -> str | None:
    if not _have_two_errors(players) or len(players) == 2:
        return None
    return "Error is that of the rating, and Elo error that of the lead over a player's opposition"


def _have_two_errors(players: Sequence[RatedPlayer]) -> bool:
    return any(player.details.keys() >= {"error", "elo_error"} for player in players)


def accuracy_rows(table: Iterable[Accuracy]) -> list[Row]:
    return [
        accuracy._replace(
            squared_error=round(accuracy.squared_error, _ACCURACY_DECIMALS),
            log_loss=round(accuracy.log_loss, _ACCURACY_DECIMALS),
        )._asdict()
        for accuracy in table
    ]


def roster_lines(players: Iterable[RatedPlayer]) -> Iterable[str]:
    for player in players:
        # A rating of 0 or less would read back as none, or not at all.
        yield new_line(player.name, None if player.elo is None else max(round(player.elo), 1))


def _rounded(value: Any, decimals: int) -> Any:
    if isinstance(value, Mapping):
        return {key: _rounded(inner, decimals) for key, inner in value.items()}
    if not isinstance(value, float):
        return value
    rounded = round(value, decimals)
    return int(rounded) if rounded.is_integer() else rounded
