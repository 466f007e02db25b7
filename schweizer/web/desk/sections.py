"""Sections: making them from a list, and moving a player from one to another."""

from flask import Blueprint, abort, request, url_for

from schweizer.errors import InputError
from schweizer.errors.wording import counted
from schweizer.event.edits.create import move_event
from schweizer.event.players import player_as_shown
from schweizer.event.sections import create_sections, divided, rating_limits
from schweizer.web import forms
from schweizer.web.context import hall, section
from schweizer.web.desk.events import whole_folder
from schweizer.web.desk.imports import listed_entrants

blueprint = Blueprint("sections", __name__, url_prefix="/<event>")


@blueprint.post("/sections")
@forms.action
def split() -> forms.Done:
    """The event that was started only lends its settings, and then goes into the archive."""
    folder, own = whole_folder(), section()
    if own.tournament.players:
        raise InputError("this event has players, and so stays one", code="event-has-players")
    limits = rating_limits(forms.typed("limits")) if forms.typed("limits") else []
    division = divided(listed_entrants(), limits)
    create_sections(own.path, own.tournament, division)
    move_event(own.path, folder.archive)
    sizes = (f"{label} with {counted(len(e), 'player')}" for label, e in division.sections.items())
    said = forms.Message("good", f"Each section is now an event: {'; '.join(sizes)}.")
    return forms.Done([said, *forms.warnings(division.notices)], url_for("desk.events.page"))


@blueprint.post("/player/move")
@forms.action
def move() -> forms.Done:
    """There is no undo, which could be cut short. The way back is another move."""
    name = player_as_shown(section().tournament, forms.named("player")).name
    target = hall().folder.section(forms.named("to")) or abort(409, "That event has been moved.")
    change = forms.event().move(name, target.event, points="points" in request.form)
    return forms.done(f"{name} now plays in {target.title}.", change, url_for("desk.players.page"))
