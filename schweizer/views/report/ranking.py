"""The standings, overall and by category, and the prize list."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from schweizer.model.games import Mark
from schweizer.model.prizes import Category
from schweizer.standings import Placing
from schweizer.standings.prizes import Prizes
from schweizer.views.prizes import prize_rows
from schweizer.views.report.bracket import stages_reached
from schweizer.views.report.people import Person
from schweizer.views.report.state import State
from schweizer.views.standings import readable
from schweizer.views.tables import Row, cell_text


class Place(NamedTuple):
    """`stage` is how far a knock-out's player got."""

    rank: int
    person: Person
    standing: Placing
    tiebreaks: dict[str, str]
    stage: str
    has_open_game: bool
    is_leader: bool


def places(state: State, people: Mapping[str, Person]) -> dict[str, Place]:
    """By name, from the top down."""
    table = state.standings.table
    codes = state.standings.codes if state.tournament.rounds else []
    columns = {code: _aligned(s.tiebreaks[code] for s in table) for code in codes}
    stages = stages_reached(state.bracket) if state.bracket else {}
    # In the middle of a round, the top line only shows who finished first.
    is_settled = state.counted_round > 0 and not state.is_in_progress
    leaders = set(state.standings.leaders if is_settled else ())
    return {
        standing.name: Place(
            standing.rank,
            people[standing.name],
            standing,
            {code: column[index] for code, column in columns.items()},
            stages.get(standing.name, ""),
            _has_open_game(standing, state.counted_round),
            standing.name in leaders,
        )
        for index, standing in enumerate(table)
    }


def places_in(category: Category, state: State, everyone: Mapping[str, Place]) -> list[Place]:
    ranks = state.standings.ranks_in(category)
    return [everyone[name]._replace(rank=rank) for name, rank in ranks.items()]


def by_category(prizes: Prizes) -> list[tuple[str, list[Row]]]:
    rows = prize_rows(prizes, "json")
    return [(label, list(own)) for label, own in groupby(rows, key=lambda row: row["category"])]


def _has_open_game(standing: Placing, last_round: int) -> bool:
    entries = standing.row.lines
    return any(e.mark is Mark.IN_PROGRESS and e.round <= last_round for e in entries)


def _aligned(values: Iterable[object]) -> list[str]:
    """With as many decimals as the longest has."""
    texts = [cell_text(readable(value)) for value in values]
    decimals = max((len(text.partition(".")[2]) for text in texts), default=0)
    return [f"{Decimal(text):.{decimals}f}" if text else "" for text in texts]
