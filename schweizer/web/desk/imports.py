"""Entering a list of players, after a look at what each of its columns became."""

import io
import secrets
import threading
from collections import OrderedDict
from typing import NamedTuple

from flask import Blueprint, abort, current_app, render_template, request, url_for

from schweizer.errors import InputError
from schweizer.errors.wording import counted
from schweizer.event.change import stamp
from schweizer.event.edits.players import enter_players
from schweizer.formats.encoding import code_page
from schweizer.formats.lists.entrant import ListOptions, PlayerList
from schweizer.formats.lists.headings import ColumnRole
from schweizer.formats.lists.players import read_player_list
from schweizer.formats.lists.workbook import is_workbook
from schweizer.web import forms
from schweizer.web.wording import DESK, sentence

blueprint = Blueprint("imports", __name__, url_prefix="/<event>/import")

_MOST_KEPT = 4
_ROLES = {
    ColumnRole.NAME: "Whole name",
    ColumnRole.SURNAME: "Surname",
    ColumnRole.FORENAME: "Forename",
    ColumnRole.PARTICLE: "Particle, such as van",
    ColumnRole.SECOND_SURNAME: "Second surname",
    ColumnRole.RATING: "Rating",
    ColumnRole.SECOND_RATING: "Rating, if the first is empty",
    ColumnRole.FIDE_ID: "FIDE id",
    ColumnRole.TITLE: "Title",
    ColumnRole.FEDERATION: "Federation",
    ColumnRole.BORN: "Born",
    ColumnRole.SEX: "Sex",
    ColumnRole.CLUB: "Club",
}
_CHARACTER_SETS = {
    "": "As found",
    "utf-8": "Unicode (utf-8)",
    "cp1252": "Western European (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1257": "Baltic (cp1257)",
}
_lock = threading.Lock()


class Upload(NamedTuple):
    name: str
    data: bytes


@blueprint.post("/")
@forms.action
def upload() -> forms.Done:
    """The list waits in memory, so that its columns can be chosen without sending it again."""
    given, pasted = request.files.get("file"), request.form.get("pasted", "")
    if given is not None and given.filename:
        waiting = Upload(given.filename, given.read())
    elif pasted.strip():
        waiting = Upload("The pasted list", pasted.encode())
    else:
        raise InputError("choose a file, or paste a list", code="no-upload")
    key = secrets.token_urlsafe(9)
    with _lock:
        _uploads()[key] = waiting
        while len(_uploads()) > _MOST_KEPT:
            _uploads().popitem(last=False)
    return forms.done(None, to=url_for(".page", list=key))


@blueprint.get("/")
def page() -> str:
    waiting, found, update, problem = _waiting(), None, None, None
    try:
        found = _read(waiting)
        update, _ = forms.event().try_out(enter_players, found.entrants, waiting.name)
    except InputError as error:
        row = f"row {error.line}: " if error.line and error.source in (None, waiting.name) else ""
        problem = sentence(row + DESK.of(error.problem))
    return render_template(
        "desk/import.html",
        upload=waiting,
        found=found,
        update=update,
        problem=problem,
        shown=stamp(update.admissions) if update else "",
        roles=_ROLES,
        numbers=_column_numbers(),
        character_sets={} if is_workbook(waiting.data) else _CHARACTER_SETS,
    )


@blueprint.post("/enter")
@forms.action
def enter() -> forms.Done:
    waiting = _waiting()
    entrants = _read(waiting).entrants
    update, change = forms.event().edit(
        enter_players, entrants, waiting.name, request.form["shown"]
    )
    changed = [admission for admission in update.admissions if admission.lines]
    new = sum(admission.is_new for admission in changed)
    said = f"{counted(new, 'player')} entered, and {len(changed) - new} updated."
    return forms.done(said, change, url_for("desk.players.page"))


def _uploads() -> OrderedDict[str, Upload]:
    uploads: OrderedDict[str, Upload] = current_app.extensions.setdefault("lists", OrderedDict())
    return uploads


def _waiting() -> Upload:
    found = _uploads().get(request.values.get("list", ""))
    if found is None:
        abort(404, "This list is no longer here. Choose it again, under Players.")
    return found


def _read(waiting: Upload) -> PlayerList:
    sheet, encoding = forms.typed("sheet") or None, forms.typed("encoding") or None
    code_page(encoding)
    options = ListOptions(columns=_columns(), sheet=sheet, encoding=encoding)
    return read_player_list(io.BytesIO(waiting.data), options)


def _column_numbers() -> list[int]:
    """Those to offer for a list that could not be read: the first few, and any that were chosen."""
    chosen = (field.removeprefix("column-") for field in request.args)
    return sorted({*range(1, 7), *(int(n) for n in chosen if n.isdecimal() and len(n) < 6)})


def _columns() -> dict[ColumnRole, str]:
    """Once the director has chosen, nothing is guessed: what has no column is left out."""
    chosen: dict[ColumnRole, str] = {}
    for field, value in request.values.items():
        if field.startswith("column-") and value in _ROLES:
            if ColumnRole(value) in chosen:
                raise InputError(
                    "two columns are both to be “{role}”",
                    code="column-role-twice",
                    role=_ROLES[ColumnRole(value)],
                )
            chosen[ColumnRole(value)] = field.removeprefix("column-")
    return dict.fromkeys(ColumnRole, "") | chosen if chosen else {}
