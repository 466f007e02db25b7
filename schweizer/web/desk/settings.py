"""The settings, all from their declarations, and the categories and prizes."""

from typing import NamedTuple

from flask import Blueprint, render_template, request

from schweizer.errors import InputError
from schweizer.event.edits import settings
from schweizer.model.arguments import Command
from schweizer.model.prizes import OVERALL
from schweizer.model.tiebreaks import METHODS
from schweizer.model.tournament import Tournament
from schweizer.systems import all_systems, system_of
from schweizer.systems.base import System
from schweizer.web import forms
from schweizer.web.context import section
from schweizer.web.wording import DESK, label, sentence

blueprint = Blueprint("settings", __name__, url_prefix="/<event>/settings")

_DETAILS = "Place Federation StartDate EndDate RoundDates ChiefArbiter DeputyArbiters TimeControl"
# For the first settings, where the declaration speaks of the file.
_HINTS = {
    "EventName": "As it stands on the wall and on paper.",
    "System": "Best left alone once a round is paired.",
    "Rounds": "Empty for an event that goes on for as long as you like.",
    "Points": "For a win, a draw and a loss.",
    "InitialOrder": "In a Dutch event, Fide orders equal ratings by title and name.",
    "Place": "Where the event is held.",
}
_CONDITIONS = {
    "rating<": "Rated below",
    "rating>=": "Rated at least",
    "born>=": "Born in or after",
    "born<=": "Born in or before",
    "sex=": "Sex (w or m)",
    "club=": "Club",
    "federation=": "Federation",
    "title=": "Title",
}


class FormField(NamedTuple):
    """`choices` has a label for each value, and is empty for free text."""

    name: str
    label: str
    hint: str
    value: str
    default: str
    choices: dict[str, str]


@blueprint.get("/")
def page() -> str:
    tournament = section().tournament
    system = system_of(tournament)
    fields = {command.name: _field(tournament, command) for command in settings.SETTINGS}
    main_settings = ["EventName", "System", *system.main_settings.split(), "GamesPerPair"]
    first = [fields.pop(name) for name in main_settings]
    details = [fields.pop(name) for name in _DETAILS.split()]
    weights = [fields.pop(c.name) for c in settings.SETTINGS if _is_weight(c)]
    prizes = {own.category.label: own.prizes for own in tournament.rules.prizes}
    return render_template(
        "desk/settings.html",
        first=first,
        details=details,
        others=list(fields.values()),
        weights=weights,
        has_weights=_has_weights(system),
        system=system,
        methods=METHODS.values(),
        categories=tournament.rules.categories,
        prizes={name: "; ".join(map(str, own)) for name, own in prizes.items()},
        overall=OVERALL,
        conditions=_CONDITIONS,
        condition_text=_condition_text,
    )


@blueprint.post("/")
@forms.action
def save() -> forms.Done:
    typed = forms.edits(command.name for command in settings.SETTINGS)
    changes = {
        command: typed[command.name] for command in settings.SETTINGS if command.name in typed
    }
    change = forms.event().edit(settings.configure, changes)
    return forms.done("The settings are saved." if changes else "Nothing was changed.", change)


@blueprint.post("/category")
@forms.action
def set_category() -> forms.Done:
    name, tests = forms.typed("label"), request.form.getlist("test")
    given = zip(tests, map(str.strip, request.form.getlist("value")), strict=False)
    conditions = [f"{test}{value}" for test, value in given if value]
    if not name or not conditions:
        raise InputError("give the category a name, and say who is in it", code="form-incomplete")
    change = forms.event().edit(settings.set_category, name, conditions)
    return forms.done(f"The category {name} is saved.", change)


@blueprint.post("/category/remove")
@forms.action
def remove_category() -> forms.Done:
    name = forms.named("label")
    change = forms.event().edit(settings.remove_category, name)
    return forms.done(f"The category {name} is removed.", change)


@blueprint.post("/prizes")
@forms.action
def set_prizes() -> forms.Done:
    name = forms.named("label")
    change = forms.event().edit(settings.set_prizes, name, forms.typed("prizes"))
    return forms.done(f"The prizes for {name} are saved.", change)


def _is_weight(command: Command) -> bool:
    return command.arguments[0].label == "weight"


def _has_weights(system: System) -> bool:
    return any(system.takes(command.name) for command in filter(_is_weight, settings.SETTINGS))


def _field(tournament: Tournament, command: Command) -> FormField:
    system = system_of(tournament)
    words = command.arguments[0].label.split("|")
    choices = {word: word.capitalize() for word in words} if len(words) > 1 else {}
    hint = _HINTS.get(command.name) or sentence(DESK.fill(command.help, {}))
    default = command.default
    if command.name == "System":
        choices = {each.name: each.title for each in all_systems()}
    if command.last == "repeats":
        hint += " Put a semicolon between them."
    if command.name == "Tiebreaks":
        default = ("; ".join(system.tiebreaks),)
    # Where no weight counts, their panel says so once.
    is_said = _is_weight(command) and not _has_weights(system)
    if not is_said and (where := system.idle_because(command.name)):
        hint += f" It does nothing {where}."
    value = settings.setting_text(tournament, command)
    return FormField(command.name, label(command.name), hint, value, " ".join(default), choices)


def _condition_text(condition: object) -> str:
    text = str(condition)
    for test, words in _CONDITIONS.items():
        if text.startswith(test) and not text.startswith(f"{test}="):
            return f"{words.partition(' (')[0].lower()} {text.removeprefix(test)}"
    return text
