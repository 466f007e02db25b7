"""The door: who is here for the next round."""

from flask import Blueprint, render_template, request, url_for

from schweizer.event.edits.players import set_attendance
from schweizer.event.players import round_to_attend
from schweizer.event.seats import can_be_mended
from schweizer.model.tournament import Tournament
from schweizer.web import forms, wording
from schweizer.web.context import section
from schweizer.web.desk.events import step_of
from schweizer.web.desk.players import by_name, members_to_offer

blueprint = Blueprint("door", __name__, url_prefix="/<event>/door")


@blueprint.get("")
def page() -> str:
    """It keeps the round that it was opened for, so that no tick goes to the one after."""
    tournament = section().tournament
    due, posted = round_to_attend(tournament), tournament.posted_rounds
    asked = request.args.get("round", 0, int)
    number = asked if asked in posted else due
    latest = posted.get(max(posted, default=0))
    return render_template(
        "desk/door.html",
        tournament=tournament,
        round=number,
        due=due,
        pinned=url_for(".page", round=number),
        under_way=latest.number if latest and can_be_mended(tournament, latest) else None,
        players=[player for player in by_name(tournament) if player.active],
        here=tournament.attending(number or 0),
        byes={bye.player: bye for bye in tournament.requested_byes(number or 0)},
        members=members_to_offer(tournament),
        step=step_of(section()),
    )


@blueprint.post("")
@forms.action
def attend() -> forms.Done:
    number = forms.number("round")
    ticks, who = _ticks(section().tournament, number)
    return forms.done(f"Round {number}: {who}.", forms.edit(set_attendance, number, ticks))


def _ticks(tournament: Tournament, number: int) -> tuple[dict[str, bool], str]:
    active = [player.name for player in tournament.players if player.active]
    # Whoever has sent word stays away until they are ticked by name.
    excuses = tournament.rules.excuses
    excused = [name for name in tournament.absent(number) if (number, name) in excuses]
    expected = [name for name in active if name not in excused]
    but = f", but for {wording.names(sorted(excused))}, away for a reason" if excused else ""
    match request.form.get("all"):
        case "here":
            return dict.fromkeys(expected, True), f"everyone is ticked{but}"
        case "away":
            return dict.fromkeys(active, False), "nobody is ticked yet"
        case "as-before":
            away = tournament.absent(number - 1)
            ticks = {name: name not in away for name in expected}
            return ticks, f"ticked as in round {number - 1}{but}"
    if here := forms.all_named("here"):
        return dict.fromkeys(here, True), f"{wording.names(here)} is here"
    gone = forms.all_named("away")
    return dict.fromkeys(gone, False), f"{wording.names(gone)} is not here"
