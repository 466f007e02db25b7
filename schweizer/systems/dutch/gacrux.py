"""Hands an event to Gacrux, the Dutch engine by Otto Milvang, in the form that it reads a TRF into.

A TRF itself would round the points to one decimal, and has no room for some kinds of scoring.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch

from schweizer.model.arguments import in_points
from schweizer.model.games import ByeKind, Mark
from schweizer.systems.acceleration import virtual_points, virtual_totals
from schweizer.systems.base import System

_Fields = dict[str, Any]

_MARKS = {
    Mark.WIN: "W",
    Mark.DRAW: "D",
    Mark.LOSS: "L",
    Mark.FORFEIT_WIN: "W",
    Mark.FORFEIT_LOSS: "Z",
    Mark.IN_PROGRESS: "D",
}
_BYES = {
    ByeKind.ALLOCATED: "P",
    ByeKind.FULL_POINT: "W",
    ByeKind.HALF_POINT: "D",
    ByeKind.ZERO_POINT: "Z",
}


def dutch_boards(
    system: System, seeds: list[str], to_pair: Collection[str]
) -> list[tuple[str, str | None]]:
    """The next round's White and Black, with no Black for the bye. Empty if none is legal."""
    numbers = {name: number for number, name in enumerate(seeds, 1)}
    event = _event(system, numbers, set(to_pair))
    options = {"experimental": [], "verbose": 0, "rank": False}
    try:
        brackets = pairing_dutch(event, system.tournament.next_round, options).compute_pairing(
            False
        )
    except GacruxNoLegalPairing:
        return []
    pairs = [pair for bracket in brackets for pair in bracket["pairs"]]
    return [(seeds[pair["w"] - 1], seeds[pair["b"] - 1] if pair["b"] else None) for pair in pairs]


def _event(system: System, numbers: Mapping[str, int], to_pair: set[str]) -> _Fields:
    tournament, settings = system.tournament, system.settings
    worth = map(in_points, (*settings.points, system.scoring.absence or 0))
    return {
        "tournamentType": "Swiss",
        "numRounds": settings.rounds,
        "currentRound": len(tournament.rounds),
        "teamTournament": False,
        "topColor": system.first_colour[0],
        "scoreSystem": {"game": dict(zip("WDLZ", worth, strict=True))},
        "competitors": [
            # Without a lot of its own, Gacrux would draw one from the shared generator.
            {"cid": number, "present": name in to_pair, "random": number}
            for name, number in numbers.items()
        ],
        "gameList": list(_games(system, numbers)),
        "accelerated": {"values": list(_accelerations(system, numbers))},
        "prohibited": [
            {
                "firstRound": rule.rounds.start,
                "lastRound": rule.rounds.stop - 1,
                "competitors": [numbers[name] for name in rule.players],
            }
            for rule in tournament.rules.avoidances
        ],
    }


def _games(system: System, numbers: Mapping[str, int]) -> Iterator[_Fields]:
    def side(name: str, code: str, points: int) -> _Fields:
        return {"cid": numbers[name], "result": code, "score": in_points(points)}

    scoring = system.scoring.with_open_games_drawn()
    for round_ in system.tournament.rounds:
        for game in round_.games:
            marks, points = game.result.marks, scoring.results[game.result]
            yield {
                "round": round_.number,
                "white": side(game.white, _MARKS[marks[0]], points[0]),
                "black": side(game.black, _MARKS[marks[1]], points[1]),
                "played": not game.result.is_forfeit,
            }
        for bye in round_.byes:
            yield {
                "round": round_.number,
                "white": side(bye.player, _BYES[bye.kind], scoring.byes[bye.kind]),
                "black": None,
                # That is how Gacrux tells the pairing's own bye from a requested one.
                "played": bye.kind is ByeKind.ALLOCATED,
            }


def _accelerations(system: System, numbers: Mapping[str, int]) -> Iterator[_Fields]:
    """One record for each player and round, since Gacrux would not add up two that overlap."""
    by_round = virtual_totals(virtual_points(system), system.tournament.next_round)
    for round_number, totals in enumerate(by_round, 1):
        for name, points in totals.items():
            yield {
                "firstRound": round_number,
                "lastRound": round_number,
                "firstCompetitor": numbers[name],
                "lastCompetitor": numbers[name],
                "gamePoints": in_points(points),
            }
