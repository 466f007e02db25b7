"""What 300 phones cost `schweizer serve`, and whether the director has to wait for them.

    python -m tests.benchmarks.phones [SECONDS [PLAYERS...]]

Each phone does what its page's script does: every five seconds it asks for the version, and for
the page if that has changed. Seven in ten show one player's board, and the rest the pairings or the
standings. The director saves a result every two seconds, so that every phone's page is always due.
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


class Hall:
    def __init__(self, process, address, games):
        self.process, self.port, self.games = psutil.Process(process.pid), address.port, games
        self.entry = f"{address.path}?{address.query}"
        self.seen = {}
        self.names = [name for game in games for name in (game.white, game.black)]

    async def ask(self, path, form=None, cookie=""):
        """The head and the body of the answer. Like a phone after a pause, it connects anew."""
        body = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Encoding: gzip",
            "Connection: close",
            f"Cookie: {cookie}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join([*lines, "", body]).encode())
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        assert int(head.split()[1]) < 400, head
        return head.decode(), answer

    async def phone(self, number, until):
        name = self.names[number % len(self.names)]
        pages = (
            [f"/?q={quote(name)}"] * 7 + ["/event/open/pairings"] + ["/event/open/standings"] * 2
        )
        page = pages[number % 10]
        poll = "/version" if page.startswith("/?") else "/version/open"
        async for _ in turns(INTERVAL * number / PHONES, until):
            if (await self.ask(poll))[1] != self.seen.get(number):
                html = gzip.decompress((await self.ask(page))[1])
                self.seen[number] = re.search(b'data-version="(.*?)"', html)[1]

    async def director(self, until):
        """The seconds that each save took."""
        head, _ = await self.ask(self.entry)
        cookie = head.partition("Set-Cookie: ")[2].partition(";")[0]
        times = []
        async for _ in turns(0, until, SECONDS_A_RESULT):
            game = self.games.pop()
            token = json.dumps([game.round, game.white, game.black, game.place])
            form = {"game": token, "seen": "*", "result": "1-0", "return": "desk"}
            start = time.perf_counter()
            await self.ask("/results/open/result", form, cookie)
            times.append(time.perf_counter() - start)
        return times

    async def run(self, seconds, phones, with_results):
        """The server's share of one core, and the times of the saves."""
        start, used = time.monotonic(), sum(self.process.cpu_times()[:2])
        tasks = [self.phone(number, start + seconds) for number in range(phones)]
        if with_results:
            tasks.append(self.director(start + seconds))
        saves = (await asyncio.gather(*tasks))[-1]
        return (sum(self.process.cpu_times()[:2]) - used) / (time.monotonic() - start), saves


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
            asyncio.run(hall.run(INTERVAL, 0, with_results=True))
            _, alone = asyncio.run(hall.run(seconds, 0, with_results=True))
            asyncio.run(hall.run(INTERVAL, PHONES, with_results=False))
            quiet, _ = asyncio.run(hall.run(seconds, PHONES, with_results=False))
            busy, crowded = asyncio.run(hall.run(seconds, PHONES, with_results=True))
        finally:
            server.terminate()
    saves = (
        f"{1000 * statistics.median(t):.0f} ms, at most {1000 * max(t):.0f}"
        for t in (alone, crowded)
    )
    row(players, f"{quiet:.0%}", f"{busy:.0%}", *saves)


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
