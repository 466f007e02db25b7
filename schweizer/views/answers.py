"""One entry point for every "why?" and "what if?", whatever the system."""

from schweizer.errors import InputError
from schweizer.model.games import BYE_NAME
from schweizer.systems.explain_dutch import DutchExplanation
from schweizer.systems.swiss.explain import Explanation
from schweizer.views import explanation as by_costs
from schweizer.views import explanation_dutch as by_criteria
from schweizer.views.explanation import Answer


def answer(explanation: Explanation | DutchExplanation, *names: str) -> Answer:
    """About the whole round, about one player, or about a board of two. A name may be BYE."""
    players = [name for name in names if name != BYE_NAME]
    if names and not players:
        if explanation.bye is None:
            raise InputError(f"nobody has the bye in round {explanation.round.number}")
        return answer(explanation, explanation.bye)
    other = players[1] if len(players) > 1 else None
    if isinstance(explanation, DutchExplanation):
        if len(names) > 1:
            return by_criteria.what_if_answer(explanation, players[0], other)
        if names:
            return by_criteria.player_answer(explanation, players[0])
        return by_criteria.round_answer(explanation)
    if len(names) > 1:
        return by_costs.what_if_answer(explanation, players[0], other)
    if names:
        return by_costs.player_answer(explanation, players[0])
    return by_costs.round_answer(explanation)
