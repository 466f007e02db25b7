"""A rating list to publish."""

import json
import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from schweizer import Event
from schweizer.ratings.symmetric import Symmetric
from tests.browsing import CUT_OFF, HOSTILE
from tests.helpers import SHARED, game, needs_shared
from tests.peers.ordo import ordo


def biased(advantage, names="ABCDEF", count=900):
    """Game pairs from a book that gives White so many points."""
    rng, records = random.Random(advantage), []
    for number in range(count):
        if number % 2 == 0:
            pair = rng.sample(range(len(names)), 2)
        pair.reverse()
        p = 1 / (1 + 10 ** (-(advantage + 30 * (pair[1] - pair[0])) / 400))
        (result,) = rng.choices(["1-0", "1/2-1/2", "0-1"], [p * p, 2 * p * (1 - p), (1 - p) ** 2])
        records.append(game(names[pair[0]], names[pair[1]], result, number // 2 + 1))
    return "".join(records)


def advantage_in(text):
    (summary, *_) = Event(text.encode()).ratings().notices
    return float(re.search(r"advantage (\S+)", summary.message)[1])


@pytest.mark.parametrize("advantage", [-300, 170, 250, 450])
def test_whites_advantage_is_found_however_large(advantage):
    assert advantage_in(biased(advantage)) == pytest.approx(advantage, abs=45)


@pytest.mark.parametrize(("advantage", "slack"), [(170, 0.1), (250, 0.1), (450, 1.5)])
def test_whites_advantage_and_the_ratings_are_ordos(tmp_path, advantage, slack):
    """At 450, Ordo stops a point short of where White's expected score is the real one."""
    (path := tmp_path / "games.pgn").write_text(text := biased(advantage))
    said = subprocess.check_output([ordo(), "-q", "-W", "-D", "-N", "2", "-p", path], text=True)
    assert advantage_in(text) == pytest.approx(
        float(re.search(r"advantage = (\S+)", said)[1]), abs=slack
    )
    theirs = {name: float(rating) for name, rating in re.findall(r"\d (\w) +: +(\S+)", said)}
    ours = {player.name: player.rating for player in Event(path).ratings().players}
    assert ours == pytest.approx(theirs, abs=slack)


@needs_shared
def test_one_result_more_for_white_changes_little():
    texts = ((SHARED / f"cases/engines/white_{n}.pgn").read_text() for n in (72, 73))
    # Ordo 1.2.6 has 171.88 and 181.28.
    assert list(map(advantage_in, texts)) == pytest.approx([171.88, 181.28], abs=0.05)


def test_an_advantage_with_no_bound_is_not_fitted():
    assert advantage_in("".join(game(*"AB"[:: (-1) ** n], round=n + 1) for n in range(60))) == 0


def test_a_hidden_player_counts_and_is_not_the_next_one(cli):
    text = biased(30, "ACE", 200) + game("A", "B", "1/2-1/2", 900) + game("B", "C", "1/2-1/2", 901)

    def table(*options):
        rows = json.loads(cli("rate", "-", "--format", "json", *options, stdin=text).out)
        return {row["name"]: row for row in rows}

    whole, short = table(), table("--min-games", 3)
    assert (list(whole), list(short)) == (list("ABCE"), list("ACE"))
    assert all(row["rating"] == whole[name]["rating"] for name, row in short.items())
    assert short["A"]["los"] > whole["A"]["los"] + 10 and short["C"] == whole["C"]
    assert "leaves out 1 player" in cli("rate", "-", "--min-games", 3, stdin=text).err


def test_a_match_shows_one_error(cli):
    heading = cli("rate", "-", stdin=biased(30, "AB", 40)).out.splitlines()[0]
    assert "Elo error" in heading and "Error" not in heading


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(
    "method", [["ordo"], ["glicko"], ["elo", "--initial", 1500]], ids=lambda m: m[0]
)
def test_the_page_has_the_figures_of_the_list(cli, browser, method, width):
    text = biased(30, ["A", "B", HOSTILE], 90)
    run = [
        cli("rate", "-", "--method", *method, "--format", f, stdin=text) for f in ("json", "html")
    ]
    Path("list.html").write_text(run[1].out, "utf-8")
    page = browser.new_page(viewport={"width": width, "height": 700})
    page.goto(Path("list.html").absolute().as_uri())
    shown = [page.locator(f"tbody {cell}").all_inner_texts() for cell in ("th", ".strong")]
    rows = json.loads(run[0].out)
    assert shown == [[row["name"] for row in rows], [str(round(row["rating"])) for row in rows]]
    assert page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize("size", [1, 23, 24, 25, 130])
def test_half_a_matrix_is_inverted_as_numpy_does_the_whole(size):
    rng = np.random.default_rng(size)
    whole = (root := rng.normal(size=(size, size))) @ root.T + np.eye(size)
    matrix = Symmetric(size, lambda span: whole[span])
    matrix.invert()
    assert np.allclose(matrix.times(np.eye(size)), np.linalg.inv(whole))
    assert np.allclose(matrix.columns(0), np.linalg.inv(whole)[:, matrix.spans[0]])


def test_a_large_advantage_is_fitted_from_few_games_too():
    assert all(advantage_in(biased(own, count=30)) > 175 for own in (300, 320, 340))
