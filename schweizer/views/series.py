"""A series as rows."""

from typing import Any

from schweizer.standings.series import Outing, SeriesTable
from schweizer.views.standings import readable
from schweizer.views.tables import Row, cell_text


def series_rows(series: SeriesTable, form: str) -> list[Row]:
    """People get a column for each event's number, with a result that is dropped in brackets."""
    rows: list[Row] = []
    for own in series.table:
        points = readable(own.points) if form == "text" else own.points
        row: dict[str, Any] = {"rank": own.rank, "name": own.name, "points": points}
        if form == "text":
            row |= {f" {number}": _cell(outing) for number, outing in enumerate(own.outings, 1)}
        elif form == "csv":
            titles = event_labels(series)
            row |= {t: o and o.points for t, o in zip(titles, own.outings, strict=True)}
            row["dropped"] = own.dropped
        else:
            row["events"] = [outing and outing.points for outing in own.outings]
            row["places"] = [outing and outing.place for outing in own.outings]
            row["dropped"] = own.dropped
        rows.append(row)
    return rows


def event_labels(series: SeriesTable) -> list[str]:
    return [f"{number}. {title}" for number, title in enumerate(series.events, 1)]


def _cell(outing: Outing | None) -> str:
    text = cell_text(outing and readable(outing.points))
    return f"({text})" if outing and not outing.counts else text
