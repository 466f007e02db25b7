"""Reads a TRF into a Tournament."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from schweizer.errors import InputError, Notice, cases_notice
from schweizer.formats.pgn.escapes import Directive, read_settings
from schweizer.formats.pgn.rules import read_rules, settled
from schweizer.formats.spelling import did_you_mean, is_bye_name, name_key
from schweizer.formats.trf.extras import Extras
from schweizer.formats.trf.players import PlayerLine, read_player, read_round
from schweizer.model.arguments import MAX_NAME_LENGTH, POINT
from schweizer.model.settings import COMEBACK, REMOVE
from schweizer.model.tournament import (
    ALL_ROUNDS,
    Bye,
    ByeKind,
    ByeRequest,
    Player,
    Result,
    Round,
    Tournament,
)
from schweizer.standings.sheet import sheets_of

_FULL_NAME = re.compile(rf"### name +([0-9]{{1,4}}) (.{{1,{MAX_NAME_LENGTH}}})")


def read_trf(text: str, source: str | None) -> Tournament:
    lines = list(enumerate((line.rstrip("\x1a \t") for line in re.split(r"\r*\n|\r", text)), 1))
    players = _players(lines)
    columns = max((len(player.cells) for player in players.values()), default=0)
    rounds = [read_round(players, number) for number in range(1, columns + 1)]
    finished = (r.number for r in rounds if any(g.result is not Result.OPEN for g in r.games))
    played = max(finished, default=0)
    extras = Extras({number: player.name for number, player in players.items()}, played + 1)
    for line, content in lines:
        if not content.startswith("001"):
            extras.read(content, line)
    if not players:
        raise InputError("this TRF has no players, whose lines begin with 001")
    names = {player.name for player in players.values()}

    def find(name: str, directive: Directive) -> str:
        if name not in names:
            raise InputError(
                f'there is no player "{name}"{did_you_mean(name, names)}', directive.line
            )
        return name

    directives = extras.directives()
    settings, rules = read_settings(directives), read_rules(directives, find, extras.foreign)
    length = range(1, (settings.rounds or 0) + 1)
    avoidances = [
        replace(a, rounds=ALL_ROUNDS) if a.rounds == length else a for a in rules.avoidances
    ]
    requests = [
        ByeRequest(Bye(player.name, cell.bye), number, player.line)
        for player in players.values()
        for number, cell in enumerate(player.cells[played:], played + 1)
        if cell.bye not in (None, ByeKind.ALLOCATED) and settings.system.is_swiss
    ]
    requests += rules.bye_requests
    gone = {find(d.values[0], d) for d in directives if d.command is REMOVE}
    gone |= (
        _withdrawn(players, requests, played, played == settings.rounds)
        if settings.system.is_swiss
        else set()
    )
    gone -= {find(d.values[0], d) for d in directives if d.command is COMEBACK}
    numbers = players if extras.seeds_by_line else sorted(players)
    if list(numbers) != sorted(numbers):
        settings = replace(settings, initial_order="listed")
    header = {content[:3]: content[4:].strip() for _, content in lines}
    tournament = settled(
        Tournament(
            players=tuple(
                Player(p.name, p.rating, p.name not in gone, p.number, p.profile)
                for p in map(players.__getitem__, numbers)
            ),
            rounds=tuple(_without_final_absences(rounds[:played], gone)),
            schedule=tuple(round_ for round_ in rounds[played:] if round_.games),
            settings=settings,
            rules=rules._replace(
                avoidances=tuple(avoidances),
                bye_requests=tuple(r for r in requests if r.bye.player not in gone),
            ),
            event=header.get("012") or "?",
            site=header.get("022") or "?",
            trf_headers=tuple(extras.headers),
            source=source,
        )
    )
    return replace(tournament, notices=tuple(_doubts(tournament, players, extras)))


def _players(lines: list[tuple[int, str]]) -> dict[int, PlayerLine]:
    players: dict[int, PlayerLine] = {}
    for line, text in lines:
        if text.lstrip().startswith("001"):
            player = read_player(text, line)
            number = player.number
            if players.setdefault(number, player) is not player:
                raise InputError(
                    f"pairing number {number} is also on line {players[number].line}", line
                )
    for _, text in lines:
        if (full := _FULL_NAME.fullmatch(text)) and int(full[1]) in players:
            players[int(full[1])].name = full[2].strip()
    # Numbers tell players apart in a TRF, and names do everywhere else.
    counts = Counter(name_key(player.name) for player in players.values())
    for number, player in players.items():
        if (
            counts[name_key(player.name)] > 1
            or player.name in ("", "?")
            or is_bye_name(player.name)
        ):
            player.name = f"{player.name} (#{number})".lstrip()
    return players


def _withdrawn(
    players: dict[int, PlayerLine], requests: list[ByeRequest], played: int, is_over: bool
) -> set[str]:
    """Those who missed the last round and have nothing but `Z` from there to the next."""
    wishes = {(r.bye.player, r.round): r.bye.kind for r in requests}
    return {
        player.name
        for player in players.values()
        if played
        and all(cell.is_absence for cell in player.cells[played - 1 :])
        and (is_over or wishes.get((player.name, played + 1)) is ByeKind.ZERO_POINT)
    }


def _without_final_absences(rounds: list[Round], gone: set[str]) -> list[Round]:
    leaving = set(gone)
    kept = []
    for round_ in reversed(rounds):
        byes = [
            b for b in round_.byes if b.kind is not ByeKind.ZERO_POINT or b.player not in leaving
        ]
        kept.append(replace(round_, byes=tuple(byes)))
        leaving -= kept[-1].present
    return kept[::-1]


def _doubts(
    tournament: Tournament, players: dict[int, PlayerLine], extras: Extras
) -> Iterator[Notice]:
    yield from extras.foreign.notices
    if extras.ignored:
        message = "irregular points, or a system or tie-break that we lack, are ignored"
        yield cases_notice(message, extras.ignored)
    if any(game.result is Result.OPEN for round_ in tournament.rounds for game in round_.games):
        yield Notice("a game has no result yet; for pairing, a game in progress counts as a draw")
    sheets = sheets_of(tournament)
    # The column may include a bye of the next round, and it has only one decimal.
    wrong = [
        player.line
        for player in players.values()
        if player.points
        and all(cell.is_absence for cell in player.cells[len(tournament.rounds) :])
        and abs(Decimal(player.points) * POINT - sheets[player.name].score) > POINT // 20
    ]
    if wrong and "HalfByePoints" not in tournament.settings.given:
        yield cases_notice(
            "a player's points are not the sum of the results, which count instead", wrong
        )
