"""The series of the folder. Each event's own file says which it counts for, and by which rules."""

from flask import Blueprint, g, render_template, request, url_for

from schweizer.errors import InputError
from schweizer.errors.wording import counted
from schweizer.event.edits.settings import join_series
from schweizer.formats.spelling import name_key
from schweizer.model.arguments import place_points_text
from schweizer.standings.series import SeriesRules, SeriesTable
from schweizer.views.report.series import series_html
from schweizer.web import forms, wording
from schweizer.web.club import readable_sections, series_here, series_key
from schweizer.web.context import hall, section

blueprint = Blueprint("series", __name__)


@blueprint.get("/series")
@blueprint.get("/<event>/series")
def page() -> str:
    """`name` is the series to show, and empty for a new one."""
    version, tables = hall().folder.version(), series_here()
    own = series_key(section()) if "section" in g else next(iter(tables), "")
    key = name_key(request.args["name"]) if "name" in request.args else own
    found, events = tables.get(key), readable_sections()
    names = {series_key(each): each.tournament.settings.series for each in events}
    table = found if isinstance(found, SeriesTable) else None
    rules = table.rules if table else SeriesRules()
    return render_template(
        "desk/series.html",
        names={each: names[each] for each in tables},
        key=key if found else "",
        table=table,
        document=series_html(table) if table else None,
        problem=f"{found.source}: {wording.cause_of(found)}"
        if isinstance(found, InputError)
        else "",
        rules=rules,
        points=place_points_text(rules.points).replace(",", ", "),
        events={each: series_key(each) for each in events},
        version=version,
        version_url=url_for("assets.version", event=None),
    )


@blueprint.post("/series")
@forms.action
def save() -> forms.Done:
    """Every event that is ticked gets the same rules. One that is no longer ticked loses them."""
    name, former, ticked = forms.typed("name"), forms.named("was"), forms.all_named("event")
    if not name or not (ticked or former):
        raise InputError("give the series a name, and tick its events", code="form-incomplete")
    if name_key(name) != former and name_key(name) in series_here():
        raise InputError(
            'there is a series "{name}" already; open it to add events',
            code="name-taken",
            name=name,
        )
    rules = forms.typed("points"), forms.typed("best"), forms.typed("places")
    for each in readable_sections():
        if each.key in ticked:
            forms.edit_in(each, join_series, name, *rules)
        elif former and series_key(each) == former:
            forms.edit_in(each, join_series, "", "", "", "")
    said = f"{name} is saved, with {counted(len(ticked), 'event')}."
    return forms.done(said, to=url_for(".page", name=name))
