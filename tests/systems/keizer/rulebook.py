"""The Keizer system taken literally, in fractions and by brute force, with no code of ours."""

from collections import Counter
from fractions import Fraction
from math import ceil

SHARES = {
    "bye": (Fraction(2, 3), None),
    "club": (Fraction(2, 3), None),
    "absent": (Fraction(1, 3), 5),
    "unexcused": (0, None),
}
WORTH = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (Fraction(1, 2), Fraction(1, 2)),
    "+:-": (1, 0),
    "-:+": (0, 1),
    "-:-": (0, 0),
    "*": (0, 0),
}
FORFEITS = ("+:-", "-:+", "-:-")


class Season:
    """A night is a list of [white, black, result], and a reason for those who have no game."""

    def __init__(self, names, top=None, window=8, shares=()):
        self.entered = dict.fromkeys(names, 1)
        self.top, self.window, self.shares = top, window, SHARES | dict(shares)
        self.games, self.reasons, self.by_hand = [], [], []

    def enter(self, name):
        self.entered[name] = len(self.games) + 1

    def add_night(self, games, reasons):
        self.games.append([list(game) for game in games])
        self.reasons.append(dict(reasons))

    def table(self, last=None):
        """Name, score and new value, from the top. Whoever had not entered by then is left out."""
        last, order, scores = len(self.games) if last is None else last, [], {}
        for number in range(1, last + 2):
            order += [name for name, first in self.entered.items() if first == number]
            values = self._values(order)
            if number <= last:
                scores = {name: self._score(name, number, values) for name in order}
                order.sort(key=lambda name: -scores[name])
        return [(name, scores.get(name), values[name]) for name in order]

    def _values(self, order):
        top = self.top or ceil(Fraction(3, 2) * len(order))
        return {name: top - place for place, name in enumerate(order)}

    def _score(self, name, last, values):
        score, used = Fraction(values[name]), Counter()
        for number in range(self.entered[name], last + 1):
            for white, black, result in self.games[number - 1]:
                if name in (white, black):
                    score += (
                        WORTH[result][name == black] * values[white if name == black else black]
                    )
                    break
            else:
                reason = self.reasons[number - 1].get(name, "absent")
                share, cap = self.shares[reason]
                used[reason] += 1
                score += share * values[name] if cap is None or used[reason] <= cap else 0
        return score + sum(p for who, number, p in self.by_hand if who == name and number <= last)

    def pairing(self, present):
        """The boards from the top, White first, and the bye."""
        order = [name for name, _, _ in self.table() if name in present]
        byes = Counter(n for night in self.reasons for n, why in night.items() if why == "bye")
        fewest = min(byes[name] for name in order)
        due = (
            [name for name in reversed(order) if byes[name] == fewest] if len(order) % 2 else [None]
        )
        recent = [self._met(night) for night in self.games[::-1][: self.window]]

        def rounds(barred):
            for bye in due:
                for pairs in _rounds([name for name in order if name != bye], barred):
                    yield pairs, bye

        def rematches(round_):
            return [len(met & set(map(frozenset, round_[0]))) for met in recent]

        legal = next(rounds(set().union(*recent)), None)
        return self._coloured(*(legal or min(rounds(set()), key=rematches)))

    def _met(self, night):
        return {
            frozenset((white, black)) for white, black, result in night if result not in FORFEITS
        }

    def _coloured(self, pairs, bye):
        played = [game[:2] for night in self.games for game in night if game[2] not in FORFEITS]
        balance = Counter(white for white, _ in played)
        balance.subtract(black for _, black in played)
        boards = []
        for higher, lower in pairs:
            earlier = [game for game in played if set(game) == {higher, lower}]
            if balance[higher] != balance[lower]:
                boards.append(tuple(sorted((higher, lower), key=balance.__getitem__)))
            else:
                boards.append(tuple(earlier[-1][::-1]) if len(earlier) % 2 else (lower, higher))
        return boards, bye


def _rounds(order, barred):
    """Plain backtracking: the highest takes each of the others in turn."""
    if not order:
        yield []
    for other in order[1:]:
        if frozenset((order[0], other)) not in barred:
            rest = [name for name in order[1:] if name != other]
            for pairs in _rounds(rest, barred):
                yield [(order[0], other), *pairs]
