"""The games to be rated, from one file or several."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from schweizer.errors import Notice
from schweizer.formats.pgn.entries import Entry, read_contents
from schweizer.formats.pgn.escapes import read_settings
from schweizer.formats.spelling import name_key
from schweizer.inference.ledger import fill_slots
from schweizer.inference.reader import require_players
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import place
from schweizer.inference.source import read_source, sniffed
from schweizer.model.settings import Settings
from schweizer.model.tournament import Result
from schweizer.ratings.pool import SCORES, Period, Played, Pool, period_of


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
