"""The rounds that remain, as a graph of the boards that are still allowed."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from schweizer.matching import FORBIDDEN, Integers
from schweizer.model.tournament import ALL_ROUNDS, ByeKind, FixedBoard
from schweizer.systems.swiss.costs import earlier_byes
from schweizer.systems.swiss.field import Field, Seats

Flags = NDArray[np.bool_]


class Playing(NamedTuple):
    """The vertices to be paired in one round, and the bars that hold in it alone."""

    vertices: list[int]
    no_bye: set[int]
    kept_apart: list[list[int]]

    def boards(self, allowed: Flags) -> Flags:
        """The part of `allowed` for these vertices."""
        boards = allowed[np.ix_(self.vertices, self.vertices)]
        if self.vertices[-1:] == [len(allowed) - 1]:
            barred = np.isin(self.vertices, list(self.no_bye))
            boards[-1, barred] = boards[barred, -1] = False
        for group in self.kept_apart:
            members = np.isin(self.vertices, group)
            boards[np.ix_(members, members)] = False
        return boards


class Future:
    """Who is still to be paired in each round, and who may not meet.

    Its vertices are the active players and then the bye, which may meet each player once. A board
    that is fixed by hand is taken as given, even if it is a rematch.
    """

    def __init__(self, field: Field, fixed_now: list[FixedBoard]) -> None:
        self._field = field
        rules, last = field.tournament.rules, field.tournament.settings.rounds or 0
        self._later = range(field.round + 1, last + 1)
        self._index = {card.player.name: index for index, card in enumerate(field.active)}
        self._bye = len(field.active)
        self.vertices_of_field = [self._index[name] for name in field.names]
        self.vertices_of_field += [self._bye] * (field.bye is not None)
        self._fixed = fixed_now + [
            board
            for board in rules.fixed_boards
            if board.round in self._later
            and all(name in self._index for name in board.players)
            and field.excused(board.round).isdisjoint(board.players)
        ]
        self._avoided = [(self._vertices(rule.players), rule.rounds) for rule in rules.avoidances]
        self._spent = [set(self._vertices(tuple(card.meetings))) for card in field.active]
        self._spent.append(set())
        spent_boards = [(board.white, board.black) for board in self._fixed]
        spent_boards += [(card.player.name, None) for card in field.active if earlier_byes(card)]
        for white, black in spent_boards:
            one, other = self._index[white], self._bye if black is None else self._index[black]
            self._spent[one].add(other)
            self._spent[other].add(one)
        # A full-point bye to come bars the pairing-allocated one after it.
        self._free_wins = [
            (self._index[request.bye.player], request.round)
            for request in rules.bye_requests
            if request.bye.kind is ByeKind.FULL_POINT and request.bye.player in self._index
        ]

    def playing(self, number: int) -> Playing:
        excused = set(self._vertices(tuple(self._field.excused(number))))
        vertices = set(range(self._bye)) - excused
        if len(vertices) % 2:
            vertices.add(self._bye)
        for board in self._fixed:
            seats = {self._index[board.white], self._index.get(board.black or "", self._bye)}
            if board.round == number and seats <= vertices:
                vertices -= seats
        no_bye = {vertex for vertex, round_number in self._free_wins if round_number < number}
        apart = [
            group for group, rounds in self._avoided if rounds != ALL_ROUNDS and number in rounds
        ]
        return Playing(sorted(vertices), no_bye, apart)

    def rounds(self) -> list[Playing]:
        return [self.playing(number) for number in self._later]

    def forbid_repeats(self, costs: Integers, matching: list[Seats]) -> bool:
        """Takes the spent boards out of this round's costs, and tells if `matching` has one."""
        free = set(self.playing(self._field.round).vertices)
        seats = {v: seat for seat, v in enumerate(self.vertices_of_field) if v in free}
        for vertex, seat in seats.items():
            costs[seat, [seats[other] for other in self._spent[vertex] if other in seats]] = (
                FORBIDDEN
            )
        return any(costs[board] == FORBIDDEN for board in matching)

    def has_room_to_spare(self) -> bool:
        """Dirac's theorem: a round can be paired if everyone may still meet half of its players."""
        barred = Counter({v: len(spent - {self._bye}) for v, spent in enumerate(self._spent[:-1])})
        for group, _ in self._avoided:
            barred.update(dict.fromkeys(group, len(group) - 1))
        most_barred = max(barred.values())
        for ahead, number in enumerate(self._later, 1):
            vertices, no_bye, _ = self.playing(number)
            players = len(vertices)
            if self._bye in vertices[-1:]:
                if len(set(vertices[:-1]) - self._spent[self._bye] - no_bye) <= ahead:
                    return False
                players -= 2
            if players and most_barred + ahead >= players // 2:
                return False
        return True

    def allowed(self) -> Flags:
        allowed = ~np.eye(len(self._spent), dtype=np.bool_)
        for vertex, spent in enumerate(self._spent):
            allowed[vertex, list(spent)] = False
        for group, rounds in self._avoided:
            if rounds == ALL_ROUNDS:
                allowed[np.ix_(group, group)] = False
        return allowed

    def _vertices(self, names: tuple[str, ...]) -> list[int]:
        return [self._index[name] for name in names if name in self._index]
