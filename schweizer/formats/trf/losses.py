"""Whether a TRF that we wrote is still the same event, found out by reading it back."""

from collections.abc import Iterator
from dataclasses import replace

from schweizer.errors import InputError, Notice, PairingError
from schweizer.formats.trf.reader import read_trf
from schweizer.model.games import ByeKind
from schweizer.model.tournament import Tournament
from schweizer.systems import ranking_system, system_of


def losses(tournament: Tournament, trf: str) -> Iterator[Notice]:
    """Players are compared by their numbers, since a TRF may cut their names short."""
    try:
        copy = read_trf(trf, None)
    except InputError as error:
        yield Notice(
            "the TRF cannot be read back: {reason}", code="trf-unreadable", reason=error.problem
        )
        return
    numbers, points = system_of(tournament).pairing_numbers, _points(copy)
    changed = {number for number, own in _points(tournament).items() if own != points[number]}
    if changed:
        yield Notice(
            "the TRF cannot hold all that scores here, and gives {names:quoted} other points",
            code="trf-other-points",
            names=[name for name, number in numbers.items() if number in changed],
        )
    if _next_round(tournament) != _next_round(copy):
        yield Notice(
            "the TRF cannot hold all that the next round depends on, and would be paired otherwise;"
            " go on pairing from this file",
            code="trf-other-round",
        )


def _points(tournament: Tournament) -> dict[int, int]:
    numbers = system_of(tournament).pairing_numbers
    scores = ranking_system(tournament)[0].sheet().scores
    return {numbers[name]: points for name, points in scores.items()}


def _next_round(tournament: Tournament) -> object:
    """None if there is none. Lots that are yet to be drawn are drawn alike."""
    settings, numbers = tournament.settings, system_of(tournament).pairing_numbers
    if settings.seed == 0:
        tournament = replace(tournament, settings=replace(settings, seed=1))
    try:
        round_ = system_of(tournament).pair().as_round()
    except (InputError, PairingError):
        return None
    games = {(numbers[game.white], numbers[game.black]) for game in round_.games}
    byes = {(numbers[b.player], b.kind) for b in round_.byes if b.kind is not ByeKind.ZERO_POINT}
    return round_.number, games, byes
