"""The answers to "why?" and "what if?" under FIDE's Dutch rules."""

from collections.abc import Iterator

from schweizer.errors import PairingError
from schweizer.errors.wording import listed
from schweizer.model.games import BYE_NAME, COLOUR_NAMES
from schweizer.systems.dutch.explain import Breach, Criterion, DutchExplanation, DutchPlayer
from schweizer.systems.explanation import (
    Answer,
    Answers,
    Passage,
    Row,
    forbidden_answer,
    origin_text,
    points_text,
    question,
    rounds_text,
)


class DutchAnswers(Answers[DutchExplanation]):
    def about_round(self) -> Answer:
        explanation = self.explanation
        players = explanation.players.values()
        spoken = []
        for player in players:
            if player.colour != "B" and (faults := _faults(explanation, player)):
                board = f"Board {player.board}, {player.name} - {player.opponent or BYE_NAME}:"
                spoken.append(Passage(board, faults))
        if explanation.bye is not None:
            spoken.append(_seat(explanation, explanation.players[explanation.bye]))
        rows = [_row(player) for player in players]
        return Answer(spoken, [_table(explanation, *players)], rows, rows)

    def about_player(self, name: str) -> Answer:
        explanation = self.explanation
        player = explanation.player(name)
        both = [explanation.players[own] for own in (name, player.opponent) if own is not None]
        spoken = [_seat(explanation, player), *map(_card, both)]
        data = {**_row(player), "why": _flat(spoken)}
        return Answer(spoken, [_table(explanation, *both)], data, [_row(player)])

    def what_if(self, name: str, other: str | None) -> Answer:
        explanation = self.explanation
        try:
            breaches = explanation.breaches(name, other)
        except PairingError as error:
            return forbidden_answer(name, other, error)
        both = [explanation.players[own] for own in (name, other) if own is not None]
        sentences = [_breach_sentence(breach) for breach in breaches]
        if both[0].opponent == other:
            spoken = Passage(f"That is already so in round {explanation.round.number}.", sentences)
        else:
            spoken = Passage(
                question(name, other), sentences or list(_lesser_points(explanation, both))
            )
        rules = [breach.criterion.value for breach in breaches]
        row = {"opponent": other or BYE_NAME, "allowed": not breaches, "breaks": " ".join(rules)}
        data = {**row, "breaks": rules, "players": list(map(_row, both)), "why": list(spoken.lines)}
        return Answer([spoken], [_table(explanation, *both)], data, [row])


def _seat(explanation: DutchExplanation, player: DutchPlayer) -> Passage:
    start, lines = f"In round {explanation.round.number}, {player.name} has", []
    if player.colour is not None:
        seat = f"{COLOUR_NAMES[player.colour]} against {player.opponent} on board {player.board}"
        return Passage(f"{start} {seat}.", _faults(explanation, player))
    lower = [p for p in explanation.players.values() if p.score_group < player.score_group]
    if not lower:
        lines.append("Nobody has fewer.")
    elif not any(other.may_have_bye for other in lower):
        lines.append("Everyone with fewer has had a bye or a win by forfeit (C2).")
    else:
        lines += [_why_not_the_bye(explanation, p) for p in lower[::-1] if p.may_have_bye][:3]
    return Passage(f"{start} the bye, on {points_text(player.score_group)}.", lines)


def _why_not_the_bye(explanation: DutchExplanation, player: DutchPlayer) -> str:
    try:
        is_possible = not explanation.breaches(player.name, None)
    except PairingError:
        return f"{player.name} has fewer, but is held by a rule of the director's."
    if is_possible:
        return f"{player.name} has fewer, and could have had it."
    return f"{player.name} has fewer, but the others could then not all be paired (C4)."


def _card(player: DutchPlayer) -> Passage:
    preference = player.preference
    if preference is None:
        lines = ["No colour preference, since no game has been played."]
    else:
        strength = preference.strength.value.capitalize()
        colour = COLOUR_NAMES[preference.colour]
        lines = [f"{strength} preference for {colour}, after {player.colours}."]
    floats = [
        f"{way.value} {when}"
        for way, when in zip(player.floats, ("in the last round", "two rounds ago"), strict=True)
        if way is not None
    ]
    lines.append(f"Floated {listed(floats)}." if floats else "No float in the last two rounds.")
    if player.may_have_bye:
        lines.append("May have the bye.")
    else:
        lines.append(f"May not have the bye, after a free win in {rounds_text(player.free_wins)}.")
    if player.is_topscorer:
        lines.append("A topscorer, who may be denied even an absolute preference.")
    group = points_text(player.score_group)
    return Passage(f"{player.name} is in the score group of {group}.", lines)


def _faults(explanation: DutchExplanation, player: DutchPlayer) -> list[str]:
    """A board that was made by hand, or by another program, may break an absolute criterion."""
    return list(map(_breach_sentence, explanation.own_breaches(player.name, player.opponent)))


def _breach_sentence(breach: Breach) -> str:
    names, rounds = listed(breach.players), rounds_text(breach.rounds)
    match breach.criterion:
        case Criterion.REMATCH:
            return f"{names} met in {rounds}, and no two players may meet twice (C1)."
        case Criterion.SECOND_BYE:
            return f"{names} had a bye or a win by forfeit in {rounds}, which bars the bye (C2)."
        case Criterion.SAME_COLOUR:
            colour = COLOUR_NAMES[breach.colour or "W"]
            return f"{names} must both have {colour}, and so may not meet (C3)."
        case Criterion.INCOMPLETE:
            return "The other players could then not all be paired under the absolute rules (C4)."


def _lesser_points(explanation: DutchExplanation, players: list[DutchPlayer]) -> Iterator[str]:
    yield "It would break no absolute rule, so FIDE's lesser criteria and their order decide."
    if len(players) == 1:
        holder = explanation.players.get(explanation.bye or "")
        if holder is not None and holder.score_group < players[0].score_group:
            yield f"{holder.name} has fewer points."
        return
    one, other = players
    if one.score_group != other.score_group:
        scores = listed(points_text(player.score_group) for player in players)
        yield f"They are in different score groups, on {scores}."
    if one.preference and other.preference and one.preference.colour == other.preference.colour:
        yield f"Both are due {COLOUR_NAMES[one.preference.colour]}."


def _table(explanation: DutchExplanation, *players: DutchPlayer) -> Passage:
    origin = origin_text(explanation.round.number, explanation.is_in_file)
    table = [{**_row(p), "may_have_bye": "yes" if p.may_have_bye else "no"} for p in players]
    return Passage(f"{origin}, under FIDE's Dutch rules:", table=table)


def _row(player: DutchPlayer) -> Row:
    preference = player.preference
    last, before = (None if way is None else way.value for way in player.floats)
    return {
        "score_group": player.score_group,
        "name": player.name,
        "colours": player.colours,
        "preference": preference and COLOUR_NAMES[preference.colour],
        "strength": preference and preference.strength.value,
        "last_float": last,
        "float_before": before,
        "may_have_bye": player.may_have_bye,
        "board": player.board,
        "colour": player.colour and COLOUR_NAMES[player.colour],
        "opponent": player.opponent or BYE_NAME,
    }


def _flat(passages: list[Passage]) -> list[str]:
    return [line for passage in passages for line in (str(passage.heading), *passage.lines)]
