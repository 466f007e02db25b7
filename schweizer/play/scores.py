"""A score is a number of centipawns. A mate is `MATE` less the plies to it, so scores compare."""

MATE = 10**9
_LONGEST_MATE = 10**5


def mate_in(moves: int) -> int:
    """For the side to move, which is mated if `moves` is not positive."""
    plies = min(2 * moves - 1 if moves > 0 else -2 * moves, _LONGEST_MATE)
    return MATE - plies if moves > 0 else plies - MATE


def score_text(score: int) -> str:
    """Such as `+0.31` or `-M4`. Mates count plies, as cutechess and fastchess write them."""
    if (plies := MATE - abs(score)) <= _LONGEST_MATE:
        return f"{'+' if score > 0 else '-'}M{plies}"
    return f"{score / 100:+.2f}"
