"""The direct path reads just what the general one does."""

import io
import random
import re
from dataclasses import astuple

import pytest

from schweizer import InputError
from schweizer.formats import migration
from schweizer.formats.pgn.commands import escapes
from schweizer.formats.pgn.entries.contents import read_contents
from schweizer.formats.pgn.scan import runs, scanner, window
from schweizer.formats.pgn.scan.scanner import Scanner
from schweizer.formats.utf8 import Utf8Stream
from schweizer.inference import rounds
from tests.helpers import game, games, read, warnings

# For each tag, its usual values and then its odd ones. None leaves it out.
TAGS = {
    "Event": (["Open", "?"], ["", None, "100% on", "a;b", "a [b] {c", 'a \\"b\\"']),
    "Site": (["Hall", "?"], ["", None, "Café"]),
    "Date": (["2026.01.02", "????.??.??"], ["", None]),
    "Round": (["1", "2", "17"], ["3.12", "007", "?", "", "R4", "1" * 12, " 5", "+6", "1_0", None]),
    "White": (["A", "Bø", "C"], ["BYE", "?", "", " D", "D", "x" * 1001, "a\\", None]),
    "Black": (["D", "E", "F"], ["bye", "?", "", "A", "A ", None]),
    "Result": ([], ["1/2", "+:-", "0-0", "2-0", "", "*", "1-0", None]),
    "Board": ([None, "3"], ["", "x"]),
    "WhiteElo": ([None, "2000", "1990"], ["", "?", "1500?"]),
    "BlackFideId": ([None, "12"], ["0", "n/a", "13"]),
    "WhiteFideId": ([None], ["12", "14"]),
    "WhiteTitle": ([None, "GM"], ["-", ""]),
    "Termination": ([None, "normal"], ["unplayed", ""]),
    "ArbiterResult": ([None], ["1/2-0", ""]),
    "Bye": ([None], ["requested", ""]),
    "Rated": ([None], ["no"]),
}
MOVES = ["", "1. e4 e5 2. O-O Nf6+", "{book} 1. e4 {+0.3/12\n[%clk 0:01]} e5 {a; 1-0}", "{Cost 3}"]
ODD_MOVES = [
    "\n    1. e4",
    "1.",
    "0.5",
    "12...",
    "e1-g1",
    "O-O-O",
    "0-0",
    "1-0",
    "0-1",
    "1/2",
    "1/2-1/2",
    "1/2-0",
    "*",
    "+-",
    "=",
    "1 -",
    "0",
    ":",
    "(",
    ")",
    "(2. d4 1-0)",
    "{",
    "}\n    ",
    "{a}",
    "{[%eval 1]}",
    "[%clk 1]",
    "[",
    "; x",
    "; {\n",
    "; }\n",
    "%new Z",
    '\n%new "Z"\n',
    "50%",
    '{[White "X"]}',
    "$1",
    "\x00",
    "\x1a",
    "½",
    "\r",
    "\x0c",
    "prose\n    ",
    '{\n[Event "x"]\n[Site "y"]}',
    "[]\n",
]
NEVER = re.compile(b"(?!)")
LINES = ['%new "G" "1500"', '%new " H "', "%new I", '%new "a\\"b"', "% a {remark", '%x [Site "y"]']
SLIPS = [*'"[]{}\\ \t\r\n;%', "", "\n\n", "White", '[Result "0-1"]\n']


