"""What `publish` writes, and what it leaves alone."""

import gzip
import io
import json
import random
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import chess.pgn
import pytest

from schweizer import Event, InputError, storage
from schweizer.site.folder import MANIFEST
from tests.helpers import EXAMPLES, entrants, game

SITE = Path("site")
MATCH = entrants("ABCD") + "".join(
    game(white, black, "1-0", number, "1. e4 e5")
    for number, boards in enumerate([("AB", "CD"), ("CA", "BD")], 1)
    for white, black in boards
)


def files(folder=SITE):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def versions():
    return {name: storage.version_of(SITE / name) for name in files()}


def publish(cli, text=MATCH):
    Path("cup.pgn").write_text(text, "utf-8")
    return cli("publish", "cup.pgn", SITE)


@pytest.mark.parametrize("name", ["club.pgn", "Été #1 50%.pgn", "club.pgn.gz", "club.trf"])
def test_every_link_is_relative_and_leads_to_a_file(cli, name):
    data = (EXAMPLES / "club.pgn").read_bytes()
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    if name.endswith(".trf"):
        cli("convert", EXAMPLES / "club.pgn", name)
    assert cli("publish", name, SITE).code == publish(cli).code == 0
    reached, waiting = set(), [(SITE / "index.html").resolve()]
    while waiting:
        reached.add(page := waiting.pop())
        text = page.read_text("utf-8") if page.suffix == ".html" else ""
        links = re.findall(r'(?:href|src)="(?!data:)([^"#?]+)', text)
        waiting += {(page.parent / unquote(link)).resolve() for link in links} - reached
    assert reached == {(SITE / name).resolve() for name in files()}


def test_no_date_of_birth_is_published(cli):
    lines = '%player "A" "born=1987-06-05"\n%Category "Old" "born<1990"\n'
    publish(
        cli,
        lines
        + game(
            "A", "B", "1-0", 1, "1. e4", WhiteBirthday="1987.06.05", DOBBlack=1966, BlackBD=1966
        ),
    )
    assert [name for name, data in files().items() if re.search(rb"1987|1966", data)] == []
    assert b"1987" not in (SITE / MANIFEST).read_bytes()
    played = chess.pgn.read_game(io.StringIO(files()["cup/games.pgn"].decode()))
    assert (played.headers["White"], played.next().san()) == ("A", "e4")


def test_the_pgn_is_that_of_convert(cli):
    publish(cli, MATCH + '%rename "A" "Z"\n%EventName "Cup"')
    assert files()["cup/games.pgn"].decode() == cli("convert", "cup.pgn", "-", "--games").out


def test_one_more_game_rewrites_no_other_and_no_earlier_round(cli):
    publish(cli, text := MATCH + game("A", "D", "1-0", 3, "1. d4") + game("B", "C", "*", 3))
    before = versions()
    assert "0 files written" in publish(cli, text).err and versions() == before
    publish(cli, text + game("B", "C", "0-1", 3, "1. c4"))
    changed = {name for name, version in versions().items() if version != before.get(name)}
    assert {name for name in changed if re.search(r"games/|round-", name)} == {
        "cup/games/3-2-1.html",
        "cup/round-3.html",
        "cup/round-3.pgn",
    }


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edits_it_is_as_if_written_afresh(cli, seed):
    rng = random.Random(seed)
    system = ["swiss", "roundrobin", "knockout"][seed % 3]
    Path("cup.pgn").write_text(
        f"%System {system}\n%GamesPerPair {1 + seed // 3}\n{entrants('ABCDE')}"
    )
    event = Event("cup.pgn")
    lines = ["EventName Cup", "Place Oslo", "rename A Z", "new B 1500", "Points 3 1 0", "remove C"]
    lines += ["player D title=GM", "Rounds 6", "PlayedBy engines", "unrated E", "table B 9"]
    for _ in range(16):
        luck = rng.random()
        if event.status().state == "ready" and luck < 0.8:
            event.pair()
        elif event.status().state == "playing" and luck < 0.7:
            with Path("cup.pgn").open("a") as stream:
                for own in event.boards().open_games[: rng.randint(1, 4)]:
                    stream.write(game(own.white, own.black, rng.choice(["1-0", "0-1"]), 1, "1. e4"))
        else:
            words = rng.choice(
                [["add", "cup.pgn", *rng.choice(lines).split()]] * 4
                + [["undo", "cup.pgn", "--force"], ["result", "cup.pgn", "1=1/2", "--round", 1]]
            )
            cli(*words)
        assert cli("publish", "cup.pgn", SITE).code == cli("publish", "cup.pgn", "fresh").code == 0
        assert files() == files(Path("fresh"))
        shutil.rmtree("fresh")


def test_only_its_own_files_are_deleted(cli):
    publish(cli)
    for name in ("notes.txt", "cup/games/photo.jpg", "cup/games/2-1-1.html"):
        (SITE / name).write_text("mine")
    Path("outside.txt").write_bytes(b"")
    manifest = json.loads((SITE / MANIFEST).read_text())
    manifest["files"]["cup/../../outside.txt"] = ["", 0, 0]
    (SITE / MANIFEST).write_text(json.dumps(manifest))
    publish(cli, MATCH[: MATCH.index('[Event "Test"]\n[Round "2"]')])
    assert sum(data == b"mine" for data in files().values()) == 3 and Path("outside.txt").exists()
    assert not {"cup/round-2.html", "cup/games/2-2-1.html"} & files().keys()


