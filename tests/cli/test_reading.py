"""What every command that reads a file can be given: packed files, --encoding and --event."""

import bz2
import errno
import gzip
import io
import lzma
import os
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import schweizer
from schweizer.formats.pgn.entries import contents
from schweizer.formats.trf.writer import tournament_trf
from tests.helpers import game, games, read, rounds, story

EVENT = rounds("A>B C>D").encode()


def zipped(data):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("event.pgn", data)
    return stream.getvalue()


def tarred(data):
    member = tarfile.TarInfo("event.pgn")
    member.size = len(data)
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


@pytest.mark.parametrize("command", ["standings", "rate", "players"])
@pytest.mark.parametrize("data", [EVENT, tournament_trf(read(EVENT)).encode()], ids=["pgn", "trf"])
def test_a_packed_file_is_simply_read(cli, command, data):
    in_two_parts = gzip.compress(data[:50]) + gzip.compress(data[50:])
    for packed in in_two_parts, bz2.compress(data), lzma.compress(data), zipped(data):
        assert cli(command, "-", stdin=packed) == cli(command, "-", stdin=data)


def test_a_gzipped_list_is_read_too(cli):
    Path("list.csv.gz").write_bytes(gzip.compress(b"Name,Rating\nAnn,1500\nBo,1400\n"))
    assert cli("new", "event.pgn", "--players", "list.csv.gz").code == 0
    assert [p.name for p in schweizer.read_tournament("event.pgn").players] == ["Ann", "Bo"]


@pytest.mark.parametrize("edit", ["add {} new E", "undo {} --force", "pair {} --append"])
def test_an_edit_of_a_gzipped_file_is_refused(cli, edit):
    Path("event.pgn.gz").write_bytes(packed := gzip.compress(EVENT))
    code, _, err = cli(*edit.format("event.pgn.gz").split())
    assert (code, "gzip, which cannot be edited" in err) == (1, True)
    assert Path("event.pgn.gz").read_bytes() == packed


PACKED = {
    "7z archive": b"7z\xbc\xaf\x27\x1c" + bytes(30),
    "tar archive": gzip.compress(tarred(EVENT)),
    "cut off": gzip.compress(EVENT)[:-12],
    "damaged": gzip.compress(EVENT)[:-8] + bytes(8),
}


@pytest.mark.parametrize("kind", PACKED)
@pytest.mark.parametrize("command", ["standings", "rate"])
def test_any_other_packed_file_is_named(cli, command, kind):
    code, _, err = cli(command, "-", stdin=PACKED[kind])
    assert (code, err[:8], kind in err) == (1, "<stdin>:", True)


@pytest.mark.parametrize("line", ["%new P{0}\n", game("W{0}", "B{0}")], ids=["lines", "games"])
def test_too_many_names_are_refused_long_before_the_end(line, monkeypatch):
    monkeypatch.setattr(contents, "MAX_NAMES", 500)
    data = "".join(map(line.format, range(2000))).encode() + bytes(2**23).replace(b"\0", b" ")
    with pytest.raises(schweizer.InputError, match="the limit is 10000 players"):
        schweizer.read_tournament(stream := io.BytesIO(data))
    assert stream.tell() < len(data) / 2


@pytest.mark.parametrize(
    ("page", "names"),
    [("cp1250", ["Dvořák", "Łęcki", "Šťastný"]), ("cp1251", ["Пётр", "Юля", "Лев"])],
)
def test_a_code_page_is_noted_read_and_kept_by_edits(cli, page, names):
    first, second, late = names
    path = Path("event.pgn")
    path.write_bytes((games("A>B", 1) + game(first, second, "*", 1)).encode(page))
    assert "event.pgn: note: this file is not UTF-8" in cli("standings", path).err
    assert "give --encoding" in cli("rate", path).err
    for edit in (f"result {path} {second}=0-1", f"add {path} new {late}", f"pair {path} --append"):
        assert cli(*edit.split(), "--encoding", page, "--strict").code == 0
    text = path.read_bytes().decode(page)
    assert story(read(text))[0][:4] == "A>B "
    assert [player.name for player in read(text).players] == ["A", "B", *names]
    assert list(read(text).posted_rounds) == [1, 2]


def test_a_name_that_the_code_page_lacks_survives_an_edit(cli):
    Path("event.pgn").write_bytes(rounds("Dvořák>B").encode("cp1250"))
    cli("add", "event.pgn", "new", "王", "--encoding", "cp1250")
    cli("pair", "event.pgn", "--append", "--encoding", "cp1250")
    players = schweizer.Event("event.pgn", encoding="cp1250").tournament.players
    assert [player.name for player in players] == ["Dvořák", "B", "王"]


def test_one_section_is_paired_edited_and_taken_back_beside_another(cli):
    text = games("A>B C>D", 1, Event="Open") + games("E>F G>H", 1, Event="Juniors")
    Path("event.pgn").write_text(text)

    def edit(name, *words):
        assert cli(words[0], "event.pgn", *words[1:], "--event", name, "--strict").code == 0

    def rounds_of(name):
        return story(schweizer.Event("event.pgn", event=name).tournament)

    edit("Open", "pair", "--append")
    edit("Juniors", "pair", "--append")
    edit("Open", "result", "1=1/2", "2=1/2")
    assert [sorted(round_) for round_ in rounds_of("Open")[1:]] == [sorted("A=C B=D")]
    assert rounds_of("Juniors") == ["E>F G>H"]
    edit("Juniors", "undo")
    edit("Open", "undo", "--force")
    assert Path("event.pgn").read_text() == text


def test_seed_knows_a_tournament_as_every_command_does(cli):
    Path("event.txt.gz").write_bytes(gzip.compress(b"%comeback A\n%comeback B\n"))
    assert cli("seed", "event.txt.gz", "--groups", "1,1").out == "event-1.pgn\nevent-2.pgn\n"


def test_an_overlong_trf_is_refused_long_before_the_end():
    data = tournament_trf(read(EVENT)).encode() + b"###\n" * 2_000_000
    with pytest.raises(schweizer.InputError, match="too large for a TRF"):
        schweizer.read_tournament(stream := io.BytesIO(data))
    assert stream.tell() < len(data) / 2


def test_a_trf_in_a_code_page(cli):
    data = tournament_trf(read(rounds("Łęcki>B"))).encode("cp1250")
    assert "give --encoding" in cli("standings", "-", stdin=data).err
    assert "Łęcki" in cli("standings", "-", "--encoding", "cp1250", "--strict", stdin=data).out


def test_absent_players_are_no_concern_of_rate(cli):
    data = tournament_trf(read(rounds("A>B C>D", "A>C")))
    assert "no record in round 2" in cli("standings", "-", stdin=data).err
    assert cli("rate", "-", "--strict", stdin=data).code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
@pytest.mark.parametrize(
    "line",
    ["in.pgn a.pgn", "convert in.pgn a.pgn", "add a.pgn new C", "a.pgn b.txt", "in.pgn -p a.pgn"],
)
def test_a_loop_of_links_is_named(cli, line):
    Path("in.pgn").write_text('%new "A"\n%new "B"\n')
    Path("a.pgn").symlink_to("b.pgn")
    Path("b.pgn").symlink_to("a.pgn")
    code, _, err = cli(*line.split())
    assert (code > 0, err.splitlines()[-1]) == (True, f"a.pgn: {os.strerror(errno.ELOOP)}")
