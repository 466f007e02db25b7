"""FIDE's tie-breaks (Handbook C.07, March 2026). The numbers in brackets are its articles."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from schweizer.model.arguments import POINT
from schweizer.model.fide_tables import rating_difference, rounded_half_up
from schweizer.model.tournament import Tournament
from schweizer.standings.sheet import PLAYED, VOLUNTARY, Kind, Sheet

Value = Fraction | int | None

NEED_RATINGS = ("ARO", "ARO/C1", "TPR")


class _Term(NamedTuple):
    opposition: int
    contribution: int
    is_voluntary: bool


class Tiebreaks:
    def __init__(self, tournament: Tournament, sheets: dict[str, Sheet]) -> None:
        self._sheets = sheets
        self._settings = tournament.settings
        self._rounds = len(tournament.rounds)
        self._win, self._draw, _ = self._settings.points
        self.all_rated = all(player.rating is not None for player in tournament.players)
        self._most_games = max(
            (
                sum(
                    entry.opponent is not None or self._settings.system.is_swiss
                    for entry in sheet.entries
                )
                for sheet in sheets.values()
            ),
            default=0,
        )

    def value(self, code: str, sheet: Sheet) -> Value:
        """Higher is better. A code may end in /C1 or /C2 for low cuts, /M1 or /M2 for both ends."""
        name, _, cut = code.partition("/")
        low = int(cut[1:] or 0)
        high = low if cut.startswith("M") else 0
        rules: dict[str, Callable[[], Value]] = {
            "BH": lambda: self._opposition(sheet, low, high, weighted=False),
            "SB": lambda: self._opposition(sheet, low, high, weighted=True),
            "WIN": lambda: sum(entry.points >= self._win for entry in sheet.entries),
            "WON": lambda: sum(entry.kind is Kind.WIN for entry in sheet.entries),
            "BPG": lambda: sum(entry.colour == "B" for entry in sheet.played),
            "BWG": lambda: sum(e.colour == "B" and e.kind is Kind.WIN for e in sheet.entries),
            "PS": lambda: Fraction(sum(self.running_scores(sheet)[low:]), POINT),
            "ARO": lambda: self._average_rating(sheet, low),
            "TPR": lambda: self._performance(sheet),
            "KS": lambda: self._koya(sheet),
        }
        return rules[name]()

    def running_scores(self, sheet: Sheet) -> list[int]:
        rounds = sheet.by_round(self._rounds)
        return list(accumulate(sum(entry.points for entry in own) for own in rounds))

    def direct_encounter(self, tied: list[Sheet]) -> list[list[Sheet]]:
        """The tied players in order, in groups that are still level [6]."""
        results = self._results_among(tied)
        totals = {name: sum(own.values(), Fraction()) for name, own in results.items()}
        ordered = sorted(tied, key=lambda sheet: -totals[sheet.player.name])
        if all(len(own) == len(tied) - 1 for own in results.values()):
            groups = [list(g) for _, g in groupby(ordered, key=lambda s: totals[s.player.name])]
        else:
            # A player goes first only if nobody could catch up by winning their missing games.
            best = {
                n: totals[n] + (len(tied) - 1 - len(own)) * self._win for n, own in results.items()
            }
            groups = []
            while self._settings.system.is_swiss and len(ordered) > 1:
                if any(best[s.player.name] >= totals[ordered[0].player.name] for s in ordered[1:]):
                    break
                groups.append([ordered.pop(0)])
            groups.append(ordered)
        if len(groups) == 1:
            return [tied]
        return [level for group in groups for level in self.direct_encounter(group)]

    def _results_among(self, tied: list[Sheet]) -> dict[str, dict[str, Fraction]]:
        """Each player's points against each of the others, averaged over their games."""
        names = {sheet.player.name for sheet in tied}
        results = {}
        for sheet in tied:
            points = defaultdict(list)
            for entry in sheet.entries:
                if entry.opponent in names and self._counts_as_game(entry.kind):
                    points[entry.opponent or ""].append(entry.points)
            results[sheet.player.name] = {n: Fraction(sum(p), len(p)) for n, p in points.items()}
        return results

    def _counts_as_game(self, kind: Kind) -> bool:
        """Outside a Swiss a forfeit does [15.2]."""
        return kind in PLAYED or (
            self._settings.system.forfeit_is_game and kind is not Kind.IN_PROGRESS
        )

    def _opposition(self, sheet: Sheet, low: int, high: int, weighted: bool) -> Fraction:
        """Buchholz [8], or weighted by the points made, Sonneborn-Berger [9.1]."""
        terms = sorted(self._terms(sheet, weighted))
        for _ in range(min(low, len(terms))):
            # A voluntary unplayed round is cut in preference, if that costs more [16.5].
            unplayed = [term for term in terms if term.is_voluntary]
            cheapest = min(unplayed, key=lambda term: term.contribution, default=terms[0])
            terms.remove(max(cheapest, terms[0], key=lambda term: term.contribution))
        return Fraction(
            sum(term.contribution for term in terms[: max(len(terms) - high, 0)]), POINT**2
        )

    def _terms(self, sheet: Sheet, weighted: bool) -> Iterator[_Term]:
        is_swiss = self._settings.system.is_swiss
        all_draws = self._rounds * self._settings.games_per_pair * self._draw
        for entry in sheet.entries:
            if entry.kind is Kind.IN_PROGRESS or (entry.opponent is None and not is_swiss):
                continue
            score = (
                all_draws if entry.opponent is None else self._sheets[entry.opponent].adjusted_score
            )
            if not self._counts_as_game(entry.kind):
                # An unplayed round is against a dummy with the player's own score, capped [16.4].
                score = min(score, sheet.score)
            weight = entry.points if weighted else POINT
            yield _Term(score, score * weight, is_swiss and entry.kind in VOLUNTARY)

    def _average_rating(self, sheet: Sheet, low: int) -> int | None:
        """[10.1]. It has no value in an event with an unrated player."""
        opponents = (self._sheets[entry.opponent or ""].player for entry in sheet.played)
        ratings = sorted(opponent.rating or 0 for opponent in opponents)[low:]
        return (
            rounded_half_up(Fraction(sum(ratings), len(ratings)))
            if ratings and self.all_rated
            else None
        )

    def _performance(self, sheet: Sheet) -> int | None:
        """[10.2]"""
        if (average := self._average_rating(sheet, 0)) is None:
            return None
        halves = sum(2 - PLAYED.index(entry.kind) for entry in sheet.played)
        return average + rating_difference(Fraction(halves, 2 * len(sheet.played)))

    def _koya(self, sheet: Sheet) -> Fraction:
        """The points against those who have at least half of the possible score [9.2]."""
        strong = [
            entry.points
            for entry in sheet.entries
            if entry.opponent
            and 2 * self._sheets[entry.opponent].score >= self._most_games * self._win
        ]
        return Fraction(sum(strong), POINT)
