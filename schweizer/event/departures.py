"""Where a posted round departs from the escape lines. No line changes a round that is posted."""

from collections.abc import Iterator

from schweizer.errors import Notice
from schweizer.model.tournament import BYE_NAME, ByeKind, Round, Tournament


def departures(tournament: Tournament) -> Iterator[Notice]:
    posted = tournament.posted_rounds
    for board in tournament.rules.fixed_boards:
        if board.round in posted and (board.white, board.black) not in _boards(posted[board.round]):
            what = f'has no board "{board.white}" - "{board.black or BYE_NAME}"'
            yield _departure(posted[board.round], what)
    current = tournament.current_round
    if current is not None and current.has_open_games:
        yield from _from_tables(current, tournament)
        if tournament.settings.system.is_swiss:
            yield from _from_attendance(current, tournament)
            yield from _from_avoidances(current, tournament)


def _boards(round_: Round) -> set[tuple[str, str | None]]:
    byes = [bye.player for bye in round_.byes if bye.kind is ByeKind.ALLOCATED]
    games = [games[0] for games in round_.meetings.values()]
    return {*((game.white, game.black) for game in games), *((name, None) for name in byes)}


def _from_attendance(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    """An entry or a withdrawal is mostly meant for the next round, and gets only a note."""
    attending = tournament.attending(round_.number)
    waiting = {
        name
        for pair, games in round_.meetings.items()
        for name in pair
        if not any(game.is_finished for game in games)
    }
    for player in tournament.players:
        if player.name in waiting and player.name not in attending:
            yield _departure(round_, f'still seats "{player.name}"', is_warning=player.active)
        elif player.name in attending and player.name not in round_.present:
            yield _departure(round_, f'has no board for "{player.name}"', is_warning=False)


def _from_avoidances(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    for rule in tournament.rules.avoidances:
        for game in round_.games if round_.number in rule.rounds else ():
            if not game.is_finished and game.pair.issubset(rule.players):
                yield _departure(round_, f'has "{game.white}" meet "{game.black}"')


def _from_tables(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    boards = {
        name: game.board for game in round_.games if not game.is_finished for name in game.pair
    }
    for name, table in tournament.rules.tables:
        if boards.get(name, table) != table:
            yield Notice(
                f'round {round_.number} is posted with "{name}" on board {boards[name]};'
                " `schweizer amend --move` changes that"
            )


def _departure(round_: Round, what: str, is_warning: bool = True) -> Notice:
    advice = "; `schweizer amend` changes that" if round_.has_open_games else ""
    message = f"the posted round {round_.number} differs: it {what}{advice}"
    return Notice(message, is_warning=is_warning)
