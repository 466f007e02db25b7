"""What every page loads: the stylesheet, the scripts, and the version that it polls."""

import hashlib
from functools import cache
from importlib.resources import files

from flask import Blueprint, Response, abort, g, url_for

from schweizer.views import viewer
from schweizer.views.markup import stylesheet

blueprint = Blueprint("assets", __name__)

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@blueprint.get("/static/<name>")
def asset(name: str) -> Response:
    if name not in _assets():
        abort(404)
    # The address changes with the content.
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(_assets()[name], mimetype=_TYPES[name.rpartition(".")[2]], headers=headers)


@blueprint.get("/version")
@blueprint.get("/version/<event>")
def version() -> Response:
    return Response(g.version, mimetype="text/plain")


def asset_url(name: str) -> str:
    return url_for("assets.asset", name=name, v=_stamp(name))


@cache
def _stamp(name: str) -> str:
    return hashlib.blake2s(_assets()[name], digest_size=4).hexdigest()


@cache
def _assets() -> dict[str, bytes]:
    """The files in static/. Those that are CSS are joined to the documents' as style.css."""
    found = {file.name: file.read_bytes() for file in (files(__package__) / "static").iterdir()}
    own_styles = [found.pop(name) for name in sorted(found) if _is_for_all(name)]
    shared = f"{stylesheet()}\n{stylesheet(('games',))}".encode()
    found["games.js"] = viewer.script().encode() + found["games.js"]
    served = {name: data for name, data in found.items() if name.rpartition(".")[2] in _TYPES}
    return served | {"style.css": b"\n".join([shared, *own_styles])}


def _is_for_all(name: str) -> bool:
    return name.endswith(".css") and name != "noscript.css"
