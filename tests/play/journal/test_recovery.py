from unittest.mock import Mock

import pytest

from tests.helpers import entrants, game, story, warnings
from tests.play.helpers import cuts, finished_games, tournament_in
from tests.play.instant import run


def whole_event(path, rounds, encoding="utf-8", newline="\n"):
    """The bytes of the file before and after an event that nothing interrupts."""
    head = entrants(["É 5%", "A", "B"]).replace("\n", newline).encode(encoding)
    path.write_bytes(head)
    run(path, rounds=rounds)
    return head, path.read_bytes()


@pytest.mark.parametrize(
    ("encoding", "newline", "rounds", "step"),
    [
        ("utf-8", "\n", 1, 1),
        ("utf-8", "\n", 2, 13),
        ("cp1252", "\r\n", 1, 5),
    ],
)
def test_a_file_cut_at_any_byte_resumes_to_the_very_same_file(
    path, encoding, newline, rounds, step
):
    head, whole = whole_event(path, rounds, encoding, newline)
    assert whole.decode(encoding).count(newline) == whole.decode(encoding).count("\n")
    assert not warnings(tournament_in(path))
    for size in cuts(head, whole, step):
        path.write_bytes(whole[:size])
        run(path, rounds=rounds)
        assert path.read_bytes().decode(encoding).strip() == whole.decode(encoding).strip(), size


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_a_file_in_utf_16_that_a_release_left_torn_resumes_in_utf_8(path, codec):
    head, whole = (data.decode() for data in whole_event(path, 1, "utf-8-sig", "\r\n"))
    for size in cuts(head.encode(codec), whole.encode(codec), 23):
        path.write_bytes(torn := whole.encode(codec)[:size])
        run(path, rounds=1)
        assert path.read_bytes().decode().replace("\0", "").split() == whole.split(), size
        backups = list(path.parent.glob("*.bak"))
        assert torn in [backup.read_bytes() for backup in backups]
        for backup in backups:
            backup.unlink()


@pytest.mark.parametrize("before", ["", "\n", "\0\0\0"])
def test_lines_added_after_a_crash_are_kept_and_obeyed(path, before):
    head, whole = whole_event(path, 1)
    lines = '%new "C" "2000"\n% it stood 1-0\n%rename "A" "Z"\n'
    for size in cuts(head, whole, 7):
        path.write_bytes(whole[:size] + (before + lines).encode())
        tournament = run(path, rounds=2)
        assert lines.encode() in path.read_bytes(), size
        assert tournament.rounds[1].present == {"É 5%", "Z", "B", "C"}, size
        assert len(finished_games(path)) == sum(len(r.games) for r in tournament.rounds), size
        assert all(g.end().ply() == 4 for g in finished_games(path)), size
        assert not warnings(tournament), size


def test_a_torn_record_that_could_have_been_typed_is_kept_in_a_backup(path):
    _, whole = whole_event(path, 1)
    path.write_bytes(torn := whole[: whole.rindex(b"[Board")])
    run(path, rounds=1)
    assert (path.read_bytes(), path.with_name("t.pgn.1.bak").read_bytes()) == (whole, torn)


def test_a_round_that_has_not_begun_is_paired_again_after_a_removal(path):
    path.write_text(entrants("ABCD"))
    with pytest.raises(KeyboardInterrupt):
        run(path, Mock(side_effect=KeyboardInterrupt), rounds=1)
    path.write_text('%remove "C"\n' + path.read_text())
    assert story(run(path, rounds=1)) == ["A>B D"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"Nc6", b"Nc6?! $6"),
        (b"Nc6", b"Nc6 (2... d6)"),
        (b"Nc6", b"Nc6 ; the usual\n"),
        (b"{ -0.31", b"{-0.31"),
        (b"{ -0.31", b"{ [%clk 0:01:00] -0.31"),
        (b"resigns }", b"resigns, 99% lost }"),
        (b"[PlyCount", b'  [Annotator "me"]\n[PlyCount'),
    ],
)
def test_a_game_that_someone_has_annotated_is_not_taken_for_torn(path, old, new):
    _, whole = whole_event(path, 1)
    path.write_bytes(edited := whole.replace(old, new))
    run(path, rounds=1)
    assert path.read_bytes() == edited != whole


def test_a_game_added_below_a_torn_one_stays(path):
    _, whole = whole_event(path, 1)
    typed = game("A", "É 5%", "1/2-1/2", 1, "1. d4 d5")
    path.write_bytes(whole[: whole.rindex(b"Nf3")] + b"\n\n" + typed.encode())
    assert story(run(path, rounds=1)) == ["A=É 5% B"]
    assert path.read_text(encoding="utf-8").endswith(typed)


@pytest.mark.parametrize(
    "typed",
    [
        '[Event "?"]\n[Site "?"]\n[Date "2025.01.01"]\n[Round "1"]\n[White "A"]\n[Black "B"]\n'
        '[Result "0-1"]\n',
        '[Event "Mine"]\n[Site "Here"]\n',
        '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 e5 2. N',
        "[to do] ask about the hash size",
    ],
)
def test_unfinished_text_that_is_not_ours_stays(path, typed):
    path.write_text(f"{entrants('AB')}\n{typed}")
    run(path, rounds=2)
    assert typed in path.read_text()
