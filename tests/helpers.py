"""Tiny tournaments, written so that the right answer can be worked out by hand."""

import io
import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import schweizer
from schweizer import Result

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared reference files")


def program(name):
    """The path of a system program. Skips the test if it is not installed."""
    return (
        shutil.which(name) or shutil.which(name, path="/usr/games") or pytest.skip(f"needs {name}")
    )


def make_program(path, source):
    """A program that runs this Python source. On Windows it is a real PATH.exe."""
    if sys.platform != "win32":
        path.write_text(f"#!{sys.executable} -S\n{source}", "utf-8")
        path.chmod(0o755)
        return
    from distlib.scripts import ScriptMaker

    maker = ScriptMaker(None, str(path.parent))
    maker.variants = {""}
    maker.script_template = source.replace("%", "%%")
    maker.make(f"{path.name} = unused:unused")


def game(white, black, result="1-0", round=None, moves="", **tags):
    tags = {
        "Event": "Test",
        "Round": round,
        "White": white,
        "Black": black,
        "Result": result,
    } | tags
    lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
    token = result if result in ("1-0", "0-1", "1/2-1/2") else "*"
    return f"{lines}\n{f'{moves} {token}'.lstrip()}\n\n"


def games(text, round=None, **tags):
    """Games such as "A>B C=D E<F G*H I+J K": a win, a draw, a loss, open, a forfeit, a bye."""
    results = {">": "1-0", "=": "1/2-1/2", "<": "0-1", "*": "*", "+": "+:-"}
    records = []
    for word in text.split():
        sign = next((sign for sign in results if sign in word), None)
        white, black = word.split(sign) if sign else (word, "BYE")
        records.append(game(white, black, results.get(sign, "1-0"), round, **tags))
    return "".join(records)


def rounds(*texts):
    return "".join(games(text, number) for number, text in enumerate(texts, 1))


def entrants(names):
    """%new lines, with ratings that fall in the order given."""
    return "".join(f'%new "{name}" "{2500 - 10 * index}"\n' for index, name in enumerate(names))


def read(text):
    return schweizer.read_tournament(io.BytesIO(text.encode() if isinstance(text, str) else text))


def pair(text):
    return schweizer.pair_round(read(text))


def boards(pairing):
    """Such as "A-C D-B E", where E has the bye."""
    return " ".join([f"{b.white}-{b.black}" for b in pairing.boards] + [pairing.bye or ""]).strip()


def meetings(pairing):
    return {frozenset((board.white, board.black)) for board in pairing.boards}


def story(tournament):
    """The rounds in the notation of `games`."""
    signs = {"1-0": ">", "1/2-1/2": "=", "0-1": "<", "*": "*", "+:-": "+", "-:+": "-", "-:-": "0"}
    byes = {"pairing-allocated": "", "full-point": ":1", "half-point": ":½", "zero-point": ":0"}
    return [
        " ".join(
            [f"{g.white}{signs[g.result.value]}{g.black}" for g in round_.games]
            + [bye.player + byes[bye.kind.value] for bye in round_.byes]
        )
        for round_ in tournament.rounds
    ]


def warnings(thing):
    return [notice.message for notice in thing.notices if notice.is_warning]


def written(pairing):
    stream = io.BytesIO()
    schweizer.write_round(pairing, stream)
    return stream.getvalue()


def played(tournament, rng: random.Random, forfeits=0.0):
    """The tournament after one more round, paired by us, with random results."""
    round_ = schweizer.pair_round(tournament).as_round()

    def result():
        return rng.choice(list(Result)[3:6] if rng.random() < forfeits else list(Result)[:3])

    finished = replace(round_, games=tuple(replace(g, result=result()) for g in round_.games))
    return replace(tournament, rounds=(*tournament.rounds, finished))
