"""Writes a Tournament as a TRF that today's pairing engines read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from schweizer.errors import InputError
from schweizer.formats.pgn.escapes import escape_line, setting_lines
from schweizer.formats.pgn.rules import rule_lines
from schweizer.formats.trf import layout
from schweizer.formats.trf.round_robin import round_robin_code
from schweizer.formats.trf.scoring import scoring_lines
from schweizer.model.arguments import MAX_ROUNDS, POINT, decimal_text
from schweizer.model.berger import with_walkovers
from schweizer.model.history import bye_points, first_colour, game_points, virtual_points
from schweizer.model.numbers import pairing_numbers
from schweizer.model.pairing import Pairing
from schweizer.model.settings import COMEBACK, REMOVE, Settings
from schweizer.model.tournament import (
    ByeKind,
    Player,
    Result,
    Round,
    Tournament,
)
from schweizer.standings import Standings

_ABSENT = "0000 - Z"
_AS_UNRATED = str.maketrans(layout.RATED_CODES, layout.UNRATED_CODES)
_WITH_A_RECORD = ("%Rounds ", "%FirstColour ", "%Points ", "%ByePoints ", "%Tiebreaks ")


def pairing_list(pairing: Pairing) -> str:
    """The round as JaVaFo reports it: a count, then White's and Black's numbers. The bye is 0."""
    numbers, round_ = pairing_numbers(pairing.tournament), pairing.as_round()
    lines = [f"{numbers[game.white]} {numbers[game.black]}" for game in round_.games]
    is_swiss = pairing.tournament.settings.system.is_swiss
    lines += [
        f"{numbers[b.player]} 0" for b in round_.byes if b.kind is ByeKind.ALLOCATED or not is_swiss
    ]
    return "".join(f"{line}\n" for line in [len(lines), *lines])


def tournament_trf(tournament: Tournament) -> str:
    if len(tournament.players) > layout.MAX_NUMBER:
        raise InputError(f"a TRF holds at most {layout.MAX_NUMBER} players")
    numbers = pairing_numbers(tournament)
    tournament = with_walkovers(tournament)
    lines = [
        *_header_lines(tournament),
        *_setting_lines(tournament, numbers),
        *_player_lines(tournament, numbers),
        *_rule_lines(tournament, numbers),
        *(layout.COMMENT + line for line in _comments(tournament, numbers)),
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _header_lines(tournament: Tournament) -> list[str]:
    rated = sum(player.rating is not None for player in tournament.players)
    lines = [f"062 {len(tournament.players)}", f"072 {rated}", f"012 {tournament.event}"]
    lines += [f"022 {tournament.site}"] * (tournament.site != "?")
    kept = [line for line in tournament.trf_headers if _is_still_true(line, tournament.settings)]
    return sorted(lines + kept, key=lambda line: line[:3])


def _is_still_true(line: str, settings: Settings) -> bool:
    if line.startswith("192") and settings.system.has_schedule:
        return "CUSTOM_ROUNDROBIN" in line
    if line.startswith("192"):
        system = "dutch" if "DUTCH" in line else "roundrobin" if "ROUNDROBIN" in line else "swiss"
        return system == settings.system.name
    return not (line.startswith(("202", "212")) and settings.tiebreaks)


def _setting_lines(tournament: Tournament, numbers: dict[str, int]) -> Iterator[str]:
    settings = tournament.settings
    if settings.rounds:
        yield from (f"142 {settings.rounds}", f"XXR {settings.rounds}")
    colour = first_colour(tournament)
    by_line = " rank" * (list(numbers.values()) != sorted(numbers.values()))
    yield from (f"152 {colour[0].upper()}", f"XXC{by_line} {colour}1")
    yield from scoring_lines(settings)
    named = any(
        line[:3] == "192" and _is_still_true(line, settings) for line in tournament.trf_headers
    )
    if not named and settings.system.has_schedule:
        yield f"192 {round_robin_code(settings)}"
    elif not named and settings.system.name in layout.SYSTEM_CODES:
        yield f"192 {layout.SYSTEM_CODES[settings.system.name]}"
    if settings.tiebreaks:
        yield f"202 {','.join(settings.tiebreaks)}"


def _player_lines(tournament: Tournament, numbers: dict[str, int]) -> Iterator[str]:
    # In a TRF a half-point bye is a draw.
    settings = replace(tournament.settings, half_bye_points=tournament.settings.points[1])
    points = dict.fromkeys(numbers, 0)
    cells: dict[str, list[str]] = {name: [] for name in numbers}
    rounds = {round_.number: round_ for round_ in tournament.rounds + tournament.schedule}
    for number in range(1, max(rounds, default=0) + 1):
        entered = _cells(rounds.get(number, Round(number)), numbers, settings, points)
        for name, own in cells.items():
            own.append(entered.get(name, _ABSENT))
    following = tournament.next_round
    if (
        not tournament.schedule
        and following <= (settings.rounds or MAX_ROUNDS)
        and settings.system.is_swiss
    ):
        excused = Round(following, byes=tournament.requested_byes(following))
        entered = {player.name: _ABSENT for player in tournament.players if not player.active}
        for name, cell in (entered | _cells(excused, numbers, settings, points)).items():
            cells[name].append(cell)
    standings = Standings(replace(tournament, settings=settings)).table
    ranks = {standing.name: rank for rank, standing in enumerate(standings, 1)}
    players = {player.name: player for player in tournament.players}
    for name, number in numbers.items():
        head = f"{_personal(players[name], number)} {points[name] / POINT:4.1f} {ranks[name]:4}"
        if len(head) != layout.FIRST_CELL - 2:
            raise InputError(f'the rating, data or points of "{name}" are too wide for a TRF')
        yield "  ".join([head, *cells[name]])


def _cells(
    round_: Round, numbers: dict[str, int], settings: Settings, points: dict[str, int]
) -> dict[str, str]:
    """Each player's cell. Adds what it is worth to `points`."""
    worth = game_points(settings) | {Result.OPEN: (0, 0)}
    cells = {}
    for game in round_.games:
        if game.white in cells or settings.games_per_pair > 1:
            raise InputError(
                f'"{game.white}" has several games in round {round_.number}; TRF holds one'
            )
        codes = layout.RESULT_CODES[game.result]
        codes = codes if game.rated else codes.translate(_AS_UNRATED)
        for side, (name, opponent) in enumerate(
            ((game.white, game.black), (game.black, game.white))
        ):
            cells[name] = f"{numbers[opponent]:4} {'wb'[side]} {codes[side]}"
            points[name] += worth[game.result][side]
    for bye in round_.byes:
        cells[bye.player] = f"0000 - {layout.BYE_CODES[bye.kind]}"
        points[bye.player] += bye_points(bye.kind, settings)
    return cells


