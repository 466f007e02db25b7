"""The real server on a folder of its own, with a browser in front of it."""

from contextlib import ExitStack

import pytest

from schweizer import Event
from schweizer.web.server import Server
from tests.helpers import story
from tests.web.tabs import COMPILED


class Hall:
    def __init__(self, browser, path):
        self.path, self.faults, self.running = path, [], ExitStack()
        self.context = browser.new_context()
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("console", self._note)
        self.start(0)

    def start(self, port):
        self.server = self.running.enter_context(Server(self.path, port=port))
        self.server.app.jinja_env.bytecode_cache = COMPILED

    def write(self, **events):
        for key, text in events.items():
            (self.path / f"{key}.pgn").write_text(text, "utf-8")

    def open(self, address="desk/", text=None, size=(1280, 800)):
        if text is not None:
            self.write(cup=text)
        self.context.request.get(self.server.hall.directors_address, max_redirects=0)
        page = self.context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(self.server.hall.players_address + address)
        # The cursor comes with the first frame, and a key that is typed before it is lost.
        page.evaluate("new Promise(requestAnimationFrame)")
        return page

    @property
    def event(self):
        return Event(self.path / "cup.pgn")

    @property
    def text(self):
        return (self.path / "cup.pgn").read_text("utf-8")

    @property
    def story(self):
        return story(self.event.tournament.with_posted_rounds())

    def _note(self, message):
        if "Content Security Policy" in message.text or "Error:" in message.text:
            self.faults.append(message.text)


@pytest.fixture
def hall(browser, tmp_path):
    pytest.importorskip("playwright.sync_api").expect.set_options(timeout=30_000)
    hall = Hall(browser, tmp_path)
    with hall.running:
        yield hall
        for page in hall.context.pages:
            # Chromium may never close a page that is on its way to another.
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto("about:blank")
        hall.context.close()
    assert hall.faults == []
