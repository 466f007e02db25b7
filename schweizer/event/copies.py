"""Events that are one event twice, as when a backup lies beside its original."""

from collections.abc import Mapping
from dataclasses import replace

from schweizer.inference.source import Source
from schweizer.model.games import Game
from schweizer.model.tournament import Tournament

# Two events of one day may have the same boards, and then so many results are not alike by chance.
_BEYOND_CHANCE = 10

_Seating = tuple[int, str | None, str | None]


def originals_of(events: Mapping[str, Source]) -> dict[str, str]:
    """For each copy, the key of the event that it is a copy of. That has at least as many games."""
    games = {key: _finished(source.tournament) for key, source in events.items()}
    originals: list[str] = []
    copies = {}

    def extent(key: str) -> tuple[int, ...]:
        """Among equals, a copy's name is likely to be the original's with something added."""
        tournament = events[key].tournament
        return len(games[key]), len(tournament.posted_rounds), len(tournament.players), -len(key)

    for key in sorted(sorted(events), key=extent, reverse=True):
        own = events[key]
        for other in originals:
            if _is_copy(own, games[key], events[other], games[other]):
                copies[key] = other
                break
        else:
            originals.append(key)
    return copies


def without_games_of(copy: Source, original: Source) -> Tournament:
    """A copy may have gone on by itself, and then has games that stand nowhere else."""
    theirs, names = _finished(original.tournament), _names_in(original, copy)
    rounds = (
        replace(r, games=tuple(g for g in r.games if _seating(r.number, g, names) not in theirs))
        for r in copy.tournament.rounds
    )
    return replace(copy.tournament, rounds=tuple(rounds), schedule=())


def _is_copy(
    copy: Source, own: Mapping[_Seating, Game], original: Source, theirs: Mapping[_Seating, Game]
) -> bool:
    """A few results may have been corrected since the copy was made."""
    one, other = copy.tournament, original.tournament
    if one.settings.created or other.settings.created:
        is_likely = one.settings.created == other.settings.created
    else:
        is_named_so = one.event == other.event or len(own) >= _BEYOND_CHANCE
        day = one.settings.first_day
        is_likely = is_named_so and day == other.settings.first_day
        # With no day, only the records themselves tell last month's games from this month's.
        is_likely = is_likely and bool(day or _records(copy) & _records(original))
    if not is_likely:
        return False
    names = _names_in(original, copy)
    twins = ((g, theirs.get(_seating(number, g, names))) for (number, _, _), g in own.items())
    are_alike = [twin.result is game.result for game, twin in twins if twin is not None]
    shared, differing = len(are_alike), are_alike.count(False)
    is_mostly_shared = 2 * shared >= len(own) and shared > 2 * differing
    return is_mostly_shared and differing <= max(1, shared // _BEYOND_CHANCE)


def _records(source: Source) -> set[int]:
    return set(source.pgn.contents.table.fingerprint) if source.pgn else set()


def _finished(tournament: Tournament) -> dict[_Seating, Game]:
    games = ((r.number, game) for r in tournament.rounds for game in r.games if game.is_finished)
    return {(number, game.white, game.black): game for number, game in games}


def _names_in(original: Source, copy: Source) -> dict[str, str]:
    """What each player of the copy is called there. Either may have had a name corrected."""
    known = original.spellings
    return {name: known[spelling] for spelling, name in copy.spellings.items() if spelling in known}


def _seating(number: int, game: Game, names: Mapping[str, str]) -> _Seating:
    return number, names.get(game.white), names.get(game.black)
