"""The desk: what a result costs beside one reading of the file, and a hall full of phones.

python tests/benchmarks/desk.py [--players 200 2000] [--phones 300] [--seconds 30]
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
from common import SCHWEIZER, heading, row

from schweizer import Event
from schweizer.event import editor
from schweizer.web.app import create_app
from schweizer.web.context import Hall, Role
from schweizer.web.folder import Folder

ROUNDS = 9
SAVES = 20
REFRESH = 5
SECONDS_BETWEEN_RESULTS = 3


def last_round_paired(path, players):
    """Eight rounds are played by lot, and the ninth is on the wall."""
    lots, names = random.Random(1), [f"Player {number:04}" for number in range(players)]
    text = [f'%new "{name}" "{lots.randint(1000, 2600)}"\n' for name in names]
    for number in range(1, ROUNDS + 1):
        lots.shuffle(names)
        for board, (white, black) in enumerate(zip(names[::2], names[1::2], strict=True), 1):
            result = "*" if number == ROUNDS else lots.choice(["1-0", "1/2-1/2", "0-1"])
            tags = {"Event": "Open", "Site": "?", "Date": "????.??.??", "Round": number}
            tags |= {"White": white, "Black": black, "Result": result, "Board": board}
            text += [
                "\n",
                *(f'[{tag} "{value}"]\n' for tag, value in tags.items()),
                f"\n{result}\n",
            ]
    path.write_text("".join(text))
    Event(path).undo()
    Event(path).pair()
    return Event(path).boards().games


def result_form(game):
    named = json.dumps([game.round, game.white, game.black, game.place])
    return {"game": named, "seen": "*", "result": "1-0"}


def cpu(function, *arguments, **options):
    start = time.process_time()
    answer = function(*arguments, **options)
    assert getattr(answer, "status_code", 200) == 200, answer.text
    return 1000 * (time.process_time() - start)


def saving(folder, players):
    """Results one after the other, so that each includes the reading of what the last one left."""
    path = folder / "open.pgn"
    games, hall = last_round_paired(path, players), Hall(Folder(path), 80, lambda: ["localhost"])
    client = create_app(hall).test_client()
    client.get(f"/desk/open/round?key={hall.keys[Role.DIRECTOR]}", follow_redirects=True)
    readings, saves, headers = [], [], {"Accept": "application/json"}
    for game in games[:SAVES]:
        readings.append(cpu(Event(path).file.read))
        saves.append(
            cpu(client.post, "/results/open/result", data=result_form(game), headers=headers)
        )
    client.get("/desk/open/round")
    with counted_readings() as again:
        page = min(cpu(client.get, "/desk/open/round") for _ in range(3))
        for address in (
            "/",
            "/wall",
            "/results/open/",
            "/desk/open/players",
            "/desk/open/standings",
        ):
            cpu(client.get, address)
    read, save = statistics.median(readings), statistics.median(saves)
    row(players, f"{read:.1f}", f"{save:.1f}", f"{save / read:.2f}", f"{page:.1f}", len(again))


@contextmanager
def counted_readings():
    readings, read_source = [], editor.read_source
    editor.read_source = lambda *arguments: readings.append(1) or read_source(*arguments)
    yield readings
    editor.read_source = read_source


async def phone(port, number, until):
    """As its script does: it asks for the version, and for its own page when that has changed."""

    async def get(address):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(
            f"GET {address} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), head
        body = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        # A browser keeps its connection until the server closes it.
        closing.append(asyncio.create_task(close_after(reader, writer)))
        return body

    async def close_after(reader, writer):
        await reader.read()
        writer.close()

    closing, shown = [], None
    await asyncio.sleep(random.Random(number).uniform(0, REFRESH))
    while time.monotonic() < until:
        if (version := await get("/version/open")) != shown:
            await get(f"/event/open/?q=Player+{number:04}")
            shown = version
        await asyncio.sleep(REFRESH)
    await asyncio.gather(*closing)


def direct(address, games, until):
    """Enters a result now and then, and gives the milliseconds until each was confirmed."""
    waits = []
    while games and time.monotonic() + SECONDS_BETWEEN_RESULTS <= until:
        time.sleep(SECONDS_BETWEEN_RESULTS)
        desk = HTTPConnection(address.netloc)
        headers = {
            "Cookie": f"schweizer-{address.port}-director={address.query.removeprefix('key=')}",
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        start = time.perf_counter()
        desk.request("POST", "/results/open/result", urlencode(result_form(games.pop())), headers)
        assert desk.getresponse().status == 200
        waits.append(1000 * (time.perf_counter() - start))
        desk.close()
    return waits


async def crowd(server, address, players, phones, games, seconds):
    """The first refresh of each phone, which loads its page, is not measured."""
    until = time.monotonic() + 2 * REFRESH + seconds
    hall = asyncio.gather(*(phone(address.port, n % players, until) for n in range(phones)))
    await asyncio.sleep(2 * REFRESH if phones else 0)
    start, used = time.monotonic(), sum(server.cpu_times()[:2])
    waits = await asyncio.to_thread(direct, address, games, start + seconds)
    await asyncio.sleep(start + seconds - time.monotonic())
    share = (sum(server.cpu_times()[:2]) - used) / (time.monotonic() - start)
    await hall
    times = [f"{measure(waits):.0f}" if waits else "" for measure in (statistics.median, max)]
    row(players, phones, len(waits), f"{share:.0%}", *times)


def hall_of_phones(folder, players, phones, seconds):
    games = list(last_round_paired(folder / "open.pgn", players))
    command = [*SCHWEIZER, "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as serve:
        try:
            address = urlsplit(serve.stdout.readline().split()[-1].decode())
            server = psutil.Process(serve.pid)
            for count, results in ((0, games), (phones, []), (phones, games)):
                asyncio.run(crowd(server, address, players, count, results, seconds))
        finally:
            serve.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--phones", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        heading("Players", "Reading, ms", "Saving, ms", "Ratio", "Round page, ms", "Read again")
        for players in options.players:
            saving(Path(folder), players)
        heading("Players", "Phones", "Results", "Of one core", "Saving, median ms", "Slowest")
        for players in options.players if options.phones else []:
            hall_of_phones(Path(folder), players, options.phones, options.seconds)


if __name__ == "__main__":
    main()
