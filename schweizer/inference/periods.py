"""The games to be rated, from one file or several."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from schweizer.errors import InputError, Notice, blaming
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.formats.people import KnownPlayers, id_of
from schweizer.formats.pgn.commands.escapes import Ignored, read_settings
from schweizer.formats.pgn.commands.profiles import registered
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.pgn.entries.table import NOBODY, RecordTable, Terms
from schweizer.formats.utf8 import Utf8Stream
from schweizer.inference.ledger import book_records
from schweizer.inference.reader import read_records
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import place
from schweizer.inference.source import read_trf_source, sniffed
from schweizer.model.commands import PLAYER, TRF_PLAYER
from schweizer.model.games import Result, sitting_of
from schweizer.model.names import namesake
from schweizer.model.players import Player
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.ratings.pool import SCORES, Games, Pool, period_of, year_of


class _Period(NamedTuple):
    pool: Pool
    players: Sequence[Player]
    spellings: Mapping[str, str]


class PeriodReader:
    """Reads files as successive periods, in which a player may be spelt or renamed differently.

    `with_rounds` has the rounds of a PGN worked out, which only a comparison of methods needs.
    """

    def __init__(self, options: ReadOptions = AS_FOUND, with_rounds: bool = False) -> None:
        self._options = options
        self._with_rounds = with_rounds
        # Each period so far, under the names that its players have had last.
        self._pools: list[Pool] = []
        self._ids: dict[str, str] = {}
        self._last_source: str | None = None

    def read(self, stream: BinaryIO, source: str | None) -> list[Notice]:
        self._last_source = source
        stream, is_trf = sniffed(stream, source)
        if is_trf:
            tournament = read_trf_source(stream, source, self._options, for_rating=True)
            self.add(tournament)
            return list(tournament.notices)
        with blaming(source):
            text = Utf8Stream(stream, self._options.encoding)
            contents = read_records(text, self._options.event, skip_unclear=True)
            period, notices = _period_in(contents, self._with_rounds)
        self._add(period)
        return text.encodings.notices + notices

    def add(self, tournament: Tournament, spellings: Mapping[str, str] | None = None) -> None:
        names = spellings or {player.name: player.name for player in tournament.players}
        self._add(_Period(Pool.of([period_of(tournament)]), tournament.players, names))

    def names_by_period(self) -> list[list[str]]:
        """Each period's players in their order, under the names that they have had last."""
        return [list(pool.names) for pool in self._pools]

    @property
    def has_games(self) -> bool:
        return any(len(pool.games) for pool in self._pools)

    def pool(self) -> Pool:
        if not self.has_games:
            raise InputError(
                "there is no played game to rate", source=self._last_source, code="nothing-to-rate"
            )
        return Pool.joined(self._pools)

    def _add(self, period: _Period) -> None:
        known = KnownPlayers(period.players, period.spellings)
        names = {player.name for player in period.players}
        renamed: dict[str, str] = {}
        for pool in self._pools:
            taken = {period.spellings[name] for name in pool.names if name in period.spellings}
            for name in pool.names:
                fide_id = self._ids.get(name, "")
                # Two who were apart in their own period are joined only by an id or a %rename.
                found = [
                    player.name
                    for player in known.known_as(name, fide_id)
                    if player.name not in taken
                    or player.name == period.spellings.get(name)
                    or (fide_id and id_of(player) == fide_id)
                ]
                apart = namesake(name, fide_id) if fide_id and name in names else name
                renamed[name] = found[0] if len(found) == 1 else apart
            pool.names[:] = [renamed[name] for name in pool.names]
        self._ids = {renamed[name]: fide_id for name, fide_id in self._ids.items()}
        self._ids |= {player.name: id_of(player) for player in period.players if id_of(player)}
        self._pools.append(period.pool)


def _period_in(contents: Contents, with_rounds: bool) -> tuple[_Period, list[Notice]]:
    table = contents.table
    settings = read_settings(contents.directives)
    roster = Roster(contents, settings)
    lines = [d for d in contents.directives if d.command is PLAYER or d.command is TRF_PLAYER]
    players = registered(roster.players, lines, roster.find, Ignored())
    index = {player.name: number for number, player in enumerate(players)}
    places = {side: index[roster.names[side.name]] for side in table.sides} | {NOBODY: 0}
    scores = {terms: _score(terms) for terms in table.distinct_terms}
    years = {terms: terms.year or 0 for terms in table.distinct_terms}
    copies, notices = _copies(table, roster.names, settings)
    games = Games.of(
        _column(places, table.white, np.int32),
        _column(places, table.black, np.int32),
        _column(scores, table.terms, np.float64),
        _rounds(contents, roster, settings) if with_rounds else np.zeros(len(table), np.int32),
        _column(years, table.terms, np.int32),
        sitting_of(*(np.asarray(tags, np.int64).clip(0) for tags in (table.number, table.place))),
    )
    is_rated = ~np.isnan(games.score) & ~np.isin(table.start, copies)
    if not is_rated.all():
        games = games.where(is_rated)
    period = _Period(Pool.of_one(players, games, year_of(settings)), players, roster.names)
    return period, contents.notices + roster.notices + notices


def _column(values: Mapping[Any, float], keys: list[Any], kind: DTypeLike) -> NDArray[Any]:
    return np.fromiter(map(values.__getitem__, keys), kind, len(keys))


def _score(terms: Terms) -> float:
    """White's, or NaN for what is not rated."""
    is_game = terms.rated and isinstance(terms.outcome, Result)
    return SCORES.get(Result(terms.outcome), np.nan) if is_game else np.nan


def _copies(
    table: RecordTable, names: Mapping[str, str], settings: Settings
) -> tuple[list[int], list[Notice]]:
    """The offsets of the records that get no booking, as in a tournament.

    A finished game loses its booking only as a copy, so most files need no bookings at all.
    """
    fingerprints = np.sort(table.fingerprint)
    repeated = set(fingerprints[1:][fingerprints[1:] == fingerprints[:-1]].tolist())
    if not repeated:
        return [], []
    if all(terms.outcome is not Result.OPEN for terms in table.distinct_terms):
        # With no pairings, only the games of those who have a copy bear on it.
        copied = table.where([fingerprint in repeated for fingerprint in table.fingerprint])
        pairs = set(_pairs(copied, names))
        table = table.where([pair in pairs for pair in _pairs(table, names)])
    # Results that were typed with neither moves nor a round may well look alike, and all count.
    entries = [entry for entry in table.entries() if entry.has_moves or entry.number is not None]
    bookings, notices = book_records(entries, names, settings)
    booked = {booking.entry.start for booking in bookings}
    return [entry.start for entry in entries if entry.start not in booked], notices


def _pairs(table: RecordTable, names: Mapping[str, str]) -> Iterable[frozenset[str | None]]:
    for white, black in zip(table.white, table.black, strict=True):
        yield frozenset((names[white.name], names.get(black.name)))


def _rounds(contents: Contents, roster: Roster, settings: Settings) -> NDArray[np.int64]:
    """The round of each row. One that has no booking takes the round of the row above."""
    placed = place(contents.entries, roster.names, settings).rounds
    rounds = {
        booking.entry.start: number for number, bookings in placed.items() for booking in bookings
    }
    numbers = accumulate(contents.table.start, lambda above, at: rounds.get(at, above), initial=0)
    return np.fromiter(numbers, np.int64)[1:]
