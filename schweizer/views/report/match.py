"""The score of a match or a gauntlet, with the figures of `rate`."""

from typing import NamedTuple

from schweizer.ratings.pairs import MatchScore, game_pairs, has_challenger, match_scores
from schweizer.ratings.pool import Pool, period_of
from schweizer.views.report.state import State


class MatchLine(NamedTuple):
    name: str
    score: MatchScore

    @property
    def games(self) -> int:
        return self.score.wins + self.score.draws + self.score.losses

    @property
    def percent(self) -> float:
        return (100 * self.score.wins + 50 * self.score.draws) / self.games


def match_lines(state: State) -> list[MatchLine]:
    """In the order of the standings. Empty unless the event is a gauntlet, or of two players."""
    if not state.standings.has_shares and len(state.tournament.players) != 2:
        return []
    pool = Pool.of([period_of(state.tournament)])
    if not has_challenger(pool.games):
        return []
    scores = dict(zip(pool.names, match_scores(pool, game_pairs(pool.games)), strict=True))
    lines = (MatchLine(standing.name, scores[standing.name]) for standing in state.standings.table)
    return [line for line in lines if line.games]
