import pytest

from schweizer import ChangedError, Event
from schweizer.event.replay import Move, read_replay, recorded_games, replay_of
from tests.helpers import game, games


def test_games_go_by_their_game_tags_in_whatever_order_they_ended():
    text = (
        game("A", "B", "1-0", 1, "1. c4", Board=1, Game=3)
        + game("B", "A", "0-1", 1, "1. d4")
        + game("A", "B", "0-1", 1, "1. e4", Board=1, Game=1)
        + games("C>D", 1, Board=2)
        + game("E", "F", "*", 1, "1. f4", Board=3)
    )
    file = Event(text.encode("utf-16")).file
    found = recorded_games(file.read())
    first_moves = {key: read_replay(file, each.entry).moves[0].san for key, each in found.items()}
    assert first_moves == {(1, 1, 3): "c4", (1, 1, 2): "d4", (1, 1, 1): "e4"}


def test_a_record_that_has_moved_is_not_misread(tmp_path):
    one, other = game("A", "B", "1-0", 1, "1. e4"), game("C", "D", "1-0", 1, "1. d4")
    (path := tmp_path / "t.pgn").write_text(one + other)
    file = Event(path).file
    entry = recorded_games(file.read())[1, 1, 1].entry
    path.write_text(other + one)
    with pytest.raises(ChangedError):
        read_replay(file, entry)


@pytest.mark.parametrize(
    ("comments", "details", "ending"),
    [
        pytest.param(
            "{ +0.31/12 0.520s, tl=9.580s, n=48 } { Black resigns }",
            ("+0.31", 12, 9.58, False),
            "Black resigns",
            id="play",
        ),
        pytest.param(
            '{-M4/7 0.1s, tl=1.5s, pv="e4 e5", White loses on time}',
            ("-M4", 7, 1.5, False),
            "White loses on time",
            id="fastchess",
        ),
        pytest.param("{0.00/3 2s, Draw}", ("0.00", 3, None, False), "Draw", id="cutechess"),
        pytest.param("{ book } { crash }", ("", None, None, True), "crash", id="book"),
        pytest.param("{[%clk 0:03:00]}", ("", None, 180, False), "", id="a broadcast"),
        pytest.param("{born 2011} {a note}", ("", None, None, False), "", id="a person's remarks"),
    ],
)
def test_what_the_comments_say(comments, details, ending):
    replay = replay_of(f"1. e4 {comments} *")
    assert (replay.moves, replay.ending) == ((Move("e2e4", "e4", *details),), ending)


@pytest.mark.parametrize(
    ("pgn", "plies"),
    [
        pytest.param("1. e4 e5 2. Ke3 Nc6 *", 2, id="an illegal move"),
        pytest.param("1. e4 -- 2. d4 *", 1, id="a null move"),
        pytest.param('[FEN "nonsense"]\n\n1. e4 *', 0, id="no position"),
        pytest.param('[Variant "Shogi"]\n\n1. e4 *', 0, id="an unknown variant"),
    ],
)
def test_a_faulty_record_is_shown_as_far_as_it_goes(pgn, plies):
    replay = replay_of(pgn)
    assert (len(replay.moves), replay.is_cut_short) == (plies, True)
