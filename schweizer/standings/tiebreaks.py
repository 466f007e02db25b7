"""Which rule makes each tie-break, and those that go by a player's own record [C.07, article 7]."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property

from schweizer.model.arguments import in_points
from schweizer.model.games import VOLUNTARY, Mark
from schweizer.model.numbers import draw_lots
from schweizer.model.tiebreaks import Tiebreak
from schweizer.model.tournament import Tournament
from schweizer.seeding.pairing_numbers import pairing_numbers
from schweizer.standings.opposition import Opposition
from schweizer.standings.performance import Performance
from schweizer.standings.sheet import Sheet, SheetLine
from schweizer.standings.terms import Calculation, Term, TermReason, sum_of, void

_Rule = Callable[[Tiebreak, Sheet], Calculation]


class Tiebreaks:
    """Every tie-break but direct encounter, which needs to know who is tied."""

    def __init__(self, tournament: Tournament, sheets: dict[str, Sheet]) -> None:
        self._tournament = tournament
        self._sheets = sheets
        self._win, self._draw, _ = tournament.settings.points
        opposition = Opposition(tournament, sheets)
        ratings = self.ratings = Performance(sheets, tournament.settings.unrated_rating)
        self._rules: dict[str, _Rule] = {
            "BH": opposition.buchholz,
            "FB": opposition.buchholz,
            "AOB": opposition.average_buchholz,
            "SB": opposition.sonneborn_berger,
            "KS": opposition.koya,
            "WIN": _count(lambda entry: entry.points >= self._win),
            "WON": _count(lambda entry: entry.mark is Mark.WIN),
            "BPG": _count(lambda entry: entry.colour == "B" and entry.is_played),
            "BWG": _count(lambda entry: entry.colour == "B" and entry.mark is Mark.WIN),
            "PS": self._progressive_score,
            "REP": _count(lambda entry: entry.mark not in VOLUNTARY),
            "STD": self._standard_points,
            "ARO": ratings.average_rating,
            "TPR": ratings.performance,
            "PTP": ratings.perfect_performance,
            "APRO": ratings.average_performance,
            "APPO": ratings.average_perfect_performance,
            "RTNG": ratings.own_rating,
            "TPN": lambda _, sheet: Calculation(self._numbers[sheet.player.name]),
            "RND": lambda _, sheet: Calculation(self._places_by_lot[sheet.player.name]),
        }

    def calculation(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        if self.ratings.lacks_ratings(tiebreak):
            return Calculation(None, lacks_ratings=True)
        return self._rules[tiebreak.method.code](tiebreak, sheet)

    def _progressive_score(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        """One term for each round, however many games it has."""
        count = len(self._tournament.rounds)
        rounds = zip(sheet.by_round(count), sheet.running_scores(count), strict=True)
        terms = []
        for number, (entries, score) in enumerate(rounds, 1):
            entry = entries[-1] if entries else SheetLine(number, Mark.ABSENT, 0)
            left_out = TermReason.CUT_FIRST if number <= tiebreak.low_cuts else None
            terms.append(Term(entry, in_points(score), left_out=left_out))
        return Calculation(sum_of(terms), terms)

    def _standard_points(self, _: Tiebreak, sheet: Sheet) -> Calculation:
        """1 for more than a draw's points, and a half for just those."""
        terms = []
        for entry in sheet.entries:
            if entry.is_annulled or entry.mark is Mark.IN_PROGRESS:
                terms.append(void(entry))
            elif entry.points == self._draw:
                terms.append(Term(entry, Decimal("0.5")))
            else:
                terms.append(Term(entry, Decimal(entry.points > self._draw)))
        return Calculation(sum_of(terms), terms)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return pairing_numbers(self._tournament)

    @cached_property
    def _places_by_lot(self) -> dict[str, int]:
        """The scores seed the draw, so every run agrees, yet nobody knows it before the end."""
        names = sorted(self._sheets, key=self._numbers.__getitem__)
        scores = [self._sheets[name].score for name in names]
        lots = draw_lots(names, self._tournament.settings.seed, scores)
        return {name: place for place, name in enumerate(sorted(names, key=lots.__getitem__), 1)}


def _count(holds: Callable[[SheetLine], bool]) -> _Rule:
    def rule(_: Tiebreak, sheet: Sheet) -> Calculation:
        terms = [
            void(entry) if entry.is_annulled else Term(entry, Decimal(holds(entry)))
            for entry in sheet.entries
        ]
        return Calculation(int(sum_of(terms)), terms)

    return rule
