"""Names and lines that are perhaps mistyped."""

import re
from collections.abc import Iterator

from schweizer.errors import Notice
from schweizer.errors.wording import listed, phrase
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.spelling import NearNames
from schweizer.inference.roster import Roster
from schweizer.model.commands import NEW
from schweizer.model.tournament import Tournament
from schweizer.systems import ranking_system

_FIRST_VALUE = re.compile(r'%\w+\s+"([^"]+)"')
# A number with a unit, as in "Stockfish_15_10k" or "Wren 4CPU". A version has none.
_LIMIT = re.compile(
    r"(?i)(?<![\d.])\d+ ?(?:[kmgst]|[kmg]b|ms|cpus?|threads?|nodes?|pl(?:y|ies))(?![a-z])"
)


def unknown_commands(contents: Contents, roster: Roster) -> Iterator[Notice]:
    lines = [
        line
        for line, text in contents.remarks
        if (value := _FIRST_VALUE.match(text)) and value[1] in roster.names
    ]
    if lines:
        yield Notice(
            "this line names a player, but is no command", code="no-command", remedy="see-commands"
        ).at(lines)


def near_names(tournament: Tournament, contents: Contents, roster: Roster) -> Iterator[Notice]:
    if all(round_.present <= tournament.rounds[0].present for round_ in tournament.rounds):
        return
    entered = {roster.names.get(d.values[0]) for d in contents.directives if d.command is NEW}
    identified = {player.name for player in tournament.players if player.profile.fide_id}
    last_round = {name: r.number for r in tournament.rounds for name in r.present}
    first_round = {name: r.number for r in reversed(tournament.rounds) for name in r.present}
    profiles = {player.name: player.profile for player in tournament.players}

    def are_two(old: str, new: str) -> bool:
        """Whoever enters both names, or gives each an id or another year of birth, means two.

        So does a line that calls one absent while the other plays.
        """
        is_named = {old, new} <= entered or {old, new} <= identified
        is_away = old in tournament.absent(first_round[new]) or new in tournament.absent(
            last_round[old]
        )
        return is_named or is_away or profiles[old].differs_in_birth(profiles[new])

    active = [p.name for p in tournament.players if p.active and p.name in last_round]
    stopped = sorted(active, key=lambda name: -last_round[name])
    earlier_names = NearNames()
    renames = []
    for name in sorted(active, key=first_round.__getitem__):
        while last_round[stopped[-1]] < first_round[name]:
            earlier_names.add(stopped.pop())
        old = earlier_names.find(name) if first_round[name] > 1 else None
        if old is not None and not are_two(old, name) and _limits(old) == _limits(name):
            renames.append((old, name))
    # In a gauntlet one opponent always stops where the next starts, often another version of it.
    if renames and not ranking_system(tournament)[0].rounds_overlap:
        yield Notice(
            "one name stops where a very similar one starts",
            code="similar-name",
            remedy="add-renames",
            renames=listed(f'%rename "{old}" "{new}"' for old, new in renames),
            pairs=[phrase("{names:quoted}", names=names) for names in renames],
        )


def _limits(name: str) -> list[str]:
    """One program under two limits is two entrants."""
    return _LIMIT.findall(name.lower())
