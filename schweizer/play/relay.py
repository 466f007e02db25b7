"""The games in progress as one PGN, which a Lichess broadcast fetches again and again.

Lichess knows a game by its event, round, board and players. It takes clocks from `[%clk]`, and
learns a result only from a game that is still in the file once it has ended.
"""

import time
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import chess

from schweizer.formats.pgn.tags import record_text
from schweizer.model.arguments import MAX_GAMES
from schweizer.model.games import Result
from schweizer.play.engines.driver import score_text
from schweizer.play.game import Fixture, PlayedGame
from schweizer.play.live import LiveGame, Ply
from schweizer.play.record import opening_tags, wrapped

# In seconds: time for an upload, and for the next look.
_STAY_AFTER_END = 120
# Lichess shows no more in a round.
_MOST_GAMES = 100


class _Relayed(NamedTuple):
    fixture: Fixture
    plies: Sequence[Ply] = ()
    result: Result = Result.OPEN
    ended_at: float | None = None


class Relay:
    def __init__(self) -> None:
        self._games: dict[str, _Relayed] = {}

    def game_begins(self, fixture: Fixture) -> None:
        self._games[_round_tag(fixture)] = _Relayed(fixture)

    def game_moves(self, fixture: Fixture, game: LiveGame) -> None:
        self._games[_round_tag(fixture)] = _Relayed(fixture, game.plies)

    def game_ends(self, fixture: Fixture, game: PlayedGame) -> None:
        ended = _Relayed(fixture, game.plies, game.verdict.result, time.monotonic())
        self._games[_round_tag(fixture)] = ended

    def play_ends(self) -> None:
        """A game that was broken off will begin anew."""
        self._games = {key: game for key, game in self._games.items() if game.ended_at}

    def pgn(self) -> str:
        """In the order in which they began. Those that have ended make room first."""
        ended = sorted((g.ended_at, key) for key, g in self._games.items() if g.ended_at)
        for ended_at, key in ended:
            if len(self._games) > _MOST_GAMES or time.monotonic() - ended_at > _STAY_AFTER_END:
                del self._games[key]
        return "".join(map(_record, self._games.values()))


def _round_tag(fixture: Fixture) -> str:
    return "{Round}.{Board}.{Game}".format_map(fixture.tags)


def _record(game: _Relayed) -> str:
    fixture, token = game.fixture, game.result.value
    tags = {**fixture.tags, "Round": _round_tag(fixture), "Result": token}
    tags["Date"] = f"{date.today():%Y.%m.%d}"
    if int(tags["Game"]) > len(chess.COLORS):
        # On the same board, it would be taken for the earlier game with these colours.
        tags["Board"] = str(int(tags["Board"]) * MAX_GAMES + int(tags["Game"]))
    tags |= opening_tags(fixture.opening) | dict(fixture.opening.names)
    return record_text(tags, "\n".join(wrapped([*_movetext(game), token])))


def _movetext(game: _Relayed) -> Iterator[str]:
    for index, ply in enumerate(game.plies, game.fixture.opening.start().ply()):
        number, is_black = divmod(index, len(chess.COLORS))
        yield f"{number + 1}{'...' if is_black else '.'} {ply.san}"
        if commands := " ".join(_commands(ply, bool(is_black))):
            yield f"{{ {commands} }}"


def _commands(ply: Ply, is_black: bool) -> Iterator[str]:
    if ply.score is not None:
        score = score_text(-ply.score if is_black else ply.score)
        sign, is_mate, plies = score.partition("M")
        # The engine counted from before its move, and in plies.
        if not is_mate:
            yield f"[%eval {score.lstrip('+')}]"
        elif moves := int(plies) // 2:
            yield f"[%eval #{sign.lstrip('+')}{moves}]"
    if ply.clock is not None:
        minutes, seconds = divmod(int(ply.clock), 60)
        yield f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]"