def _personal(player: Player, number: int) -> str:
    sex, title, federation, fide_id, born, _ = player.profile
    name = _short_name(player.name, number)
    rating = player.rating or ""
    identity = f"{federation:3} {fide_id:>11} {born:10}"
    return f"001 {number:4} {sex:1}{title:>3} {name:33} {rating:>4} {identity}"


def _short_name(name: str, number: int) -> str:
    """Without the number that the reader adds to a name that two players share."""
    return " ".join(name.removesuffix(f"(#{number})").split())[: layout.NAME_WIDTH].rstrip()


def _rule_lines(tournament: Tournament, numbers: dict[str, int]) -> Iterator[str]:
    def listed(names: Iterable[str]) -> str:
        return " ".join(f"{numbers[name]:4}" for name in names)

    last = tournament.settings.rounds or MAX_ROUNDS - 1
    for rule in tournament.rules.avoidances:
        if rule.rounds[0] <= last:
            yield f"260 {rule.rounds[0]:3} {min(rule.rounds[-1], last):3} {listed(rule.players)}"
    for names, rounds, points in virtual_points(tournament):
        own = sorted(numbers[name] for name in names) if rounds and points else []
        for _, run in groupby(enumerate(own), key=lambda item: item[1] - item[0]):
            ends = [number for _, number in run]
            span = f"{rounds[0]:3} {rounds[-1]:3} {ends[0]:4} {ends[-1]:4}"
            yield f"250      {_decimal(points):>4} {span}"


def _comments(tournament: Tournament, numbers: dict[str, int]) -> Iterator[str]:
    settings, rules = tournament.settings, tournament.rules
    for name, number in numbers.items():
        if _short_name(name, number) != name.removesuffix(f"(#{number})").rstrip():
            yield f"name {number} {name}"
    if settings.points[0] != 2 * settings.points[1]:
        settings = replace(settings, half_bye_points=bye_points(ByeKind.HALF_POINT, settings))
    yield from (line for line in setting_lines(settings) if not line.startswith(_WITH_A_RECORD))
    later = tuple(r for r in rules.bye_requests if r.round > tournament.next_round)
    yield from rule_lines(rules._replace(bye_requests=later, avoidances=(), virtual_points=()))
    yield from (escape_line(REMOVE, p.name) for p in tournament.players if not p.active)
    yield from (escape_line(COMEBACK, name) for name in _seemingly_withdrawn(tournament))


def _seemingly_withdrawn(tournament: Tournament) -> list[str]:
    """Active players with a `Z` in the last round, and in the next if there is one."""
    if not tournament.rounds or not tournament.settings.system.is_swiss:
        return []
    last = tournament.rounds[-1]
    scoring = last.present - {bye.player for bye in last.byes if bye.kind is ByeKind.ZERO_POINT}
    away = {
        bye.player
        for bye in tournament.requested_byes(tournament.next_round)
        if bye.kind is ByeKind.ZERO_POINT
    }
    is_over = last.number == tournament.settings.rounds
    active = (player.name for player in tournament.players if player.active)
    return [name for name in active if name not in scoring and (is_over or name in away)]


def _decimal(points: int) -> str:
    text = decimal_text(points, POINT)
    return text if "." in text else f"{text}.0"