def random_file(rng):
    oddity = rng.choice([0, 0.002, 0.01, 0.03])

    def pick(usual, odd, factor=1):
        return rng.choice(odd if rng.random() < factor * oddity else usual)

    def record():
        result = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
        values = {name: pick(usual or [result], odd) for name, (usual, odd) in TAGS.items()}
        lines = [f'[{name} "{value}"]' for name, value in values.items() if value is not None]
        if rng.random() < oddity:
            rng.shuffle(lines)
        words = [pick([""], ODD_MOVES, 3), rng.choice(MOVES), pick([""], ODD_MOVES, 5)]
        words += [pick([result], ODD_MOVES), pick([""], ODD_MOVES, 3)]
        text = pick(["\n"], ["", " ", "\r", "\n\n"]).join(lines) + pick(["\n\n"], ["", " ", "\n"])
        text += pick([" "], ["", "\n"], 5).join(filter(None, words)) + pick(["\n\n"], ["", " "])
        if rng.random() < 0.05:
            cut = pick([0], [text.rfind("]") + 1, text.rfind("1")], 10)
            text = f"{text[:cut]}\n" + "\n".join([*rng.choices(LINES, k=4), text[cut:]])
        if rng.random() < 3 * oddity:
            cut = rng.randrange(len(text))
            text = text[:cut] + rng.choice(SLIPS) + text[cut + rng.randrange(2) :]
        return text

    records = [record() for _ in range(60)]
    text = "".join(records + rng.sample(records, 5))
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    return text.encode(rng.choice(["utf-8", "cp1252", "utf-16"]))


def reading(data, skip_unclear):
    try:
        contents = read_contents(Utf8Stream(io.BytesIO(data)), skip_unclear)
    except InputError as error:
        return str(error)
    sides = [list(map(astuple, side)) for side in (contents.table.white, contents.table.black)]
    events = [terms.event for terms in contents.table.terms]
    entries = list(map(astuple, contents.entries))
    return entries, sides, events, contents.mentions, vars(contents) | {"table": 0, "entries": 0}


def taken_directly(data):
    items = Scanner(Utf8Stream(io.BytesIO(data))).items()
    return sum(len(item.starts) for item in items if isinstance(item, runs.Run))


def compare_paths(seeds, monkeypatch):
    """Returns how many records took the direct path."""
    monkeypatch.setattr(runs, "SHORTEST_RUN", 1)
    monkeypatch.setattr(runs, "PAUSE", 0)
    direct = 0
    for seed in seeds:
        rng = random.Random(seed)
        data, skip_unclear = random_file(rng), seed % 4 > 0
        monkeypatch.setattr(migration, "CHUNK_SIZE", rng.choice([2**20, 3000]))
        monkeypatch.setattr(window, "LOOKAHEAD", 2000)
        monkeypatch.setattr(runs, "RECORDS_PER_PATTERN", 10**9)
        with monkeypatch.context() as patch:
            patch.setattr(scanner, "_NEXT_COMMAND", NEVER)
            patch.setattr(escapes, "_AS_WE_WRITE", re.compile("(?!)"))
            general = reading(data, skip_unclear)
        monkeypatch.setattr(runs, "RECORDS_PER_PATTERN", 12)
        assert reading(data, skip_unclear) == general, seed
        direct += taken_directly(data)
    return direct


def test_both_paths_agree_on_random_files(monkeypatch):
    assert compare_paths(range(60), monkeypatch) > 60 * 20


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("moves", MOVES, ids=["no moves", "moves", "comments", "only a comment"])
def test_a_clean_file_takes_the_direct_path(moves, newline):
    text = "".join(game("A", "B", round=n, moves=moves, ECO=n % 3 or None) for n in range(200))
    assert taken_directly(text.replace("\n", newline).encode()) >= 200 - 65


@pytest.mark.parametrize("seed", range(30))
def test_tidy_rounds_are_placed_as_any_others(seed, monkeypatch):
    rng = random.Random(seed)
    text = "".join(
        games(
            word, rng.choice([n] * 12 + [1, None]), Board=rng.choice([seed % 2] * 12 + [1]) or None
        )
        for n in range(1, 5)
        for a, b, c, d, e in [rng.sample("ABCDE", 5)]
        for word in (f"{a}>{b}", f"{c}={d}", e)
    )
    direct = read(text)
    monkeypatch.setattr(rounds, "_is_tidy", lambda bookings: False)
    assert (direct, direct.notices) == (read(text), read(text).notices)


def test_a_copy_is_found_across_both_paths():
    text = "".join(games(f"A{n}>B{n}", 1, moves="1. e4 e5") for n in range(100))
    copy = games("A80>B80", 1, moves="1. e4\ne5").replace("\n", "\r\n")
    assert warnings(read(text + copy)) == ["the very same record stands twice, and counts once"]
