"""Keizer's scores, by the classic rule: after each round, one pass over the whole season.

A pass gives out the values by the last order, scores every round so far with them, and sorts.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from math import ceil, lcm
from operator import mul
from typing import NamedTuple

from schweizer.model.arguments import POINT
from schweizer.model.games import BYE_SHARES, ByeKind, Mark, Result, Round
from schweizer.model.players import Player
from schweizer.model.scores import ScoreSheet, ScoreTerm, Scoring, SheetLine
from schweizer.model.settings import FOR_ABSENCE, FOR_BYE, FOR_FORFEIT
from schweizer.model.tournament import Tournament
from schweizer.systems.base import Column

_VALUE = Column("value", "Value", "what a win against this player is worth now", is_main=True)
_USED = Column("value_used", "Was", "the value before the last round, which these points go by")
_COLOURS = Column("colour_balance", "W−B", "Whites less Blacks")
_BYES = Column("byes", "Byes")
_GAMES, _PERCENT = Column("games", "Games", is_main=True), Column("percent", "%")
_OUTCOMES = {
    Mark.WIN: Column("wins", "Won"),
    Mark.DRAW: Column("draws", "Drawn"),
    Mark.LOSS: Column("losses", "Lost"),
}


class _Occasion(NamedTuple):
    """A round, or a game, that gives a share of one's own value."""

    round: int
    why: str
    share: int


