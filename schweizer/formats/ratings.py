"""Games to be rated, tables of expected scores, and rating lists."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, BinaryIO

from schweizer.errors import InputError, Notice
from schweizer.formats.pgn.entries import Entry, read_contents
from schweizer.formats.pgn.escapes import new_line, read_settings
from schweizer.formats.pgn.reader import require_players
from schweizer.formats.pgn.roster import Roster
from schweizer.formats.pgn.rounds import place
from schweizer.formats.pgn.slots import fill_slots
from schweizer.formats.source import read_source, sniffed
from schweizer.formats.spelling import name_key
from schweizer.formats.tables import Row
from schweizer.ratings.pool import SCORES, Period, Played, Pool, RatingList, period_of
from schweizer.settings import Settings
from schweizer.tournament import Result

_DECIMALS = {"volatility": 6}
_TABLE_ROW = re.compile(
    r"\W*(?:\d+ *[-–] *)?(\d+)(\+| and up)?\"?[\s,;|]+\"?"
    r"([01]?[.,]\d+|\d+(?:[.,]\d+)? *%?)[\s,;|\"\x1a]*"
)


class PeriodReader:
    """Reads files as successive periods, in which a player may be spelt or renamed differently."""

    def __init__(self) -> None:
        self._periods: list[Period] = []
        # Each earlier period's names, and what they have become since.
        self._current: list[dict[str, str]] = []

    def read(self, stream: BinaryIO, source: str, with_rounds: bool) -> list[Notice]:
        stream, is_trf = sniffed(stream, source)
        if is_trf:
            tournament = read_source(stream, source).tournament
            period, notices = period_of(tournament), list(tournament.notices)
            spellings = {player.name: player.name for player in period.players}
        else:
            period, spellings, notices = _read_pgn(stream, with_rounds)
        by_key = {name_key(spelling): name for spelling, name in spellings.items()}
        for names in self._current:
            taken = {spellings[now] for now in names.values() if now in spellings}
            for old, now in names.items():
                alike = by_key.get(name_key(now), now)
                names[old] = spellings.get(now) or (now if alike in taken else alike)
        self._periods.append(period)
        self._current.append({player.name: player.name for player in period.players})
        return notices

    def pool(self) -> Pool:
        return Pool.of(map(_renamed, self._periods, self._current))


def _renamed(period: Period, names: dict[str, str]) -> Period:
    if all(old == new for old, new in names.items()):
        return period
    games = (Played(names[game.white], names[game.black], *game[2:]) for game in period.games)
    players = [replace(player, name=names[player.name]) for player in period.players]
    return Period(players, (game for game in games if game.white != game.black))


def _read_pgn(stream: BinaryIO, with_rounds: bool) -> tuple[Period, dict[str, str], list[Notice]]:
    contents = read_contents(stream, skip_unclear=True)
    require_players(contents)
    settings = read_settings(contents.directives)
    roster = Roster(contents, settings)
    entries, repeats = _without_repeats(contents.entries, roster.names, settings)
    rounds: dict[Entry, int] = {}
    if with_rounds:
        placed = place(entries, roster.names, settings).rounds
        rounds = {slot.entry: number for number, slots in placed.items() for slot in slots}

    def games() -> Iterator[Played]:
        names, number = roster.names, 0
        for entry in entries:
            number = rounds.get(entry, number)
            if (
                entry.black
                and entry.rated
                and isinstance(entry.outcome, Result)
                and entry.outcome in SCORES
            ):
                score = SCORES[entry.outcome]
                yield Played(names[entry.white], names[entry.black], score, number, entry.year or 0)

    return (
        Period(roster.players, games()),
        roster.names,
        contents.notices + roster.notices + repeats,
    )


def _without_repeats(
    entries: list[Entry], names: dict[str, str], settings: Settings
) -> tuple[list[Entry], list[Notice]]:
    """Results typed with neither moves nor a round may well look alike, and are all kept."""
    telling = [entry for entry in entries if entry.has_moves or entry.number is not None]
    counts = Counter(entry.fingerprint for entry in telling)
    if len(counts) == len(telling):
        return entries, []
    pairs = {frozenset((e.white, e.black)) for e in telling if counts[e.fingerprint] > 1}
    suspects = [entry for entry in telling if frozenset((entry.white, entry.black)) in pairs]
    slots, notices = fill_slots(suspects, names, settings)
    repeats = set(suspects).difference(slot.entry for slot in slots)
    return [entry for entry in entries if entry not in repeats], notices


def read_curve_table(text: str) -> tuple[list[float], list[float]]:
    """Rows of a lead, or a range of leads, and the score that the leader expects up to there."""
    leads: list[float] = []
    scores: list[float] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := _TABLE_ROW.fullmatch(line)):
            if leads and any(character.isalnum() for character in line):
                raise InputError("a row is a lead and its expected score, such as 17, 0.52", number)
            continue
        score = float(row[3].replace(",", ".").rstrip("% "))
        score = score / 100 if score > 1 else score
        lead = math.inf if row[2] else int(row[1])
        if not max(scores, default=0.5) <= score <= 1 or lead <= max(leads, default=-1):
            raise InputError("leads must rise, and scores with them, from 0.5 to at most 1", number)
        leads.append(lead)
        scores.append(score)
    if not leads:
        raise InputError("the table has no rows such as 17, 0.52")
    return leads, scores


def rating_rows(pool: Pool, rated: RatingList, decimals: int) -> list[Row]:
    players, _, scores = pool.games.sides()
    games, points = pool.total(players), pool.total(players, scores)
    return [
        {
            "name": pool.names[player],
            "rating": _plain(rated.ratings[player], decimals),
            "games": int(games[player]),
            "points": _plain(points[player], 1),
            **{
                column: _plain(values[player], _DECIMALS.get(column, decimals))
                for column, values in rated.columns.items()
            },
        }
        for player in rated.order().tolist()
    ]


def roster_lines(pool: Pool, rated: RatingList) -> Iterable[str]:
    for player in rated.order().tolist():
        rating = _plain(rated.strengths[player], 0)
        # A rating of 0 or less would read back as none, or not at all.
        yield new_line(pool.names[player], None if rating is None else max(rating, 1))


def _plain(value: Any, decimals: int) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner, decimals) for key, inner in value.items()}
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return None
    rounded = round(float(value), decimals)
    return int(rounded) if rounded.is_integer() else rounded
