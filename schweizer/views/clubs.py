"""The ranking of clubs, and their prizes, as rows."""

from collections.abc import Iterator
from typing import Any

from schweizer.standings.clubs import ClubRanking
from schweizer.views.standings import readable
from schweizer.views.tables import Row, cell_text


def club_rows(clubs: ClubRanking, form: str) -> list[Row]:
    rows: list[Row] = []
    for club in clubs.table:
        names = [player.name for player in club.players]
        if form == "text":
            names = [f"{p.name} {cell_text(readable(p.points))}" for p in club.players]
        row: dict[str, Any] = {"rank": club.rank, "name": club.name, "points": club.points}
        row["players"] = names if form == "json" else "; ".join(names)
        row |= {"sum_of_ranks": club.places, "best_rank": club.best_place}
        if clubs.prizes:
            row["prize"] = club.prize
        if form == "text":
            row |= {"points": readable(club.points), "players": row.pop("players")}
        rows.append(row)
    return rows


def club_prize_rows(clubs: ClubRanking) -> Iterator[dict[str, Any]]:
    """With the columns of the players' prizes."""
    places = {club.name: place for place, club in enumerate(clubs.table, 1)}
    for club in (club for club in clubs.table if club.prizes):
        own = clubs.prizes[places[club.name] - 1 : places[club.name]]
        yield {
            "category": f"{clubs.by.capitalize()}s",
            "place": places[club.name] if own else None,
            "prize": own[0].text if own else None,
            "name": club.name,
            "rank": club.rank,
            "points": club.points,
            "money": club.money or None,
            "shared_by": club.shared_by if club.shared_by > 1 and club.money else None,
        }
