"""Reads a PGN stream into a Tournament."""

from dataclasses import dataclass, replace
from typing import BinaryIO

from schweizer.errors import InputError, blaming
from schweizer.formats.pgn.entries import Contents, read_contents
from schweizer.formats.pgn.escapes import Ignored, read_settings
from schweizer.formats.pgn.profiles import registered
from schweizer.formats.pgn.rules import read_rules, settled
from schweizer.inference.dating import dated_players
from schweizer.inference.doubts import doubts, futile_requests
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import Placement, place
from schweizer.inference.slots import Slot
from schweizer.model.settings import EVENT_NAME, TRF_HEADER
from schweizer.model.tournament import (
    Bye,
    ByeKind,
    ByeRequest,
    Game,
    Result,
    Round,
    Tournament,
)


@dataclass(frozen=True)
class PgnFile:
    """A tournament, with where its records stand for the commands that edit them."""

    tournament: Tournament
    contents: Contents
    placement: Placement
    roster: Roster

    @property
    def current_round(self) -> int | None:
        """The lowest round with an open pairing."""
        rounds = self.placement.rounds.items()
        return min((n for n, slots in rounds if any(slot.is_open for slot in slots)), default=None)


def read_pgn(stream: BinaryIO, source: str | None = None) -> PgnFile:
    with blaming(source):
        contents = read_contents(stream)
        require_players(contents)
        return assemble(contents, source)


def require_players(contents: Contents) -> None:
    if contents.mentions or contents.directives:
        return
    if contents.is_blank:
        raise InputError(
            'the file is empty; enter the players with lines like %new "name" "rating"'
        )
    raise InputError("this is no PGN tournament: it has no game with a player and no %new line")


def assemble(contents: Contents, source: str | None) -> PgnFile:
    settings = read_settings(contents.directives)
    roster = Roster(contents, settings)
    placement = place(contents.entries, roster.names, settings)
    placement.require_round_limit()
    played = placement.played
    ignored = Ignored()
    rules = read_rules(contents.directives, roster.find, ignored)
    # A %bye line comes later than a BYE game, and so overrules it.
    requests = (
        (*_requested_by_games(placement), *rules.bye_requests)
        if settings.system.is_swiss
        else rules.bye_requests
    )
    rounds = tuple(
        round_of(number, placement.rounds.get(number, [])) for number in range(1, played + 1)
    )
    schedule = tuple(
        round_of(number, slots)
        for number, slots in placement.rounds.items()
        if number > played and any(slot.is_open for slot in slots)
    )
    tournament = Tournament(
        players=registered(
            dated_players(roster, placement), contents.directives, roster.find, ignored
        ),
        rounds=rounds,
        schedule=schedule,
        settings=settings,
        rules=rules._replace(bye_requests=requests),
        event=next(
            (d.values[0] for d in reversed(contents.directives) if d.command is EVENT_NAME),
            contents.event,
        ),
        site=contents.site,
        trf_headers=tuple(d.values[0] for d in contents.directives if d.command is TRF_HEADER),
        source=source,
        encoding=contents.encoding,
    )
    futile = futile_requests(tournament)
    tournament = settled(tournament)
    notices = [*contents.notices, *roster.notices, *placement.notices, *ignored.notices, *futile]
    notices += doubts(tournament, contents, placement, roster)
    return PgnFile(replace(tournament, notices=tuple(notices)), contents, placement, roster)


def round_of(number: int, slots: list[Slot]) -> Round:
    games, byes = [], []
    for slot in slots:
        outcome = slot.entry.outcome
        if isinstance(outcome, Result) and slot.black is not None:
            games.append(Game(slot.white, slot.black, outcome, slot.entry.rated))
        elif isinstance(outcome, ByeKind):
            byes.append(Bye(slot.white, outcome))
    return Round(number, tuple(games), tuple(byes))


def _requested_by_games(placement: Placement) -> list[ByeRequest]:
    played = placement.played
    return [
        ByeRequest(Bye(slot.white, slot.entry.outcome), number, slot.entry.line)
        for number, slots in placement.rounds.items()
        if number > played
        for slot in slots
        if slot.is_requested_bye and isinstance(slot.entry.outcome, ByeKind)
    ]
