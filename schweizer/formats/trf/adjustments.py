"""Points by hand, to and from record 299."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from schweizer.errors import InputError
from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.rules import Adjustment, if_late
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of
from schweizer.systems.base import System

# In place of a round: for the final standings alone.
_FINAL = 999

_POINTS, _ROUND, _PLAYERS = slice(13, 17), slice(19, 22), slice(23, None)
# The type of game, and the gaps that only a shifted field reaches into.
_BLANK = (slice(4, 5), slice(12, 13), slice(17, 19), slice(22, 23))


def fields_of(text: str) -> tuple[str, str, list[str]] | None:
    """The points, the round and the players. None if it is for a kind of game, or askew."""
    players = [number for number in text[_PLAYERS].split() if number.strip("0")]
    if any(text[columns].strip() for columns in _BLANK) or not players:
        return None
    return text[_POINTS].strip(), text[_ROUND].strip() or "0", players


def adjustment_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    system = system_of(tournament)

    def fields(adjustment: Adjustment) -> str:
        return f"{_points_field(adjustment):>14}  {_recorded_round(adjustment, system):3}"

    for text, alike in groupby(system.adjustments if system.adjusts_game_points else (), fields):
        yield " ".join([f"299{text}", *(f"{numbers[own.player]:4}" for own in alike)])


def _points_field(adjustment: Adjustment) -> str:
    exact = decimal_text(adjustment.points, POINT)
    for text in (exact if "." in exact else f"{exact}.0", exact, exact.replace("-0.", "-.")):
        if len(text) <= _POINTS.stop - _POINTS.start:
            return text
    raise InputError(
        'the points by hand of "{name}" are too wide for a TRF',
        code="too-wide-for-trf",
        name=adjustment.player,
    )


def _recorded_round(adjustment: Adjustment, system: System) -> int:
    """A checker pairs by a record only after its round. Our comment has the true one."""
    is_checked = system.pairs_by_score and system.trf_code
    return adjustment.paired_from - 1 if is_checked else adjustment.round


def as_read(
    recorded: Sequence[Adjustment], commented: Sequence[Adjustment], tournament: Tournament
) -> tuple[Adjustment, ...]:
    """A record counts for the pairings after it. One that a comment of ours repeats is left out."""
    unpaired = max(tournament.posted_rounds, default=0) + 1
    last = tournament.settings.rounds or max(unpaired - 1, 1)
    left, found = list(commented), []
    for name, number, points, *_ in recorded:
        alike = (own for own in left if (own.player, own.points) == (name, points))
        if twin := next((own for own in alike if number in (own.round, own.paired_from - 1)), None):
            left.remove(twin)
        else:
            counts_from = last if number == _FINAL else max(number, 1)
            known_from = if_late(min(number + 1, unpaired), counts_from)
            found.append(Adjustment(name, counts_from, points, "", known_from))
    return (*commented, *found)
