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
    futile_excuses,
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
from schweizer.model.commands import ARRIVING
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of


def event_warnings(
    tournament: Tournament, contents: Contents, placement: Placement, roster: Roster
) -> Iterator[Notice]:
    yield from unknown_commands(contents, roster)
    yield from several_events(contents, roster.names, tournament.settings)
    yield from dummy_opponents(tournament, contents, roster.names)
    for line in (own for own in contents.directives if own.command is ARRIVING):
        yield Notice(
            'the move of "{name}" from {origin} is not finished, so they are not entered yet',
            (line.line,),
            code="move-unfinished",
            name=line.values[0],
            origin=line.values[1],
        )
    for name, section in tournament.rules.new_sections.items():
        if name in tournament.active_names:
            yield Notice(
                '"{name}" has moved to {section}, and now plays here too; withdraw them here, and'
                " move them back from there",
                code="moved-but-active",
                name=name,
                section=section,
            )
    system = system_of(tournament)
    if system.has_schedule:
        yield from withdrawn_but_paired(tournament, placement)
    if tournament.rounds:
        yield from games_in_progress(tournament, placement)
        yield from futile_excuses(tournament)
        yield from lengthened_rounds(tournament, contents, placement)
        if system.takes("absent") and not system.is_season:
            yield from missing_players(tournament, contents, placement, roster)
        if system.takes("absent"):
            yield from missing_byes(tournament, placement)
            yield from long_meetings(tournament, placement)
            yield from merged_rounds(tournament, placement)
        yield from near_names(tournament, contents, roster)
