"""Counting the games that a fault ended, and playing them again."""

import re
from unittest.mock import Mock

import chess
import pytest

from schweizer import Event
from schweizer.model.games import Result
from schweizer.play.referee import given_up, loss
from tests.helpers import entrants, story, warnings
from tests.play.helpers import finished_games
from tests.play.instant import run

BARE_KING = chess.Board("6qk/8/8/8/8/8/8/K7 b - - 0 1")


def failing(name, where=lambda tags: True, deed="crashes", termination="abandoned"):
    def hook(fixture):
        tags = fixture.tags
        if name in (tags["White"], tags["Black"]) and where(tags):
            return loss(tags["White"] == name, deed, termination)
        return None

    return hook


def told(observer):
    return [n.message for call in observer.notices.call_args_list for n in call.args[0]]


def faults(path, rounds):
    return [
        (
            round_.number,
            game.white if game.fault.colour == "W" else game.black,
            game.fault.kind.value,
        )
        for round_ in run(path, rounds=rounds).rounds
        for game in round_.games
        if game.fault
    ]


def games(path):
    tags = ("Round", "Board", "Game", "White", "Result", "Opening")
    return sorted(tuple(game.headers[tag] for tag in tags) for game in finished_games(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_faults_are_counted_from_the_file(path, encoding):
    verdicts = [
        loss(chess.WHITE, "crashes with exit code 1", "abandoned"),
        loss(chess.WHITE, "hangs", "abandoned"),
        given_up(BARE_KING, chess.BLACK, "loses on time", "time forfeit"),
        loss(chess.BLACK, "breaks the rules: no move", "rules infraction"),
        loss(chess.BLACK, "resigns"),
    ]
    path.write_text('%GamesPerPair "5"\n' + entrants("AB"), encoding=encoding)
    run(path, lambda fixture: verdicts.pop(0), rounds=1)
    kinds = [("A", "crashes"), ("B", "hangs"), ("B", "time losses"), ("A", "illegal moves")]
    assert [fault[1:] for fault in faults(path, 1)] == kinds


@pytest.mark.parametrize("has_pairings", [True, False], ids=["pairings", "no pairings"])
@pytest.mark.parametrize("game", "134")
def test_a_replay_gives_the_event_that_had_no_fault(path, game, has_pairings):
    head = '%System "roundrobin"\n%GamesPerPair "4"\n' + entrants("ABC")
    path.write_text(head)
    run(path)
    flawless = games(path)
    path.write_text(head)
    run(path, failing("A", lambda tags: tags["Game"] == game))
    if not has_pairings:
        records = re.split(r"(?=\[Event )", path.read_text())
        path.write_text("".join(record for record in records if '[Result "*"]' not in record))
    before = path.read_bytes()
    assert games(path) != flawless
    assert not warnings(run(path, replays_faults=True))
    assert games(path) == flawless
    assert path.with_name("t.pgn.1.bak").read_bytes() == before


def test_a_replay_that_is_interrupted_resumes_and_no_round_is_paired_anew(path):
    path.write_text(entrants("AB"))
    run(path, failing("A", lambda tags: tags["Round"] == "1"), rounds=2)
    path.write_text(path.read_text() + '%Rounds "2"\n')
    with pytest.raises(KeyboardInterrupt):
        run(path, Mock(side_effect=KeyboardInterrupt), replays_faults=True)
    assert story(run(path)) == ["A>B", "B<A"]


def test_a_result_that_the_director_has_changed_stays(path):
    path.write_text(entrants("AB"))
    run(path, failing("A"), rounds=1)
    path.write_text(ruled := path.read_text().replace("0-1", "1/2-1/2"))
    run(path, rounds=1, replays_faults=True)
    assert (path.read_text(), faults(path, 1)) == (ruled, [])


def test_the_games_of_a_removed_engine_stay(path):
    path.write_text(entrants("ABCD"))
    run(path, failing("A"), rounds=1)
    path.write_text(before := path.read_text() + '%remove "A"\n')
    run(path, observer=(observer := Mock()), rounds=1, replays_faults=True)
    assert path.read_text() == before
    assert '"A" has been removed' in told(observer)[0]


def test_a_knock_out_replays_only_what_nothing_has_followed_from(path):
    def hook(fixture):
        return failing("A")(fixture) or failing("B", lambda tags: tags["Round"] == "2")(fixture)

    path.write_text('%System "knockout"\n%GamesPerPair "1"\n' + entrants("ABCD"))
    run(path, hook)
    observer = Mock()
    final = run(path, observer=observer, replays_faults=True).rounds[1].games
    assert "the knock-out has gone on" in told(observer)[0]
    assert [
        (g.white, g.result) if g.white == "B" else (g.black, g.result.mirrored) for g in final
    ] == [("B", Result.WHITE_WINS)]


@pytest.mark.parametrize("has_pairings", [True, False], ids=["pairings", "no pairings"])
def test_a_replayed_game_keeps_the_result_that_the_next_round_was_paired_by(path, has_pairings):
    path.write_text('%System "dutch"\n%Rounds "2"\n' + entrants("ABCD"))
    run(path, failing("A", lambda tags: tags["Round"] == "1"))
    if not has_pairings:
        records = re.split(r"(?=\[Event )", path.read_text())
        path.write_text("".join(record for record in records if '[Result "*"]' not in record))
    assert story(run(path, replays_faults=True))[0] == "A>C D<B"
    assert [(found.kind, found.detail) for found in Event(path).check()] == [
        ("later change", "was paired while A - C of round 1 stood at 0-1")
    ]
