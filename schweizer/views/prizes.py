"""The prize list as rows."""

from typing import Any

from schweizer.model.prizes import Category
from schweizer.standings.clubs import ClubRanking
from schweizer.standings.prizes import Offer, Payout, Prizes
from schweizer.views.clubs import club_prize_rows
from schweizer.views.standings import readable
from schweizer.views.tables import Row


def prize_rows(
    prizes: Prizes, form: str, category: Category | None = None, clubs: ClubRanking | None = None
) -> list[Row]:
    """Every prize, won or not. Whoever only has a share follows the last prize that is shared."""
    winners = {award.offer: award for award in prizes.awards if award.offer}
    last_shared = {winners[offer].sharers: offer for offer in prizes.offers if offer in winners}
    rows = []
    for offer in prizes.offers:
        if category is None or category.label == offer.category:
            rows.append(_row(offer.category, offer, winners.get(offer)))
            rows += [
                _row(offer.category, None, award)
                for award in prizes.awards
                if award.offer is None and last_shared[award.sharers] == offer
            ]
    rows += club_prize_rows(clubs) if clubs else ()
    for row in rows if form == "text" else ():
        row["points"] = readable(row["points"])
    if form == "text" and not any(row["shared_by"] for row in rows):
        # The money would only repeat the prize.
        for row in rows:
            del row["money"], row["shared_by"]
    return list(rows)


def _row(category: str, offer: Offer | None, award: Payout | None) -> dict[str, Any]:
    row: dict[str, Any] = {"category": category}
    row |= dict.fromkeys(("place", "prize", "name", "rank", "points", "money", "shared_by"))
    if offer is not None:
        row |= {"place": offer.place, "prize": offer.prize.text}
    if award is not None:
        standing = award.standing
        row |= {"name": standing.name, "rank": standing.rank, "points": standing.points}
        row["money"] = award.money or None
        row["shared_by"] = len(award.sharers) if award.sharers[1:] else None
    return row
