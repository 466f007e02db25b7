"""`schweizer explain`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import click

from schweizer.cli.options import format_option, reporting
from schweizer.cli.terminal import Reporter, emit, load, say, show, source_name
from schweizer.errors import InputError, PairingError, blaming
from schweizer.formats.spelling import find_player, is_bye_name
from schweizer.model.arguments import POINT
from schweizer.model.pairing import cost_text, costs_text
from schweizer.model.tournament import BYE_NAME
from schweizer.systems.swiss.explain import Alternative, Explanation, Seating, opponent_of
from schweizer.views.tables import Row, as_json, cell_text

_ALTERNATIVES = 3
_MEANINGS = {
    "PairRepeated": "rematches or second byes",
    "SameGroup": "clubmates meeting",
    "Score": "score gaps between opponents",
    "ScoreBYE": "the bye going to a higher score",
    "Colour": "uneven numbers of Whites and Blacks",
    "Colour2": "the same colour twice running",
    "Colour3": "the same colour three times running",
    "ColourLimit": "three more of one colour than of the other",
    "Float1": "the same float as two rounds ago",
    "Float2": "the same float as in the last round",
    "Float3": "the same float a third time running",
    "Rank": "straying from the pattern of ranks",
    "ColourRank": "the better-ranked player repeating a colour",
}


@click.command()
@click.argument("file")
@click.argument("name", required=False)
@click.argument("other", required=False)
@click.option("--round", "number", type=click.IntRange(1), help="Explain this earlier round.")
@format_option
@reporting
def explain(
    file: str,
    name: str | None,
    other: str | None,
    number: int | None,
    form: str,
    reporter: Reporter,
) -> None:
    """Say why the round is paired as it is.

    Shows every board of the next round with its costs. With NAME, shows that player's board and the
    nearest alternatives. With NAME and OTHER, says what it would cost for them to meet; OTHER may
    be BYE. A round that is paired but has no results is explained as it stands in the file.
    """
    read = load(file, reporter)
    with blaming(source_name(file)):
        if not read.tournament.settings.system.has_costs:
            raise InputError(f'%System "{read.tournament.settings.system}" has no costs to explain')
        explanation = Explanation(read.tournament, number)
        if read.tournament.settings.seed == 0:
            reporter.note(f'Lots were drawn afresh, with %Seed "{explanation.pairing.seed}"')
        reporter.notices(source_name(file), explanation.pairing.notices)
        if name is None:
            _explain_round(explanation, form)
            return
        name = _in_field(name, read.spellings, explanation)
        if other is None:
            _explain_player(explanation, name, form)
        else:
            opponent = None if is_bye_name(other) else _in_field(other, read.spellings, explanation)
            _explain_board(explanation, name, opponent, form)


def _in_field(text: str, spellings: Mapping[str, str], explanation: Explanation) -> str:
    name, field = find_player(text, spellings), explanation.field
    if name not in field.rank:
        why = "has a requested bye" if name in field.excused(field.round) else "does not take part"
        raise InputError(f'"{name}" {why} in round {field.round}')
    return name


def _explain_round(explanation: Explanation, form: str) -> None:
    rows = list(_board_rows(explanation, form))
    if form != "text":
        show(rows, form)
        return
    say(_headline(explanation), "")
    show(rows, form)
    pairing = explanation.pairing
    used = {name for board in pairing.boards for name in board.costs} | set(pairing.bye_costs)
    say(
        "",
        *(f"{bye.player} has a requested {bye.kind.value} bye." for bye in pairing.other_byes),
    )
    say(*(f"{name}: {meaning}" for name, meaning in _MEANINGS.items() if name in used))
    if cheaper := explanation.cheaper():
        say("", f"Paired afresh, the round would cost {cost_text(-cheaper.extra_cost)} less.")
        say(*_differences(cheaper))


def _explain_player(explanation: Explanation, name: str, form: str) -> None:
    board = [row for row in _board_rows(explanation, form) if name in (row["white"], row["black"])]
    alternatives = [
        _alternative_row(name, alternative, form)
        for alternative in explanation.alternatives(name, _ALTERNATIVES)
    ]
    if form == "json":
        emit(as_json({"board": board[0], "alternatives": alternatives}).encode())
    elif form == "csv":
        show(alternatives, form)
    else:
        say(_headline(explanation), "")
        show(board, form)
        if not alternatives:
            say("", f"The rules and the field leave {name} no other opponent.")
            return
        say("", f"The cheapest rounds in which {name} has another opponent:", "")
        show(alternatives, form)


def _explain_board(explanation: Explanation, name: str, other: str | None, form: str) -> None:
    if name == other:
        raise InputError(f'both names are "{name}"')
    wish = f"{name} had the bye" if other is None else f"{name} met {other}"
    try:
        alternative = explanation.forced(name, other)
    except PairingError as error:
        if form != "text":
            raise
        say(f"If {wish}, {error.message}.")
        return
    if form == "json":
        emit(as_json(_alternative_row(name, alternative, form)).encode())
    elif form == "csv":
        show([_alternative_row(name, alternative, form)], form)
    elif opponent_of(name, explanation.pairing) == other:
        say(f"That is already so in round {explanation.pairing.round}.", "")
        show([r for r in _board_rows(explanation, form) if name in (r["white"], r["black"])], form)
    else:
        extra = alternative.extra_cost
        verdict = (
            f"{cost_text(abs(extra))} {'more' if extra > 0 else 'less'}" if extra else "the same"
        )
        say(
            f"If {wish}, round {alternative.pairing.round} would cost {verdict}:"
            f" {cost_text(alternative.pairing.cost)} against {cost_text(explanation.pairing.cost)}."
        )
        if alternative.leads_to_dead_end:
            say("The event could then not be finished without a rematch or a second bye.")
        say(*_differences(alternative))


def _headline(explanation: Explanation) -> str:
    pairing = explanation.pairing
    origin = "as it stands in the file" if explanation.is_in_file else "as it would be paired now"
    return f"Round {pairing.round}, {origin}, costs {cost_text(pairing.cost)}."


def _board_rows(explanation: Explanation, form: str) -> Iterator[Row]:
    pairing, field = explanation.pairing, explanation.field

    def side(colour: str, name: str | None) -> dict[str, Any]:
        rank = field.rank.get(name or "")
        score = None if rank is None else Fraction(field.scores[rank], POINT)
        colours = "" if rank is None else field.cards[rank].colours
        if form == "text":
            history = " ".join(filter(None, (cell_text(score), colours)))
            return {colour: name or BYE_NAME, f"{colour}'s_score,_colours": history}
        return {colour: name or BYE_NAME, f"{colour}_score": score, f"{colour}_colours": colours}

    def row(number: int, seating: Seating, costs: Mapping[str, Decimal]) -> Row:
        return {
            "board": number,
            **side("white", seating[0]),
            **side("black", seating[1]),
            "cost": sum(costs.values(), Decimal()),
            "costs": costs_text(costs) if form == "text" else dict(costs),
        }

    for board in pairing.boards:
        yield row(board.number, (board.white, board.black), board.costs)
    if pairing.bye is not None:
        number = len(pairing.boards) + len(pairing.other_byes) + 1
        yield row(number, (pairing.bye, None), pairing.bye_costs)


def _alternative_row(name: str, alternative: Alternative, form: str) -> Row:
    row: dict[str, Any] = {
        "opponent": opponent_of(name, alternative.pairing) or BYE_NAME,
        "extra_cost": alternative.extra_cost,
        "boards_changed": len(alternative.added),
    }
    if form == "text":
        changes = [
            f"{cost} {change.normalize():+f}" for cost, change in alternative.changes.items()
        ]
        dead_end = ["leads to a dead end"] * alternative.leads_to_dead_end
        return row | {"why_not": ", ".join(dead_end + changes) or "a tie"}
    row |= {"cost": alternative.pairing.cost, "dead_end": alternative.leads_to_dead_end}
    if form == "json":
        for key, seatings in (("dropped", alternative.dropped), ("added", alternative.added)):
            row[key] = [{"white": white, "black": black or BYE_NAME} for white, black in seatings]
    return row | {"changes": alternative.changes}


def _differences(alternative: Alternative) -> Iterator[str]:
    for title, seatings in (("go", alternative.dropped), ("come", alternative.added)):
        if seatings:
            yield from ("", f"These boards would {title}:")
            yield from (f"  {white} - {black or BYE_NAME}" for white, black in seatings)
    for title, sign in (("rise", 1), ("fall", -1)):
        if changes := {n: c for n, c in alternative.changes.items() if c * sign > 0}:
            yield from ("", f"These costs would {title}:")
            yield from (f"  {n} by {cost_text(abs(c))}: {_MEANINGS[n]}" for n, c in changes.items())
