"""Where a posted round departs from the escape lines. No line changes a round that is posted."""

from collections.abc import Iterator

from schweizer.errors import Notice, quoted
from schweizer.model.games import BYE_NAME, ByeKind, Round
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of

_AMEND = "; `schweizer amend` changes that"


def departures(tournament: Tournament) -> Iterator[Notice]:
    """Those of the current round, while it can be amended."""
    current = system_of(tournament).current_round
    if current is not None and current.has_open_games:
        yield from _from_tables(current, tournament)
        if system_of(tournament).takes("absent"):
            yield from _from_attendance(current, tournament)
            yield from _from_avoidances(current, tournament)
            yield from from_fixed_boards(current, tournament)


def from_fixed_boards(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    """A board lapses if one of its players is away."""
    boards = [board for board in tournament.rules.fixed_boards if board.round == round_.number]
    if not boards:
        return
    attending = tournament.attending(round_.number)
    posted: set[tuple[str, str | None]] = {(m.white, m.black) for m in round_.meetings}
    posted |= {(bye.player, None) for bye in round_.byes if bye.kind is ByeKind.ALLOCATED}
    for board in boards:
        if attending.issuperset(board.players) and (board.white, board.black) not in posted:
            advice = _AMEND if round_.has_open_games else ""
            if (board.black, board.white) in posted:
                advice = "; `schweizer amend --reverse` changes the colours"
            what = f'has no board "{board.white}" - "{board.black or BYE_NAME}"'
            yield _departure(round_, what + advice)


def _from_attendance(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    """An entry or a withdrawal is mostly meant for the next round, and gets only a note."""
    attending = tournament.attending(round_.number)
    begun = {name for game in round_.games if game.is_finished for name in game.pair}
    seated = {name for game in round_.games for name in game.pair}
    seated |= {bye.player for bye in round_.byes if bye.kind is ByeKind.ALLOCATED}
    to_unseat = seated - begun - attending
    away = [player for player in tournament.players if player.name in to_unseat]
    if excused := [player.name for player in away if player.active]:
        yield _departure(round_, f"still seats {quoted(excused)}, absent or excused{_AMEND}")
    if removed := [player.name for player in away if not player.active]:
        yield _departure(round_, f"still seats {quoted(removed)}{_AMEND}", is_warning=False)
    to_seat = attending - round_.present
    if late := [player.name for player in tournament.players if player.name in to_seat]:
        yield _departure(round_, f"has no board for {quoted(late)}{_AMEND}", is_warning=False)


def _from_avoidances(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    rules = [
        set(rule.players) for rule in tournament.rules.avoidances if round_.number in rule.rounds
    ]
    for meeting in round_.meetings:
        if any(meeting.sides <= apart for apart in rules) and not meeting.has_results:
            yield _departure(round_, f'has "{meeting.white}" meet "{meeting.black}"{_AMEND}')


def _from_tables(round_: Round, tournament: Tournament) -> Iterator[Notice]:
    boards = {name: g.board for g in round_.games if not g.is_finished for name in g.pair}
    for name, table in tournament.rules.tables:
        if boards.get(name, table) != table:
            what = f'has "{name}" on board {boards[name]}; `schweizer amend --move` changes that'
            yield _departure(round_, what)


def _departure(round_: Round, what: str, is_warning: bool = True) -> Notice:
    return Notice(f"the posted round {round_.number} differs: it {what}", is_warning=is_warning)
