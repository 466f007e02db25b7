"""Points by hand, to and from record 299."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from schweizer.errors import InputError
from schweizer.model.arguments import POINT, decimal_text
from schweizer.model.rules import Adjustment
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of

# In place of a round: for the final standings alone.
_FINAL = 999

_POINTS, _ROUND, _PLAYERS = slice(13, 17), slice(19, 22), slice(22, None)


def fields_of(text: str) -> tuple[str, str, list[str]] | None:
    """The points, the round and the players. None if the record gives a game another worth."""
    players = [number for number in text[_PLAYERS].split() if number.strip("0")]
    if text[4:5].strip() or not players:
        return None
    return text[_POINTS].strip(), text[_ROUND].strip() or "0", players


def adjustment_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    def fields(adjustment: Adjustment) -> str:
        return f"{_points_field(adjustment):>14}  {_recorded_round(adjustment, tournament):3}"

    for text, alike in groupby(_in_game_points(tournament), fields):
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


def _in_game_points(tournament: Tournament) -> Sequence[Adjustment]:
    """Only those mean anything to another program."""
    system = system_of(tournament)
    counts = system.takes("adjust") and system.scoring.is_the_score
    return tournament.rules.adjustments if counts else ()


def _recorded_round(adjustment: Adjustment, tournament: Tournament) -> int:
    """A checker pairs by a record only after its round. Our comment has the true one."""
    system = system_of(tournament)
    is_checked = system.pairs_by_score and system.trf_code
    return min(adjustment.round, adjustment.paired_from - 1) if is_checked else adjustment.round


def as_read(
    recorded: Sequence[Adjustment], commented: Sequence[Adjustment], tournament: Tournament
) -> tuple[Adjustment, ...]:
    """A record with a comment of ours is one adjustment. It counts for the pairings after it."""
    unpaired = max(tournament.posted_rounds, default=0) + 1
    last = tournament.settings.rounds or max(unpaired - 1, 1)
    left, found = list(commented), []
    for record in recorded:
        own = record._replace(round=last if record.round == _FINAL else max(record.round, 1))
        for twin in left:
            is_alike = (twin.player, twin.points) == (record.player, record.points)
            if is_alike and twin.round - record.round in (0, 1):
                left.remove(own := twin)
                break
        known_from = min(record.round + 1, unpaired)
        found.append(own._replace(known_from=known_from if known_from > own.round else 1))
    return (*found, *left)
