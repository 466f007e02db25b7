"""The tournament as one HTML page, with no scripts and nothing fetched from elsewhere."""

from dataclasses import replace
from importlib.resources import files
from itertools import groupby
from operator import attrgetter

import jinja2
import numpy as np
from markupsafe import Markup

from schweizer.formats.pgn.writer import bye_game
from schweizer.formats.spelling import plain
from schweizer.model.bracket import Bracket
from schweizer.model.tournament import BYE_NAME, Tournament
from schweizer.ratings import ordo
from schweizer.ratings.pool import Options, Pool, period_of
from schweizer.standings import Standings
from schweizer.standings.sheet import Kind
from schweizer.views.report.charts import RatingChart, progress_chart, rating_chart
from schweizer.views.standings import line_numbers, points_text, round_cells
from schweizer.views.tables import cell_text, printable

_BOARD = attrgetter("board")
_OUTCOMES = {
    Kind.WIN: "won",
    Kind.DRAW: "drew",
    Kind.LOSS: "lost",
    Kind.FORFEIT_WIN: "won by forfeit",
    Kind.FORFEIT_LOSS: "forfeited",
    Kind.IN_PROGRESS: "to play",
    Kind.WON_BYE: "bye",
    Kind.REQUESTED_BYE: "bye",
    Kind.ABSENT: "absent",
}


def report_html(tournament: Tournament) -> str:
    standings = Standings(tournament)
    numbers = line_numbers(standings)
    current = tournament.current_round
    games = [*current.games, *map(bye_game, current.byes)] if current else []
    boards = {board: list(own) for board, own in groupby(sorted(games, key=_BOARD), key=_BOARD)}
    first_games = [(board, own[0]) for board, own in boards.items()]
    seats = [(g.white, n, "" if g.black == BYE_NAME else "White", g.black) for n, g in first_games]
    seats += [(g.black, n, "Black", g.white) for n, g in first_games if g.black != BYE_NAME]
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(cell_text(value)),
    )
    environment.filters["points"] = points_text
    folder = files(__name__)
    return environment.from_string((folder / "page.html").read_text("utf-8")).render(
        style=Markup((folder / "page.css").read_text("utf-8")),
        tournament=tournament,
        system=standings.tournament.settings.system.title,
        current=current,
        boards=boards,
        seats=sorted(seats, key=lambda seat: plain(seat[0])),
        standings=standings.table,
        codes=list(dict.fromkeys(standings.codes)),
        legend={tiebreak.code: tiebreak.name for tiebreak in standings.tiebreaks},
        numbers=numbers,
        cells={standing.name: round_cells(standing, numbers) for standing in standings.table},
        outcomes=_OUTCOMES,
        bracket=Bracket(tournament) if tournament.settings.system.eliminates else None,
        progress=progress_chart(standings.table),
        ratings=_ratings(tournament),
    )


def _ratings(tournament: Tournament) -> RatingChart | None:
    pool = Pool.of([period_of(tournament)])
    if len(pool.games) == 0:
        return None
    known = [player.rating for player in tournament.players if player.rating is not None]
    average = round(sum(known) / len(known)) if known else Options.average
    rated = ordo.rate(pool, Options())
    centred = replace(rated, ratings=rated.ratings - np.nanmean(rated.ratings) + average)
    return rating_chart(pool, centred, average)
