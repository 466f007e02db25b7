"""An event's documents as one HTML page, with no scripts and nothing fetched from elsewhere."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from schweizer.model.tournament import Tournament
from schweizer.views.markup import stylesheet
from schweizer.views.report.documents import DOCUMENTS, Documents, templates
from schweizer.views.report.people import Person

_SECONDS_TO_RELOAD = 15


def report_html(
    tournament: Tournament,
    number: int | None = None,
    sections: Sequence[str] = (),
    refresh: int | None = None,
) -> str:
    """Round `number` or the current one. With no `sections`, every document but the slips.

    The page reloads itself every `refresh` seconds, and never for 0. By default it does so while
    it follows an event that is not over.
    """
    event = Documents(tournament, number)
    event.require(sections)
    keys = list(dict.fromkeys(sections)) or _usual_sections(event)
    if refresh is None:
        is_settled = number is not None or event.state.is_over
        refresh = 0 if is_settled else _SECONDS_TO_RELOAD
    link = _card_address if "cards" in keys else None
    page = templates().get_template("report.html")
    return page.render(
        event=event,
        style=Markup(stylesheet(("base", "documents"))),
        menu={key: DOCUMENTS[key].label for key in keys},
        documents=[event.html(key, link) for key in keys],
        refresh=refresh,
        written=datetime.now().astimezone(),
    )


def _usual_sections(event: Documents) -> list[str]:
    keys = [key for key in event.available() if key != "slips"]
    if event.state.round is None:
        return sorted(keys, key=lambda key: key != "start-list")
    if event.state.is_over:
        return sorted(keys, key=lambda key: key in ("pairings", "by-name", "start-list", "cards"))
    return keys


def _card_address(person: Person) -> str:
    return f"#player-{person.number}"
