"""The desk: what a result costs beside one reading of the file, and a hall of 300 phones.

    python -m tests.benchmarks.desk [SECONDS [PLAYERS...]]

The field is in its ninth round. Each phone does what its page's script does: every five seconds it
asks for the version, and for the page if that has changed or if one of the last two polls brought
news. Seven in ten show one player's board, and the rest the pairings or the standings. For SECONDS
there is no news. Then for as long the director saves a result every two seconds. That column's
share of a core includes the saves.
"""

import asyncio
import gzip
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock
from urllib.parse import quote, urlencode, urlsplit

import psutil

from schweizer import Event
from schweizer.event.file import editor
from schweizer.web.app import create_app
from schweizer.web.context import Hall, Role
from schweizer.web.folder import Folder
from tests.benchmarks.common import SCHWEIZER, heading, row

ROUNDS = 9
SAVES = 10
PHONES = 300
INTERVAL = 5
EAGER_POLLS = 2
SECONDS_A_RESULT = 2
PAGES = ["/", "/wall", "/results/open/", "/desk/open/players", "/desk/open/standings"]


def open_games(path, players):
    """Writes eight rounds that were drawn by lot, and pairs the ninth."""
    lots, names = random.Random(1), [f"Player {number:04}" for number in range(players)]
    text = [f'%new "{name}" "{lots.randint(1000, 2600)}"\n' for name in names]
    for number in range(1, ROUNDS):
        lots.shuffle(names)
        for board, (white, black) in enumerate(zip(names[::2], names[1::2], strict=True), 1):
            result = lots.choice(["1-0", "1/2-1/2", "0-1"])
            tags = {"Event": "Open", "Site": "?", "Date": "????.??.??", "Round": number}
            tags |= {"White": white, "Black": black, "Result": result, "Board": board}
            header = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
            text.append(f"\n{header}\n{result}\n")
    path.write_text("".join(text))
    event = Event(path)
    event.pair()
    return list(event.boards().games)


def result_form(game):
    token = json.dumps([game.round, game.white, game.black, game.place])
    return {"game": token, "seen": "*", "result": "1-0"}


def cpu(function, *arguments, **options):
    """In milliseconds."""
    start = time.process_time()
    answer = function(*arguments, **options)
    assert getattr(answer, "status_code", 200) == 200, answer.text
    return 1000 * (time.process_time() - start)


def saving(path, games):
    """Results one after the other, so that each includes the reading of what the last one left."""
    hall = Hall(Folder(path), 80, lambda: ["localhost"])
    client = create_app(hall).test_client()
    client.get(f"/desk/open/round?key={hall.keys[Role.DIRECTOR]}", follow_redirects=True)
    readings, saves, headers = [], [], {"Accept": "application/json"}
    for _ in range(SAVES):
        readings.append(cpu(Event(path).file.read))
        form = result_form(games.pop())
        saves.append(cpu(client.post, "/results/open/result", data=form, headers=headers))
    client.get("/desk/open/round")
    with mock.patch.object(editor, "read_source", wraps=editor.read_source) as again:
        page = min(cpu(client.get, "/desk/open/round") for _ in range(3))
        for address in PAGES:
            cpu(client.get, address)
    read, save = statistics.median(readings), statistics.median(saves)
    return f"{read:.1f}", f"{save:.1f}", f"{save / read:.2f}", f"{page:.1f}", again.call_count


async def turns(offset, until, interval=INTERVAL):
    while time.monotonic() + (wait := (offset - time.monotonic()) % interval) < until:
        await asyncio.sleep(wait + 0.001)
        yield


