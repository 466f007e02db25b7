"""The standings, overall and by category, and the prize list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from schweizer.model.games import FaultKind, Mark
from schweizer.model.prizes import Category
from schweizer.model.rules import Adjustment
from schweizer.standings import Placing
from schweizer.standings.balance import faults_text
from schweizer.standings.prizes import Prizes
from schweizer.views.markup import figure
from schweizer.views.prizes import prize_rows
from schweizer.views.report.bracket import stages_reached
from schweizer.views.report.people import Person
from schweizer.views.report.state import State
from schweizer.views.standings import adjustments_by_player, readable
from schweizer.views.tables import Row, cell_text

# With more than these on top, a mark would set nobody apart.
_MOST_LEADERS = 3


class Place(NamedTuple):
    """`stage` is how far a knock-out's player got."""

    rank: int
    person: Person
    standing: Placing
    tiebreaks: dict[str, str]
    stage: str
    has_open_game: bool
    is_leader: bool
    faults: Counter[FaultKind]
    adjustments: Sequence[Adjustment]
    wins_no_prize: bool

    @property
    def faults_text(self) -> str:
        return faults_text(self.faults)


def places(state: State, people: Mapping[str, Person]) -> dict[str, Place]:
    """By name, from the top down."""
    table = state.standings.table
    codes = state.standings.telling_codes if state.tournament.rounds else []
    columns = {code: _aligned([s.tiebreaks[code] for s in table]) for code in codes}
    columns = {code: column for code, column in columns.items() if any(column)}
    stages = stages_reached(state.bracket) if state.bracket else {}
    # In the middle of a round, the top line only shows who finished first.
    is_settled = state.counted_round > 0 and not state.is_in_progress
    leaders = set(state.standings.leaders if is_settled else ())
    if len(leaders) > _MOST_LEADERS and not state.is_over:
        leaders.clear()
    by_hand = adjustments_by_player(state.standings)
    without_prize = set(state.tournament.rules.without_prize)
    return {
        standing.name: Place(
            standing.rank,
            people[standing.name],
            standing,
            {code: column[index] for code, column in columns.items()},
            stages.get(standing.name, ""),
            _has_open_game(standing, state.counted_round),
            standing.name in leaders,
            state.standings.faults_of(standing.name),
            by_hand.get(standing.name, ()),
            standing.name in without_prize,
        )
        for index, standing in enumerate(table)
    }


def places_in(category: Category, state: State, everyone: Mapping[str, Place]) -> list[Place]:
    ranks = state.standings.ranks_in(category)
    return [everyone[name]._replace(rank=rank) for name, rank in ranks.items()]


def by_category(prizes: Prizes) -> list[tuple[str, list[Row]]]:
    """Where money is shared, a row also has the sum that is `paid`, and what comes `besides`."""
    offers = {award.standing.name: award.offer.prize for award in prizes.awards if award.offer}
    shares = {}
    for award in (award for award in prizes.awards if award.sharers[1:] and award.money):
        name = award.standing.name
        pool = (offers[own] for own in (name, *award.sharers) if own in offers)
        paid = next(prize for prize in pool if prize.money).in_its_currency(award.money)
        shares[name] = {"paid": paid, "besides": offers[name].besides if name in offers else ""}
    rows = ({**row, **shares.get(row["name"], {})} for row in prize_rows(prizes, "json"))
    return [(label, list(own)) for label, own in groupby(rows, key=lambda row: row["category"])]


def _has_open_game(standing: Placing, last_round: int) -> bool:
    entries = standing.row.lines
    return any(e.mark is Mark.IN_PROGRESS and e.round <= last_round for e in entries)


def _aligned(values: Sequence[object]) -> list[str]:
    """In halves and quarters as the points are, or else with as many decimals as the longest."""
    texts = [cell_text(figure(readable(value))) for value in values]
    if not any("." in text for text in texts):
        return texts
    texts = [cell_text(readable(value)) for value in values]
    decimals = max(len(text.partition(".")[2]) for text in texts)
    return [f"{Decimal(text):.{decimals}f}" if text else "" for text in texts]
