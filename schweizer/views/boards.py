"""A round as a table."""

from collections.abc import Sequence

from schweizer.errors import counted, listed
from schweizer.formats.pgn.writer import bye_game
from schweizer.model.games import BYE_NAME, ByeKind
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedRound
from schweizer.views.tables import Row


def board_rows(posted: PostedRound, form: str) -> list[Row]:
    """One row for each game and bye. People are shown the labels that `result` takes."""
    has_labels = form == "text" and any(game.game_count > 1 for game in posted.games)
    lines = [(g.board, g.label, g.white, g.black, g.result) for g in posted.games]
    lines += [(b.board, str(b.board), b.player, BYE_NAME, bye_game(b).result) for b in posted.byes]
    return [
        {
            "round": posted.number,
            "board": label if has_labels else board,
            "white": white,
            "black": black,
            "result": result.value,
        }
        for board, label, white, black, result in lines
    ]


def pairing_summary(pairings: Sequence[Pairing]) -> str:
    """Such as "Round 2: 4 boards, bye: Lena Wexler"."""
    pairing, last = pairings[0], pairings[-1]
    system = pairing.tournament.settings.system
    parts = [counted(sum(len(each.boards) for each in pairings), "board")]
    if pairing is not last:
        return f"Rounds {pairing.round} to {last.round}: {parts[0]}"
    if system.is_swiss and pairing.other_byes:
        parts.append(counted(len(pairing.other_byes), "requested bye"))
    byes, walkovers = _without_a_game(pairing)
    if byes:
        parts.append(f"bye: {listed(byes)}")
    if walkovers:
        parts.append(f"walkover for {listed(walkovers)}")
    if not byes and not pairing.other_byes and not system.has_challenger:
        parts.append("no bye")
    is_extra = system.eliminates and pairing.round < pairing.tournament.next_round
    return f"Round {pairing.round}{', extra games' if is_extra else ''}: {', '.join(parts)}"


def _without_a_game(pairing: Pairing) -> tuple[list[str], list[str]]:
    """Those whom the system gives a bye, and those whose opponent has left."""
    system = pairing.tournament.settings.system
    if system.is_swiss:
        return [pairing.bye] if pairing.bye else [], []
    byes, walkovers = [], []
    for bye in pairing.other_byes:
        # A round robin's rest scores nothing, and a knock-out has all its byes in round 1.
        is_won = bye.kind is ByeKind.ALLOCATED
        if is_won and (system.is_all_play_all or pairing.round > 1):
            walkovers.append(bye.player)
        else:
            byes.append(bye.player)
    return byes, walkovers
