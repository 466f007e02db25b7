"""The answers to whatever goes wrong."""

from typing import NamedTuple

from flask import g, render_template, request
from werkzeug.exceptions import (
    ClientDisconnected,
    HTTPException,
    InternalServerError,
    RequestEntityTooLarge,
)
from werkzeug.wrappers import Response

from schweizer.errors import ChangedError, SchweizerError
from schweizer.formats.lists.rows import MEGABYTE
from schweizer.storage import SavedAnywayError
from schweizer.web import forms
from schweizer.web.context import UPLOAD_LIMIT, Role, role
from schweizer.web.folder import Section
from schweizer.web.wording import cause_of

Answer = tuple[Response | str, int]

_DESCRIPTIONS = {
    RequestEntityTooLarge: f"This is too large: the limit is {UPLOAD_LIMIT // MEGABYTE} MB.",
    ClientDisconnected: "The connection broke off before all of it had arrived.",
    InternalServerError: "Something went wrong in Schweizer itself. Its window has the details.",
}
_HEADINGS = {403: "This needs a key", 404: "There is no such page"}


class Unreadable(NamedTuple):
    """Why a file does not open. `text` is that of the `line` to blame."""

    cause: str
    line: int | None = None
    text: str = ""


def fault_of(section: Section, error: SchweizerError | OSError) -> Unreadable:
    if isinstance(error, OSError) or not error.line:
        return Unreadable(cause_of(error))
    line = error.line
    text = section.once(("line", line), lambda: section.event.line(line))
    return Unreadable(cause_of(error), line, text)


def refused(error: HTTPException) -> Answer:
    text = _DESCRIPTIONS.get(type(error), error.description or "")
    status = error.code or 500
    if request.method == "POST":
        return forms.refusal(f"Not saved. {text}", status)
    heading = _HEADINGS.get(status, error.name)
    # No poll gives this version, so the page asks again until its key has come.
    again = {"version": "refused"} if status == 403 else {}
    return render_template("problem.html", heading=heading, text=text, **again), status


def failed(error: SchweizerError | OSError) -> Answer:
    """A cause may quote any line of the file, so only the director sees why one does not open."""
    fault = _fault_of_file()
    if request.method == "POST":
        cause = "The event's file cannot be read just now." if fault else cause_of(error)
        text = cause if isinstance(error, SavedAnywayError) else f"Not saved. {cause}"
        if fault or isinstance(error, OSError):
            return forms.refusal(text, 503)
        if error.code == "unlikely":
            return forms.refusal(f"Not saved yet. {cause} Is that right?", 422, forms.SURE)
        return forms.refusal(text, 409 if isinstance(error, ChangedError) else 422)
    if request.blueprints[-1:] == ["desk"]:
        return render_template("desk/fault.html", fault=fault, cause=cause_of(error)), 409
    if request.blueprint == "results" and fault is None:
        return render_template("desk/fault.html", fault=None, cause=cause_of(error)), 409
    text = "The director can see why. This page comes back by itself once it is mended."
    return render_template("problem.html", heading="This event cannot be shown", text=text), 409


def _fault_of_file() -> Unreadable | None:
    try:
        if "section" in g:
            g.section.read()
    except (SchweizerError, OSError) as error:
        return fault_of(g.section, error) if role() is Role.DIRECTOR else Unreadable("")
    return None
