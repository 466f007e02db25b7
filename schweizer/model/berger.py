"""A round robin's table: who meets whom in each round (FIDE Handbook C.05, Annex 1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.numbers import table_order
from schweizer.model.settings import Settings
from schweizer.model.tournament import Bye, ByeKind, Game, Result, Round, Tournament

# White and Black. None is the rest in an odd field.
Seating = tuple[str | None, str | None]

# By whether White and Black are still there.
_WALKOVERS = {
    (True, False): Result.WHITE_WINS_BY_FORFEIT,
    (False, True): Result.BLACK_WINS_BY_FORFEIT,
    (False, False): Result.DOUBLE_FORFEIT,
}


def cycle_length(players: int) -> int:
    return max(players + players % 2 - 1, 1)


def berger_round(players: int, round_number: int) -> tuple[tuple[int, int], ...]:
    """(white, black) in board order. In an odd field, whoever meets `players + 1` rests."""
    highest = players + players % 2
    circle = highest - 1
    if not 1 <= round_number <= circle:
        raise ValueError(f"the table for {players} has no round {round_number}")
    centre = (round_number - 1) * highest // 2 % circle
    top = (centre + 1, highest) if round_number % 2 else (highest, centre + 1)
    return top, *(
        ((centre + k) % circle + 1, (centre - k) % circle + 1) for k in range(1, highest // 2)
    )


@dataclass(frozen=True)
class Table:
    """The players by number. In the `swapped` cycles, from 0, the last two rounds change places."""

    names: list[str]
    swapped: frozenset[int] = frozenset()

    @property
    def cycle_length(self) -> int:
        return cycle_length(len(self.names))

    def length(self, settings: Settings) -> int:
        """In rounds. %Rounds may cut it short."""
        whole = settings.cycles * self.cycle_length
        return min(whole, settings.rounds or whole)

    def seatings(self, number: int) -> list[Seating]:
        """Every second cycle has the colours reversed."""
        last = self.cycle_length
        cycle, earlier = divmod(number - 1, last)
        within = earlier + 1
        if cycle in self.swapped and last > 1:
            within = {last - 1: last, last: last - 1}.get(within, within)
        names = [None, *self.names, None]
        boards = [(names[w], names[b]) for w, b in berger_round(len(self.names), within)]
        return [(black, white) for white, black in boards] if cycle % 2 else boards

    def fits(self, round_: Round) -> bool:
        return round_.meetings.keys() <= set(map(frozenset, self.seatings(round_.number)))


def field_of(tournament: Tournament) -> list[str]:
    """By number, without those who were removed before they were ever paired."""
    recorded = _recorded(tournament)
    return [p.name for p in table_order(tournament) if p.active or p.name in recorded]


def numberings(tournament: Tournament) -> list[list[str]]:
    """The ways in which the players may have been numbered, the likeliest first."""
    field = field_of(tournament)
    everyone = [player.name for player in table_order(tournament)]
    # Version 1 went by the order of entry, whatever numbers the file gave.
    by_entry = [player.name for player in tournament.players]
    in_field = set(field)
    return [
        field,
        everyone,
        [name for name in by_entry if name in in_field],
        by_entry,
        _as_first_round_shows(tournament, field),
    ]


def fitting_table(tournament: Tournament, candidates: Iterable[list[str]]) -> Table | None:
    """The table of the first numbering that agrees with the rounds so far."""
    for names in candidates:
        if len(names) > 1:
            table = _in_recorded_order(names, tournament)
            if all(table.fits(round_) for round_ in tournament.rounds):
                return table
    return None


def with_walkovers(tournament: Tournament) -> Tournament:
    """The round robin with every game that a withdrawal has cost as a forfeit.

    The file has a won BYE game in its place, which no runner tries to play; or the open game, if it
    was paired before the withdrawal; or nothing, if its round had no game left at all.
    """
    gone = {player.name for player in tournament.players if not player.active}
    rounds = tournament.rounds + tournament.schedule
    has_won_byes = any(bye.kind is ByeKind.ALLOCATED for r in rounds for bye in r.byes)
    if not tournament.settings.system.is_all_play_all or not rounds or not (gone or has_won_byes):
        return tournament
    table = _table_as_played(tournament)
    last_played = {
        name: round_.number
        for round_ in tournament.rounds
        for game in round_.games
        if game.result is not Result.OPEN and not game.result.is_forfeit
        for name in game.pair
    }

    def completed(round_: Round) -> Round:
        left = {name for name in gone if last_played.get(name, 0) < round_.number}
        round_ = replace(round_, games=tuple(_forfeited(game, left) for game in round_.games))
        return _with_unpaired(round_, table, left, tournament.settings) if table else round_

    played, schedule = tournament.rounds, tournament.schedule
    if table and (last_rounds := _only_walkovers_left(tournament, table, gone)):
        played, schedule = played + last_rounds, ()
    return replace(
        tournament, rounds=tuple(map(completed, played)), schedule=tuple(map(completed, schedule))
    )


def _table_as_played(tournament: Tournament) -> Table | None:
    candidates = numberings(tournament)
    if tournament.rules.groups:
        # Clubmates are numbered by a search, whose outcome round 1 shows.
        candidates.reverse()
    # A late entrant for whom there is no room must not undo the walkovers so far.
    recorded = _recorded(tournament)
    candidates += [[name for name in names if name in recorded] for names in candidates]
    return fitting_table(tournament, candidates)


def _recorded(tournament: Tournament) -> set[str]:
    return set().union(*(round_.present for round_ in tournament.rounds + tournament.schedule))


def _forfeited(game: Game, left: set[str]) -> Game:
    if game.result is not Result.OPEN or left.isdisjoint(game.pair):
        return game
    return replace(game, result=_WALKOVERS[game.white not in left, game.black not in left])


def _with_unpaired(round_: Round, table: Table, left: set[str], settings: Settings) -> Round:
    walkovers = list(_unpaired(round_, table, left))
    seated = {name for game in walkovers for name in game.pair}
    games = [
        Game(game.black, game.white, game.result.mirrored) if index % 2 else game
        for game in walkovers
        for index in range(settings.games_per_pair)
    ]
    byes = (bye for bye in _with_rest(round_, table, left) if bye.player not in seated)
    return replace(round_, games=(*round_.games, *games), byes=tuple(byes))


def _with_rest(round_: Round, table: Table, left: set[str]) -> list[Bye]:
    """The byes, with the rest whether or not it was written, unless its player has left."""
    seatings = (seating for seating in table.seatings(round_.number) if None in seating)
    rests = [Bye(name, ByeKind.ZERO_POINT) for seating in seatings for name in seating if name]
    written = [bye for bye in round_.byes if bye not in rests or bye.player not in left]
    return written + [bye for bye in rests if bye.player not in round_.present | left]


def _unpaired(round_: Round, table: Table, left: set[str]) -> Iterator[Game]:
    """The table's games that the round lacks because of a player who was not there."""
    playing = {name for game in round_.games for name in game.pair}
    winners = {bye.player for bye in round_.byes if bye.kind is ByeKind.ALLOCATED}
    for white, black in table.seatings(round_.number):
        if white is None or black is None or white in playing or black in playing:
            continue
        if not winners.isdisjoint((white, black)):
            are_there = white in winners, black in winners
        else:
            are_there = white not in left, black not in left
        if are_there in _WALKOVERS:
            yield Game(white, black, _WALKOVERS[are_there])


