"""The standings and the prizes as programs get them, with nothing that might have to change."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from schweizer.errors import Notice

if TYPE_CHECKING:
    from schweizer.event.questions import Ranked


@dataclass(frozen=True)
class Standing:
    """Players whom nothing separates share a rank. `reached` is the stage of a knock-out."""

    rank: int
    name: str
    points: Fraction
    tiebreaks: Mapping[str, Fraction | int | None]
    withdrawn: bool
    reached: int | None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0


@dataclass(frozen=True)
class Standings:
    players: tuple[Standing, ...]
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class Award:
    """`prize` is the text of its %Prizes line. Whoever only shares in money has none."""

    name: str
    category: str | None
    place: int | None
    prize: str | None
    money: Decimal


def standings_of(ranked: "Ranked") -> Standings:
    ranks = ranked.standings.ranks_in(ranked.category)
    players = (
        Standing(
            ranks[p.name],
            p.name,
            p.points,
            p.tiebreaks,
            not p.row.player.active,
            p.merit.reached,
            p.balance.wins,
            p.balance.draws,
            p.balance.losses,
            ranked.standings.faults_of(p.name).total(),
        )
        for p in ranked.standings.table
        if p.name in ranks
    )
    return Standings(tuple(players), ranked.notices)


def awards_of(ranked: "Ranked") -> tuple[Award, ...]:
    awards = []
    for placing, offer, money, _ in ranked.prizes.awards if ranked.prizes else ():
        category, place, prize = offer or (None, None, None)
        awards.append(Award(placing.name, category, place, prize.text if prize else None, money))
    return tuple(awards)
