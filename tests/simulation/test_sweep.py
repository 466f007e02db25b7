"""A quick part of the sweep for absurd pairings."""

from dataclasses import replace

import pytest

from schweizer.model.settings import PRESETS
from tests.benchmarks.sweep import Kind, absurdities
from tests.helpers import entrants, read

SHAPES = {
    "game pairs in an odd field": {"players": 11, "rounds": 7, "games": 2},
    "long matches in an odd field": {"players": 11, "rounds": 7, "games": 20, "spread": 600},
    "long matches in an even field": {"players": 12, "rounds": 7, "games": 20, "spread": 3000},
    "three points for a win": {"players": 21, "rounds": 9, "points": "3 1 0"},
    "a club with absences": {"players": 24, "rounds": 9, "absences": 0.3},
}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("shape", SHAPES)
def test_an_ordinary_event_has_nothing_absurd(preset, shape):
    for seed in range(2):
        assert absurdities(Kind(preset, **SHAPES[shape]), seed) == set()


def test_the_sweep_sees_what_bad_weights_do():
    kind = Kind("default\n%ScoreBYE 0", players=11, rounds=7, games=2)
    assert {"a needless bye to a leader", "a bye in the upper half"} <= absurdities(kind, 0)


def test_level_is_fair_with_equal_scores_first():
    lines = "%Score 100\n%ScoreBYE 800\n%Colour 10\n%Colour3 2000\n%ColourLimit 2000\n"
    lines += "%Float1 0\n%Float2 40\n%Float3 60\n"
    level = read(entrants("AB") + "%Preset level").settings
    assert replace(level, preset="fair") == read(entrants("AB") + "%Preset fair\n" + lines).settings
