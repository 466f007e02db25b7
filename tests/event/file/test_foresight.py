"""The reading that an edit leaves behind is the one that the file would get."""

import random
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import pytest

from schweizer import Event, InputError, Result
from schweizer.event.file import editor
from tests.helpers import entrants, game

FILE = Path("e.pgn")
BETWEEN = ["", "", "", "% a remark\n", "%remark Zoë\n", "%new Late 1500\n", "%team of the year\n"]
INSIDE = [""] * 12 + ["1. e4 {Köln}\ne5", "1. e4\n%Debug 0\ne5"]


def random_file(rng):
    names = ["Zoë", *"BCDEF"]
    parts = [rng.choice(["", "%GamesPerPair 2\n", "%System roundrobin\n"]), entrants(names)]
    has_boards = rng.random() < 0.7
    for number in (1, 2, 3):
        names.insert(1, names.pop())
        for board, pair in enumerate(zip(names[:3], names[:2:-1], strict=True), 1):
            tags = {"Board": board} if has_boards else {}
            record = game(*pair, rng.choice(["*", "1-0"]), number, rng.choice(INSIDE), **tags)
            parts += [record if rng.random() < 0.8 else record.rstrip(), rng.choice(BETWEEN)]
    text = "".join(parts).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return text.encode(rng.choice(["utf-8", "utf-8", "cp1252", "utf-16"]))


def reading(event):
    file = event.file.read().pgn
    contents, tournament = file.contents, file.tournament
    entries = list(map(astuple, contents.entries))
    text = contents.directives, contents.escapes, contents.remarks, contents.mentions
    booked = {
        number: [(astuple(b.entry), b.start, b.board, b.paired, len(b.replaced)) for b in bookings]
        for number, bookings in file.placement.rounds.items()
    }
    return (
        entries,
        booked,
        text,
        tournament,
        tournament.notices,
        tournament.encoding,
        file.encodings,
    )


@pytest.mark.parametrize("seed", range(40))
def test_after_any_results_the_kept_reading_equals_a_fresh_one(cli, seed):
    rng = random.Random(seed)
    FILE.write_bytes(random_file(rng))
    event = Event(FILE)
    for _ in range(8):
        games = event.boards(rng.choice(list(event.tournament.posted_rounds))).games
        chosen = rng.sample(games, rng.randint(1, len(games)))
        with suppress(InputError):
            event.enter_results({each: rng.choice(list(Result)) for each in chosen})
        assert reading(event) == reading(Event(FILE))


def test_other_edits_keep_the_reading_that_they_checked(cli, monkeypatch):
    FILE.write_text(entrants("ABCD"))
    (event := Event(FILE)).pair()
    with monkeypatch.context() as patch:
        patch.setattr(editor, "read_source", None)
        kept = reading(event)
    assert kept == reading(Event(FILE))


def test_what_another_program_adds_straight_after_an_edit_is_read(cli):
    FILE.write_text(entrants("AB"))
    (event := Event(FILE)).add("new", "C")
    with FILE.open("a") as stream:
        stream.write("%new D\n")
    assert len(event.tournament.players) == 4
