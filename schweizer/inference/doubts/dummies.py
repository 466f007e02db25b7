"""Opponents that stand for a bye, as other programs and directors enter them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from schweizer.errors import Notice
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.model.commands import NEW
from schweizer.model.games import Mark
from schweizer.model.names import plain
from schweizer.model.tournament import Tournament

# As `_letters` gives them.
_DUMMIES = """
    bye dummy spielfrei freilos exempt exento descansa descanso riposo oneven frirond oversidder
    wolnylos volnylos nobody noone noopponent noplayer notpaired unpaired walkover halfpointbye
    fullpointbye zeropointbye byeplayer byeround пропуск свободен
"""
# These may be surnames, or unknown players, so they count only if they lose by forfeit.
_PERHAPS = (
    "frei",
    "free",
    "libre",
    "vrij",
    "pause",
    "pausa",
    "pauza",
    "volno",
    "rest",
    "none",
    "nn",
)
_FEWEST_FORFEITS = 3


def dummy_opponents(
    tournament: Tournament, contents: Contents, names: Mapping[str, str]
) -> Iterator[Notice]:
    """Warns of active players who have made no move, and have the name or the results of a bye."""
    table = contents.table
    unrated = {p.name for p in tournament.players if p.active and p.rating is None}
    words = set(_DUMMIES.split())
    named = {p.name for p in tournament.players if p.active and _letters(p.name) in words}
    suspects = named | _losing_by_forfeit(tournament, contents, names, unrated)
    if not suspects:
        return
    for white, black, terms in zip(table.white, table.black, table.terms, strict=True):
        if terms.has_moves:
            suspects -= {names[white.name], names.get(black.name)}
    lines = {names[side.name]: table.first_line(side) for side in reversed(table.sides)}
    if found := [player.name for player in tournament.players if player.name in suspects]:
        name = found[0]
        yield Notice(
            '"{name}" looks like a bye, but is paired and ranked as a player',
            (lines[name],) if name in lines else (),
            code="dummy-opponent",
            remedy="replace-dummy",
            name=name,
        )


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, plain(name)))


def _losing_by_forfeit(
    tournament: Tournament, contents: Contents, names: Mapping[str, str], unrated: set[str]
) -> set[str]:
    if not unrated:
        return set()
    marks: dict[str, list[Mark]] = defaultdict(list)
    for round_ in tournament.rounds:
        for game in round_.games:
            for name, mark in zip((game.white, game.black), game.result.marks, strict=True):
                if name in unrated:
                    marks[name].append(mark)
    losers = [name for name, own in marks.items() if set(own) == {Mark.FORFEIT_LOSS}]
    entered = {names[d.values[0]] for d in contents.directives if d.command is NEW}
    return {
        name
        for name in losers
        if _letters(name) in _PERHAPS
        or not any(map(str.isalnum, name))
        or (len(marks[name]) >= _FEWEST_FORFEITS and name not in entered)
    }
