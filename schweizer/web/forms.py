"""What every change has in common: it is made once, and it is answered the same way.

A plain form gets a redirect, or a page that holds what was typed. Our script gets JSON.
"""

import functools
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from flask import abort, current_app, flash, g, jsonify, redirect, render_template, request
from werkzeug.wrappers import Response

from schweizer.api.director import DirectedEvent
from schweizer.errors import Notice
from schweizer.event.change import Change, Retyped, stamp
from schweizer.web.context import section
from schweizer.web.wording import worded, worth_showing

_MOST_REMEMBERED = 500
# They travel in a cookie, which holds 4 kB.
_MOST_MESSAGES, _LONGEST_MESSAGE = 5, 400


class Message(NamedTuple):
    """`kind` is the class of its notice: "good", "warn" or "bad"."""

    kind: str
    text: str


class Done(NamedTuple):
    """A change that is saved. With no address to go `to`, the visitor stays on the form's page."""

    messages: list[Message]
    to: str | None = None


class _Receipts:
    """The answers to the forms that were sent lately, for a double click or a reload."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_form: OrderedDict[str, tuple[threading.Lock, list[Done]]] = OrderedDict()

    def once(self, form: str, change: Callable[[], Done]) -> Done:
        with self._lock:
            turn, answers = self._by_form.setdefault(form, (threading.Lock(), []))
            if len(self._by_form) > _MOST_REMEMBERED:
                self._by_form.popitem(last=False)
        with turn:
            if not answers:
                answers.append(change())
            return answers[0]


def action(view: Callable[[], Done]) -> Callable[[], Response]:
    """For a view that changes something. A form with a `once` field takes effect only once."""

    @functools.wraps(view)
    def answered() -> Response:
        if "once" not in request.form:
            return _answer(view())
        uploads = [upload.filename for upload in request.files.values()]
        form = stamp((request.path, list(request.form.items(multi=True)), uploads))
        receipts: _Receipts = current_app.extensions.setdefault("receipts", _Receipts())
        return _answer(receipts.once(form, view))

    return answered


def done(text: str | None, change: Change | None = None, to: str | None = None) -> Done:
    """What the file's own text gives cause for is shown on the Round page, and not each time."""
    messages = [Message("good", text)] if text else []
    if change is not None:
        messages += warnings(change.notices)
        if change.backup is not None:
            messages.append(Message("good", f"The file as it was is kept as {change.backup.name}."))
    return Done(messages, to)


def warnings(notices: Iterable[Notice]) -> list[Message]:
    news = (n for n in worth_showing(notices) if n not in g.get("known_notices", ()))
    return [Message("warn", worded(notice.problem)) for notice in news]


def event() -> DirectedEvent:
    """The one that a form is about to change."""
    # Through the section, so that a reading which the phones have begun is not made twice.
    g.known_notices = section().read().reading_notices
    return section().event


def refusal(text: str, status: int) -> tuple[Response | str, int]:
    if _is_from_script():
        return jsonify(messages=[Message("bad", text)]), status
    typed = list(request.form.items(multi=True)) if status in (422, 503) else []
    page = render_template("refused.html", text=text, typed=typed, back=_form_page(), version="")
    return page, status


def new_once() -> str:
    return secrets.token_urlsafe(9)


def token(name: str) -> str:
    """A name as a form's value. A page shows control characters in another way, and cannot."""
    return quote(name, safe=" ,")


def named(field: str) -> str:
    return unquote(request.values[field])


def typed(field: str) -> str:
    return " ".join(request.values.get(field, "").split())


def number(field: str) -> int:
    """One that our own page has put there."""
    found = request.values.get(field, type=int)
    if found is None or not 0 <= found < 10**9:
        abort(400, "This address or form is incomplete. Go back, and try again from there.")
    return found


def edits(fields: Iterable[str]) -> dict[str, Retyped]:
    """What each field held when it was shown and what it holds now, for those that differ."""
    sent = (field for field in fields if field in request.form)
    texts = {field: Retyped(named(f"was-{field}"), typed(field)) for field in sent}
    return {
        field: text for field, text in texts.items() if " ".join(text.seen.split()) != text.wanted
    }


def _answer(outcome: Done) -> Response:
    if _is_from_script() and outcome.to is None:
        return jsonify(messages=outcome.messages)
    for kind, text in outcome.messages[:_MOST_MESSAGES]:
        flash(text[:_LONGEST_MESSAGE], kind)
    if _is_from_script():
        return jsonify(messages=[], to=outcome.to)
    return redirect(outcome.to or _form_page(), 303)


def _is_from_script() -> bool:
    return request.accept_mimetypes.best == "application/json"


def _form_page() -> str:
    """A second try comes from the refusal, which has no address of its own, and names the form."""
    origin = f"http://{request.headers.get('Host')}/"
    pages = (request.args.get("from", ""), request.referrer or "")
    return next((page for page in pages if page.startswith(origin) and page.isprintable()), "/")