class Browser:
    """Keeps its connection for as long as the server does."""

    def __init__(self, port):
        self.port, self.cookie, self.version = port, "", None
        self.reader = self.writer = None

    async def ask(self, path, form=None):
        body = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Encoding: gzip",
            f"Cookie: {self.cookie}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        request = "\r\n".join([*lines, "", body]).encode()
        try:
            return await self.exchange(request)
        except (ConnectionError, asyncio.IncompleteReadError):
            self.writer.close()
            self.writer = None
            return await self.exchange(request)

    async def exchange(self, request):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(request)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        assert int(head.split()[1]) < 400, head
        if not self.cookie and (cookie := re.search("Set-Cookie: (.*?);", head)):
            self.cookie = cookie[1]
        body = await self.reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        if "Connection: close" in head:
            self.writer.close()
            self.writer = None
        return body


class Crowd:
    def __init__(self, process, address, games):
        self.process, self.games = psutil.Process(process.pid), games
        self.entry = f"{address.path}?{address.query}"
        self.names = [name for game in games for name in (game.white, game.black)]
        self.desk, *self.phones = (Browser(address.port) for _ in range(PHONES + 1))

    async def phone(self, number, until):
        """How often it asked."""
        browser, name = self.phones[number], self.names[number % len(self.names)]
        documents = ["/event/open/pairings", "/event/open/standings", "/event/open/standings"]
        page = documents[number % 10] if number % 10 < 3 else f"/?q={quote(name)}"
        poll = "/version/open" if page in documents else "/version"
        count, expects_news = 0, 0
        async for _ in turns(INTERVAL * number / PHONES, until):
            count += 1
            if expects_news or await browser.ask(poll) != browser.version:
                html = gzip.decompress(await browser.ask(page))
                version = re.search(b'data-version="(.*?)"', html)[1]
                expects_news = (
                    EAGER_POLLS if version != browser.version else max(expects_news - 1, 0)
                )
                browser.version = version
        return count

    async def director(self, until):
        """The seconds that each save took."""
        await self.desk.ask(self.entry)
        times = []
        async for _ in turns(0, until, SECONDS_A_RESULT):
            form = result_form(self.games.pop())
            start = time.perf_counter()
            await self.desk.ask("/results/open/result", form)
            times.append(time.perf_counter() - start)
        return times

    async def load(self, seconds):
        """The server's share of one core. A server that falls behind is not flattered by that."""
        until, before = time.monotonic() + seconds, sum(self.process.cpu_times()[:2])
        polls = await asyncio.gather(*(self.phone(number, until) for number in range(PHONES)))
        used = sum(self.process.cpu_times()[:2]) - before
        return used / (sum(polls) * INTERVAL / PHONES)

    async def figures(self, seconds):
        alone = (await self.director(time.monotonic() + seconds / 2))[1:]
        # Every phone opens its page, and settles down.
        await self.load((1 + EAGER_POLLS) * INTERVAL)
        quiet = await self.load(seconds)
        saving = self.director(time.monotonic() + seconds)
        busy, crowded = await asyncio.gather(self.load(seconds), saving)
        ratio = statistics.median(crowded) / statistics.median(alone)
        return (
            f"{quiet:.0%}",
            f"{busy:.0%}",
            milliseconds(alone),
            milliseconds(crowded),
            f"{ratio:.2f}",
        )


def milliseconds(times):
    return f"{1000 * statistics.median(times):.0f} ms, at most {1000 * max(times):.0f}"


def among_phones(path, games, seconds):
    command = [*SCHWEIZER, "serve", path.parent, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = urlsplit(server.stdout.readline().decode().split()[-1])
            return asyncio.run(Crowd(server, address, games).figures(seconds))
        finally:
            server.terminate()


def main(seconds=40, *sizes):
    crowds = {}
    heading("Players", "Reading, ms", "Saving, ms", "Ratio", "Round page, ms", "Read again")
    for players in map(int, sizes or (200, 2000)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "open.pgn"
            games = open_games(path, players)
            row(players, *saving(path, games))
            crowds[players] = among_phones(path, games, int(seconds))
    heading(
        "Players", "Core, no news", "Core, results", "A save alone", "A save among phones", "Ratio"
    )
    for players, figures in crowds.items():
        row(players, *figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
