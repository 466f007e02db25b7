"""What a replay makes of results that changed after a pairing, and of the director's own boards."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from schweizer.errors.wording import listed
from schweizer.model.games import BYE_NAME, Amendment, Result, Round
from schweizer.model.revisions import as_seen_by
from schweizer.model.rules import FixedBoard
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of
from schweizer.systems.explanation import Passage

_DEEDS = {
    Amendment.SWAP: "by swapping players",
    Amendment.COLOURS: "by reversing the colours",
    Amendment.RESEATED: "to make room for those who came or went",
}


def amendment_sentence(round_: Round, name: str) -> str | None:
    """If the player's board, or bye, is not the pairing's."""
    if name not in round_.amendments:
        return None
    deed = _DEEDS[round_.amendments[name]]
    return f"The director changed this board after the round was paired, {deed}."


def amended_players(round_: Round, *names: str | None) -> Iterator[str]:
    """For a question about these players, which the pairing's reasons alone would not answer."""
    if changed := [name for name in names if name in round_.amendments]:
        yield f"The director changed the board of {changed[0]} after the round was paired."


def amended_boards(round_: Round) -> str | None:
    boards = sorted({held.board for held in round_.games + round_.byes if held.revision.amendment})
    noun = "boards" if boards[1:] else "board"
    return f"the director changed {noun} {listed(boards, 10)}" if boards else None


def former_results(tournament: Tournament, number: int) -> Iterator[str]:
    """How each earlier game stood when this round was paired, where it now stands otherwise."""
    for round_ in tournament.rounds[: number - 1]:
        for game in (game for game in round_.games if game.revision.former):
            then = as_seen_by(game, number)
            board = f"{then.white} - {then.black} of round {round_.number}"
            if then.white != game.white:
                yield f"{board} stood at {then.result.value}, with {then.white} as White"
            elif then.result is not game.result and then.result is Result.OPEN:
                yield f"{board} was still open, and counted as {system_of(tournament).open_game_as}"
            elif then.result is not game.result:
                yield f"{board} stood at {then.result.value}"


def revision_passages(
    before: Tournament, tournament: Tournament, posted: Round
) -> Iterator[Passage]:
    """`before` is what the explanation went by."""
    if lines := [f"{former}." for former in former_results(tournament, posted.number)]:
        yield Passage(f"Round {posted.number} is explained with the results of its day:", lines)
    if boards := amended_boards(posted):
        held = {b.white for b in before.rules.fixed_boards if b.round == posted.number}
        lines = ["The reasons for the other boards take that as given."]
        heading = f"After round {posted.number} was paired, {boards}."
        yield Passage(heading, lines if held & posted.amendments.keys() else ())


def with_amendments_fixed(before: Tournament, posted: Round, but: Collection[str]) -> Tournament:
    """The director's boards overrule all else, so that only the others are weighed."""
    seatings = [(m.white, m.black) for m in posted.meetings]
    seatings += [(bye.player, BYE_NAME) for bye in [posted.allocated_bye] if bye]
    held = [s for s in seatings if s[0] in posted.amendments and set(but).isdisjoint(s)]
    seated = {name for seating in held for name in seating}
    boards = [
        board
        for board in before.rules.fixed_boards
        if board.round != posted.number or seated.isdisjoint((board.white, board.black or BYE_NAME))
    ]
    boards += [FixedBoard(w, None if b == BYE_NAME else b, posted.number) for w, b in held]
    avoidances = (
        replace(rule, players=tuple(name for name in rule.players if name not in seated))
        for rule in before.rules.avoidances
    )
    return before.with_rules(fixed_boards=tuple(boards), avoidances=tuple(avoidances))
