"""Puts the pages together as one application."""

import secrets
from typing import Any

from flask import Flask, abort, current_app, g, request, url_for
from werkzeug.exceptions import HTTPException

from schweizer.errors import SchweizerError
from schweizer.event.status import Duty
from schweizer.model.games import Result
from schweizer.systems import system_of
from schweizer.views import markup
from schweizer.views.report.pairings import result_text
from schweizer.web import access, assets, desk, forms, games, problems, public, results, wording
from schweizer.web.club import series_key
from schweizer.web.context import UPLOAD_LIMIT, Hall, Role, hall, role

_SHARED_OPTIONS = ("undefined", "trim_blocks", "lstrip_blocks", "finalize", "auto_reload", "loader")


def create_app(served: Hall) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["schweizer"] = served
    app.config.update(
        MAX_CONTENT_LENGTH=UPLOAD_LIMIT,
        MAX_FORM_MEMORY_SIZE=UPLOAD_LIMIT,
        PROVIDE_AUTOMATIC_OPTIONS=False,
        # The session only carries a message from a change to the page that follows it.
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME=f"schweizer-{served.port}-messages",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    _equip_templates(app, served)
    app.before_request(access.guard)
    app.before_request(_find_event)
    app.after_request(access.add_headers)
    app.url_defaults(_stay_in_event)
    app.context_processor(_page_facts)
    app.register_error_handler(HTTPException, problems.refused)
    app.register_error_handler(SchweizerError, problems.failed)
    app.register_error_handler(OSError, problems.failed)
    for pages in (assets, public, games, results, desk):
        app.register_blueprint(pages.blueprint)
    return app


def _equip_templates(app: Flask, served: Hall) -> None:
    shared = markup.environment("schweizer.web", "schweizer.views.viewer")
    app.jinja_options = {name: getattr(shared, name) for name in _SHARED_OPTIONS}
    app.jinja_env.filters.update(shared.filters)
    app.jinja_env.globals.update(asset_url=assets.asset_url, hall=served, Role=Role, role=role)
    app.jinja_env.filters.update(
        token=forms.token, worded=wording.worded, names=wording.names, result=result_text
    )
    app.jinja_env.globals.update(
        new_once=forms.new_once,
        upload_limit=UPLOAD_LIMIT,
        result_names=results.RESULT_NAMES,
        Result=Result,
        Duty=Duty,
        entry_text=wording.entry_text,
        system_of=system_of,
        series_key=series_key,
    )


def _find_event() -> None:
    """The version is taken before any reading, so that a page is never older than it says."""
    key = (request.view_args or {}).pop("event", None)
    found = None if key is None else hall().folder.section(key)
    if found is not None:
        g.section, g.version = found, found.version()
        return
    g.version = hall().folder.version()
    if key is not None:
        abort(404, "There is no such event here. Its file may have been moved or renamed.")


def _stay_in_event(endpoint: str, values: dict[str, Any]) -> None:
    """Lets `url_for` leave out the event that the page is about."""
    if "section" in g and current_app.url_map.is_endpoint_expecting(endpoint, "event"):
        values.setdefault("event", g.section.key)


def _page_facts() -> dict[str, object]:
    return {
        "section": g.get("section"),
        "version": g.get("version", ""),
        "version_url": url_for("assets.version"),
    }