class KeizerSheet(ScoreSheet):
    """`values` go by the present `order`, and the scores by the values that were `used`.

    Shares and totals are whole multiples of 1/`_unit`, which is exact and far quicker than
    fractions. Late entrants wait at the bottom, so they change no earlier table.
    """

    def __init__(self, tournament: Tournament, seeds: Sequence[Player], scoring: Scoring) -> None:
        super().__init__(tournament.players, scoring, (), tournament.rules.adjustments)
        self._settings = tournament.settings
        self._shares = self._settings.absence_shares
        win = scoring.marks[Mark.WIN]
        self._unit = lcm(POINT, win, *(own.share.denominator for own in self._shares.values()))
        self._for_mark = {mark: own * self._unit // win for mark, own in scoring.marks.items()}
        self._for_mark[Mark.IN_PROGRESS] = 0
        self._for_reason = {why: int(own.share * self._unit) for why, own in self._shares.items()}
        self._excuses = tournament.rules.excuses
        self.order = [player.name for player in sorted(seeds, key=lambda p: p.entered_for)]
        self._late = [player for player in seeds if player.entered_for > 1]
        self._occasions: dict[str, list[_Occasion]] = {name: [] for name in self.order}
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        # How much of whose value each player has, beginning with all of their own.
        self._weights = {name: {name: self._unit} for name in self.order}
        self._totals: list[dict[str, int]] = []
        self.used = self.values = self._values_for(1)
        self._score()

    def enter(self, *rounds: Round) -> "KeizerSheet":
        for round_ in rounds:
            super().enter(round_)
            self._credit_games(round_)
            self._credit_others(round_)
            self.used = self.values
            self._score()
            self.order = self._sorted(self._totals[-1], self.waiting())
            self.values = self._values_for(round_.number + 1)
        return self

    def waiting(self, number: int | None = None) -> set[str]:
        """Late entrants before their first round, less those with points by hand by that round."""
        last = max(len(self.rounds), 1)
        placed = {adjustment.player for adjustment in self.by_hand(number)}
        return {player.name for player in self._late if player.entered_for > last} - placed

    def exactly(self, name: str) -> Fraction:
        return Fraction(self._totals[-1][name], self._unit)

    def after(self, number: int) -> dict[str, int]:
        totals = self._totals[min(max(number, 0), len(self.rounds))]
        unit = self._unit // POINT
        return {name: (2 * total + unit) // (2 * unit) for name, total in totals.items()}

    def progress(self, name: str) -> list[int]:
        return [round(Fraction(POINT * totals[name], self._unit)) for totals in self._totals[1:]]

    def ranking(self) -> dict[str, Fraction]:
        """In the order for the next pairing, which knows the points by hand of its own round."""
        ahead = self.going_into(number := len(self.rounds) + 1)
        totals = {
            name: total + (ahead[name] - self.scores[name]) * self._unit // POINT
            for name, total in self._totals[-1].items()
        }
        order = self._sorted(totals, self.waiting(number))
        return {name: Fraction(totals[name], self._unit) for name in order}

    def terms(self, name: str) -> list[ScoreTerm]:
        def term(number: int | None, why: str, units: int, line: SheetLine | None) -> ScoreTerm:
            share, value = Fraction(units, self._unit), self.used[(line and line.opponent) or name]
            return ScoreTerm(number, why, share * value, share, value, line)

        games = (line for line in self.rows[name].lines if line.opponent)
        terms = [
            term(g.round, "", self._for_mark[g.mark], g) for g in games if self._is_game(g.mark)
        ]
        terms += (term(*occasion, None) for occasion in self._occasions[name])
        terms.sort(key=lambda own: own.round or 0)
        return [term(None, "own value", self._unit, None), *terms, *super().terms(name)]

    def figures(self, name: str) -> dict[Column, Fraction | int | None]:
        """What a club's table shows beside the score."""
        played, occasions = self.rows[name].played, self._counts[name]
        marks, games = Counter(line.mark for line in played), len(played)
        halves = 2 * marks[Mark.WIN] + marks[Mark.DRAW]
        reasons = self._settings.reasons_to_be_away
        return {
            _VALUE: self.values[name],
            _USED: self.used[name] if self.rounds else None,
            _GAMES: games,
            **{column: marks[mark] for mark, column in _OUTCOMES.items()},
            _PERCENT: round(Fraction(50 * halves, games), 1) if games else None,
            _COLOURS: sum(1 if line.colour == "W" else -1 for line in played),
            _BYES: occasions[FOR_BYE],
            **{_column_of(reason): occasions[reason] for reason in reasons},
        }

    def _sorted(self, totals: Mapping[str, int], waiting: set[str]) -> list[str]:
        """Equal ones keep their order."""
        order = sorted(self.order, key=totals.__getitem__, reverse=True)
        return sorted(order, key=waiting.__contains__)

    def _values_for(self, number: int) -> dict[str, int]:
        field = len(self.order) - sum(player.entered_for > number for player in self._late)
        top = self._settings.keizer_top or ceil(1.5 * field)
        return dict(zip(self.order, chain(range(top, 0, -1), repeat(0)), strict=False))

    def _score(self) -> None:
        value_of = self.used.__getitem__
        totals = {
            name: sum(map(mul, weights.values(), map(value_of, weights)))
            for name, weights in self._weights.items()
        }
        for adjustment in self.by_hand():
            totals[adjustment.player] += adjustment.points * self._unit // POINT
        self._totals.append(totals)
        self.scores = self.after(len(self.rounds))

    def _is_game(self, mark: Mark) -> bool:
        """Whether it goes by the opponent's value, as a forfeit does unless it has a share."""
        return mark is not Mark.FORFEIT_WIN or FOR_FORFEIT not in self._shares

    @cached_property
    def _for_result(self) -> dict[Result, list[int | None]]:
        """White's share of Black's value, and Black's of White's."""
        return {
            result: [self._for_mark[mark] if self._is_game(mark) else None for mark in result.marks]
            for result in Result
        }

    def _credit_games(self, round_: Round) -> None:
        for game in round_.games:
            white, black = self._for_result[game.result]
            for name, other, share in (
                (game.white, game.black, white),
                (game.black, game.white, black),
            ):
                if share:
                    weights = self._weights[name]
                    weights[other] = weights.get(other, 0) + share
                elif share is None:
                    self._credit_reason(name, round_.number, FOR_FORFEIT, games=1)

    def _credit_others(self, round_: Round) -> None:
        """A zero-point bye is an absence. Any other that was asked for is its share of a win."""
        number, games = round_.number, self.scoring.games_in(round_.number)
        away = self._players.keys() - round_.present
        for bye in round_.byes:
            if bye.kind is ByeKind.ALLOCATED:
                self._credit_reason(bye.player, number, FOR_BYE, games)
            elif bye.kind is ByeKind.ZERO_POINT:
                away.add(bye.player)
            else:
                share = int(2 * BYE_SHARES[bye.kind]) * games * self._unit // 2
                self._credit(bye.player, _Occasion(number, f"{bye.kind.value} bye", share))
        for name in away:
            if reason := self._excuses.get((number, name)):
                self._credit_reason(name, number, reason, games)
            elif self._players[name].entered_for <= number:
                self._credit_reason(name, number, FOR_ABSENCE, games)

    def _credit_reason(self, name: str, number: int, reason: str, games: int) -> None:
        self._counts[name][reason] += 1
        cap, why = self._shares[reason].cap, _words_for(reason)
        if cap is not None and self._counts[name][reason] > cap:
            self._credit(name, _Occasion(number, f"{why}, over the limit of {cap}", 0))
        else:
            self._credit(name, _Occasion(number, why, games * self._for_reason[reason]))

    def _credit(self, name: str, occasion: _Occasion) -> None:
        self._occasions[name].append(occasion)
        self._weights[name][name] += occasion.share


def _words_for(reason: str) -> str:
    if reason == FOR_FORFEIT:
        return "won by forfeit"
    return reason if reason in (FOR_BYE, FOR_ABSENCE) else f"away: {reason}"


def _column_of(reason: str) -> Column:
    return Column(f"away_{reason}", _words_for(reason).capitalize())
