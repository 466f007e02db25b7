import os
import select
import signal
import subprocess
import sys

import psutil
import pytest

from tests.helpers import entrants, program, story
from tests.play.helpers import (
    PATIENCE,
    SHUFFLE,
    assert_no_engine_is_left,
    eventually,
    finished_games,
    is_alive,
    logs,
    playing,
    searching,
    tournament_in,
    write_engines,
)

PLAY = ("play", "t.pgn", "--engines", "e.toml")


def test_the_event_goes_on_after_faults(cli, tmp_path):
    faults = {"C": {"fault": "crash"}, "D": {"fault": "illegal"}}
    write_engines(tmp_path, "ABCD", **faults)
    run = cli(*PLAY, "--rounds", 2, "--concurrency", 2, "--report", "r.html")
    assert run.code == 0
    assert story(tournament_in(tmp_path / "t.pgn")) == ["A>C D<B", "B<A C<D"]
    assert "Board 1.1: A - C  1-0  Black crashes with exit code 1" in run.err
    assert run.out.count("Standings after round") == run.out.count("Points") == 2
    assert "<html" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert not list(tmp_path.glob("*.bak"))
    assert_no_engine_is_left(tmp_path)
    subprocess.run(
        [program("pgn-extract"), "-r", "--quiet", "-lerrors", "t.pgn"], check=True, timeout=PATIENCE
    )
    assert "Failed" not in (tmp_path / "errors").read_text()


def test_faults_are_logged_counted_and_played_again(cli, tmp_path):
    write_engines(tmp_path, "AB", B={"fault": "crash"})
    run = cli(*PLAY, "--rounds", 2, "--quiet")
    assert run.err.splitlines()[-1] == "Faults of B: crashes 2"
    log = (tmp_path / "t.faults.log").read_text()
    assert log.startswith("== Round 1, board 1: A - B  1-0  Black crashes")
    assert log.count(" ! out of [luck] 100%") == 2

    write_engines(tmp_path, "AB")
    run = cli(*PLAY, "--rounds", 2, "--replay-faults", "--log", "all.log")
    assert (run.code, "Faults" in run.err) == (0, False)
    assert story(tournament_in(tmp_path / "t.pgn")) == ["A<B", "B<A"]
    log = (tmp_path / "all.log").read_text()
    assert (log.count("== Check of"), log.count("Black < bestmove d8h4")) == (2, 2)


def test_the_report_follows_a_long_round(cli, tmp_path, monkeypatch):
    reported = []
    monkeypatch.setattr("schweizer.cli.commands.playing.outputs._REPORT_PAUSE", -1)
    monkeypatch.setattr(
        "schweizer.cli.commands.showing.report.write_report", lambda t, _: reported.append(t)
    )
    write_engines(tmp_path, "ABCD")
    assert cli(*PLAY, "--rounds", 1, "--report", "r.html").code == 0
    assert [story(tournament) for tournament in reported] == [["A<C D*B"], ["A<C D<B"]]


@pytest.mark.parametrize(
    ("option", "code", "message"),
    [
        ("Hash", 0, '"B" has no option "Hash", so that default is left out there'),
        ("Hsah", 1, 'no engine has the option "Hsah"; did you mean "Hash"?'),
    ],
)
def test_a_default_option_is_for_the_engines_that_have_it(cli, tmp_path, option, code, message):
    write_engines(tmp_path, "AB")
    text = (tmp_path / "e.toml").read_text().replace("\n", f"\noptions = {{ {option} = 64 }}\n", 1)
    (tmp_path / "e.toml").write_text(text + 'protocol = "xboard"\n')
    run = cli(*PLAY, "--rounds", 1)
    assert (run.code, message in run.err) == (code, True)
    assert ("setoption name Hash value 64" in str(logs(tmp_path))) == (code == 0)


def test_adjudication_options(cli, tmp_path):
    write_engines(tmp_path, "AB", A={"moves": SHUFFLE}, B={"moves": SHUFFLE})
    assert cli(*PLAY, "--rounds", 1, "--draw", "40/1", "--draw-after", 2, "-q").err == ""
    [game] = finished_games(tmp_path / "t.pgn")
    assert (game.headers["Termination"], game.headers["PlyCount"]) == ("adjudication", "4")


def test_every_engine_is_checked_before_anything_is_written(cli, tmp_path):
    write_engines(tmp_path, "ABC", C={"fault": "dead"})
    run = cli(*PLAY, "--rounds", 1)
    assert run.code == 1
    assert run.err.startswith('e.toml: engine "C" does not start: it crashes')
    assert not (tmp_path / "t.pgn").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tc", "fast"], "'fast' is not a time control"),
        (["--resign", "600"], "not centipawns/moves"),
        (["--plies", "4"], "need --openings"),
        (["--report", "t.pgn"], "--report would replace t.pgn"),
        (["--log", "e.toml"], "--log would replace e.toml"),
        (["--tb-pieces", "4"], "needs --syzygy or --gaviota"),
        (["--cluster", ""], "needs the address"),
    ],
)
def test_usage_errors(cli, arguments, message):
    run = cli(*PLAY, *arguments)
    assert run.code == 1
    assert message in run.err


