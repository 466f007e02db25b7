"""The club's members: everyone in the folder's events."""

from flask import Blueprint, abort, g, render_template, request, url_for

from schweizer.errors import InputError
from schweizer.errors.wording import counted
from schweizer.event.edits import players
from schweizer.event.edits.members import Corrections, corrections, member_fields, merger
from schweizer.event.members import FIRST_RATING, Member
from schweizer.event.players import player_gone
from schweizer.model.names import plain
from schweizer.model.profiles import FIDE_TITLES
from schweizer.systems import system_of
from schweizer.web import forms, wording
from schweizer.web.club import copies, members_here
from schweizer.web.context import hall, section

blueprint = Blueprint("members", __name__)


@blueprint.get("/members")
@blueprint.get("/<event>/members")
def page() -> str:
    """`of` is the event whose players alone are listed."""
    version, chosen = hall().folder.version(), request.args.get("of", "")
    members = [m for m in members_here() if not chosen or chosen in (e.event for e in m.entries)]
    return render_template(
        "desk/members.html",
        members=members,
        events=_titles(),
        chosen=chosen,
        copies=copies(hall().folder.sections()),
        first_rating=FIRST_RATING,
        takes_official="section" in g and system_of(section().tournament).needs_fide_ratings,
        version=version,
        version_url=url_for("assets.version", event=None),
    )


@blueprint.post("/<event>/members")
@forms.action
def enter() -> forms.Done:
    names, tournament = set(forms.all_named("member")), section().tournament
    chosen = [m.entrant_for(tournament) for m in members_here() if m.name in names]
    if not chosen:
        raise InputError("tick the members who are to play", code="form-incomplete")
    if gone := names - {entrant.name for entrant in chosen}:
        raise player_gone(min(gone))
    change = forms.edit(players.register, chosen)
    said = f"{counted(len(chosen), 'member')} entered: {wording.names(e.name for e in chosen)}."
    return forms.done(said, change, url_for("desk.players.page"))


@blueprint.get("/member")
def member_page() -> str:
    member = _member("name")
    others = (other for other in members_here() if other is not member)
    return render_template(
        "desk/member.html",
        member=member,
        fields=member_fields(member),
        titles=FIDE_TITLES,
        others=sorted(others, key=lambda other: plain(other.name)),
        events=_titles(),
    )


@blueprint.post("/member")
@forms.action
def correct() -> forms.Done:
    member = _member("member")
    found = corrections(member, forms.edits(member_fields(member)), members_here())
    if not found:
        return forms.done("Nothing was changed.")
    return _save(found, f"{forms.typed('name') or member.name} is corrected", may_merge=False)


@blueprint.post("/member/merge")
@forms.action
def merge() -> forms.Done:
    member, other = _member("member"), _member("other")
    return _save(merger(member, other), f"{member.name} is now {other.name}", may_merge=True)


def _save(found: Corrections, said: str, may_merge: bool) -> forms.Done:
    for (key, player), changes in found:
        own = hall().folder.section(key) or abort(409, "One of the events has just been moved.")
        forms.edit_in(own, players.correct, player.name, changes, may_merge, forms.is_sure())
    return forms.done(f"{said}, in {counted(len(found), 'event')}.", to=url_for(".page"))


def _member(field: str) -> Member:
    name = forms.named(field)
    for member in members_here():
        if member.name == name:
            return member
    raise player_gone(name)


def _titles() -> dict[str, str]:
    return {each.key: each.title for each in hall().folder.sections()}
