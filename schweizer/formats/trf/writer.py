"""Writes a Tournament as a TRF that today's pairing engines read."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.formats.trf import layout
from schweizer.formats.trf.comments import comments
from schweizer.formats.trf.headers import header_lines
from schweizer.formats.trf.scoring import scoring_lines
from schweizer.model.acceleration import virtual_totals
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.games import ByeKind, Result, Round
from schweizer.model.history import (
    absence_points,
    bye_points,
    first_colour,
    game_points,
    virtual_points,
)
from schweizer.model.pairing import Pairing
from schweizer.model.players import Player
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.seeding.pairing_numbers import pairing_numbers
from schweizer.standings import Standings
from schweizer.standings.walkovers import with_walkovers

_AS_UNRATED = str.maketrans(layout.RATED_CODES, layout.UNRATED_CODES)


class _Cell(NamedTuple):
    text: str
    points: int


def pairing_list(pairing: Pairing) -> str:
    """The round as JaVaFo reports it: a count, then White's and Black's numbers. The bye is 0."""
    numbers, round_ = pairing_numbers(pairing.tournament), pairing.as_round()
    lines = [f"{numbers[game.white]} {numbers[game.black]}" for game in round_.games]
    is_swiss = pairing.tournament.settings.system.is_swiss
    lines += [
        f"{numbers[b.player]} 0" for b in round_.byes if b.kind is ByeKind.ALLOCATED or not is_swiss
    ]
    return "".join(f"{line}\n" for line in [len(lines), *lines])


def tournament_trf(tournament: Tournament, omit: Collection[str] = ()) -> str:
    """`omit` holds the codes of records to leave out, with ### for our comments."""
    if len(tournament.players) > layout.MAX_NUMBER:
        raise InputError(f"a TRF holds at most {layout.MAX_NUMBER} players")
    numbers = pairing_numbers(tournament)
    tournament = with_walkovers(tournament)
    lines = [
        *header_lines(tournament),
        *_setting_lines(tournament, numbers),
        *_player_lines(tournament, numbers),
        *_avoidance_lines(tournament, numbers),
        *_acceleration_lines(tournament, numbers),
        *(layout.COMMENT + line for line in comments(tournament, numbers)),
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines if line[:3] not in omit)


def _setting_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    settings = tournament.settings
    if settings.rounds:
        yield from (f"142 {settings.rounds}", f"XXR {settings.rounds}")
    colour = first_colour(tournament)
    yield f"152 {colour[0].upper()}"
    is_in_order = list(numbers.values()) == sorted(numbers.values())
    yield f"XXC {colour}1" if is_in_order else f"XXC rank {colour}1"
    yield from scoring_lines(settings)


def _player_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    # In a TRF a half-point bye is a draw.
    settings = replace(tournament.settings, half_bye_points=tournament.settings.points[1])
    tournament = replace(tournament, settings=settings)
    columns = list(_columns(tournament, numbers))
    ranks = {standing.name: rank for rank, standing in enumerate(Standings(tournament).table, 1)}
    players = {player.name: player for player in tournament.players}
    for name, number in numbers.items():
        cells = [column[name] for column in columns if name in column]
        points = layout.points_column(sum(cell.points for cell in cells))
        head = f"{_personal(players[name], number)} {points:>4} {ranks[name]:4}"
        if len(head) != layout.FIRST_CELL - 2:
            raise InputError(f'the rating, data or points of "{name}" are too wide for a TRF')
        yield "  ".join([head, *(cell.text for cell in cells)])


def _columns(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[dict[str, _Cell]]:
    """Everyone's cell in each round, and then those of whoever is not to be paired in the next."""
    settings = tournament.settings
    absent = _Cell("0000 - Z", absence_points(settings))
    rounds = {round_.number: round_ for round_ in tournament.rounds + tournament.schedule}
    for number in range(1, max(rounds, default=0) + 1):
        round_ = rounds.get(number, Round(number))
        yield dict.fromkeys(numbers, absent) | _cells(round_, numbers, settings)
    following = tournament.next_round
    is_due = not tournament.schedule and following <= (settings.rounds or MAX_ROUNDS)
    if is_due and settings.system.is_swiss:
        away = tournament.absent(following) | {p.name for p in tournament.players if not p.active}
        excused = Round(following, byes=tournament.requested_byes(following))
        yield dict.fromkeys(away, absent) | _cells(excused, numbers, settings)


def _cells(round_: Round, numbers: Mapping[str, int], settings: Settings) -> dict[str, _Cell]:
    worth = game_points(settings) | {Result.OPEN: (0, 0)}
    cells = {}
    for game in round_.games:
        if game.white in cells or settings.games_per_pair > 1:
            raise InputError(
                f'"{game.white}" has several games in round {round_.number}; TRF holds one'
            )
        codes, points = layout.RESULT_CODES[game.result], worth[game.result]
        codes = codes if game.rated else codes.translate(_AS_UNRATED)
        cells[game.white] = _Cell(f"{numbers[game.black]:4} w {codes[0]}", points[0])
        cells[game.black] = _Cell(f"{numbers[game.white]:4} b {codes[1]}", points[1])
    for bye in round_.byes:
        text = f"0000 - {layout.BYE_CODES[bye.kind]}"
        cells[bye.player] = _Cell(text, bye_points(bye.kind, settings))
    return cells


def _personal(player: Player, number: int) -> str:
    profile, rating = player.profile, player.rating or ""
    person = f"{profile.sex:1}{layout.written_title(player):>3} {layout.written_name(player):33}"
    identity = f"{profile.federation:3} {profile.fide_id:>11} {profile.born:10}"
    return f"001 {number:4} {person} {rating:>4} {identity}"


def _avoidance_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    last = tournament.settings.rounds or MAX_ROUNDS - 1
    for rule in tournament.rules.avoidances:
        if rule.rounds[0] <= last:
            players = " ".join(f"{numbers[name]:4}" for name in rule.players)
            yield f"260 {rule.rounds[0]:3} {min(rule.rounds[-1], last):3} {players}"


def _acceleration_lines(tournament: Tournament, numbers: Mapping[str, int]) -> Iterator[str]:
    """No two lines overlap, since other programs would take the last of them and not their sum."""
    last = tournament.settings.rounds or MAX_ROUNDS - 1
    by_round = enumerate(virtual_totals(virtual_points(tournament), last), 1)
    for totals, alike in groupby(by_round, key=lambda item: item[1]):
        rounds = [number for number, _ in alike]
        numbered = sorted((numbers[name], points) for name, points in totals.items() if points)
        for first, final, points in _runs(numbered):
            span = f"{rounds[0]:3} {rounds[-1]:3} {first:4} {final:4}"
            yield f"250      {layout.points_column(points):>4} {span}"


def _runs(numbered: Iterable[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """The first and last of each run of consecutive numbers with the same points, and those."""
    runs: list[tuple[int, int, int]] = []
    for number, points in numbered:
        if runs and runs[-1][1:] == (number - 1, points):
            runs[-1] = (runs[-1][0], number, points)
        else:
            runs.append((number, number, points))
    return runs
