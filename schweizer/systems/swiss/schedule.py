"""All remaining rounds as one CP-SAT model, in which only the next round has costs."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from ortools.sat.python import cp_model

from schweizer.errors import InternalError
from schweizer.matching import FORBIDDEN, Integers
from schweizer.systems.swiss.field import Seats
from schweizer.systems.swiss.future import Flags, Playing

Choices = dict[Seats, cp_model.IntVar]


def cheapest_schedule(
    costs: Integers, vertices: list[int], allowed: Flags, rounds: list[Playing], work_limit: float
) -> tuple[list[Seats] | None, bool]:
    """The next round of the best schedule found, if any, and whether the search was complete.

    `vertices` gives the vertex of `allowed` for each row of `costs`.
    """
    model = cp_model.CpModel()
    uses: dict[frozenset[int], list[cp_model.IntVar]] = defaultdict(list)

    def add_round(members: list[int], boards: Flags) -> Choices:
        choices = {
            (a, b): model.new_bool_var("") for a, b in np.argwhere(np.triu(boards, 1)).tolist()
        }
        seats: list[list[cp_model.IntVar]] = [[] for _ in members]
        for (one, other), choice in choices.items():
            seats[one].append(choice)
            seats[other].append(choice)
            uses[frozenset((members[one], members[other]))].append(choice)
        for seat in seats:
            model.add_exactly_one(seat)
        return choices

    now = add_round(vertices, costs < FORBIDDEN)
    later = [(playing, add_round(playing.vertices, playing.boards(allowed))) for playing in rounds]
    for same_board in uses.values():
        model.add_at_most_one(same_board)
    for (playing, choices), (next_playing, next_choices) in pairwise(later):
        # Rounds with the same players can be swapped, so only one order of them is searched.
        if playing == next_playing and choices:
            model.add(_first_opponent(choices) < _first_opponent(next_choices))
    weights = [int(costs[board]) for board in now]
    if sum(weights) >= 2**62:
        raise OverflowError("the objective does not fit in 64 bits")
    model.minimize(cp_model.LinearExpr.weighted_sum(list(now.values()), weights))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = work_limit
    # Otherwise Ctrl-C would pass for the work limit.
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return [
            board for board, choice in now.items() if solver.value(choice)
        ], status == cp_model.OPTIMAL
    if status == cp_model.MODEL_INVALID:
        raise InternalError(f"CP-SAT refused the look-ahead: {model.validate()}")
    return None, status == cp_model.INFEASIBLE


def _first_opponent(choices: Choices) -> cp_model.LinearExpr:
    own = {other: choice for (one, other), choice in choices.items() if one == 0}
    return cp_model.LinearExpr.weighted_sum(list(own.values()), list(own))
