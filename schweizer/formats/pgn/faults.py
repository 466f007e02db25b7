"""What a record tells of engines: that they played it, and by whose fault it ended.

`play`, cutechess and fastchess give the kind of fault in the Termination tag, and name the side in
the last comment.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from schweizer.model.games import COLOURS, Colour, Fault, FaultKind, Mark, Result

# Those runners write the first, and most others the second, as the PGN standard has it.
ENGINE_TAGS = (b"gameduration", b"whitetype")
CANNOT_BE_MATED = "cannot be mated"

_KINDS = {
    b"abandoned": FaultKind.CRASH,
    b"stalled connection": FaultKind.STALL,
    b"time forfeit": FaultKind.TIME,
    b"time": FaultKind.TIME,
    b"rules infraction": FaultKind.ILLEGAL_MOVE,
    b"illegal move": FaultKind.ILLEGAL_MOVE,
}
_SIDE = re.compile(rb"\b(White|Black)(?:'s)?\s++(?!w[io]n)([^}]*)")
_STALL = re.compile(rb"hangs|does not answer|connection stalls")


class Blame(NamedTuple):
    """What the record says, before that is held against its result."""

    kind: FaultKind
    colour: Colour | None = None
    is_drawn: bool = False


def is_by_engines(duration: bytes | None, white_type: bytes | None) -> bool:
    return bool(duration) or white_type == b"program"


@lru_cache(maxsize=256)
def fault_kind(termination: bytes | None) -> FaultKind | None:
    return _KINDS.get((termination or b"").strip().lower())


def blame_in(termination: bytes | None, movetext: bytes) -> Blame | None:
    if (kind := fault_kind(termination)) is None:
        return None
    if b"{" not in movetext or not (side := _SIDE.search(movetext, movetext.rfind(b"{"))):
        return Blame(kind)
    if kind is FaultKind.CRASH and _STALL.match(side[2]):
        kind = FaultKind.STALL
    return Blame(kind, "W" if side[1] == b"White" else "B", CANNOT_BE_MATED.encode() in side[2])


def fault_of(blame: Blame | None, result: Result) -> Fault | None:
    """There is none once someone has given the game another result. Unnamed, it is the loser's."""
    if blame is None:
        return None
    penalty = Mark.DRAW if blame.is_drawn else Mark.LOSS
    for colour, mark in zip(COLOURS, result.marks, strict=True):
        if mark is penalty and blame.colour in (colour, None):
            return Fault(blame.kind, colour)
    return None
