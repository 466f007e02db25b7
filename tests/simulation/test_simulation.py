import json
from collections import Counter
from pathlib import Path

import pytest

from schweizer import Result
from schweizer.simulation.quality import Quality, quality_of
from tests.helpers import entrants, read, rounds


def test_the_measures_of_an_event_worked_by_hand():
    event = read(rounds("A>B C>D", "A>D C>B", "A=B C>D"))
    assert quality_of(event, {"A": 4, "B": 3, "C": 2, "D": 1}) == Quality(
        boards_across_score_groups=4,
        colour_imbalance=8,
        third_colours=4,
        repeated_floats=4,
        rematches=2,
        kendall_tau=pytest.approx(1 / 3),
        strongest_wins=0,
        byes_to_leader=0,
        byes_above_lowest=0,
        second_byes=0,
        mean_score_gap=1,
        repeated_colours=8,
        mean_rank_gap=pytest.approx(10 / 6),
    )


def test_the_measures_of_the_bye_worked_by_hand():
    # A leads and sits out, then B while C and D have less, then E once more.
    event = read(rounds("A>C B=D E", "B>D C=E A", "A>D C=E B", "A=B C=D E"))
    quality = quality_of(event, dict(zip("ABCDE", range(5), strict=True)))
    assert (quality.byes_to_leader, quality.byes_above_lowest, quality.second_byes) == (1, 3, 1)


def test_generate_plays_matches_with_absences_in_a_field_of_any_spread(cli):
    flags = "--players 40 --rounds 5 --seed 3 --games 2 --spread 100 --absences 0.25"
    event = read(cli("generate", "-", *flags.split()).out)
    assert all(1950 <= player.rating <= 2050 for player in event.players)
    assert {len(meeting.games) for round_ in event.rounds for meeting in round_.meetings} == {2}
    assert 30 < sum(len(event.absent(round_.number)) for round_ in event.rounds) < 70
    assert all(len(r.present | event.absent(r.number)) == 40 for r in event.rounds)
    assert all(r.present.isdisjoint(event.absent(r.number)) for r in event.rounds)


def test_simulate_sees_a_leader_sit_out_when_the_bye_is_too_cheap(cli):
    Path("default.pgn").write_text("%Rank 1")
    Path("cheap.pgn").write_text("%ScoreBYE 1")
    flags = "--players 11 --rounds 7 --games 2 --events 10 --format json"
    default, cheap = json.loads(cli("simulate", "default.pgn", "cheap.pgn", *flags.split()).out)
    assert default["byes_to_leader"] == 0 < cheap["byes_to_leader"]


def test_generate_is_seeded_and_follows_its_rates(cli):
    flags = [
        "--players",
        60,
        "--rounds",
        9,
        "--forfeits",
        0.2,
        "--byes",
        0.1,
        "--late",
        0.3,
        "--withdrawals",
        0.3,
    ]
    text = cli("generate", "-", "--seed", 1, "--draws", 0, *flags).out
    assert text == cli("generate", "-", "--seed", 1, "--draws", 0, *flags).out
    assert text != cli("generate", "-", "--seed", 2, "--draws", 0, *flags).out
    event = read(text)
    results = Counter(game.result for round_ in event.rounds for game in round_.games)
    forfeits = sum(count for result, count in results.items() if result.is_forfeit)
    assert (results[Result.DRAW], forfeits / results.total()) == (0, pytest.approx(0.2, abs=0.08))
    assert 30 < len(event.rounds[0].present) < 52
    assert 8 < sum(not player.active for player in event.players) < 30
    assert 25 < sum(len(round_.byes) for round_ in event.rounds) < 70


def test_simulate_compares_settings_on_the_same_fields_with_any_number_of_jobs(cli):
    Path("a.pgn").write_text("%Rank 1")
    Path("same.pgn").write_text("%Rank 1.0")
    Path("colourblind.pgn").write_text("%Colour 0\n%Colour2 0\n%Colour3 0")
    flags = [
        "a.pgn",
        "same.pgn",
        "colourblind.pgn",
        "--players",
        12,
        "--rounds",
        5,
        "--events",
        20,
        "--format",
        "json",
    ]
    run = cli("simulate", *flags, "--jobs", 1)
    first, same, colourblind = json.loads(run.out)
    assert first | {"settings": "same.pgn"} == same
    assert (
        colourblind["colour_imbalance"]
        > first["colour_imbalance"] + 3 * first["colour_imbalance_se"]
    )
    assert cli("simulate", *flags, "--jobs", 2) == run


@pytest.mark.parametrize("ratings", ["good", "noisy", "missing"])
def test_a_files_own_entrants_can_be_the_field(cli, ratings):
    Path("a.pgn").write_text(entrants("ABCD") + "%Rounds 3\n%avoid A B")
    out = cli("simulate", "a.pgn", "--events", 4, "--ratings", ratings).out
    assert "2.00 ± 0.00" in next(line for line in out.splitlines() if line.startswith("Rematches"))


def test_a_preset_is_overridden_only_by_later_lines():
    assert read("%Pattern slide\n%Preset fair").settings.pattern == "fold"
    assert read("%Preset fair\n%Pattern slide").settings.pattern == "slide"
