"""Who leads: points, and then the tie-breaks in their order."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from schweizer.errors import InputError, Notice, listed
from schweizer.model.arguments import POINT
from schweizer.model.bracket import Bracket
from schweizer.model.numbers import seeding_list
from schweizer.model.tournament import Tournament
from schweizer.standings.sheet import Sheet, sheets_of
from schweizer.standings.tiebreaks import NEED_RATINGS, Tiebreaks, Value


@dataclass
class Standing:
    """Players whom nothing separates share a rank. DE is a place among the tied, 1 being best."""

    sheet: Sheet
    running_scores: list[int]
    rank: int = 0
    tiebreaks: dict[str, Value] = field(default_factory=dict)
    # In a knock-out: the stage that the player got to. The winner is one past the final.
    reached: int | None = None

    @property
    def name(self) -> str:
        return self.sheet.player.name

    @property
    def points(self) -> Fraction:
        return Fraction(self.sheet.score, POINT)


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        settings = tournament.settings
        order = ",".join(settings.tiebreaks or settings.system.tiebreaks)
        self.codes = [code for code in order.split(",") if code]
        if settings.system.has_schedule and any(code.startswith("BH") for code in self.codes):
            raise InputError("Buchholz says nothing in a round robin, and FIDE forbids it; use SB")
        sheets = sheets_of(tournament)
        self._rules = Tiebreaks(tournament, sheets)
        self._by_name = {
            name: Standing(s, self._rules.running_scores(s)) for name, s in sheets.items()
        }
        everyone = [self._by_name[player.name] for player in seeding_list(tournament)]
        if settings.system.eliminates:
            reached = Bracket(tournament).stages_won()
            for standing in everyone:
                standing.reached = reached.get(standing.name, 0)
            groups = _split(everyone, lambda standing: standing.reached)
        else:
            groups = _split(everyone, lambda standing: standing.sheet.score)
        for code in self.codes:
            groups = [level for group in groups for level in self._break_tie(group, code)]
        self.table: list[Standing] = []
        for group in groups:
            for standing in group:
                standing.rank = len(self.table) + 1
            self.table += group

    @property
    def notices(self) -> list[Notice]:
        idle = [code for code in self.codes if code in NEED_RATINGS and not self._rules.all_rated]
        return [Notice(f"a player is unrated, so {listed(idle)} cannot be used")] if idle else []

    def _break_tie(self, tied: list[Standing], code: str) -> list[list[Standing]]:
        if code != "DE":
            for standing in tied:
                standing.tiebreaks[code] = self._rules.value(code, standing.sheet)
            return _split(tied, lambda standing: standing.tiebreaks[code])
        levels = self._rules.direct_encounter([standing.sheet for standing in tied])
        groups = [[self._by_name[sheet.player.name] for sheet in level] for level in levels]
        place = 1
        for group in groups:
            for standing in group:
                standing.tiebreaks[code] = place if groups[1:] else standing.tiebreaks.get(code)
            place += len(group)
        return groups


def _split(tied: list[Standing], value: Callable[[Standing], Value]) -> list[list[Standing]]:
    def best_first(standing: Standing) -> tuple[bool, Fraction | int]:
        return value(standing) is None, -(value(standing) or 0)

    return [list(group) for _, group in groupby(sorted(tied, key=best_first), key=best_first)]