def _only_walkovers_left(tournament: Tournament, table: Table, gone: set[str]) -> tuple[Round, ...]:
    """The rest of the event, if none of its rounds has a game that could be played."""
    numbers = range(tournament.next_round, min(table.length(tournament.settings), MAX_ROUNDS) + 1)
    for number in numbers:
        if any(
            None not in seating and gone.isdisjoint(seating) for seating in table.seatings(number)
        ):
            return ()
    posted = tournament.posted_rounds
    return tuple(posted.get(number, Round(number)) for number in numbers)


def _in_recorded_order(names: list[str], tournament: Tournament) -> Table:
    """FIDE's order swaps in every cycle but the last. What has been played overrules it."""
    settings = tournament.settings
    swapped = frozenset(range(settings.cycles - 1) if settings.cycle_order == "fide" else ())
    table = Table(names, swapped)
    for round_ in tournament.rounds + tournament.schedule:
        cycle, earlier = divmod(round_.number - 1, table.cycle_length)
        if earlier >= table.cycle_length - 2 and not table.fits(round_):
            other = Table(names, table.swapped ^ {cycle})
            table = other if other.fits(round_) else table
    return table


def _as_first_round_shows(tournament: Tournament, field: list[str]) -> list[str]:
    """For a file with no %new lines: round 1 has 1 against the last, 2 against the one before."""
    first = next((r for r in tournament.rounds + tournament.schedule if r.number == 1), Round(1))
    games = [games[0] for games in first.meetings.values()]
    seated = [game.white for game in games] + [game.black for game in reversed(games)]
    return [name for name in field if name not in seated] + seated
