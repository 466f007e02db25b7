"""What an arbiter needs to verify a round by hand, in the terms of FIDE's rules (C.04.3, 2026)."""

from typing import NamedTuple

from schweizer.model.games import BYE_NAME, ByeKind, Round
from schweizer.model.tournament import Tournament
from schweizer.systems.history import Float, History, Preference


class Check(NamedTuple):
    """One player before a round. `opponents` has None for each round with no game played.

    `floats` holds the last round's, then that of the round before.
    """

    name: str
    score: int
    colours: str
    preference: Preference | None
    may_have_bye: bool
    floats: tuple[Float | None, Float | None]
    opponents: list[str | None]
    next_opponent: str
    next_colour: str


def checklist(before: Tournament, round_: Round) -> list[Check]:
    """Those who are paired in the round, by score and then by pairing number."""
    seats = {bye.player: (BYE_NAME, "") for bye in round_.byes if bye.kind is ByeKind.ALLOCATED}
    for _, white, black, _ in round_.meetings:
        seats[white], seats[black] = (black, "W"), (white, "B")
    history, last = History(before), len(before.rounds)
    floats = _floats_in(history, last), _floats_in(history, last - 1)
    opponents = [_opponents(earlier) for earlier in before.rounds]
    checks = [
        Check(
            name,
            card.pairing_score(round_.number),
            card.colours,
            card.preference,
            not card.free_wins,
            (floats[0].get(name), floats[1].get(name)),
            [played.get(name) for played in opponents],
            *seats[name],
        )
        for name, card in history.cards.items()
        if name in seats
    ]
    return sorted(checks, key=lambda check: -check.score)


def _floats_in(history: History, number: int) -> dict[str, Float]:
    if number < 1:
        return {}
    floats = {n: card.floats[number] for n, card in history.cards.items() if number in card.floats}
    return floats | dict.fromkeys(
        history.system.unplayed_downfloats(history.sheet, number), Float.DOWN
    )


def _opponents(round_: Round) -> dict[str, str]:
    played = [game for game in round_.games if not game.result.is_forfeit]
    return {g.white: g.black for g in played} | {g.black: g.white for g in played}
