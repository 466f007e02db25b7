"""The prize list: from the top of the standings down, everyone takes their one best prize."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, groupby
from math import floor
from typing import NamedTuple

from schweizer.errors import InputError, Notice
from schweizer.model.prizes import OVERALL, Prize, PrizeList
from schweizer.standings import Placing, Ranking
from schweizer.standings.categories import members, undecided


class Offer(NamedTuple):
    """The prize for one place in one category."""

    category: str
    place: int
    prize: Prize


class Payout(NamedTuple):
    """`money` is what the player is paid: a share of the prizes of all the `sharers`.

    A player who only has a share in the prizes of others has no `offer`.
    """

    standing: Placing
    offer: Offer | None
    money: Decimal
    sharers: tuple[str, ...]


class Prizes:
    """`offers` is in the order of the file, and `awards` in that of the standings."""

    def __init__(self, standings: Ranking) -> None:
        tournament = standings.tournament
        lists = tournament.rules.prizes
        if not lists and not tournament.settings.club_prizes:
            raise InputError(
                "there are no prizes", code="no-prizes", remedy="add-prizes", overall=OVERALL
            )
        self._sharing = tournament.settings.prize_sharing
        self._is_by_rank = self._sharing == "tiebreaks" or not standings.system.is_ranked_by_points
        self._members = {own.category.label: members(tournament, own.category) for own in lists}
        worth = {offer: value for own in lists for offer, value in _offers(own)}
        self.offers = list(worth)
        # Best first. Among equals the order of the file holds.
        self._left = sorted(worth, key=lambda offer: -worth[offer])
        self.awards: list[Payout] = []
        barred = set(tournament.rules.without_prize)
        entitled = (standing for standing in standings.table if standing.name not in barred)
        credited = {own.player for own in standings.sheet.by_hand() if own.points > 0}
        contenders = [s for s in entitled if s.row.played or s.row.earned or s.name in credited]
        for _, tied in groupby(contenders, key=self._level):
            if self._left:
                self._award(list(tied))
        order = {standing.name: index for index, standing in enumerate(contenders)}
        self.awards.sort(key=lambda award: order[award.standing.name])
        self.notices = undecided(tournament, (own.category for own in lists))
        self.notices += self._disputes(contenders)
        if unclear := [o.prize.text for o in self.offers if o.prize.doubt and not o.prize.money]:
            self.notices.append(
                Notice(
                    '"{prize}" counts as a thing, and not as money that can be shared',
                    is_warning=False,
                    code="prize-is-no-money",
                    prize=unclear[0],
                )
            )

    def _level(self, standing: Placing) -> Fraction | int:
        """Players of one level share their money."""
        return standing.rank if self._is_by_rank else standing.points

    def _award(self, tied: list[Placing]) -> None:
        """Each of the tied brings one prize into the pool."""
        # Whoever has less choice may have to choose first, for the pool to be as large as it can.
        by_choice = sorted(tied, key=lambda standing: len(self._categories_of(standing)))
        taken = max((self._choices(order, self._left) for order in (tied, by_choice)), key=_pool)
        if apart := self._better_off_apart(tied, _pool(taken) / len(tied)):
            self._award([standing for standing in tied if standing not in apart])
            self._award(apart)
            return
        self._left = [offer for offer in self._left if offer not in taken.values()]
        sharers = tuple(standing.name for standing in tied) if _pool(taken) else ()
        for standing, share in zip(tied, self._shares(tied, taken), strict=True):
            if share or standing.name in taken:
                cents = Decimal(floor(100 * share)) / 100
                self.awards.append(Payout(standing, taken.get(standing.name), cents, sharers))

    def _choices(self, order: list[Placing], offers: list[Offer]) -> dict[str, Offer]:
        left = list(offers)
        taken = {}
        for standing in order:
            own = self._categories_of(standing)
            if best := next((offer for offer in left if offer.category in own), None):
                taken[standing.name] = best
                left.remove(best)
        return taken

    def _better_off_apart(self, tied: list[Placing], share: Fraction) -> list[Placing]:
        """Those who get more from their category alone, which is no money for outsiders."""
        best: list[Placing] = []
        for label, names in self._members.items():
            inside = [standing for standing in tied if standing.name in names]
            if 0 < len(inside) < len(tied):
                offers = [offer for offer in self._left if offer.category == label]
                own_share = _pool(self._choices(inside, offers)) / len(inside)
                if own_share > share:
                    best, share = inside, own_share
        return best

    def _shares(self, tied: list[Placing], taken: dict[str, Offer]) -> list[Fraction]:
        """By the Hort system, half of the money is shared equally, and half goes by rank."""
        equal = _pool(taken) / len(tied)
        if self._sharing != "hort":
            return [equal] * len(tied)
        sums = sorted((Fraction(offer.prize.money) for offer in taken.values()), reverse=True)
        shares: list[Fraction] = []
        for _, level in groupby(tied, key=lambda standing: standing.rank):
            count = len(list(level))
            by_rank = sum(sums[len(shares) : len(shares) + count], Fraction()) / count
            shares += [(equal + by_rank) / 2] * count
        return shares

    def _categories_of(self, standing: Placing) -> set[str]:
        return {label for label, names in self._members.items() if standing.name in names}

    def _disputes(self, contenders: list[Placing]) -> Iterator[Notice]:
        """A trophy cannot be shared."""
        won = {award.standing.name: award.offer for award in self.awards if award.offer}
        texts = {name: offer.prize.text for name, offer in won.items()}
        for rank, level in groupby(contenders, key=lambda standing: standing.rank):
            names = [standing.name for standing in level]
            objects = [won[n] for n in names if n in won and won[n].prize.has_object]
            for offer in objects:
                rivals = [name for name in names if name in self._members[offer.category]]
                if any(texts.get(name) != offer.prize.text for name in rivals):
                    yield Notice(
                        '{rivals:quoted} share rank {rank}, and "{prize}" cannot be split',
                        code="prize-disputed",
                        remedy="decide-prize",
                        rivals=rivals,
                        rank=rank,
                        prize=offer.prize,
                    )
                    break


def _offers(prizes: PrizeList) -> Iterator[tuple[Offer, Decimal]]:
    """Each with its worth, which is no less than that of a lower place, even for a trophy."""
    worth = [*accumulate((prize.money for prize in reversed(prizes.prizes)), max)][::-1]
    for index, prize in enumerate(prizes.prizes):
        yield Offer(prizes.category.label, index + 1, prize), worth[index]


def _pool(taken: dict[str, Offer]) -> Fraction:
    return Fraction(sum((offer.prize.money for offer in taken.values()), Decimal()))
