"""Random events. Only `random()` is drawn, which Python keeps the same in every version."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

from schweizer.errors import EventOverError
from schweizer.model.tournament import (
    Bye,
    ByeKind,
    ByeRequest,
    Game,
    Player,
    Result,
    Round,
    Tournament,
)
from schweizer.systems import pair_round

WHITE_ADVANTAGE = 35
# How far true strength is from the rating, as a standard deviation.
NOISE = {"good": 60, "noisy": 200, "missing": 60}


class Entrant(NamedTuple):
    player: Player
    strength: float


@dataclass(frozen=True)
class Rates:
    """Draws between equals; forfeits for each game; byes for each player and round; the share of
    players who enter late, and who withdraw."""

    draws: float = 0.3
    forfeits: float = 0
    byes: float = 0
    late: float = 0
    withdrawals: float = 0


def random_field(size: int, rng: random.Random) -> list[Player]:
    ratings = sorted((1400 + int(1201 * rng.random()) for _ in range(size)), reverse=True)
    return [Player(f"Player {n:0{len(str(size))}}", rating) for n, rating in enumerate(ratings, 1)]


def with_strengths(players: Sequence[Player], quality: str, rng: random.Random) -> list[Entrant]:
    """With ratings missing, the order of entry is shuffled too, so that it tells nothing."""
    known = [player.rating for player in players if player.rating is not None]
    typical = sum(known) / len(known) if known else 2000
    entrants = []
    for player in players:
        luck = NormalDist().inv_cdf(max(rng.random(), 1e-12))
        spread = NOISE[quality] if player.rating else NOISE["noisy"]
        entrants.append(Entrant(player, (player.rating or typical) + spread * luck))
    if quality != "missing":
        return entrants
    hidden = [Entrant(Player(e.player.name, active=e.player.active), e.strength) for e in entrants]
    return sorted(hidden, key=lambda _: rng.random())


def play_out(
    start: Tournament, entrants: list[Entrant], rates: Rates, rng: random.Random
) -> Tournament:
    """Pairs and plays until the event is over. Raises PairingError if its system is stuck."""
    strengths = {entrant.player.name: entrant.strength for entrant in entrants}
    is_swiss, length = start.settings.system.is_swiss, start.settings.rounds or len(entrants)

    def some_round(chance: float, last: int) -> int | None:
        return 2 + int(rng.random() * (last - 1)) if rng.random() < chance and last > 1 else None

    # The first two are always there, so that every round has a game.
    stays = {
        name: range(
            some_round(rates.late * is_swiss, (length + 1) // 2) or 1,
            some_round(rates.withdrawals, length) or 10**9,
        )
        for name in list(strengths)[2:]
    }
    stays = {name: stay or range(stay.start, stay.start + 1) for name, stay in stays.items()}
    tournament = start
    while True:
        number = tournament.next_round
        players = tuple(
            replace(player, active=number in stays[player.name])
            if player.active and player.name in stays
            else player
            for player, _ in entrants
        )
        wishes = [
            ByeRequest(
                Bye(
                    name,
                    ByeKind.HALF_POINT
                    if number == stay.start or rng.random() < 0.7
                    else ByeKind.ZERO_POINT,
                ),
                number,
            )
            for name, stay in stays.items()
            if is_swiss and rates.byes and number in stay and rng.random() < rates.byes
        ]
        rules = start.rules._replace(bye_requests=(*start.rules.bye_requests, *wishes))
        try:
            pairing = pair_round(replace(tournament, players=players, rules=rules))
        except EventOverError:
            return tournament
        paired = pairing.as_round()
        games = tuple(replace(g, result=_result(g, strengths, rates, rng)) for g in paired.games)
        tournament = _with_games(replace(tournament, players=players), replace(paired, games=games))


def _result(game: Game, strengths: dict[str, float], rates: Rates, rng: random.Random) -> Result:
    if rng.random() < rates.forfeits:
        forfeits = [Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT] * 4
        return [*forfeits, Result.DOUBLE_FORFEIT][int(9 * rng.random())]
    lead = strengths[game.white] + WHITE_ADVANTAGE - strengths[game.black]
    expected = 1 / (1 + 10 ** (-lead / 400))
    draw = 4 * rates.draws * expected * (1 - expected)
    luck = rng.random()
    if luck < draw:
        return Result.DRAW
    return Result.WHITE_WINS if luck < draw / 2 + expected else Result.BLACK_WINS


def _with_games(tournament: Tournament, played: Round) -> Tournament:
    """A knock-out's tie-breaks join the last round, and a round robin may skip an empty one."""
    rounds = [*tournament.rounds, *map(Round, range(tournament.next_round, played.number + 1))]
    last = rounds.pop()
    return replace(
        tournament,
        rounds=(*rounds, Round(last.number, last.games + played.games, last.byes + played.byes)),
    )
