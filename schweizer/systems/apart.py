"""%Apart: clubmates do not meet in the first rounds, as far as a round can be paired so.

It becomes hard rules for one round, which every solver, and any checker of a TRF, then keeps to.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from schweizer.errors import PairingError
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.clubs import clubmates
from schweizer.model.games import Round
from schweizer.model.rules import Clubmates
from schweizer.model.tournament import Tournament
from schweizer.systems.base import with_lots_drawn
from schweizer.systems.candidates import Candidates, Sides, sides_in
from schweizer.systems.swiss.costs import CostModel
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.rows import RoundCosts
from schweizer.systems.swiss.rules import hard_rules


def clubmate_rules(
    field: Field, free: Collection[str] | None = None, posted: Round | None = None
) -> list[Clubmates]:
    """For the round of this field, or for amending a `posted` one among those who are `free`."""
    return list(_rules(field.tournament, field.round, _unavoidable(field, free, posted)))


def rules_for_checker(tournament: Tournament) -> list[Clubmates]:
    """For every round of %Apart. One that is posted shows by itself which clubmates had to meet."""
    settings, posted = tournament.settings, tournament.posted_rounds
    allowed = {number: list(round_.by_sides) for number, round_ in posted.items()}
    last = min(settings.apart or 0, settings.rounds or MAX_ROUNDS)
    if (following := tournament.next_round) <= last and following not in posted:
        with suppress(PairingError):
            allowed[following] = _unavoidable(Field(with_lots_drawn(tournament)), None, None)
    runs: dict[tuple[str, ...], list[Clubmates]] = {}
    for number in range(1, last + 1):
        for rule in _rules(tournament, number, allowed.get(number, ())):
            run = runs.setdefault(rule.players, [])
            if run and run[-1].rounds.stop == number:
                rule = replace(rule, rounds=range(run.pop().rounds.start, number + 1))
            run.append(rule)
    return [rule for run in runs.values() for rule in run]


def _unavoidable(field: Field, free: Collection[str] | None, posted: Round | None) -> list[Sides]:
    """The fewest boards of clubmates that need no rematch, and among those the least costly."""
    clubs, standing = clubmates(field.tournament), sides_in(posted)
    names = [name for name in field.names if free is None or name in free]
    candidates = Candidates(field, hard_rules(field), names)
    barred = field.history.system.barred(field.history, names)
    candidates.avoid(group for group in barred if frozenset(group) not in standing)
    candidates.avoid(clubs)
    if set(_among(candidates.boards, clubs)) - set(candidates.fixed):
        candidates.keep(standing)
        costs, ranks = RoundCosts(CostModel(field), len(field.names) + 1), candidates.ranks
        candidates.best.minimise(lambda one, other: costs.pairs(ranks[one], ranks[other]))
    return _among(candidates.boards, clubs)


def _among(boards: Sequence[Sides], clubs: Iterable[Iterable[str]]) -> list[Sides]:
    found = (sides for club in map(set, clubs) for sides in boards if sides <= club)
    return list(dict.fromkeys(found))


def _rules(tournament: Tournament, number: int, allowed: Sequence[Sides]) -> Iterator[Clubmates]:
    line = tournament.settings.lines.get("Apart", 0)
    for club in clubmates(tournament):
        for left_out in _halves([sorted(sides) for sides in _among(allowed, [club])]):
            if len(players := tuple(name for name in club if name not in left_out)) > 1:
                yield Clubmates(players, line, range(number, number + 1))


def _halves(pairs: Sequence[Sequence[str]]) -> Iterator[set[str]]:
    """Each has one of every pair, and any two from different pairs are both missing from some.

    So a club without each of them in turn forbids all of its boards but these.
    """
    if not pairs:
        yield set()
        return
    for mask in (0, *(1 << bit for bit in range((len(pairs) - 1).bit_length()))):
        for side in (False, True):
            yield {pair[bool(index & mask) != side] for index, pair in enumerate(pairs)}
