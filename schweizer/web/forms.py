"""What every change has in common: it is made once, can be undone, and is answered the same way.

A plain form gets a redirect, or a page that holds what was typed. Our script gets JSON.
"""

import functools
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar
from urllib.parse import quote, unquote, urljoin

from flask import abort, current_app, flash, g, jsonify, redirect, render_template, request
from werkzeug.wrappers import Response

from schweizer.api.director import DirectedEvent, Edit, Reversal
from schweizer.errors import ChangedError, Notice
from schweizer.event.change import Change, Retyped, stamp
from schweizer.web.context import section
from schweizer.web.folder import Section
from schweizer.web.wording import worded, worth_showing

_P = ParamSpec("_P")
_T = TypeVar("_T")

_MOST_REMEMBERED = 500
# They travel in a cookie, which holds 4 kB.
_MOST_MESSAGES, _LONGEST_MESSAGE = 5, 400


class Message(NamedTuple):
    """`kind` is the class of its notice: "good", "note", "warn" or "bad"."""

    kind: str
    text: str


class Answer(NamedTuple):
    """A button beside a message. It sends the same form again, with this as its `answer`."""

    label: str
    value: str


SURE = Answer("Yes, save it so", "sure")


class Done(NamedTuple):
    """A change that is saved. With no address to go `to`, the visitor stays on the form's page.

    `undo` names the change to `take_back`.
    """

    messages: list[Message]
    to: str | None = None
    answer: Answer | None = None
    undo: str | None = None


class _Undoable(NamedTuple):
    """`page` is the one that the change has led away from."""

    reversals: list[tuple[Section, Reversal]]
    text: str
    page: str | None


class Recent(Generic[_T]):
    """The last few things that requests have left for later ones."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._kept: OrderedDict[str, _T] = OrderedDict()

    def keep(self, key: str, value: _T) -> _T:
        """Returns the earlier one, if the key has one."""
        with self._lock:
            value = self._kept.setdefault(key, value)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
            return value

    def get(self, key: str) -> _T | None:
        return self._kept.get(key)


def recent(name: str, most: int = _MOST_REMEMBERED) -> Recent[Any]:
    kept: Recent[Any] = current_app.extensions.setdefault(name, Recent(most))
    return kept


def action(view: Callable[[], Done]) -> Callable[[], Response]:
    """For a view that changes something. A form with a `once` field takes effect only once."""

    @functools.wraps(view)
    def answered() -> Response:
        if "once" not in request.form:
            return _answer(_undoably(view))
        uploads = [upload.filename for upload in request.files.values()]
        form = stamp((request.path, list(request.form.items(multi=True)), uploads))
        turn, receipts = recent("receipts").keep(form, (threading.Lock(), []))
        with turn:
            if not receipts:
                receipts.append(_undoably(view))
        return _answer(receipts[0])

    return answered


def edit(change: Edit[_P, _T], *values: _P.args, **named: _P.kwargs) -> _T:
    """Makes an edit to the page's event."""
    return edit_in(section(), change, *values, **named)


def edit_in(own: Section, change: Edit[_P, _T], *values: _P.args, **named: _P.kwargs) -> _T:
    outcome, reversal = event(own).edit_reversibly(change, *values, **named)
    if reversal is not None:
        g.setdefault("reversals", []).insert(0, (own, reversal))
    return outcome


def take_back(undo: str) -> Done:
    found: _Undoable | None = recent("changes").get(undo)
    if found is None:
        raise ChangedError("this can no longer be undone", code="overtaken")
    for own, reversal in found.reversals[1:]:
        own.event.revert(reversal, is_trial=True)
    _revert(found.reversals)
    return done(f"Undone: “{found.text}”", to=found.page)


def _undoably(view: Callable[[], Done]) -> Done:
    """A change to several events that fails in one is made in none."""
    try:
        outcome = view()
    except Exception:
        _revert(g.pop("reversals", []))
        raise
    if not (reversals := g.pop("reversals", [])):
        return outcome
    page = _form_page() if outcome.to else None
    recent("changes").keep(undo := new_once(), _Undoable(reversals, outcome.messages[0].text, page))
    return outcome._replace(undo=undo)


def _revert(reversals: Iterable[tuple[Section, Reversal]]) -> None:
    for own, reversal in reversals:
        own.event.revert(reversal)


def done(text: str | None, change: Change | None = None, to: str | None = None) -> Done:
    """What the file's own text gives cause for is shown on the Round page, and not each time."""
    if change is not None and change.backup is not None:
        text = f"{text} The file as it was is kept as {change.backup.name}."
    messages = [Message("good", text)] if text else []
    return Done(messages + warnings(change.notices if change else ()), to)


def warnings(notices: Iterable[Notice]) -> list[Message]:
    news = (n for n in worth_showing(notices) if n not in g.get("known_notices", ()))
    return [Message("warn" if n.is_warning else "note", worded(n.problem)) for n in news]


def event(own: Section | None = None) -> DirectedEvent:
    """The one that a form is about to change."""
    own = own or section()
    # Through the section, so that a reading which the phones have begun is not made twice.
    g.known_notices = own.read().reading_notices
    return own.event


def refusal(text: str, status: int, answer: Answer | None = None) -> tuple[Response | str, int]:
    if _is_from_script():
        return jsonify(messages=[Message("bad", text)], answer=answer), status
    typed = list(request.form.items(multi=True)) if status in (422, 503) else []
    page = render_template(
        "refused.html", text=text, typed=typed, answer=answer, back=_form_page(), version=""
    )
    return page, status


def is_sure() -> bool:
    return request.form.get("answer") == SURE.value


def new_once() -> str:
    return secrets.token_urlsafe(9)


def token(name: str) -> str:
    """A name as a form's value. A page shows control characters in another way, and cannot."""
    return quote(name, safe=" ,")


def named(field: str) -> str:
    return unquote(request.values[field])


def all_named(field: str) -> list[str]:
    return [unquote(name) for name in request.values.getlist(field)]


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
        return jsonify(outcome._asdict())
    if outcome.undo:
        flash(outcome.undo, "undo")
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
    pages = (urljoin(origin, page) for page in (request.args.get("from"), request.referrer) if page)
    return next((page for page in pages if page.startswith(origin) and page.isprintable()), "/")
