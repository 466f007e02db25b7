"""The tie-breaks that go by ratings [C.07, article 10]. Only games at the board enter them."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from schweizer.model.fide_tables import expected_percent, rating_difference, rounded_half_up
from schweizer.model.games import Mark
from schweizer.model.players import Player
from schweizer.model.scores import SheetLine, SheetRow
from schweizer.model.tiebreaks import Tiebreak
from schweizer.standings.terms import Calculation, Term, TermReason, average_of, void, with_cuts

_HALF_POINTS = {Mark.WIN: 2, Mark.DRAW: 1, Mark.LOSS: 0}
# Beyond this lead FIDE's table expects every point.
_DECISIVE_LEAD = 800

_Rule = Callable[[Tiebreak, SheetRow], Calculation]


class Performance:
    """A player counts with the rating that they began with."""

    def __init__(self, rows: dict[str, SheetRow], unrated_rating: int | None) -> None:
        self._rows = rows
        self._unrated_rating = unrated_rating
        self._values: dict[tuple[str, str], Decimal] = {}
        self.unrated = [
            name
            for name, row in rows.items()
            if row.player.rating_in(1) is None and not row.is_annulled
        ]

    def lacks_ratings(self, tiebreak: Tiebreak) -> bool:
        assumed = tiebreak.unrated_rating or self._unrated_rating
        return tiebreak.method.needs_ratings and bool(self.unrated) and assumed is None

    def own_rating(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        rating, reasons = self._rating(tiebreak, row.player)
        return Calculation(rating, reasons=reasons)

    def average_rating(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        """[10.1]"""
        terms = [self._rating_term(tiebreak, line) for line in row.lines]
        return _rounded_average(with_cuts(terms, tiebreak.low_cuts, tiebreak.high_cuts))

    def performance(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        """The average rating, plus FIDE's difference for the share of the points [10.2]."""
        average = self.average_rating(tiebreak, row)
        if average.value is None:
            return average
        points = _game_points(row)
        difference = rating_difference(points / len(row.played))
        return replace(
            average,
            value=average.value + difference,
            game_points=points,
            rating_difference=difference,
        )

    def perfect_performance(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        """The lowest rating that expects at least the points made [10.3]."""
        opposition = self.average_rating(tiebreak, row)
        ratings = [int(rating) for rating in opposition.counted]
        if not ratings:
            return opposition
        points = _game_points(row)
        # With no points that is the first candidate, as FIDE defines it.
        candidates = range(min(ratings) - _DECISIVE_LEAD, max(ratings) + _DECISIVE_LEAD)
        index = bisect_left(
            candidates,
            int(100 * points),
            key=lambda own: sum(expected_percent(own - rating) for rating in ratings),
        )
        return Calculation(candidates[index], opposition.terms, game_points=points)

    def average_performance(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        """[10.4]"""
        return self._average_of(self.performance, tiebreak, row)

    def average_perfect_performance(self, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        """[10.5]"""
        return self._average_of(self.perfect_performance, tiebreak, row)

    def _average_of(self, rule: _Rule, tiebreak: Tiebreak, row: SheetRow) -> Calculation:
        terms = []
        for line in row.lines:
            if line.opponent is None or not line.is_played:
                terms.append(void(line))
                continue
            key = tiebreak.code, line.opponent
            if key not in self._values:
                value = rule(tiebreak, self._rows[line.opponent]).value
                self._values[key] = Decimal(int(value or 0))
            terms.append(Term(line, self._values[key]))
        return _rounded_average(terms)

    def _rating_term(self, tiebreak: Tiebreak, line: SheetLine) -> Term:
        if line.opponent is None or not line.is_played:
            return void(line)
        opponent = self._rows[line.opponent].player
        rating, reasons = self._rating(tiebreak, opponent)
        used = Decimal(rating or 0)
        visible = None if opponent.rating is None else Decimal(opponent.rating)
        return Term(line, used, visible, used, reasons)

    def _rating(
        self, tiebreak: Tiebreak, player: Player
    ) -> tuple[int | None, tuple[TermReason, ...]]:
        first = player.rating_in(1)
        if first is None:
            return tiebreak.unrated_rating or self._unrated_rating, (TermReason.ASSUMED_RATING,)
        return first, () if first == player.rating else (TermReason.FIRST_RATING,)


def _rounded_average(terms: list[Term]) -> Calculation:
    average = average_of(terms)
    value = None if average is None else rounded_half_up(average)
    return Calculation(value, terms, is_average=True)


def _game_points(row: SheetRow) -> Fraction:
    return Fraction(sum(_HALF_POINTS[line.mark] for line in row.played), 2)
