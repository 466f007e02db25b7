"""Every command and page on a large open and on ten times its field, and both sides of each limit.

python -m tests.benchmarks.scale
"""

import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from schweizer import Event
from schweizer.web.app import create_app
from schweizer.web.context import Hall, Role
from schweizer.web.folder import Folder
from tests.benchmarks.common import SCHWEIZER, heading, measure, row, timed
from tests.helpers import game

USUAL = 200
GENERATE = "generate e.pgn --players {size} --rounds 9 --seed 1 --forfeits 0.02 --byes 0.02"
# By their labels. Each is run on fresh copies of e.pgn, of posted.pgn, which has a tenth round
# posted, and of the start list.
COMMANDS = {
    "new": "new new.pgn --players list.csv",
    "enter": "enter e.pgn list.csv",
    "players": "players e.pgn",
    "pair": "pair e.pgn out.pgn",
    "pair --append": "pair e.pgn --append",
    "boards": "boards posted.pgn",
    "result": "result posted.pgn 1=1-0",
    "amend": "amend posted.pgn --absent {name}",
    "add": "add e.pgn Debug 1",
    "retract": "retract posted.pgn Rounds",
    "undo": "undo posted.pgn",
    "explain": "explain e.pgn",
    "explain NAME": "explain e.pgn {name}",
    "explain --tiebreaks": "explain e.pgn {name} --tiebreaks",
    "standings": "standings e.pgn --crosstable",
    "rate": "rate e.pgn",
    "rate --compare": "rate e.pgn --compare",
    "report": "report e.pgn out.html",
    "convert": "convert e.pgn out.trf",
    "convert --games": "convert e.pgn out.pgn --games",
    "check": "check e.pgn",
    "seed": "seed e.pgn --groups 4x{quarter}",
    "simulate": "simulate --players {size} --rounds 9 --events 4",
}
PAGES = {
    "Events": "/desk/",
    "Players": "/desk/posted/players",
    "A player": "/desk/posted/player?name=Player+{name}",
    "Members": "/desk/posted/members",
    "Round": "/desk/posted/round",
    "Why this board": "/desk/posted/why?round=10&name=Player+{name}",
    "Standings": "/desk/posted/standings",
    "Settings": "/desk/posted/settings/",
    "Export": "/desk/posted/export",
    "Print": "/desk/posted/print?show=pairings&show=slips&show=crosstable",
    "A helper's results": "/results/posted/",
    "A phone's board": "/event/posted/?q=Player+{name}",
    "A phone's crosstable": "/event/posted/crosstable",
    "The wall": "/wall",
}
MEMORY_CAP, TIME_CAP = 2**31, 60


def entrants(count, width=1):
    return "".join(f'%new "{number:0{width}}"\n' for number in range(count))


def rounds(count):
    return "".join(game("A", "B", round=number, Board=1) for number in range(1, count + 1))


LIMITS = {
    "10,000 players": (entrants(10_000), entrants(10_001)),
    "1,000 rounds": (rounds(999), rounds(1000)),
    "1,000 characters": (entrants(1000, 1000), entrants(1000, 1001)),
    "A weight of 10⁹": (entrants(100) + "%Rank 1e9", entrants(100) + "%Rank 1.1e9"),
}


def fields_of(size):
    return {"size": size, "quarter": size // 4, "name": f"{7:0{len(str(size))}}"}


def run(command, size, folder):
    words = command.format(**fields_of(size)).split()
    return measure([*SCHWEIZER, *(folder / w if "." in w and w[0].isalpha() else w for w in words)])


def commands(size, folder):
    """Leaves the files in the folder of that size."""
    (files := folder / str(size)).mkdir()
    usages = [run(GENERATE, size, files)]
    add_inputs(files)
    for index, command in enumerate(COMMANDS.values()):
        usages.append(run(command, size, shutil.copytree(files, folder / f"{size}-{index}")))
    return usages


def add_inputs(files):
    """Makes the others from the generated e.pgn."""
    text = (files / "e.pgn").read_text()
    (files / "e.pgn").write_text(text.replace('%Rounds "9"\n', ""))
    (files / "posted.pgn").write_text(text.replace('%Rounds "9"', '%Rounds "10"'))
    event = Event(files / "posted.pgn")
    event.pair()
    entries = (f"{player.name},{player.rating + 1}\n" for player in event.tournament.players)
    (files / "list.csv").write_text("".join(["Name,Rating\n", *entries]))


def page(address, size, folder):
    """The seconds and kilobytes of a new server's first answer, for which it reads the file."""
    (served := folder / f"served-{size}").mkdir(exist_ok=True)
    shutil.copy(folder / str(size) / "posted.pgn", served)
    hall = Hall(Folder(served), 80, lambda: ["localhost"])
    client = create_app(hall).test_client()
    client.get(f"/version?key={hall.keys[Role.DIRECTOR]}")
    seconds, answer = timed(client.get, address.format(**fields_of(size)))
    assert answer.status_code == 200, (address, answer.status)
    return seconds, len(answer.data) / 1000


def capped(text, folder):
    (folder / "in.pgn").write_text(text)
    seconds, done = timed(
        lambda: subprocess.run(
            [*SCHWEIZER, folder / "in.pgn", "-"],
            capture_output=True,
            timeout=TIME_CAP,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
    )
    assert b"internal error" not in done.stderr, done.stderr
    return f"{'refused' if done.returncode else 'paired'} in {seconds:.1f} s"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        heading("Command", f"{USUAL} players", f"{10 * USUAL} players", "Times as long")
        usages = commands(USUAL, folder), commands(10 * USUAL, folder)
        for label, *both in zip(["generate", *COMMANDS], *usages, strict=True):
            shown = [f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB" for usage in both]
            row(f"`{label}`", *shown, f"{both[1].seconds / both[0].seconds:.1f}")
        heading("Page", f"{USUAL} players", f"{10 * USUAL} players", "Times as long")
        for label, address in PAGES.items():
            both = [page(address, size, folder) for size in (USUAL, 10 * USUAL)]
            shown = [f"{seconds:.2f} s, {kilobytes:.0f} kB" for seconds, kilobytes in both]
            row(label, *shown, f"{both[1][0] / both[0][0]:.1f}")
        heading("Limit", "At it", "Just past it")
        for limit, texts in LIMITS.items():
            row(limit, *(capped(text, folder) for text in texts))


if __name__ == "__main__":
    main()
