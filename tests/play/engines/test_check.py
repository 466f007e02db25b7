"""Every engine works, or is refused before round 1."""

import pytest

from schweizer.errors import InputError
from schweizer.play.books.positions import Opening
from schweizer.play.engines.check import Trial, check_engine
from schweizer.play.engines.setup import Engine, TimeControl
from tests.play.helpers import assert_no_engine_is_left, ending, engine, logs, opening, play

XBOARD = {"protocol": "xboard"}
NO_CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 1"
REFUSALS = {
    "misspelt option": (engine(options={"Hsah": 1}), 'no option "Hsah"; did you mean "Hash"'),
    "option too large": (engine(options={"Hash": 9999}), 'must be at most 1024, not "9999"'),
    "option no number": (engine(options={"Hash": "big"}), "must be a whole number"),
    "option no switch": (engine(options={"Own Book": "maybe"}), "must be true or false"),
    "pondering": (engine(options={"Ponder": True}), "must be false, since `play` sets it"),
    "no nps": (engine(nodes=5, **XBOARD), "cannot search by nodes"),
    "dead": (engine({"fault": "dead"}), "does not start: it crashes with exit code 1: no network"),
    "mute": (engine({"fault": "mute"}, start_timeout=0.2), "does not answer with uciok in 0.2 s"),
    "no directory": (engine(directory="nowhere"), "there is no directory"),
    "no program": (Engine(name="E", command="./nothing --uci"), '"./nothing" is not found'),
    "open quote": (Engine(name="E", command='sf "open'), "a quote in its command is left open"),
    "no depth": (
        engine({"refuses": "sd,depth", "complaint": "Illegal move"}, **XBOARD),
        'cannot be told a depth: it says "Illegal move: sd 1"',
    ),
    "no movetime": (
        engine({"refuses": "st"}, movetime=50, **XBOARD),
        'cannot be told its limit: it says "Error (unknown command): st 50"',
    ),
    "crash in a search": (engine({"fault": "crash", "at": 0}), "fails a trial search: it crashes"),
    "illegal move": (engine({"fault": "illegal", "at": 0}), 'after saying "bestmove a1h8"'),
    "late": (engine({"fault": "hang", "at": 0}, movetime=0.01), "trial search: it loses on time"),
}


@pytest.mark.parametrize(("faulty", "message"), REFUSALS.values(), ids=REFUSALS)
def test_a_wrong_set_up_is_a_refusal_and_not_a_loss(faulty, message):
    refusal = check_engine(Trial(faulty)).refusal
    assert 'engine "E"' in refusal
    assert message in refusal


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [
        ({"depth": 30}, None),
        ({"tc": TimeControl(7200)}, None),
        ({"depth": 2}, "searches on past depth 2"),
        ({"nodes": 1000}, "searches on past 1000 nodes"),
    ],
    ids=["deep", "slow", "ignores depth", "ignores nodes"],
)
def test_a_long_trial_search_is_cut_short(monkeypatch, tmp_path, limit, refusal):
    monkeypatch.setattr("schweizer.play.engines.check._SHORT", 0.3)
    script = {"fault": "hang", "at": 0, "info": "info depth 9 score cp 1 nodes 90000"}
    found = check_engine(Trial(engine(script | {"log": tmp_path}, **limit))).refusal
    assert refusal in found if refusal else found is None
    assert_no_engine_is_left(tmp_path)


def test_an_engine_that_hardly_searches_is_doubted():
    hasty = engine({"info": "info depth 1 score cp 1 nodes 4"}, nodes=1000)
    assert check_engine(Trial(hasty)).doubt == 'engine "E" stops after 4 of its 1000 nodes'
    assert check_engine(Trial(engine(nodes=1000))).doubt is None


@pytest.mark.parametrize("protocol", ["uci", "xboard"])
@pytest.mark.parametrize(
    ("script", "restart"),
    [({}, False), ({"remembers": 1}, True), ({"games": 2}, True)],
    ids=["forgets", "remembers", "dies"],
)
def test_an_engine_is_kept_only_if_a_new_game_is_new_to_it(protocol, script, restart):
    findings = check_engine(Trial(engine(script, protocol=protocol)))
    assert (findings.refusal, findings.engine.restart) == (None, restart)


@pytest.mark.parametrize(
    ("limit", "line"),
    [({"movetime": 50.5}, "st 51"), ({"tc": TimeControl(600, 1.5)}, "level 0 10:00 1")],
    ids=["movetime", "increment"],
)
def test_an_engine_that_takes_no_fraction_gets_whole_seconds(tmp_path, limit, line):
    findings = check_engine(Trial(engine({"exits_on": ".5", "log": tmp_path}, **limit, **XBOARD)))
    assert ending(play(findings.engine, engine()))[1] == "normal"
    assert any(f"\n{line}\n" in log and "searching" in log for log in logs(tmp_path).values())


def test_with_whole_seconds_it_is_asked_for_its_move_when_the_fraction_is_up(tmp_path):
    slow = engine(
        {"think": 0.1, "log": tmp_path}, movetime=0.01, margin=60, whole_seconds=True, **XBOARD
    )
    play(slow, engine())
    assert "searching\n?\n" in "".join(logs(tmp_path).values())


@pytest.mark.parametrize(
    ("script", "start", "message"),
    [
        ({"features": "setboard=0"}, Opening(NO_CASTLING), "may not castle"),
        ({}, Opening(chess960=True), "cannot play Chess960"),
        ({"refuses": "setboard"}, Opening(NO_CASTLING), "it says"),
        ({"refuses": "usermove", "complaint": "Illegal move"}, opening("f2f3"), "it says"),
    ],
    ids=["castling", "chess960", "position", "move"],
)
def test_an_opening_that_an_engine_cannot_be_told_is_no_loss(script, start, message):
    unable = engine(script, **XBOARD)
    assert message in check_engine(Trial(unable, start)).refusal
    with pytest.raises(InputError, match=message):
        play(unable, engine(), start)
