"""A knock-out: the games that the bracket is waiting for."""

from schweizer.errors import EventOverError, Notice, NotYetError, PairingError, listed, quoted
from schweizer.model.bracket import Bracket, Match
from schweizer.model.games import Bye
from schweizer.model.history import Card, History
from schweizer.model.pairing import Board, Pairing
from schweizer.model.tournament import Tournament


def pair_knockout(tournament: Tournament) -> Pairing:
    """The next round or, under the number of the last one, the games that still decide it."""
    bracket = Bracket(tournament)
    _require_winners_to_have_gone_on(bracket, tournament)
    if bracket.is_over and not tournament.rounds:
        raise NotYetError("fewer than two active players; add players with %new")
    if bracket.is_over:
        winner = f'"{bracket.champion}" has won' if bracket.champion else "nobody is left to win"
        raise EventOverError(f"the event is over: {winner}")
    stage = bracket.stages[-1]
    if waiting := [match for match in bracket.current_matches if match.is_in_progress]:
        games = listed(" - ".join(f'"{name}"' for name in match.players) for match in waiting)
        raise NotYetError(f"a knock-out cannot go on until there is a result for {games}")
    if stage.round < len(tournament.rounds):
        raise PairingError(f"round {stage.round} is undecided, yet later rounds have been played")
    history = History(tournament)
    meetings = [match for match in bracket.current_matches if len(match.players) == 2]
    boards = [
        Board(number, *_colours(match, number, history), game_count=match.games_owed)
        for number, match in enumerate(meetings, 1)
        if match.games_owed
    ]
    is_new = stage.round == tournament.next_round
    resting = [match.players[0] for match in stage.matches if len(match.players) == 1 and is_new]
    late = [p.name for p in tournament.players if p.active and p.name not in bracket.entrants]
    return Pairing(
        tournament=tournament,
        round=stage.round,
        boards=tuple(boards),
        other_byes=tuple(map(Bye, sorted(resting, key=bracket.seeds.__getitem__))),
        notices=(Notice(f"{quoted(late)} cannot join a knock-out after round 1"),) if late else (),
    )


def _require_winners_to_have_gone_on(bracket: Bracket, tournament: Tournament) -> None:
    """A result may have been corrected after the loser was sent on."""
    active = tournament.active_names
    for stage in bracket.stages:
        for match in stage.matches:
            if match.leader != match.winner and {match.leader, match.winner} <= active:
                raise PairingError(
                    f'"{match.leader}" beat "{match.winner}" in round {stage.round}, but the loser'
                    " plays on; take back the later rounds, or %remove the winner"
                )


def _colours(match: Match, board: int, history: History) -> tuple[str, str]:
    """White and Black. Colours reverse within a meeting, and alternate between rounds."""
    if match.games:
        return match.games[-1].black, match.games[-1].white
    better, other = (history.cards[name] for name in match.players)

    def surplus(card: Card) -> tuple[int, int]:
        return card.colour_difference, {"W": 1, "B": -1, "": 0}[card.colours[-1:]]

    if surplus(better) != surplus(other):
        is_white = surplus(better) < surplus(other)
    elif better.colours:
        is_white = better.colours[-1] == "B"
    else:
        is_white = (board % 2 == 1) == (history.settings.first_colour == "white")
    names = better.player.name, other.player.name
    return names if is_white else names[::-1]
