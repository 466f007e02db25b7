"""The Round page, and what leads from it: pairing, amending, taking back, and "why?"."""

from collections.abc import Sequence
from urllib.parse import unquote

from flask import Blueprint, render_template, request, url_for

from schweizer.errors import InputError
from schweizer.event.change import Change, games_among, stamp
from schweizer.event.edits.amend import Wishes, amend
from schweizer.event.edits.rounds import pair_as_shown
from schweizer.event.edits.rounds import undo as take_back
from schweizer.event.mismatches import mismatches
from schweizer.event.players import player_as_shown, possible_latecomers
from schweizer.event.posted import posted_round
from schweizer.event.questions import explained
from schweizer.model.games import BYE_NAME
from schweizer.model.posted import as_posted
from schweizer.systems import system_of
from schweizer.systems.explanation import Answer
from schweizer.web import forms
from schweizer.web.context import section
from schweizer.web.desk.events import step_of
from schweizer.web.desk.players import by_name
from schweizer.web.results import board_html, sheet_of
from schweizer.web.wording import worth_showing

blueprint = Blueprint("rounds", __name__, url_prefix="/<event>")


@blueprint.get("/round")
def page() -> str:
    tournament = section().tournament
    current = system_of(tournament).current_round
    round_ = tournament.posted_rounds.get(request.args.get("round", 0, int), current)
    posted = as_posted(round_) if round_ else None
    late = possible_latecomers(tournament, round_) if round_ else set()
    amendments = list(mismatches(tournament)) if round_ is current else []
    return render_template(
        "desk/round.html",
        **(sheet_of(tournament, posted) if posted else {"posted": None}),
        tournament=tournament,
        current=current.number if current else None,
        step=step_of(section()),
        notices=worth_showing([*tournament.notices, *amendments]),
        is_unsettled=system_of(tournament).takes("absent") and bool(amendments),
        away=[player for player in by_name(tournament) if player.name in late] if late else [],
    )


@blueprint.get("/board")
def board_page() -> str:
    return board_html()


@blueprint.get("/pair")
def pair_page() -> str:
    """Asks first, since results are missing."""
    step = step_of(section())
    if step.obstacle is not None:
        raise step.obstacle
    return render_template("desk/pair.html", step=step, tournament=section().tournament)


@blueprint.post("/pair")
@forms.action
def pair() -> forms.Done:
    number, games, missing = map(forms.number, ("round", "games", "missing"))
    first, *later = forms.event().edit(pair_as_shown, number, games, missing, "all" in request.form)
    said = f"Rounds {first.round} to {later[-1].round} are" if later else f"Round {first.round} is"
    return forms.done(f"{said} paired.", Change(notices=first.notices), url_for(".page"))


@blueprint.get("/undo")
def undo_page() -> str:
    trial = forms.event().try_out(take_back, force=True, expected=None)
    games = games_among(trial.before)
    rounds = sorted({game.round for game in games})
    is_whole = len(games) >= len(posted_round(section().tournament, trial.round).games)
    return render_template(
        "desk/undo.html", games=games, rounds=rounds, is_whole=is_whole, shown=stamp(trial)
    )


@blueprint.post("/undo")
@forms.action
def undo() -> forms.Done:
    change = forms.event().edit(take_back, force=True, expected=request.form["shown"])
    return forms.done("The pairing is taken back.", change, url_for(".page"))


@blueprint.get("/swap")
def swap_page() -> str:
    tournament = section().tournament
    posted = posted_round(tournament, forms.number("round"))
    seats = {bye.player: "bye" for bye in posted.byes}
    seats |= {name: f"board {g.board}" for g in posted.games for name in (g.white, g.black)}
    players = [player for player in by_name(tournament) if player.active or player.name in seats]
    chosen = unquote(request.args.get("name", ""))
    return render_template(
        "desk/swap.html", posted=posted, players=players, seats=seats, chosen=chosen
    )


@blueprint.get("/amend")
def amend_page() -> str:
    trial = forms.event().try_out(amend, _wishes(), forms.number("round"), expected=None)
    return render_template(
        "desk/amend.html",
        change=trial,
        wishes=_wishes(),
        shown=stamp(trial),
        messages=forms.warnings(trial.notices),
        system=system_of(section().tournament),
    )


@blueprint.post("/amend")
@forms.action
def save_amendment() -> forms.Done:
    number = forms.number("round")
    change = forms.event().edit(amend, _wishes(), number, request.form["shown"])
    return forms.done(f"Round {number} is changed.", change, url_for(".page", round=number))


@blueprint.get("/why")
def why_page() -> str:
    tournament, number = section().tournament, forms.number("round")
    names = [unquote(name) for field in ("name", "other") if (name := request.args.get(field))]
    for name in names:
        if name != BYE_NAME:
            player_as_shown(tournament, name)
    if len(set(names)) < len(names):
        raise InputError("choose two different players", code="same-player")
    system, round_ = system_of(tournament), tournament.posted_rounds.get(number)
    taking_part = round_.present if round_ else tournament.attending(number)
    return render_template(
        "desk/why.html",
        round=number,
        names=names,
        system=system,
        answer=None if system.fixed_by else _answer(number, names),
        players=[player for player in by_name(tournament) if player.name in taking_part],
    )


def _answer(number: int, names: Sequence[str]) -> Answer:
    shown = section()
    return shown.once(("why", number, *names), lambda: explained(shown.read(), names, number))


def _wishes() -> Wishes:
    def names(field: str) -> list[str]:
        return [unquote(name) for name in request.values.getlist(field)]

    swapped = names("swap")
    return Wishes(
        absent=names("absent"),
        swap=list(zip(swapped[::2], swapped[1::2], strict=False)),
        reverse=names("reverse"),
        move=[(name, forms.number("board")) for name in names("move")],
    )
