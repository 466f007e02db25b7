"""What an arbiter needs to verify a round by hand, in the terms of FIDE's rules (C.04.3, 2026)."""

from typing import NamedTuple

from schweizer.model.games import BYE_NAME, ByeKind, Round
from schweizer.model.history import Float, History, Preference
from schweizer.model.tournament import Tournament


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
    cards = History(before).cards
    last = len(before.rounds)
    floats = _floats_in(before, last), _floats_in(before, last - 1)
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
        for name, card in cards.items()
        if name in seats
    ]
    return sorted(checks, key=lambda check: -check.score)


def _floats_in(tournament: Tournament, number: int) -> dict[str, Float]:
    """By FIDE's rules, more points than a loss without playing are a downfloat too (1.4.3)."""
    if number < 1:
        return {}
    cards = History(tournament.after(number)).cards
    floats = {name: card.floats[number] for name, card in cards.items() if number in card.floats}
    if tournament.settings.system.follows_fide:
        earlier = History(tournament.after(number - 1)).cards
        for name in cards.keys() - _opponents(tournament.rounds[number - 1]).keys():
            if cards[name].score - earlier[name].score > tournament.settings.points[2]:
                floats[name] = Float.DOWN
    return floats


def _opponents(round_: Round) -> dict[str, str]:
    played = [game for game in round_.games if not game.result.is_forfeit]
    return {g.white: g.black for g in played} | {g.black: g.white for g in played}
