"""The numbers of a round's boards: in the order of its system, unless %table gives another."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from schweizer.errors import Notice
from schweizer.model.boards import board_numbers
from schweizer.model.games import Game, Round
from schweizer.model.pairing import Pairing
from schweizer.model.tournament import Tournament

BoardKey = Callable[[Game], tuple[int, ...]]


def at_tables(pairing: Pairing) -> Pairing:
    """The boards at their players' tables. Further games of a meeting stay on its board."""
    tournament = pairing.tournament
    begun = tournament.rounds[pairing.round - 1 : pairing.round]
    posted = {
        game.pair: game.board for round_ in begun if round_.has_results for game in round_.games
    }
    if not posted and not tournament.rules.tables:
        return pairing
    boards = {frozenset((board.white, board.black)): board for board in pairing.boards}
    tables = tables_of(boards, tournament)
    numbers = board_numbers({pair: posted.get(pair) or tables[pair] for pair in boards})
    moved = [replace(board, number=numbers[pair]) for pair, board in boards.items()]
    seats = {name: number for pair, number in numbers.items() for name in pair}
    notices = list(pairing.notices)
    if away := [name for name, table in tournament.rules.tables if seats.get(name, table) != table]:
        notices.append(
            Notice(
                "two %table lines clash, so {names:quoted} must play elsewhere",
                code="tables-clash",
                names=away,
            )
        )
    return replace(
        pairing, boards=tuple(sorted(moved, key=lambda board: board.number)), notices=tuple(notices)
    )


def in_order_of(meetings: Iterable[Iterable[str | None]]) -> BoardKey:
    """Any other game comes last."""
    places = {frozenset(sides): place for place, sides in enumerate(meetings)}
    return lambda game: (places.get(game.pair, len(places)),)


def numbered_in_order(round_: Round, key: BoardKey, tournament: Tournament) -> Round:
    """For a round that has come with no board numbers."""
    pairs = (game.pair for game in sorted(round_.games, key=key))
    numbers = board_numbers(tables_of(pairs, tournament))
    return replace(round_, games=tuple(replace(g, board=numbers[g.pair]) for g in round_.games))


def tables_of(
    pairs: Iterable[frozenset[str]], tournament: Tournament
) -> dict[frozenset[str], int | None]:
    """Each pair's table, if it has one. Of two, the lower is taken."""
    tables = dict(tournament.rules.tables)
    return {
        pair: min((tables[name] for name in pair & tables.keys()), default=None) for pair in pairs
    }
