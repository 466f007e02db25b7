import os
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial

import pytest

from schweizer import Event
from tests.helpers import EXAMPLES, ROOT, program
from tests.play.helpers import finished_games, tournament_in


@pytest.fixture
def example(tmp_path):
    program("stockfish"), program("fairymax")
    return shutil.copytree(EXAMPLES / "engines", tmp_path, dirs_exist_ok=True)


def test_the_swiss_of_real_engines(cli, example):
    run = cli("play", "swiss.pgn", "--engines", "engines.toml", "--openings", "openings.pgn", "-j2")
    assert run.code == 0
    tournament = tournament_in(example / "swiss.pgn")
    assert [(len(r.games), len(r.byes)) for r in tournament.rounds] == [(4, 1)] * 3
    assert not tournament.notices
    for game in finished_games(example / "swiss.pgn"):
        assert game.headers["Termination"] == "normal"
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]


def test_the_cutechess_file_and_the_epd_book(cli, example):
    options = ("--openings", "openings.epd", "--depth", 2, "--rounds", 2, "--resign", "500/2")
    assert cli("play", "new.pgn", "--engines", "engines.json", *options).code == 0
    games = finished_games(example / "new.pgn")
    # The two meet again with the colours reversed, and so on the same opening.
    assert len(games) == 2 and len({game.headers["FEN"] for game in games}) == 1
    assert {game.headers["Termination"] for game in games} <= {"normal", "adjudication"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_season(example):
    (example / "schweizer").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m schweizer "$@"\n')
    (example / "schweizer").chmod(0o755)
    environment = os.environ | {"PATH": f"{example}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    run = partial(subprocess.run, ["sh", "season.sh"], cwd=example, env=environment, check=True)
    run(capture_output=True)
    names = ("swiss", "league", "cup", "final")
    paths = [example / "season" / f"{name}.pgn" for name in names]
    swiss, league, cup, final = events = list(map(Event, paths))
    assert [(e.status().state, e.tournament.notices) for e in events] == [("over", ())] * 4
    for earlier, later, count in ((swiss, league, 6), (league, cup, 4), (league, final, 2)):
        best = [standing.name for standing in earlier.standings().players[:count]]
        assert [player.name for player in later.start_list()] == best
    seeds = [player.name for player in cup.start_list()]
    assert cup.tournament.rounds[0].meetings[0].sides == {seeds[0], seeds[3]}
    assert len(final.boards().games) >= 8 and len(league.tournament.rounds) == 10
    for path in paths:
        tags = [game.headers for game in finished_games(path)]
        seen = Counter((own["White"], own["Black"], own["Opening"]) for own in tags)
        assert all(count == seen[b, w, opening] for (w, b, opening), count in seen.items())
        assert len(list(example.glob(f"site/{path.stem}/games/*.html"))) == len(tags)
    by_round = {(g.headers["Round"], g.headers["Opening"]) for g in finished_games(paths[0])}
    assert len(by_round) == 3
    assert 'href="ratings.html"' in (example / "site/index.html").read_text("utf-8")
    before = [path.read_bytes() for path in paths]
    run(capture_output=True)
    assert [path.read_bytes() for path in paths] == before
    assert (example / "season.sh").read_text() in (ROOT / "docs/season.md").read_text("utf-8")
