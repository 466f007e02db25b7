"""The tie-breaks that go by the opponents' scores. The numbers in brackets are C.07's articles."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from schweizer.model.arguments import POINT, in_points
from schweizer.model.games import PLAYED, VOLUNTARY, Mark, Result
from schweizer.model.tiebreaks import Tiebreak, tiebreak_named
from schweizer.model.tournament import Tournament
from schweizer.standings.sheet import Sheet, SheetLine, sheets_of
from schweizer.standings.terms import (
    Calculation,
    Term,
    TermReason,
    average_of,
    sum_of,
    void,
    with_cuts,
)


class _Worth(NamedTuple):
    """An opponent's score in the standings and in a tie-break, and why the two differ."""

    visible: Decimal
    used: Decimal
    reasons: tuple[TermReason, ...]


class Opposition:
    def __init__(self, tournament: Tournament, sheets: dict[str, Sheet]) -> None:
        self._tournament = tournament
        self._settings = tournament.settings
        self._sheets = sheets
        self._totals: dict[tuple[str, str], Decimal] = {}
        # By whether the final round counts as draws.
        self._worths: dict[bool, dict[str, _Worth]] = {}

    def buchholz(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        """The sum of the opponents' scores [8.1], perhaps with the final round as draws [8.3]."""
        return self._sum(tiebreak, sheet, self._terms(tiebreak, sheet))

    def sonneborn_berger(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        """Each opponent's score times the points made against them [9.1]."""
        terms = self._terms(tiebreak, sheet)
        for index, (entry, value, visible, used, reasons, _) in enumerate(terms):
            if value is not None:
                terms[index] = Term(entry, value * in_points(entry.points), visible, used, reasons)
        return self._sum(tiebreak, sheet, terms)

    def average_buchholz(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        """Of the opponents met at the board [8.2]."""
        code = "FB" if tiebreak.is_fore else "BH"
        terms = [
            Term(entry, self._total(code, entry.opponent or "")) if entry.is_played else void(entry)
            for entry in sheet.entries
        ]
        return Calculation(average_of(terms), terms, is_average=True)

    def koya(self, tiebreak: Tiebreak, sheet: Sheet) -> Calculation:
        """The points against those who have at least half of the possible score [9.2, 14.5]."""
        limit = in_points(self._possible_score + tiebreak.limit_shift * POINT) / 2
        terms = []
        for entry in sheet.entries:
            if entry.opponent is None or entry.is_annulled or entry.mark is Mark.IN_PROGRESS:
                terms.append(void(entry))
                continue
            score = in_points(self._sheets[entry.opponent].score)
            left_out = TermReason.BELOW_LIMIT if score < limit else None
            terms.append(Term(entry, in_points(entry.points), score, score, left_out=left_out))
        return Calculation(sum_of(terms), terms, limit=limit)

    def _sum(self, tiebreak: Tiebreak, sheet: Sheet, terms: list[Term]) -> Calculation:
        own = self._sheets_for(tiebreak)[sheet.player.name].entries
        unplayed = (
            index
            for index, entry in enumerate(own)
            if entry.mark in VOLUNTARY
            and terms[index].value is not None
            and not self._is_game(entry, tiebreak)
        )
        terms = with_cuts(terms, tiebreak.low_cuts, tiebreak.high_cuts, unplayed)
        return Calculation(sum_of(terms), terms)

    def _total(self, code: str, name: str) -> Decimal:
        if (code, name) not in self._totals:
            self._totals[code, name] = self.buchholz(tiebreak_named(code), self._sheets[name]).total
        return self._totals[code, name]

    def _terms(self, tiebreak: Tiebreak, sheet: Sheet) -> list[Term]:
        own = self._sheets_for(tiebreak)[sheet.player.name]
        worths = self._worths_for(tiebreak)
        terms = []
        for entry, as_counted in zip(sheet.entries, own.entries, strict=True):
            if entry.opponent is not None and entry.is_played:
                visible, used, reasons = worths[entry.opponent]
                terms.append(Term(entry, used, visible, used, reasons))
            else:
                terms.append(self._unplayed_term(tiebreak, entry, as_counted, in_points(own.score)))
        return terms

    def _unplayed_term(
        self, tiebreak: Tiebreak, entry: SheetLine, as_counted: SheetLine, own_score: Decimal
    ) -> Term:
        """An unplayed round is against a dummy with the player's own score, capped [16.4]."""
        is_rest = entry.opponent is None and not self._settings.system.is_swiss
        if is_rest or entry.is_annulled or as_counted.mark is Mark.IN_PROGRESS:
            return void(entry)
        if entry.opponent is None:
            used, reason = own_score, TermReason.DUMMY_WITH_OWN_SCORE
            if self._all_draws < own_score:
                used, reason = self._all_draws, TermReason.DUMMY_WITH_ALL_DRAWS
            return Term(entry, used, None, used, (reason,))
        visible, used, reasons = self._worths_for(tiebreak)[entry.opponent]
        if self._is_game(as_counted, tiebreak):
            if entry.mark is not Mark.IN_PROGRESS:
                reasons = (TermReason.FORFEIT_AS_GAME, *reasons)
        elif used < own_score:
            reasons = (TermReason.DUMMY_WITH_OPPONENTS_SCORE, *reasons)
        else:
            used, reasons = own_score, (TermReason.DUMMY_WITH_OWN_SCORE,)
        return Term(entry, used, visible, used, reasons)

    def _worths_for(self, tiebreak: Tiebreak) -> dict[str, _Worth]:
        if tiebreak.is_fore not in self._worths:
            self._worths[tiebreak.is_fore] = {
                name: self._worth(sheet) for name, sheet in self._sheets_for(tiebreak).items()
            }
        return self._worths[tiebreak.is_fore]

    def _worth(self, opponent: Sheet) -> _Worth:
        visible = self._sheets[opponent.player.name].score
        reasons = []
        if opponent.score != visible:
            reasons.append(TermReason.FINAL_ROUND_AS_DRAW)
        if opponent.adjusted_score != opponent.score:
            reasons.append(TermReason.LATE_ABSENCES_AS_DRAWS)
        return _Worth(in_points(visible), in_points(opponent.adjusted_score), tuple(reasons))

    def _is_game(self, entry: SheetLine, tiebreak: Tiebreak) -> bool:
        """Outside a Swiss a forfeit is one [15.2]."""
        if entry.mark in PLAYED:
            return True
        forfeit_is_game = tiebreak.forfeit_is_game or self._settings.system.forfeit_is_game
        return entry.opponent is not None and forfeit_is_game

    def _sheets_for(self, tiebreak: Tiebreak) -> dict[str, Sheet]:
        return self._fore_sheets if tiebreak.is_fore else self._sheets

    @cached_property
    def _fore_sheets(self) -> dict[str, Sheet]:
        """As if every game of the final round were drawn. Until that round, the true sheets."""
        rounds = self._tournament.rounds
        if len(rounds) < (self._settings.rounds or 1):
            return self._sheets
        draws = tuple(replace(game, result=Result.DRAW) for game in rounds[-1].games)
        final = replace(rounds[-1], games=draws)
        return sheets_of(replace(self._tournament, rounds=(*rounds[:-1], final)))

    @cached_property
    def _all_draws(self) -> Decimal:
        games = len(self._tournament.rounds) * self._settings.games_per_pair
        return in_points(games * self._settings.points[1])

    @cached_property
    def _possible_score(self) -> int:
        """Outside a Swiss, a rest could not have brought more than it did."""
        win, is_swiss = self._settings.points[0], self._settings.system.is_swiss
        scores = (
            sum(win if entry.opponent or is_swiss else entry.points for entry in sheet.counted)
            for sheet in self._sheets.values()
        )
        return max(scores, default=0)
