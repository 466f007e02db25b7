"""A gauntlet: one player, the challenger, against each of the others in turn."""

from schweizer.errors import InputError
from schweizer.model.tournament import Tournament


def challenger_of(tournament: Tournament) -> str | None:
    """The first entrant who is in every game or, before there is one, the first who is active.

    The games have a say because a runner's file may well begin with the challenger as Black.
    """
    pairs = [pair for round_ in tournament.posted_rounds.values() for pair in round_.by_sides]
    if not pairs:
        return next((player.name for player in tournament.players if player.active), None)
    always_there = frozenset.intersection(*pairs)
    return next((p.name for p in tournament.players if p.name in always_there), None)


def require_challenger(tournament: Tournament) -> str | None:
    """None only if there is nobody yet."""
    challenger = challenger_of(tournament)
    if challenger is None and tournament.posted_rounds:
        raise InputError("this is no gauntlet, since no player takes part in every game")
    return challenger


def gauntlet_openings(tournament: Tournament, number: int) -> list[int]:
    """The number of the opening for each game of a round. Every opponent gets the same ones.

    Each two games of a meeting share one. An odd game out shares its with that of the next meeting.
    """
    rounds = tournament.posted_rounds
    pair = rounds[number].games[0].pair
    openings: list[int] = []
    used = 0
    unanswered: int | None = None
    for round_ in (r for r in rounds.values() if r.number <= number and pair in r.by_sides):
        pairs, odd = divmod(len(round_.by_sides[pair].games), 2)
        openings = [used + index // 2 for index in range(2 * pairs)]
        used += pairs
        if odd and unanswered is None:
            openings.append(unanswered := used)
            used += 1
        elif odd and unanswered is not None:
            openings.append(unanswered)
            unanswered = None
    return openings
