"""What an edit did."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from schweizer.errors import Notice
from schweizer.model.games import Bye
from schweizer.model.posted import PostedGame


@dataclass(frozen=True, kw_only=True)
class Change:
    """`before` and `after` hold the games and byes that it touched, as they were and as they are.

    `lines` are the escape lines that it added or retracted. `backup` is a copy of the file as it
    was, made wherever an edit could cost a result. Two changes are equal if they do the same.
    """

    round: int | None = None
    before: tuple[PostedGame | Bye, ...] = ()
    after: tuple[PostedGame | Bye, ...] = ()
    lines: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    backup: Path | None = field(default=None, compare=False)


def games_among(held: Iterable[PostedGame | Bye]) -> list[PostedGame]:
    return [game for game in held if isinstance(game, PostedGame)]
