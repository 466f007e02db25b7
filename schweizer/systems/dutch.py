"""FIDE's Dutch system, paired by Gacrux, the reference engine by Otto Milvang."""

from dataclasses import replace
from typing import Any

from gacrux.gacruxexeptions import GacruxInputError, GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from schweizer.errors import InputError, InternalError, PairingError
from schweizer.formats.trf.writer import tournament_trf
from schweizer.model.numbers import seeding_list
from schweizer.model.pairing import Board, Pairing
from schweizer.model.tournament import (
    Bye,
    ByeKind,
    ByeRequest,
    FixedBoard,
    Profile,
    Result,
    Tournament,
)
from schweizer.systems.swiss.field import Field
from schweizer.systems.swiss.rules import rules_in_force


def pair_dutch(tournament: Tournament) -> Pairing:
    settings, number = tournament.settings, tournament.next_round
    if settings.rounds is None:
        raise InputError('the Dutch system has rules for the last round; add %Rounds "count"')
    if settings.games_per_pair > 1:
        raise InputError("the Dutch system has one game a round; drop %GamesPerPair")
    field = Field(tournament)
    fixed = [rule for rule in rules_in_force(field, ()) if isinstance(rule, FixedBoard)]
    seated = [name for board in fixed for name in board.players]
    names = [player.name for player in seeding_list(tournament)]
    boards = [(board.white, board.black) for board in fixed]
    if len(left := [name for name in field.names if name not in seated]) < 2:
        boards += [(name, None) for name in left]
    else:
        pairs = _ask_gacrux(tournament_trf(_for_gacrux(tournament, seated)), number)
        if sorted(names[n - 1] for pair in pairs for n in pair if n) != sorted(left):
            raise InternalError("Gacrux paired other players than it was given")
        boards = [
            (names[white - 1], names[black - 1] if black else None) for white, black in pairs
        ] + boards
    games = [(white, black) for white, black in boards if black is not None]
    return Pairing(
        tournament=tournament,
        round=number,
        boards=tuple(Board(board, *game) for board, game in enumerate(games, 1)),
        bye=next((white for white, black in boards if black is None), None),
        other_byes=tournament.requested_byes(number),
    )


def _for_gacrux(tournament: Tournament, seated: list[str]) -> Tournament:
    """Numbered from 1 in seeding order, with every game finished and the fixed boards excused."""
    numbered = enumerate(seeding_list(tournament), 1)
    rounds = [
        replace(
            r,
            games=tuple(
                replace(g, result=Result.DRAW) if g.result is Result.OPEN else g for g in r.games
            ),
        )
        for r in tournament.rounds
    ]
    excused = tuple(
        ByeRequest(Bye(name, ByeKind.ZERO_POINT), tournament.next_round) for name in seated
    )
    return replace(
        tournament,
        players=tuple(replace(player, number=n, profile=Profile()) for n, player in numbered),
        rounds=tuple(rounds),
        schedule=(),
        settings=replace(tournament.settings, tiebreaks=("WIN",)),
        rules=tournament.rules._replace(bye_requests=tournament.rules.bye_requests + excused),
        trf_headers=(),
    )


def _ask_gacrux(trf: str, number: int) -> list[tuple[int, int]]:
    """White's and Black's numbers in board order, with 0 for the bye."""
    reader = trf2json()
    # Gacrux reports a bad file in a status, and for some faults raises as well.
    try:
        reader.parse_file("\n".join(line for line in trf.split("\n") if line[:1] != "#"), 0)
    except GacruxInputError as error:
        raise InputError(f"Gacrux refuses this event: {error}") from None
    if reader.get_status() != 0:
        raise InputError(f"Gacrux refuses this event: {reader.chessjson['status']['error']}")
    options: dict[str, Any] = {"experimental": [], "verbose": 0, "rank": False, "top_color": " "}
    try:
        brackets = pairing_dutch(reader.get_tournament(1), number, options).compute_pairing(
            False, 0
        )
    except GacruxNoLegalPairing:
        brackets = []
    pairs = [pair for bracket in brackets if bracket for pair in bracket.get("pairs", ())]
    if not pairs:
        raise PairingError(
            f"FIDE's rules allow no pairing of round {number}; fix a board with %pair, or use"
            ' %System "swiss"'
        )
    return [(pair["w"], pair["b"]) for pair in sorted(pairs, key=lambda pair: pair["board"])]
