"""The club's members: everyone in the folder's events."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from flask import Blueprint, g, render_template, request, url_for

from schweizer.errors import InputError, SchweizerError
from schweizer.errors.wording import counted
from schweizer.event.edits.players import enter_players
from schweizer.event.members import FIRST_RATING, Member, club_members
from schweizer.formats.spelling import name_key
from schweizer.web import forms
from schweizer.web.context import hall, section
from schweizer.web.folder import Section

blueprint = Blueprint("members", __name__)


@blueprint.get("/members")
@blueprint.get("/<event>/members")
def page() -> str:
    folder = hall().folder
    version = folder.version()
    spellings = section().read().spellings if "section" in g else {}
    return render_template(
        "desk/members.html",
        members=_members(folder.sections()),
        entered=set(map(name_key, spellings)),
        name_key=name_key,
        first_rating=FIRST_RATING,
        version=version,
        version_url=url_for("assets.version", event=None),
    )


@blueprint.post("/<event>/members")
@forms.action
def enter() -> forms.Done:
    names = set(map(unquote, request.form.getlist("member")))
    chosen = [member.entrant for member in members_elsewhere() if member.name in names]
    if not chosen:
        raise InputError("tick the members who are to play", code="form-incomplete")
    update, change = forms.event().edit(enter_players, chosen)
    entered = sum(admission.is_new for admission in update.admissions)
    return forms.done(
        f"{counted(entered, 'member')} entered.", change, url_for("desk.players.page")
    )


def members_elsewhere() -> list[Member]:
    """From the other events, so that an entry here does not have the list worked out again."""
    return _members([other for other in hall().folder.sections() if other is not section()])


def _members(sections: Sequence[Section]) -> list[Member]:
    return _members_of(tuple((each, each.version()) for each in sections))


@lru_cache(maxsize=4)
def _members_of(versions: tuple[tuple[Section, str], ...]) -> list[Member]:
    sources = []
    for each, _ in versions:
        # The Events page says what is wrong with it.
        with suppress(SchweizerError, OSError):
            sources.append(each.read())
    return club_members(sources)
