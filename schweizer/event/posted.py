"""A round as it is posted in the file, and what whoever pins it up should know."""

from dataclasses import replace

from schweizer.errors import InputError, Notice, blaming
from schweizer.event.mismatches import mismatches
from schweizer.inference.source import Source
from schweizer.model.games import Round
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedRound, as_posted, tally
from schweizer.model.tournament import Tournament
from schweizer.systems import pair_all, pair_round, system_of


def round_numbered(tournament: Tournament, number: int | None) -> Round:
    """That round, or with no number the current one."""
    round_ = tournament.posted_rounds.get(number) if number else system_of(tournament).current_round
    if round_ is None and number:
        raise InputError(
            "round {round} is not in the file",
            code="round-not-posted",
            remedy="pair-next",
            round=number,
        )
    if round_ is None:
        raise InputError("no round is paired yet", code="round-not-posted", remedy="pair-next")
    return round_


def posted_round(tournament: Tournament, number: int | None) -> PostedRound:
    return as_posted(round_numbered(tournament, number))


def posted_with_notices(source: Source, number: int | None) -> tuple[PostedRound, list[Notice]]:
    """The round, with what whoever pins it up should know."""
    tournament = source.tournament
    with blaming(tournament.source):
        posted = posted_round(tournament, number)
    notices = [*source.reading_notices, *mismatches(tournament)]
    earlier = (r for r in tournament.posted_rounds.values() if r.number < posted.number)
    if number is None and (waiting := [r.number for r in earlier if r.has_open_games]):
        notices.append(
            Notice(
                "round {round} has a postponed game",
                is_warning=False,
                code="postponed-game",
                remedy="name-the-round",
                round=waiting[0],
                current=posted.number,
            )
        )
    return posted, notices


def paired_afresh(source: Source, system: str | None, all_rounds: bool) -> list[Pairing]:
    """The first round with no result, or all of them, whatever the file has posted for it."""
    tournament = source.tournament.with_system(system)
    first, *later = pair_all(tournament) if all_rounds else [pair_round(tournament)]
    posted = tournament.posted_rounds.get(first.round)
    if posted is None or posted.has_results or only_enters_players(source, posted):
        return [first, *later]
    fresh = first.as_round()
    # A TRF has no board numbers.
    if tally([posted]) != tally([fresh]) and (source.pgn or set(posted.games) != set(fresh.games)):
        notice = Notice(
            "round {round} is posted in this file, and differs from this fresh pairing",
            code="differs-from-posted",
            remedy="show-boards",
            round=first.round,
        )
        first = replace(first, notices=(*first.notices, notice))
    return [first, *later]


def only_enters_players(source: Source, posted: Round) -> bool:
    """Unterminated games are also the original's way of entering the players."""
    if source.pgn is None or posted.number > 1:
        return False
    return not any(booking.board for booking in source.pgn.placement.rounds[1])


def round_due(tournament: Tournament) -> int | None:
    """The lowest round with an open game. Before the current one, that game is postponed."""
    return next(
        (n for n, round_ in tournament.posted_rounds.items() if round_.has_open_games), None
    )
