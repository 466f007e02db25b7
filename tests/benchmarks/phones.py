"""What 300 phones cost `schweizer serve`, and whether the director has to wait for them.

    python -m tests.benchmarks.phones [SECONDS [PLAYERS...]]

Each phone does what its page's script does: every five seconds it asks for the version, and for
the page if that has changed. Seven in ten show one player's board, and the rest the pairings or the
standings. The director saves a result every two seconds, so that every phone's page is always due.
That column's share of a core includes the saves.
"""

import asyncio
import gzip
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import psutil

from schweizer import Event
from schweizer.formats.pgn.writer import tournament_pgn
from tests.benchmarks.common import SCHWEIZER, heading, row
from tests.benchmarks.pairing import history

PHONES = 300
INTERVAL = 5
SECONDS_A_RESULT = 2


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
        return await self.reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))


class Hall:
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
        count = 0
        async for _ in turns(INTERVAL * number / PHONES, until):
            count += 1
            if await browser.ask(poll) != browser.version:
                html = gzip.decompress(await browser.ask(page))
                browser.version = re.search(b'data-version="(.*?)"', html)[1]
        return count

    async def director(self, until):
        """The seconds that each save took."""
        await self.desk.ask(self.entry)
        times = []
        async for _ in turns(0, until, SECONDS_A_RESULT):
            game = self.games.pop()
            token = json.dumps([game.round, game.white, game.black, game.place])
            form = {"game": token, "seen": "*", "result": "1-0", "return": "desk"}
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
        alone = await self.director(time.monotonic() + seconds)
        # Every phone opens its page.
        await self.load(INTERVAL)
        quiet = await self.load(seconds)
        saving = self.director(time.monotonic() + seconds)
        busy, crowded = await asyncio.gather(self.load(seconds), saving)
        return f"{quiet:.0%}", f"{busy:.0%}", milliseconds(alone[1:]), milliseconds(crowded)


def milliseconds(times):
    return f"{1000 * statistics.median(times):.0f} ms, at most {1000 * max(times):.0f}"


def measure(folder, players, seconds):
    path = folder / "open.pgn"
    path.write_text(tournament_pgn(history(players, 5)))
    event = Event(path)
    event.pair()
    command = [*SCHWEIZER, "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = urlsplit(server.stdout.readline().decode().split()[-1])
            hall = Hall(server, address, list(event.boards().games))
            row(players, *asyncio.run(hall.figures(seconds)))
        finally:
            server.terminate()


def main(seconds=30, *sizes):
    heading(
        "Players",
        "Core, no news",
        "Core, a result every 2 s",
        "A save alone",
        "A save among phones",
    )
    for players in map(int, sizes or (200, 2000)):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), players, int(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
