"""Every reader takes the same compressed files and archives."""

import bz2
import gzip
import io
import lzma
import os
import subprocess
import zipfile

import pytest
from xopen import xopen

from schweizer import InputError, read_tournament
from schweizer.formats.lists import rows
from schweizer.formats.lists.players import read_player_list
from schweizer.formats.lists.rating_lists import RatingList
from schweizer.formats.packing import unpacked
from schweizer.play.books.openings import Book
from tests.helpers import rounds, story
from tests.workbooks import xlsx

LIST = b"Name,Rating,FIDE ID\nAnn,1500,1500123\nBo,1400,1500124\n"


def zipped(data, names=("folder/file", "__MACOSX/folder/._file")):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return stream.getvalue()


def zstandard(data):
    with xopen(stream := io.BytesIO(), "wb", threads=0, format="zst") as packing:
        packing.write(data)
    return stream.getvalue()


every_packing = pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, zstandard, zipped],
    ids=["gz", "bz2", "xz", "zst", "zip"],
)


@every_packing
def test_every_reader_takes_it_and_starts_no_program(pack, tmp_path, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert story(read_tournament(io.BytesIO(pack(rounds("A>B").encode())))) == ["A>B"]
    for data in LIST, xlsx(A=[line.split(",") for line in LIST.decode().splitlines()]):
        assert len(read_player_list(io.BytesIO(pack(data))).entrants) == 2
        assert RatingList(io.BytesIO(pack(data))).look_up({"1500123"})["1500123"].name == "Ann"
    (path := tmp_path / "book").write_bytes(pack(b"1. e4 e5"))
    assert len(Book(path)[0].moves) == 2


@every_packing
def test_it_may_come_through_a_pipe(pack):
    reading, writing = os.pipe()
    os.write(writing, pack(LIST))
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert unpacked(pipe).read() == LIST


@every_packing
def test_damage_is_an_input_error_and_never_other_text(pack):
    packed = pack(LIST)
    for length in range(10, len(packed)):
        with pytest.raises(InputError, match="damaged or cut off"):
            unpacked(io.BytesIO(packed[:length])).read()
    with pytest.raises(InputError, match="damaged or cut off"):
        unpacked(io.BytesIO(packed[:10] + b"\xff" * 40 + packed[50:])).read()


@every_packing
def test_the_limit_of_a_list_is_on_what_comes_out(pack, monkeypatch):
    monkeypatch.setattr(rows, "MAX_LIST_BYTES", 10_000)
    with pytest.raises(InputError, match="too large for a list"):
        rows.read_limited(io.BytesIO(pack(LIST * 1000)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped(LIST, ["a.pgn", "b.pgn"]), 'one file to read, but has "a.pgn" and "b.pgn"'),
        (zipped(LIST, []), "is empty"),
        (xlsx(A=[["Name"]]), "an office document"),
        (zipped(gzip.compress(LIST)), "gzip; unpack it first"),
    ],
    ids=["two files", "no file", "a workbook", "packed twice"],
)
def test_nothing_is_guessed(data, message):
    with pytest.raises(InputError, match=message):
        unpacked(io.BytesIO(data))