@pytest.mark.parametrize(
    ("kill", "how"),
    [("killpg", "SIGINT"), ("kill", "SIGTERM"), ("kill", "SIGKILL"), ("killpg", "SIGKILL")],
)
def test_a_killed_event_leaves_no_process_and_resumes(cli, tmp_path, kill, how):
    if sys.platform == "win32" and (kill, how) != ("kill", "SIGKILL"):
        pytest.skip("Windows has only one way to end a process from outside")
    path = tmp_path / "t.pgn"
    write_engines(tmp_path, "ABCD", D={"fault": "hang", "child": 1})
    with playing(tmp_path, "--rounds", "2") as process:
        eventually(lambda: any("hanging" in log for log in logs(tmp_path).values()))
        descendants = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        getattr(os, kill)(process.pid, getattr(signal, how, signal.SIGTERM))
        errors = process.communicate(timeout=PATIENCE)[1]
    if how != "SIGKILL":
        assert (process.returncode, errors.splitlines()[-1]) == (1, "schweizer: interrupted")
    assert "Traceback" not in errors
    eventually(lambda: not any(map(is_alive, descendants)))
    assert story(tournament_in(path)) == ["A<C D*B"]
    write_engines(tmp_path, "ABCD")
    assert cli(*PLAY, "--rounds", 2, "--strict").code == 0
    assert story(tournament_in(path))[0] == "A<C D<B"
    assert [game.headers["Termination"] for game in finished_games(path)] == ["normal"] * 4


def test_games_run_at_the_same_time(tmp_path):
    gate = {"gate": tmp_path / "gate"}
    write_engines(tmp_path, "ABCD", **dict.fromkeys("ABCD", gate))
    with playing(tmp_path, "--rounds", "1", "--concurrency", "2") as process:
        eventually(lambda: len(searching(tmp_path)) == 2)
        (tmp_path / "gate").touch()
        assert process.wait(PATIENCE) == 0


def test_a_terminal_shows_the_games_in_progress_with_names_as_text(tmp_path):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminal", exc_type=ImportError)

    def more():
        assert select.select([ours], [], [], PATIENCE)[0], "waited in vain"
        return os.read(ours, 4096)

    write_engines(tmp_path, ["[red]A:smile:", "B"], B={"gate": tmp_path / "gate"})
    (tmp_path / "t.pgn").write_text(entrants(["[red]A:smile:", "B"]) + '%rename "B" "B\x1b[5m"\n')
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    with playing(tmp_path, "--rounds", "1", stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while rb"Board 1.1: [red]A:smile: - B\x1b[5m" not in shown:
            shown += more()
        (tmp_path / "gate").touch()
        while b"White is mated" not in shown:
            shown += more()
        assert process.wait(PATIENCE) == 0
    os.close(ours)
    assert b"0/1" in shown
    assert b"\x1b[5m" not in shown


def test_help_does_not_load_the_engine_machinery():
    code = "import sys, schweizer.cli.commands.playing.play; print('chess' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True, timeout=PATIENCE)
        == "False\n"
    )


def test_a_round_names_the_engine_that_has_no_game(cli, tmp_path):
    write_engines(tmp_path, "ABC", **{name: {"fault": "resign"} for name in "ABC"})
    (tmp_path / "t.pgn").write_text(entrants("ABC") + "%pair B BYE 1\n")
    code, _, err = cli("play", "t.pgn", "--engines", "e.toml", "--rounds", 1)
    assert code == 0 and "Round 1: 1 game to play; bye for B, worth 1 point\n" in err


def test_the_extra_games_of_a_cup_are_announced_as_such(cli, tmp_path):
    write_engines(tmp_path, "AB")
    lines = "%System knockout\n%GamesPerPair 4\n%TiebreakStep 2\n%TiebreakGames 2\n"
    (tmp_path / "t.pgn").write_text(lines)
    _, out, err = cli("play", "t.pgn", "--engines", "e.toml")
    rounds = [line for line in err.splitlines() if line.startswith("Round")]
    assert rounds == ["Round 1: 4 games to play", "Round 1, extra games: 2 games to play"]
    assert out.count("Standings after") == 1


@pytest.mark.parametrize("value", [None, "3"])
def test_an_engine_gets_no_variable_that_was_meant_for_us(tmp_path, value):
    name = "OPENBLAS_NUM_THREADS"
    write_engines(tmp_path, "AB", A={"shows": name})
    environment = {k: v for k, v in (os.environ | {name: value}).items() if v is not None}
    with playing(tmp_path, "--rounds", "1", env=environment) as process:
        assert process.wait(PATIENCE) == 0
    assert f"{name}={value}\n" in "".join(logs(tmp_path).values())
