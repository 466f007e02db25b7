"""What an edit did."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from schweizer.errors import ChangedError, InputError, Notice
from schweizer.errors.wording import Problem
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


def players_in(held: Iterable[PostedGame | Bye]) -> list[str]:
    seats = ((h.player,) if isinstance(h, Bye) else (h.white, h.black) for h in held)
    return list(dict.fromkeys(name for names in seats for name in names))


def games_among(held: Iterable[PostedGame | Bye]) -> list[PostedGame]:
    return [game for game in held if isinstance(game, PostedGame)]


def stamp(shown: object) -> str:
    """Stands for something that was shown, where that cannot be kept until it is confirmed."""
    import hashlib

    if isinstance(shown, Change):
        shown = shown.round, shown.before, shown.after, shown.lines
    return hashlib.blake2s(ascii(shown).encode(), digest_size=12).hexdigest()


def require_as_shown(what: str, shown: object, *now: object) -> None:
    """`shown` is what an edit's author saw, or its stamp. It must be one of what is so `now`.

    With None the author has not said.
    """
    if shown is not None and shown not in now and not any(shown == stamp(each) for each in now):
        raise ChangedError("{what} has changed in the meantime", code="changed", what=what)


def require_sure(doubts: Iterable[str | Problem | None], is_sure: bool) -> None:
    """What is possible and unlikely is saved only once its author has been asked."""
    if not is_sure and (found := [doubt for doubt in doubts if doubt]):
        raise InputError("{doubts:many}", code="unlikely", doubts=found)


class Retyped(NamedTuple):
    """A field of a form."""

    seen: str
    wanted: str

    def require_as_shown(self, what: str | Problem, now: str) -> None:
        """It is no matter if someone else has made the very same change."""
        if now not in self:
            raise ChangedError(
                '{what} has become "{now}" in the meantime', code="changed", what=what, now=now
            )
