"""A browser's tab with no script: it sends a page's own forms, however old the page has become."""

import io
from html.parser import HTMLParser

import jinja2
from werkzeug.datastructures import MultiDict

from schweizer.web.app import create_app
from schweizer.web.context import Hall, Role
from schweizer.web.folder import Folder

ORIGIN = "http://localhost"


class _Compiled(jinja2.BytecodeCache):
    """Compiling the templates anew for each application would take most of the tests' time."""

    def __init__(self):
        self._kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self._kept.get(bucket.key)

    def dump_bytecode(self, bucket):
        self._kept[bucket.key] = bucket.code


COMPILED = _Compiled()


class Desk:
    def __init__(self, path, **events):
        for name, text in events.items():
            (path / f"{name}.pgn").write_bytes(text.encode())
        self.path = path
        self.hall = Hall(Folder(path), 80, lambda: ["localhost"])
        self.app = create_app(self.hall)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = COMPILED

    def client(self, role=Role.DIRECTOR):
        client = self.app.test_client()
        if role is not Role.PLAYER:
            client.get(f"/?key={self.hall.keys[role]}")
        return client

    def open(self, address, role=Role.DIRECTOR):
        client = self.client(role)
        return Tab(client, client.get(address, follow_redirects=True))

    def text(self, event="cup"):
        return (self.path / f"{event}.pgn").read_text("utf-8")

    def files(self):
        return {file.name: file.read_bytes() for file in self.path.iterdir() if file.is_file()}


class Tab(HTMLParser):
    """`text` is what the page says. Following a link or pressing a button gives the next page."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.status, self.html = client, response.status_code, response.text
        self.address = response.request.url
        self._words, self._links, self._buttons = [], [], []
        self._form = self._labelled = self._select = None
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def follow(self, label, nth=0):
        link = [link for link in self._links if link["label"].strip().startswith(label)][nth]
        return Tab(self.client, self.client.get(link["href"], follow_redirects=True))

    def press(self, caption, nth=0, /, **typed):
        button = [b for b in self._buttons if b["label"].strip().startswith(caption)][nth]
        form = button["form"]
        fields = MultiDict(form["fields"])
        for name, value in typed.items():
            assert name in form["names"], f"the form has no field {name}"
            fields.setlist(name, value if isinstance(value, list) else [value])
        if "name" in button:
            fields.add(button["name"], button["value"])
        if form.get("method") != "post":
            response = self.client.get(form["action"], query_string=fields, follow_redirects=True)
            return Tab(self.client, response)
        headers = {"Origin": ORIGIN, "Referer": self.address}
        response = self.client.post(form["action"], data=fields, headers=headers)
        if response.location:
            response = self.client.get(response.location, follow_redirects=True)
        return Tab(self.client, response)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "form":
            self._form = given | {"fields": [], "names": set()}
        elif tag in ("a", "button"):
            self._labelled = given | {"label": given.get("aria-label", ""), "form": self._form}
            (self._links if tag == "a" else self._buttons).append(self._labelled)
        elif tag in ("input", "select", "textarea") and "name" in given:
            self._form["names"].add(given["name"])
            self._select = given["name"] if tag == "select" else None
            is_left_out = (
                given.get("type") in ("checkbox", "radio", "file") and "checked" not in given
            )
            if not is_left_out and "disabled" not in given:
                self._form["fields"].append((given["name"], given.get("value") or ""))
            self._is_first_option = True
        elif tag == "option" and self._select and ("selected" in given or self._is_first_option):
            self._form["fields"][-1] = self._select, given["value"]
            self._is_first_option = False

    def handle_endtag(self, tag):
        if tag in ("a", "button"):
            self._labelled = None
        if tag == "select":
            self._select = None
        if tag in ("td", "th", "p", "h1", "h2", "li", "option", "button"):
            self._words.append(" ")

    def handle_data(self, data):
        self._words.append(data)
        if self._labelled is not None:
            self._labelled["label"] += data


def upload(name, data):
    return io.BytesIO(data.encode() if isinstance(data, str) else data), name
