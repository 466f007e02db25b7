"""A series as a document, a page of its own, and a slide for the wall."""

from markupsafe import Markup

from schweizer.errors.wording import counted
from schweizer.standings.series import SeriesTable
from schweizer.views.report import framed
from schweizer.views.report.documents import templates


def series_html(series: SeriesTable) -> Markup:
    return Markup(templates().get_template("series.html").render(series=series))


def series_slide(series: SeriesTable) -> Markup:
    return Markup(templates().get_template("series-slide.html").render(series=series))


def series_particulars(series: SeriesTable) -> list[str]:
    return [counted(len(series.events), "event"), counted(len(series.table), "player")]


def series_page(series: SeriesTable) -> str:
    return framed(series.title, series_particulars(series), [series_html(series)])
