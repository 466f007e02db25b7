"""The Settings page: one form, with the tie-breaks, the categories and the prizes."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, render_template, request

from schweizer.event.change import Retyped, stamp
from schweizer.event.edits.prizes import PrizeForm, PrizeGroup, prize_groups
from schweizer.event.edits.settings import SETTINGS, configure
from schweizer.model.prizes import OVERALL, UNKNOWN, parse_condition
from schweizer.model.tiebreaks import METHODS, Tiebreak, tiebreak_named, tiebreaks_named
from schweizer.systems import system_of
from schweizer.systems.base import System
from schweizer.web import forms, wording
from schweizer.web.context import section
from schweizer.web.desk.setting_fields import fields_by_panel

blueprint = Blueprint("settings", __name__, url_prefix="/<event>/settings")

# Besides the plain methods. A file's others are offered as well.
_USUAL_VARIANTS = ("BH/C1", "BH/C2", "BH/M1", "SB/C1", "PS/C1", "ARO/C1")
_FEWEST_TIEBREAK_FIELDS = 5
_TESTS = {
    "rating<": "Rated below",
    "rating<=": "Rated at most",
    "rating>=": "Rated at least",
    "rating>": "Rated above",
    "born>=": "Born in or after",
    "born<=": "Born in or before",
    "sex=": "Of the sex (w or m)",
    "club=": "Of the club",
    "federation=": "Of the federation",
    "title=": "With the title",
}
_RARE_COMPARISONS = {"<": "before", ">": "after", "=": "is", "!=": "is not"}


class GroupFields(NamedTuple):
    """A category as its fields show it. Each of its `tests` has a value."""

    group: PrizeGroup
    tests: list[tuple[str, str]]
    has_unrated: bool


@blueprint.get("/")
def page() -> str:
    tournament = section().tournament
    system, groups = system_of(tournament), prize_groups(tournament)
    fields, chosen = list(map(_group_fields, groups)), _tiebreaks(system)
    in_use = (test for own in fields for test, _ in own.tests)
    return render_template(
        "desk/settings.html",
        panels=fields_by_panel(tournament),
        system=system,
        tiebreaks=chosen + [""] * max(_FEWEST_TIEBREAK_FIELDS - len(chosen), 1),
        shown_tiebreaks=_joined(chosen),
        offered=_offered(system),
        groups=[*fields, GroupFields(PrizeGroup("", (), ""), [], False)],
        shown_groups=stamp(groups),
        understood={own.category.label: own.prizes for own in tournament.rules.prizes},
        tests=_TESTS | {test: _test_label(test) for test in in_use},
    )


@blueprint.post("/")
@forms.action
def save() -> forms.Done:
    typed = forms.edits(command.name for command in SETTINGS)
    tiebreaks = _joined(request.form.getlist("tiebreak"))
    if tiebreaks != request.form.get("shown-tiebreaks", ""):
        typed["Tiebreaks"] = Retyped(forms.named("was-Tiebreaks"), tiebreaks)
    changes = {command: typed[command.name] for command in SETTINGS if command.name in typed}
    prizes = PrizeForm(list(_groups()), request.form["shown-groups"], forms.is_sure())
    saved = [wording.label(command.name) for command in changes]
    saved += ["Categories and prizes"] * prizes.is_changed
    change = forms.edit(configure, changes, prizes)
    return forms.done(f"Saved: {'; '.join(saved)}." if saved else "Nothing was changed.", change)


def _tiebreaks(system: System) -> list[str]:
    codes = ",".join(system.settings.tiebreaks or system.tiebreaks)
    return [tiebreak.code for tiebreak in tiebreaks_named(codes)]


def _offered(system: System) -> list[Tiebreak]:
    usual = map(tiebreak_named, (*METHODS, *_USUAL_VARIANTS))
    fitting = (t for t in usual if not (system.against_buchholz and t.method.is_buchholz))
    offered = {*fitting, *map(tiebreak_named, _tiebreaks(system))}
    return sorted(offered, key=lambda tiebreak: tiebreak.name.lower())


def _joined(texts: list[str]) -> str:
    return "; ".join(filter(None, texts))


def _test_label(test: str) -> str:
    field = test.rstrip("<>=!")
    return _TESTS.get(test) or f"{field.capitalize()} {_RARE_COMPARISONS[test[len(field) :]]}"


def _group_fields(group: PrizeGroup) -> GroupFields:
    conditions = [parse_condition(text) for text in group.conditions or ()]
    on_rating = [c for c in conditions if _is_rating_limit(c.field + c.comparison)]
    has_unrated = bool(on_rating) and all(UNKNOWN in c.values[1:] for c in on_rating)
    tests = []
    for condition in conditions:
        hidden = UNKNOWN if has_unrated and condition in on_rating else None
        values = [value for value in condition.values if value != hidden]
        tests.append((condition.field + condition.comparison, _joined(values)))
    return GroupFields(group, tests, has_unrated)


def _groups() -> Iterator[PrizeGroup]:
    """In the order in which the page has them now."""
    for key in request.form.getlist("group"):
        label, prizes = forms.typed(f"label-{key}"), forms.typed(f"prizes-{key}")
        if f"label-{key}" not in request.form:
            yield PrizeGroup(OVERALL, None, prizes)
        elif f"remove-{key}" not in request.form:
            conditions = tuple(_conditions(key))
            if label or conditions or prizes:
                yield PrizeGroup(label, conditions, prizes)


def _conditions(key: str) -> Iterator[str]:
    tests, texts = request.form.getlist(f"test-{key}"), request.form.getlist(f"value-{key}")
    for test, text in zip(tests, texts, strict=False):
        if values := [value.strip() for value in text.split(";") if value.strip()]:
            if _is_rating_limit(test) and request.form.get(f"unrated-{key}") == "in":
                values.append(UNKNOWN)
            yield test + "|".join(values)


def _is_rating_limit(test: str) -> bool:
    return test.startswith(("rating<", "rating>"))
