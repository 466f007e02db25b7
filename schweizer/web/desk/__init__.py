"""The director's pages. Each parses a request, makes one call to `event/`, and shows the answer."""

from flask import Blueprint

from schweizer.web.desk import (
    events,
    export,
    imports,
    members,
    players,
    rounds,
    settings,
    standings,
)

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
for _page in (events, players, imports, members, rounds, standings, settings, export):
    blueprint.register_blueprint(_page.blueprint)
