"""Puts the pages together as one application."""

from typing import Any

from flask import Flask, abort, current_app, g, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from schweizer.errors import SchweizerError
from schweizer.views import markup
from schweizer.web import access, assets, public
from schweizer.web.context import Hall, Role, hall, role

UPLOAD_LIMIT = 20 * 2**20
_SHARED_OPTIONS = ("undefined", "trim_blocks", "lstrip_blocks", "finalize", "auto_reload")


def create_app(served: Hall) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["schweizer"] = served
    app.config.update(MAX_CONTENT_LENGTH=UPLOAD_LIMIT, PROVIDE_AUTOMATIC_OPTIONS=False)
    shared = markup.environment("schweizer.web")
    app.jinja_options = {name: getattr(shared, name) for name in _SHARED_OPTIONS}
    app.jinja_env.filters.update(shared.filters)
    app.jinja_env.globals.update(asset_url=assets.asset_url, hall=served, Role=Role, role=role)
    app.before_request(access.guard)
    app.before_request(_find_event)
    app.after_request(access.add_headers)
    app.url_defaults(_stay_in_event)
    app.context_processor(_page_facts)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(SchweizerError, _unreadable)
    app.register_error_handler(OSError, _unreadable)
    for blueprint in (assets.blueprint, public.blueprint):
        app.register_blueprint(blueprint)
    return app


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


def _refusal(error: HTTPException) -> tuple[str, int]:
    page = render_template("problem.html", heading=error.name, text=error.description)
    return page, error.code or 500


def _unreadable(error: Exception) -> tuple[str, int]:
    """The cause may quote any line of the file, so it is not for the players."""
    text = "The director can see why. This page comes back by itself once it is mended."
    return render_template("problem.html", heading="This event cannot be shown", text=text), 409
