"""The games of `play` that ended in an engine's fault: finding them, and opening them again."""

from collections.abc import Iterator, Sequence

from schweizer.errors import Notice
from schweizer.event.change import Change
from schweizer.event.file.editor import Editor, expecting
from schweizer.event.file.records import removed_records, revised_records
from schweizer.event.file.splices import Splice
from schweizer.formats.pgn.entries.table import Entry
from schweizer.formats.pgn.writer import RecordWriter
from schweizer.inference.bookings import Booking
from schweizer.model.games import UNREVISED, Game, Result, Revision
from schweizer.model.posted import PostedGame, whole_tally
from schweizer.model.revisions import remembered
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of


def faulty_games(editor: Editor) -> list[PostedGame]:
    """Those that `play` played, which its Game tag shows."""
    return [
        game
        for number in editor.tournament.posted_rounds
        for game, booking in editor.file.bookings_of(number).items()
        if booking.entry.fault and booking.entry.place
    ]


def reopen(editor: Editor, faulty: Sequence[PostedGame]) -> Iterator[Notice]:
    """Takes these games out, so that their pairings are open again. A backup keeps them."""
    games = []
    for game in faulty:
        if cause := _obstacle(editor.tournament, game):
            where = f"round {game.round}, board {game.label}"
            yield Notice(
                "the game of {where} is not played again, since {reason}",
                code="not-replayed",
                where=where,
                reason=cause,
            )
        else:
            games.append(game)
    if not games:
        yield Notice("there is no game to play again", is_warning=False, code="nothing-to-replay")
        return
    wanted = whole_tally(editor.tournament)
    for game in games:
        wanted[game.round, game.board, game.white, game.black, game.result] -= 1
        wanted[game.round, game.board, game.white, game.black, Result.OPEN] += 1
    bookings: dict[PostedGame, Booking] = {}
    for number in {game.round for game in games}:
        bookings |= editor.file.bookings_of(number)
    splices = _reopening(editor, games, bookings)
    change = editor.save(Change(), splices, expecting(+wanted), keeps_backup=True)
    yield Notice(
        "{count:#game} will be played again; the file as it was is {backup}",
        is_warning=False,
        code="replayed",
        count=len(games),
        backup=change.backup,
    )


def _obstacle(tournament: Tournament, game: PostedGame) -> str | None:
    for player in tournament.players:
        if player.name in (game.white, game.black) and not player.active:
            return f'"{player.name}" has been removed'
    system = system_of(tournament)
    if system.has_gone_on_from(game):
        return f"the {system.title.lower()} has gone on from its result"
    return None


def _reopening(
    editor: Editor, games: Sequence[PostedGame], bookings: dict[PostedGame, Booking]
) -> list[Splice]:
    """A board whose pairings are gone from the file gets them back, above its first game.

    A pairing that is open again keeps the result by which later rounds were paired.
    """
    boards, system = {(game.round, game.board) for game in games}, system_of(editor.tournament)
    unpaired: dict[tuple[int, int], list[PostedGame]] = {}
    revisions = {
        game: remembered(bookings[game].as_game(), system.paired_on_strength_of(game.round))
        for game in games
    }
    reopened: dict[Entry, Revision] = {}
    for game, booking in bookings.items():
        pairings = [entry for entry in booking.records if entry.outcome is Result.OPEN]
        if (game.round, game.board) in boards and not pairings:
            unpaired.setdefault((game.round, game.board), []).append(game)
        if game in revisions:
            reopened.update(dict.fromkeys(pairings, revisions[game]))
    doomed = {e for game in games for e in bookings[game].records if e.outcome is not Result.OPEN}
    writer, splices = RecordWriter(editor.tournament), revised_records(editor, reopened)
    for own in unpaired.values():
        first = bookings[own[0]].first_record
        text = "".join(
            writer.record(
                Game(g.white, g.black, board=g.board, revision=revisions.get(g, UNREVISED)), g.round
            )
            for g in own
        )
        if first in doomed:
            doomed.remove(first)
            splices.append(Splice(first.start, first.end, editor.encoded(text.rstrip())))
        else:
            splices.append(Splice(first.start, first.start, editor.encoded(text)))
    return splices + (removed_records(editor, doomed) if doomed else [])
