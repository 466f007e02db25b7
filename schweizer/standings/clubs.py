"""Clubs, schools or federations, ranked by the points of each one's best players."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import counted
from schweizer.model.clubs import club_key, clubs_of
from schweizer.model.prizes import Category, Prize
from schweizer.model.profiles import understood
from schweizer.model.tournament import Tournament
from schweizer.standings import Placing, Ranking

_USUAL_BEST = 4


class ClubPlacing(NamedTuple):
    """`players` are those who count, and `places` is the sum of their ranks.

    Clubs that share a rank share its `prizes`, and each has so much `money` of them.
    """

    name: str
    points: Fraction
    players: tuple[Placing, ...]
    places: int
    best_place: int
    rank: int = 0
    prizes: tuple[Prize, ...] = ()
    money: Decimal = Decimal()
    shared_by: int = 1

    @property
    def prize(self) -> str | None:
        text = " and ".join(prize.text for prize in self.prizes)
        return f"a share of {text}" if text and self.shared_by > 1 else text or None


class ClubRanking:
    """`by` and `best` overrule the file's settings. The prizes are for its own ranking alone."""

    def __init__(
        self,
        standings: Ranking,
        by: str | None = None,
        best: int | None = None,
        category: Category | None = None,
    ) -> None:
        settings = standings.tournament.settings
        own = settings.clubs_by, settings.club_best or _USUAL_BEST
        self.by, self.best = by or own[0], best or own[1]
        self._ranks = standings.ranks_in(category)
        labels = _labels(standings.tournament, self.by)
        members: dict[str, list[Placing]] = {}
        # Whoever has moved to another section scores for their club there.
        counting = labels.keys() - standings.tournament.moved_on
        for name in filter(counting.__contains__, self._ranks):
            members.setdefault(club_key(labels[name]), []).append(standings.by_name[name])
        if not members:
            raise InputError(
                "no player has a {key}",
                code="no-clubs",
                remedy="add-player-data",
                key=self.by,
            )
        spelt = {club_key(label): label for label in reversed(labels.values())}
        clubs = [self._placing(spelt[key], players) for key, players in members.items()]
        has_prizes = category is None and (self.by, self.best) == own
        self.prizes = settings.club_prizes or () if has_prizes else ()
        self.table = list(_ranked(clubs, self.prizes))
        self.notices = list(self._notices([name for name in self._ranks if name not in labels]))

    @property
    def rule(self) -> str:
        """As it is to be stated beside the table."""
        return (
            f"Each {self.by} counts its best {counted(self.best, 'player')}. Equal points go by"
            " the lower sum of their ranks, in which a missing player comes after the last, and"
            " then by the best rank."
        )

    def _placing(self, name: str, members: list[Placing]) -> ClubPlacing:
        players = tuple(members[: self.best])
        ranks = [self._ranks[player.name] for player in players]
        missing = (self.best - len(players)) * (len(self._ranks) + 1)
        points = sum((player.points for player in players), Fraction())
        return ClubPlacing(name, points, players, sum(ranks) + missing, ranks[0])

    def _notices(self, left_out: list[str]) -> Iterator[Notice]:
        if left_out:
            yield Notice(
                "no {by} is known for {names:quoted}",
                is_warning=False,
                code="without-club",
                by=self.by,
                names=left_out,
            )
        for rank, level in groupby(self.table, key=lambda club: club.rank):
            first, *others = level
            if things := [prize for prize in first.prizes if prize.has_object and others]:
                yield Notice(
                    '{rivals:quoted} share rank {rank}, and "{prize}" cannot be split',
                    code="prize-disputed",
                    remedy="decide-prize",
                    rivals=[club.name for club in (first, *others)],
                    rank=rank,
                    prize=things[0],
                )


def _labels(tournament: Tournament, by: str) -> dict[str, str]:
    if by == "club":
        return clubs_of(tournament)
    known = ((p.name, understood("federation", p.profile.federation)) for p in tournament.players)
    return {name: federation for name, federation in known if federation}


def _ranked(clubs: list[ClubPlacing], prizes: Sequence[Prize]) -> Iterator[ClubPlacing]:
    def key(club: ClubPlacing) -> tuple[Fraction, int, int]:
        return -club.points, club.places, club.best_place

    above = 0
    for _, level in groupby(sorted(clubs, key=key), key):
        tied = list(level)
        won = tuple(prizes[above : above + len(tied)])
        share = sum((prize.money for prize in won), Decimal()) / len(tied)
        money = share.quantize(Decimal("0.01"), ROUND_DOWN)
        for club in tied:
            yield club._replace(rank=above + 1, prizes=won, money=money, shared_by=len(tied))
        above += len(tied)
