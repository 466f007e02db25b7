"""`simulate` and `generate` for engines."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from schweizer import Event, Result
from schweizer.simulation.comparison import overlaid, verdict
from schweizer.simulation.events import chance_of_draw
from tests.helpers import entrants, read

LEAGUE = ("--players", 6, "--system", "roundrobin", "--games", 200, "--seed", 1)


@pytest.mark.parametrize("draws", [0, 0.3, 0.5, 0.51, 0.8, 0.95])
def test_no_chance_is_negative_and_equals_draw_as_asked(draws):
    expected = np.linspace(0.001, 0.999, 999)
    assert (chance_of_draw(expected, draws) / 2 <= np.minimum(expected, 1 - expected) + 1e-12).all()
    assert chance_of_draw(0.5, draws) == pytest.approx(draws)


@pytest.mark.parametrize(("draws", "advantage"), [(0.2, 0), (0.7, 60), (0.9, 180)])
def test_what_is_fitted_is_what_made_the_games(cli, draws, advantage):
    model = ("--draws", draws, "--white-advantage", advantage, "--spread", 200)
    cli("generate", "real.pgn", *LEAGUE, *model)
    said = cli("generate", "like.pgn", *LEAGUE, "--spread", 200, "--fit", "real.pgn").err.split()
    assert float(said[2]) == pytest.approx(draws, abs=0.05)
    assert float(said[4]) == pytest.approx(advantage, abs=15)
    real, like = (
        [game.result for round_ in Event(name).tournament.rounds for game in round_.games]
        for name in ("real.pgn", "like.pgn")
    )
    assert all(abs(real.count(result) - like.count(result)) < 90 for result in Result)


def test_too_few_games_are_not_fitted(cli):
    cli("generate", "few.pgn", "--players", 4, "--rounds", 3)
    run = cli("simulate", "--players", 4, "--rounds", 3, "--fit", "few.pgn")
    assert run.code == 1 and "few.pgn: these games are too few" in run.err


def test_a_later_file_changes_only_what_it_sets(cli):
    event = entrants("ABCDEFGH") + "%Rounds 4\n%GamesPerPair 3\n%group g A B C\n%Score 40\n"
    for name, text in {"event": event, "part": "%Colour 20", "whole": f"{event}%Colour 20"}.items():
        Path(f"{name}.pgn").write_text(text)
    run = cli("simulate", "event.pgn", "part.pgn", "whole.pgn", "--events", 12, "--format", "json")
    first, part, whole = json.loads(run.out)
    assert part | {"settings": ""} == whole | {"settings": ""}
    assert "part.pgn: note: as the first file, but for %Colour\n" in run.err
    assert part["kendall_tau_diff"] == pytest.approx(
        part["kendall_tau"] - first["kendall_tau"], abs=2e-4
    )
    assert (first["kendall_tau_diff"], first["kendall_tau_verdict"]) == (0, "same")


def test_a_preset_takes_the_place_of_the_first_files():
    def settings(text):
        return read(f"{text}\n%new A").settings

    merged = overlaid(settings("%Preset level\n%Rounds 5"), settings("%Preset fair"))
    assert merged == settings("%Preset fair\n%Rounds 5")


def test_a_weight_that_matters_is_more_than_noise(cli):
    Path("usual.pgn").write_text("%Rounds 5")
    Path("blind.pgn").write_text("%Colour 0\n%Colour2 0\n%Colour3 0\n%ColourRank 0\n%Rank 50")
    lines = cli("simulate", "usual.pgn", "blind.pgn", "--players", 16, "--events", 15).out
    words = {line.split("  ")[0]: line.split()[-1] for line in lines.splitlines()}
    assert (words["Same colour twice running"], words["Rematches"]) == ("real", "same")


@pytest.mark.parametrize("count", [6, 30])
def test_chance_alone_is_seldom_more_than_noise(count):
    rng = random.Random(count)
    words = [verdict([rng.gauss(0, 1) for _ in range(count)]) for _ in range(2000)]
    assert words.count("real") < 16 and 60 < words.count("maybe") < 120
    assert verdict([1] * 5 + [0] * 5) == "noise"
