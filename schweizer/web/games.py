"""The games on their boards: those in progress, and any finished one move by move. No key."""

import gzip
import math
import time
from functools import partial

from flask import Blueprint, Response, abort, g, render_template, request, url_for

from schweizer.errors import SchweizerError
from schweizer.event.replay import GameKey, Recorded, recorded_games
from schweizer.views.report.documents import Documents
from schweizer.views.viewer import PIECES
from schweizer.web.broadcast import Shown
from schweizer.web.context import hall, section
from schweizer.web.diagrams import Moment, clock_text
from schweizer.web.editions import edition_of, readable
from schweizer.web.folder import Section
from schweizer.web.programme import events_on

blueprint = Blueprint("games", __name__)
blueprint.add_app_template_filter(clock_text, "clock")

# Any more boards than this are too small to read, and are listed by name.
_MOST_BOARDS = 24
_GAMES_A_PAGE = 30
# The boards' part of a wide screen, and a board with its names, as height over width.
_AREA_SHAPE, _BOARD_SHAPE = 0.65, 1.3


@blueprint.get("/games")
@blueprint.get("/event/<event>/games")
def overview() -> Response:
    """With no event named, it is the one that `play` plays, or the first that has moves."""
    version, live = _live_version(), _live_games()
    own: Section | None = g.get("section")
    with_moves = [] if own or hall().broadcast else _events_with_moves()
    own = own or next(iter(with_moves or hall().folder.sections()), None)
    event, finished = _what_is_readable(own)
    pages = max(math.ceil(len(finished) / _GAMES_A_PAGE), 1)
    page = min(max(request.args.get("page", 1, int), 1), pages)
    columns = _columns(min(len(live), _MOST_BOARDS))
    return _page(
        "overview",
        version,
        own=own,
        event=event,
        others=with_moves[1:],
        moments=[Moment(game) for game in live[:_MOST_BOARDS]],
        more=[game for game in live[_MOST_BOARDS:] if game.is_running],
        running=sum(game.is_running for game in live),
        columns=columns,
        finished=list(reversed(finished.items()))[(page - 1) * _GAMES_A_PAGE :][:_GAMES_A_PAGE],
        finished_count=len(finished),
        page=page,
        pages=pages,
    )


@blueprint.get("/event/<event>/games/<int:round>/<int:board>/<int:game>")
def game(round: int, board: int, game: int) -> Response:
    """`ply` is the number of moves made. Without it, a game in progress is followed."""
    version, own, place = _live_version(), section(), GameKey(round, board, game)
    running = (shown for shown in _live_games() if shown.place == place and shown.is_running)
    shown = next(running, None) or _finished(own, place)
    moment = Moment(shown, request.args.get("ply", None, int))
    event, _ = _what_is_readable(own)
    return _page("game", version if shown.is_running else "", own=own, event=event, moment=moment)


@blueprint.get("/games/version")
@blueprint.get("/event/<event>/games/version")
def poll() -> Response:
    return Response(g.version + _live_version(), mimetype="text/plain")


def _events_with_moves() -> list[Section]:
    """Those that are on come first."""
    sections = hall().folder.sections()
    in_order = dict.fromkeys([*events_on(sections), *sections])
    return [own for own in in_order if readable(own) and edition_of(own).has_moves]


def _recorded(own: Section) -> dict[GameKey, Recorded]:
    return own.once("recorded games", lambda: recorded_games(own.read()))


def _live_version() -> str:
    """Taken before the games are, so that a page is never older than it says."""
    broadcast = hall().broadcast
    if broadcast is None:
        return ""
    broadcast.watched_at = time.monotonic()
    return f" {broadcast.version}"


def _live_games() -> tuple[Shown, ...]:
    broadcast = hall().broadcast
    return broadcast.games if broadcast else ()


def _finished(own: Section, place: GameKey) -> Shown:
    found = _recorded(own).get(place)
    if found is None:
        abort(404, "There is no such game here. It may not have begun, or have no moves.")
    posted, read = found.game, partial(own.event.replay, found)
    return own.once(place, lambda: Shown(place, posted.white, posted.black, posted.result, read))


def _what_is_readable(own: Section | None) -> tuple[Documents | None, dict[GameKey, Recorded]]:
    """The games in progress go on being shown while someone is halfway through an edit."""
    if own is None:
        return None, {}
    try:
        edition = edition_of(own)
        return edition.event, edition.once("recorded games", partial(_recorded, own))
    except (SchweizerError, OSError):
        if hall().broadcast is None:
            raise
    return None, {}


def _columns(boards: int) -> int:
    """As many as make the boards largest, with all of them on a wide screen at once."""

    def width(columns: int) -> float:
        return min(1 / columns, _AREA_SHAPE / _BOARD_SHAPE / math.ceil(boards / columns))

    return max(range(1, boards + 1), key=width, default=1)


def _page(template: str, live_version: str, **values: object) -> Response:
    """With no `live_version`, the page changes only with the file."""
    html = render_template(
        f"games/{template}.html",
        version=g.version + live_version,
        version_url=url_for(".poll" if live_version else "assets.version"),
        is_live=bool(live_version),
        pieces=PIECES,
        **values,
    )
    if not request.accept_encodings["gzip"]:
        return Response(html)
    return Response(gzip.compress(html.encode(), 1), headers={"Content-Encoding": "gzip"})
