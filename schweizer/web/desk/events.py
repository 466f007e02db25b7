"""The events of the folder, and starting one."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from schweizer.errors import InputError, SchweizerError
from schweizer.event.edits.create import adopt, create_in_folder
from schweizer.event.status import Step, next_step
from schweizer.model.tournament import Tournament
from schweizer.systems import all_systems
from schweizer.web import forms
from schweizer.web.context import hall, section
from schweizer.web.folder import Section, key_of
from schweizer.web.problems import Unreadable, fault_of

blueprint = Blueprint("events", __name__)


class Listing(NamedTuple):
    """An event has either its `tournament` and `step`, or a `fault`."""

    section: Section
    tournament: Tournament | None = None
    step: Step | None = None
    fault: Unreadable | None = None


@blueprint.get("/")
def page() -> str | Response:
    folder = hall().folder
    if folder.only and (sections := folder.sections()):
        return redirect(url_for(".open_event", event=sections[0].key))
    listings = sorted(map(_listing, folder.sections()), key=_first_day, reverse=True)
    systems = [system for system in all_systems() if system.about]
    return render_template(
        "desk/events.html",
        listings=listings,
        systems=systems,
        today=date.today(),
    )


@blueprint.get("/<event>/")
def open_event() -> Response:
    has_begun = section().tournament.posted_rounds
    return redirect(url_for("desk.rounds.page" if has_begun else "desk.players.page"))


@blueprint.post("/new")
@forms.action
def start() -> forms.Done:
    name = forms.typed("name")
    system = next((each for each in all_systems() if each.name == forms.typed("system")), None)
    if not name or system is None:
        raise InputError("give the event a name and a system", code="form-incomplete")
    rounds = forms.typed("rounds") if system.is_open_ended else ""
    path = create_in_folder(_folder(), name, system.name, rounds, forms.typed("day"))
    return forms.done(None, to=url_for("desk.players.page", event=key_of(path.name)))


@blueprint.post("/upload")
@forms.action
def upload() -> forms.Done:
    given = request.files.get("file")
    if given is None or not given.filename:
        raise InputError("choose a file first", code="no-upload")
    try:
        path = adopt(_folder(), given.filename, given.read())
    except InputError as error:
        if not error.line:
            raise
        raise InputError(
            "line {number}: {reason}",
            code="upload-refused",
            number=error.line,
            reason=error.problem,
        ) from None
    to = url_for(".open_event", event=key_of(path.name))
    return forms.done(f"The event is now in this folder, as {path.name}.", to=to)


def step_of(shown: Section) -> Step:
    return shown.once("step", lambda: next_step(shown.tournament))


def _folder() -> Path:
    if hall().folder.only:
        abort(403, "This desk was opened for one file, and starts no other event.")
    return hall().folder.path


def _listing(shown: Section) -> Listing:
    try:
        return Listing(shown, shown.tournament, step_of(shown))
    except (SchweizerError, OSError) as error:
        return Listing(shown, fault=fault_of(shown, error))


def _first_day(listing: Listing) -> date:
    return (listing.tournament and listing.tournament.settings.first_day) or date.min
