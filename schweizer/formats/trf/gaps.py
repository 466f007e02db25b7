"""What a rating officer would miss in an event's TRF, each with the way to supply it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from schweizer.errors import counted, listed, quoted
from schweizer.formats.trf import layout
from schweizer.formats.trf.headers import header_lines
from schweizer.model.games import ByeKind, Result
from schweizer.model.profiles import understood
from schweizer.model.tournament import Tournament
from schweizer.systems import ranking_system, system_of

# By record: what it holds, and the command that sets it.
_HEADERS = {
    "022": ("place", "%Place"),
    "032": ("federation", "%Federation"),
    "042": ("first day", "%StartDate"),
    "052": ("last day", "%EndDate"),
    "102": ("chief arbiter", "%ChiefArbiter"),
    "122": ("time control", "%TimeControl"),
    "132": ("dates of the rounds", "%RoundDates"),
}


class Gap(NamedTuple):
    """`players` are all whom it concerns, of whom the text names the first few."""

    text: str
    players: tuple[str, ...] = ()


def rating_gaps(tournament: Tournament) -> list[Gap]:
    return [
        *_header_gaps(tournament),
        *_date_gaps(tournament),
        *_player_gaps(tournament),
        *_result_gaps(tournament),
    ]


def _header_gaps(tournament: Tournament) -> Iterator[Gap]:
    # Such a header is kept only if its setting could not take it, as with "032 Online".
    readable = (line for line in tournament.trf_headers if line[:3] not in ("032", "042", "052"))
    lines = header_lines(replace(tournament, trf_headers=tuple(readable)))
    written = {line[:3] for line in lines if line[4:].strip(" ?")}
    if "012" not in written:
        yield Gap("no name for the event; set %EventName")
    if missing := [header for code, header in _HEADERS.items() if code not in written]:
        subjects, commands = zip(*missing, strict=True)
        everything = len(missing)
        yield Gap(f"no {listed(subjects, everything, 'or')}; set {listed(commands, everything)}")


def _date_gaps(tournament: Tournament) -> Iterator[Gap]:
    settings = tournament.settings
    numbers = range(1, len(tournament.rounds) + 1)
    days = dict(enumerate(settings.round_dates or (), 1))
    if days and (undated := [number for number in numbers if not days.get(number)]):
        yield Gap(f"no date for round {listed(undated)}; give each round one in %RoundDates")
    known = [day for day in (settings.start_date, *days.values(), settings.end_date) if day]
    if known != sorted(known):
        yield Gap("dates out of order; see %StartDate, %RoundDates and %EndDate")


def _player_gaps(tournament: Tournament) -> Iterator[Gap]:
    """Those who never sat at a board are in no rating report."""
    seated = {name for r in tournament.rounds for game in r.games for name in game.pair}
    players = [player for player in tournament.players if player.name in seated or not seated]
    ids = {player.name: understood("fide_id", player.profile.fide_id) for player in players}
    holders = Counter(filter(None, ids.values()))
    no_id = [player for player in players if not ids[player.name]]
    cases = {
        'no FIDE id for {}; add %player "name" "id=..."': no_id,
        "the same FIDE id for {}": [p for p in players if holders[ids[p.name]] > 1],
        'no federation for {}; add %player "name" "federation=..."': [
            p for p in players if not p.profile.federation
        ],
        "no birth date or no sex for {}, which a first FIDE id needs": [
            p for p in no_id if not (p.profile.born and p.profile.sex)
        ],
        f"a name cut to {layout.NAME_WIDTH} characters for {{}}": [
            p for p in players if len(p.true_name) > layout.NAME_WIDTH
        ],
    }
    for text, concerned in cases.items():
        if names := tuple(player.name for player in concerned):
            yield Gap(text.format(quoted(names)), names)


def _result_gaps(tournament: Tournament) -> Iterator[Gap]:
    settings, system = tournament.settings, system_of(tournament)
    rounds = tournament.rounds + tournament.schedule
    waiting = [r.number for r in rounds for game in r.games if game.result is Result.OPEN]
    if waiting:
        where = listed(dict.fromkeys(waiting))
        yield Gap(f"no result for {counted(len(waiting), 'game')} of round {where}")
    if settings.rounds is None and system.is_open_ended:
        yield Gap("no number of rounds; set %Rounds")
    elif settings.rounds and len(tournament.rounds) < settings.rounds:
        yield Gap(f"only {len(tournament.rounds)} of {settings.rounds} rounds played")
    if leavers := tuple(ranking_system(tournament)[0].sheet().annulled):
        text = f"points that include the annulled games of {quoted(leavers)}, unlike the standings"
        yield Gap(text, leavers)
    halves = [bye.player for r in rounds for bye in r.byes if bye.kind is ByeKind.HALF_POINT]
    if halves and system.scoring.byes[ByeKind.HALF_POINT] != settings.points[1]:
        names = tuple(dict.fromkeys(halves))
        yield Gap(
            f"a half-point bye counted as a draw, unlike in the standings, for {quoted(names)}",
            names,
        )
