"""Who may do what. Every request passes through here before any page sees it."""

import secrets
from urllib.parse import urlencode, urlsplit

from flask import abort, g, redirect, request
from werkzeug.wrappers import Response

from schweizer.web.context import Role, hall

# By blueprint. One that is not named here is the director's alone.
_OPEN_TO = {
    "assets": Role.PLAYER,
    "public": Role.PLAYER,
    "games": Role.PLAYER,
    "results": Role.HELPER,
}
_READING = ("GET", "HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline';"
        " img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NO_KEY = {
    Role.HELPER: "Entering results needs the helpers' address. Ask the director for today's.",
    Role.DIRECTOR: (
        "This page is the director's. Open the director's address that Schweizer showed when it"
        " started: it is new at each start."
    ),
}
_OLD_KEY = {
    Role.HELPER: (
        "Schweizer has been started again, and that gave the helpers a new address. Ask the"
        " director for it, or scan the new code, and this page goes on."
    ),
    Role.DIRECTOR: (
        "Schweizer has been started again, and that gave it a new director's address. Open the one"
        " that its window shows now, in this browser, and this page goes on. Nothing that was"
        " saved is lost."
    ),
}
_COOKIE_SECONDS = 30 * 24 * 3600


def guard() -> Response | None:
    if not _is_our_host():
        abort(400, "Schweizer does not answer to this name. Use an address that it showed.")
    if request.method not in _READING and not _is_from_our_page():
        abort(403, "This request came from another site, so nothing was changed.")
    g.role = _role_of_cookies()
    if request.method == "GET" and (granted := _role_of_key(request.args.get("key", ""))):
        return _exchange_key(granted)
    needed = role_needed(request.endpoint, request.method)
    if g.role < needed:
        abort(403, _why_not(needed))
    return None


def _why_not(needed: Role) -> str:
    """Whoever has a cookie that does not fit was let in before the last start."""
    former = [r for r in hall().keys if r >= needed and _cookie_name(r) in request.cookies]
    return _OLD_KEY[max(former)] if former else _NO_KEY[needed]


def role_needed(endpoint: str | None, method: str) -> Role:
    """With no endpoint there is no page, which anyone may be told."""
    if endpoint is None:
        return Role.PLAYER
    needed = _OPEN_TO.get(endpoint.partition(".")[0], Role.DIRECTOR)
    if needed is Role.PLAYER and method not in _READING:
        return Role.DIRECTOR
    return needed


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Back must not bring up a round as it once was.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _is_our_host() -> bool:
    """A page from elsewhere can point its own name at this machine, but cannot change it."""
    try:
        named = urlsplit(f"//{request.headers.get('Host', '')}")
        return named.username is None and named.hostname in hall().hosts()
    except ValueError:
        return False


def _is_from_our_page() -> bool:
    """Browsers name the origin of every POST. A program that names none holds the key itself."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        return False
    own = f"http://{request.headers['Host']}"
    if "Origin" in request.headers:
        return request.headers["Origin"] == own
    return request.headers.get("Referer", f"{own}/").startswith(f"{own}/")


def _cookie_name(role: Role) -> str:
    # Cookies go to every port of a host, and two desks may run side by side.
    return f"schweizer-{hall().port}-{role.name.lower()}"


def _role_of_key(given: str) -> Role:
    keys = hall().keys.items()
    matching = (role for role, key in keys if secrets.compare_digest(given.encode(), key.encode()))
    return max(matching, default=Role.PLAYER)


def _role_of_cookies() -> Role:
    return max(_role_of_key(request.cookies.get(_cookie_name(role), "")) for role in hall().keys)


def _exchange_key(granted: Role) -> Response:
    """The key leaves the address, which may be on a projector."""
    rest = [(name, value) for name, value in request.args.items(multi=True) if name != "key"]
    query = f"?{urlencode(rest)}" if rest else ""
    response = redirect(f"{request.base_url}{query}", 303)
    response.set_cookie(
        _cookie_name(granted), hall().keys[granted], _COOKIE_SECONDS, httponly=True, samesite="Lax"
    )
    return response
