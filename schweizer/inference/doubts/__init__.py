"""What only warns: a file that can be read, but is perhaps not what its author meant.

Each doubt is a function of the finished reading, and changes nothing in it.
"""

from collections.abc import Iterator

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.inference.doubts.dummies import dummy_opponents
from schweizer.inference.doubts.events import several_events
from schweizer.inference.doubts.names import near_names, unknown_commands
from schweizer.inference.doubts.rounds import (
    games_in_progress,
    lengthened_rounds,
    long_meetings,
    merged_rounds,
    missing_byes,
    missing_players,
    withdrawn_but_paired,
)
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import Placement
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of


def event_warnings(
    tournament: Tournament, contents: Contents, placement: Placement, roster: Roster
) -> Iterator[Notice]:
    yield from unknown_commands(contents, roster)
    yield from several_events(contents, roster.names, tournament.settings)
    yield from dummy_opponents(tournament, contents, roster.names)
    system = system_of(tournament)
    if system.has_schedule:
        yield from withdrawn_but_paired(tournament, placement)
    if tournament.rounds:
        yield from games_in_progress(tournament, placement)
        yield from lengthened_rounds(tournament, contents, placement)
        if system.takes("absent"):
            yield from missing_players(tournament, contents, placement, roster)
            yield from missing_byes(tournament, placement)
            yield from long_meetings(tournament, placement)
            yield from merged_rounds(tournament, placement)
        yield from near_names(tournament, contents, roster)
