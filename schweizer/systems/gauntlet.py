"""The rounds of a gauntlet. Each is one meeting, with the opponent who has had the fewest.

So a cycle goes through the opponents in order of entry, a late entrant catches up at once, and a
withdrawal leaves nothing to be made up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from schweizer.errors import EventOverError, InputError, Notice, NotYetError, PairingError, counted
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.games import Game, Round
from schweizer.model.gauntlet import require_challenger
from schweizer.model.pairing import Board, Pairing
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament


def pair_gauntlet(tournament: Tournament) -> Pairing:
    return next(remaining_rounds(tournament))


def remaining_rounds(tournament: Tournament) -> Iterator[Pairing]:
    """The rounds after the last with a result. Raises EventOverError if there is none."""
    settings, played = tournament.settings, len(tournament.rounds)
    challenger = require_challenger(tournament)
    active = [player.name for player in tournament.players if player.active]
    if challenger is None or (len(active) < 2 and not played):
        raise NotYetError("fewer than two active players; add some with %new or %comeback")
    run = _Run(challenger, settings, tournament.rounds)
    opponents = run.still_to_meet(active)
    whole = played + len(opponents)
    length = min(whole, settings.rounds or whole)
    if length <= played:
        limit = "%Rounds" if opponents else "%Cycles"
        raise EventOverError(
            f"the event is over after {counted(played, 'round')}; raise {limit} to go on"
        )
    if challenger not in active:
        raise PairingError(f'"{challenger}" runs this gauntlet, which cannot go on without them')
    if length > MAX_ROUNDS:
        raise InputError(
            f"this gauntlet has {length} rounds, and the limit is {MAX_ROUNDS};"
            " take fewer %Cycles and more %GamesPerPair"
        )
    notices: tuple[Notice, ...] = ()
    if length < whole:
        notices = (Notice(f"%Rounds ends this gauntlet after {length} of its {whole} rounds"),)
    for number, opponent in enumerate(opponents[: length - played], played + 1):
        board = run.board_against(opponent)
        yield Pairing(tournament=tournament, round=number, boards=(board,), notices=notices)
        notices = ()
        for game in board.games():
            run.enter(game)


def gauntlet_length(tournament: Tournament) -> int:
    """The rounds that are posted, and those that today's field will add."""
    posted, settings = tournament.posted_rounds, tournament.settings
    run = _Run(require_challenger(tournament) or "", settings, posted.values())
    coming = run.still_to_meet([player.name for player in tournament.players if player.active])
    whole = max(posted, default=0) + len(coming)
    return min(whole, settings.rounds or whole)


class _Run:
    """The challenger's games so far."""

    def __init__(self, challenger: str, settings: Settings, rounds: Iterable[Round]) -> None:
        self._challenger, self._settings = challenger, settings
        # Against each opponent, 1 for every game with White and -1 for every game with Black.
        self._colours: dict[str, list[int]] = defaultdict(list)
        self._surplus_of_whites = 0
        for round_ in rounds:
            for game in round_.games:
                self.enter(game)

    def enter(self, game: Game) -> None:
        has_white = game.white == self._challenger
        colour = 1 if has_white else -1
        self._colours[game.black if has_white else game.white].append(colour)
        self._surplus_of_whites += colour

    def still_to_meet(self, field: list[str]) -> list[str]:
        """The opponent of each round to come. Games are counted, as a runner may split meetings."""
        opponents = [name for name in field if name != self._challenger]
        had = {
            name: len(self._colours[name]) // self._settings.games_per_pair for name in opponents
        }
        coming: list[str] = []
        for cycle in range(self._settings.cycles):
            coming += [name for name in opponents if had[name] <= cycle]
        return coming

    def board_against(self, opponent: str) -> Board:
        size = self._settings.games_per_pair
        count = size - len(self._colours[opponent]) % size
        if self._begins_with_white(opponent):
            return Board(1, self._challenger, opponent, game_count=count)
        return Board(1, opponent, self._challenger, game_count=count)

    def _begins_with_white(self, opponent: str) -> bool:
        """Evens out the colours against this opponent, and against a new one those of the event."""
        colours = self._colours[opponent]
        if surplus := sum(colours):
            return surplus < 0
        is_even = self._settings.games_per_pair % 2 == 0
        if colours and not is_even:
            return colours[0] > 0
        if self._surplus_of_whites and not is_even:
            return self._surplus_of_whites < 0
        return self._settings.first_colour == "white"