@pytest.mark.parametrize("name", ["index.html", "cup/round-1.html"])
def test_someone_elses_file_is_not_replaced(cli, name):
    (SITE / "cup").mkdir(parents=True)
    (SITE / name).write_text("mine")
    run = publish(cli)
    assert run.code == 1 and "did not write" in run.err and files() == {name: b"mine"}


def test_a_page_that_is_lost_or_cut_short_is_written_again(cli):
    publish(cli)
    whole = files()
    (SITE / "cup/games/1-1-1.html").unlink()
    (SITE / "cup/round-1.pgn").write_bytes(b"")
    cli("publish", "cup.pgn", SITE)
    assert files() == whole


@pytest.mark.parametrize("writes", [0, 3, 11])
def test_a_full_disk_leaves_whole_files_and_the_next_run_finishes(cli, monkeypatch, writes):
    publish(cli)
    old, put, count = files(), storage.put, iter(range(writes))

    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(
            storage, "put", lambda p, c: put(p, failing() if next(count, None) is None else c)
        )
        assert publish(cli, MATCH + '%EventName "New"').code == 1
    torn = files()
    assert cli("publish", "cup.pgn", SITE).code == cli("publish", "cup.pgn", "fresh").code == 0
    assert files() == files(Path("fresh")) and torn.keys() == old.keys()
    assert all(data in (old[name], files()[name]) for name, data in torn.items())


def test_a_folder_is_mirrored_and_a_file_is_added(cli):
    (events := Path("events")).mkdir()
    for name in ("one", "two"):
        (events / f"{name}.pgn").write_text(MATCH)
    shutil.copy(EXAMPLES / "engines" / "openings.pgn", events)
    publish(cli)
    run = cli("publish", events, SITE)
    assert run.code == 0 and "openings.pgn: note: this is no event" in run.err
    assert sorted(path.name for path in SITE.iterdir() if path.is_dir()) == ["one", "two"]
    publish(cli)
    assert re.findall(r'href="(\w+)/index', files()["index.html"].decode()) == ["cup", "two", "one"]


def test_a_broken_file_keeps_its_pages_and_holds_up_no_other(cli):
    (events := Path("events")).mkdir()
    (events / "one.pgn").write_text(MATCH)
    cli("publish", events, SITE)
    (events / "one.pgn").write_text(MATCH + "%remove Nobody")
    (events / "two.pgn").write_text(MATCH)
    run = cli("publish", events, SITE)
    assert run.code == 1 and "one.pgn:" in run.err
    assert {"one/round-2.html", "two/round-2.html"} <= files().keys()


def test_the_events_own_file_may_not_be_in_the_site(cli):
    Path("cup.pgn").write_text(MATCH)
    assert "would be uploaded" in cli("publish", "cup.pgn", ".").err
    assert [path.name for path in Path().iterdir()] == ["cup.pgn"]


def test_a_program_publishes_an_event_in_memory(tmp_path):
    assert Event(f'%EventName "Club night"\n{MATCH}'.encode()).publish(tmp_path) == ()
    assert (tmp_path / "club-night/games/2-2-1.html").exists()
    with pytest.raises(InputError, match="strict"):
        Event((MATCH + game("A", "B", "1-0", 1, "1. e4 e5")).encode(), strict=True).publish(
            tmp_path
        )


def test_a_run_that_failed_has_no_claim_on_a_file_that_it_never_wrote(cli):
    assert publish(cli, "%remove Nobody").code == 1
    (SITE / "index.html").write_text("mine")
    assert publish(cli).code == 1 and files()["index.html"] == b"mine"


def test_the_pages_of_a_run_that_was_killed_are_taken_off_with_their_event(cli, monkeypatch):
    (events := Path("events")).mkdir()
    (events / "one.pgn").write_text(MATCH)
    cli("publish", events, SITE)
    (events / "two.pgn").write_text(MATCH)
    put, seen = storage.put, []

    def watched(path, chunks):
        put(path, chunks)
        seen.append((SITE / MANIFEST).read_bytes())

    monkeypatch.setattr(storage, "put", watched)
    cli("publish", events, SITE)
    (SITE / MANIFEST).write_bytes(seen[0])
    (events / "two.pgn").unlink()
    cli("publish", events, SITE)
    assert not (SITE / "two").exists()


def test_a_page_that_was_changed_and_spared_does_not_block_its_return(cli):
    publish(cli)
    (SITE / "cup/round-2.html").write_text("mine")
    publish(cli, MATCH[: MATCH.index('[Event "Test"]\n[Round "2"]')])
    assert publish(cli).code == 0 and b"Round 2" in files()["cup/round-2.html"]


def test_each_event_of_a_folder_gets_a_name_of_its_own(cli):
    (events := Path("events")).mkdir()
    (events / "index.html.pgn").write_text(MATCH)
    (events / "old.pgn.gz").write_bytes(gzip.compress(MATCH.encode()))
    (events / "club.pgn").write_text(MATCH)
    cli("convert", events / "club.pgn", events / "Club.trf")
    publish(cli)
    run = cli("publish", events, SITE)
    assert "Club.trf: note: this is left out" in run.err and "lacks it: cup" in run.err
    assert {name.split("/")[0] for name in files() if "/" in name} == {
        "club",
        "old",
        "index.html-event",
    }
