"""Pairing a round, posting it in the file, and taking it back."""

from dataclasses import replace

from schweizer.errors import ChangedError, InputError, Notice, blaming
from schweizer.event.change import Change, require_as_shown
from schweizer.event.departures import departures
from schweizer.event.editor import Editor, expecting, tally, tally_of, whole_tally
from schweizer.event.records import appended_records, removed_records
from schweizer.formats.pgn.writer import pairing_pgn
from schweizer.inference.source import Source
from schweizer.model.games import Bye, Round
from schweizer.model.pairing import Pairing
from schweizer.model.posted import PostedRound, as_posted
from schweizer.model.tournament import Tournament
from schweizer.systems import pair_all, pair_round, system_of


def round_numbered(tournament: Tournament, number: int | None) -> Round:
    """That round, or with no number the current one."""
    round_ = tournament.posted_rounds.get(number) if number else system_of(tournament).current_round
    if round_ is None:
        missing = f"round {number} is not in the file" if number else "no round is paired yet"
        raise InputError("{missing}", code="round-not-posted", remedy="pair-next", missing=missing)
    return round_


def posted_round(tournament: Tournament, number: int | None) -> PostedRound:
    return as_posted(round_numbered(tournament, number))


def posted_with_notices(source: Source, number: int | None) -> tuple[PostedRound, list[Notice]]:
    """The round, with what whoever pins it up should know."""
    tournament = source.tournament
    with blaming(tournament.source):
        posted = posted_round(tournament, number)
    notices = [*source.reading_notices, *departures(tournament)]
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
    if tally([posted]) != tally([first.as_round()]):
        first = replace(
            first,
            notices=(
                *first.notices,
                Notice(
                    "round {round} is posted in this file, and differs from this fresh pairing",
                    code="differs-from-posted",
                    remedy="show-boards",
                    round=first.round,
                ),
            ),
        )
    return [first, *later]


def post(editor: Editor, all_rounds: bool, expected: int | None) -> list[Pairing]:
    """Pairs the next round, or all that remain, and adds them to the file."""
    tournament = editor.tournament
    if (number := system_of(tournament).unplayed_round) is not None:
        error = InputError(
            "round {round} is paired already and has no result",
            editor.file.placement.rounds[number][0].entry.line,
            code="round-unplayed",
            remedy="enter-or-undo",
            round=number,
        )
        raise ChangedError(error.problem, error.line) if expected else error
    pairings = pair_all(tournament) if all_rounds else [pair_round(tournament)]
    if expected not in (None, pairings[0].round):
        raise ChangedError(
            "the round to be paired is {round}, not {expected}",
            code="changed",
            round=pairings[0].round,
            expected=expected,
        )
    editor.notices = [*tournament.notices, *(n for pairing in pairings for n in pairing.notices)]
    wanted = whole_tally(tournament) + tally(pairing.as_round() for pairing in pairings)
    splice = appended_records(editor, "".join(map(pairing_pgn, pairings)))
    said = editor.save(Change(), [splice], expecting(wanted)).notices
    own = tuple(notice for notice in said if notice not in tournament.notices)
    return [replace(pairings[0], notices=own), *(replace(p, notices=()) for p in pairings[1:])]


def undo(editor: Editor, force: bool, expected: PostedRound | str | None) -> Change:
    """Takes back the last round. Commands, entrants and byes asked for by hand all stay."""
    tournament, file = editor.tournament, editor.file
    # A whole schedule was added at once, and goes at once.
    if not (rounds := tournament.schedule or tournament.rounds[-1:]):
        raise InputError("there is no round to take back", code="nothing-to-undo")
    posted = [as_posted(round_) for round_ in rounds]
    games = {
        game: booking for each in posted for game, booking in file.bookings_of(each.number).items()
    }
    bookings = [booking for each in posted for booking in file.placement.rounds[each.number]]
    byes: list[Bye] = [bye for each in posted for bye in each.byes]
    if extra := system_of(tournament).added_games(posted[-1]):
        games, bookings, byes = {game: games[game] for game in extra}, [games[g] for g in extra], []
    change = Change(round=posted[-1].number, before=(*games, *byes))
    require_as_shown("the last round", expected, posted[0], posted[-1], change)
    played = [
        booking for booking in games.values() if not booking.is_open or booking.entry.has_moves
    ]
    if played and not force:
        raise InputError(
            "round {round} has {count:#game} with a result or moves",
            played[0].entry.line,
            code="round-has-results",
            remedy="force-undo",
            round=posted[-1].number,
            count=len(played),
        )
    doomed = {
        e for booking in bookings for e in booking.records if e.marked or not e.is_requested_bye
    }
    wanted = whole_tally(tournament) - tally_of(games)
    splices = removed_records(editor, doomed)
    return editor.save(change, splices, expecting(wanted), keeps_backup=bool(played))


def only_enters_players(source: Source, posted: Round) -> bool:
    """Unterminated games are also the original's way of entering the players."""
    if source.pgn is None or posted.number > 1:
        return False
    return not any(booking.board for booking in source.pgn.placement.rounds[1])
