"""Rating lists from files that overlap, or that rename a player."""

import itertools
import json
import random
from pathlib import Path

import pytest

from tests.helpers import EXAMPLES, SHARED, game, games, needs_shared, rounds

CASES = SHARED / "cases" / "engines"
LONG = " ".join(f"{n}. Nf3 {{0.1s}} Nf6 {n + 1}. Ng1 Ng8" for n in range(1, 12, 2))


def rated(cli, *texts, options=()):
    """Each player's games and points, and the warnings."""
    files = [text if isinstance(text, Path) else Path(f"{n}.pgn") for n, text in enumerate(texts)]
    for file, text in zip(files, texts, strict=True):
        if file is not text:
            file.write_text(text)
    run = cli("rate", *files, "--format", "json", "--quiet", *options)
    return {row["name"]: (row["games"], row["points"]) for row in json.loads(run.out)}, run.err


@pytest.mark.parametrize("moves", ["1. e4", ""], ids=["moves", "results"])
@pytest.mark.parametrize("seed", range(8))
def test_however_the_files_overlap_each_game_counts_once(cli, seed, moves):
    rng = random.Random(seed)
    records = [
        game(*rng.sample("ABCD", 2), rng.choice(["1-0", "0-1", "1/2-1/2"]), number, moves)
        for number in range(1, 30)
    ]
    parts = [rng.sample(records, rng.randint(5, 20)) for _ in range(rng.randint(2, 5))]
    union = list(dict.fromkeys(itertools.chain(*parts)))
    table, said = rated(cli, *map("".join, parts))
    assert table == rated(cli, "".join(union))[0]
    counts = [int(line.split()[1]) for line in said.splitlines()]
    assert sum(counts) == sum(map(len, parts)) - len(union)


@pytest.mark.parametrize(
    "tags", [{"GameStartTime": "2026-01-01T10:00:00"}, {}], ids=["time", "moves"]
)
def test_an_export_is_known_for_the_games_of_its_event(cli, tags):
    text = '%EventName "Cup"\n' + game("A", "B", "1-0", 1, LONG, **tags) + "%rename A Z\n"
    Path("event.pgn").write_text(text + game("B", "C", "0-1", 1, LONG, **tags))
    cli("convert", "event.pgn", "games.pgn", "--games")
    table, said = rated(cli, Path("event.pgn"), Path("games.pgn"))
    assert table == {"Z": (1, 1), "C": (1, 1), "B": (2, 0)} and "2 games of games.pgn" in said


def test_a_corrected_result_takes_the_place_of_the_first(cli):
    first, corrected = (
        game("A", "B", r, 1, "1. e4", GameStartTime="10:00") for r in ("1-0", "0-1")
    )
    table, said = rated(cli, first, corrected)
    assert table == {"A": (1, 0), "B": (1, 1)} and "another result" in said


@pytest.mark.parametrize(
    "texts",
    [
        [game("A", "B", "1-0", 1, LONG, GameStartTime=time) for time in ("10:00", "10:01")],
        [game("A", "B", "1-0", 1, LONG, Date=day) for day in ("2026.01.01", "2026.01.02")],
        [game("A", "B", "1-0", 1, moves, GameStartTime="10:00") for moves in ("1. e4", "1. d4")],
        [game("A", "B", "1-0", 1, "1. e4", UTCDate=day, UTCTime="18:00") for day in "12"],
        [game("A", "B", "1-0", number, UTCTime="18:00") for number in (1, 2)],
        [game("A", "B", "1-0", number, "1. e4") for number in (1, 2)],
        [rounds("A>B C>D", "A>C B>D"), rounds("A>B C<D", "A=D B>C")],
        [games("A>B"), games("A>B")],
    ],
    ids=[
        "other times",
        "other days",
        "one second",
        "one hour",
        "no moves",
        "short games",
        "two club nights",
        "bare results",
    ],
)
def test_games_that_are_only_alike_all_count(cli, texts):
    table, said = rated(cli, *texts)
    assert table["A"][0] == "".join(texts).count('[White "A"]') and not said


def test_what_cannot_be_proved_is_warned_of(cli):
    week = games("A>B B=A A<B B>A")
    table, said = rated(cli, week, week + games("A=B"))
    assert table["A"][0] == 9 and "1.pgn may repeat the games of 0.pgn" in said
    cli("convert", EXAMPLES / "club.pgn", "club.trf")
    assert "club.trf may repeat" in rated(cli, EXAMPLES / "club.pgn", Path("club.trf"))[1]
    assert rated(cli, Path("club.trf"), Path("club.trf"))[0] == rated(cli, Path("club.trf"))[0]


@needs_shared
def test_a_month_and_its_year(cli):
    table, _ = rated(cli, CASES / "overlap_january.pgn", CASES / "overlap_all.pgn")
    assert table == {"SF 15": (7, 4), "X": (7, 3)}


@needs_shared
@pytest.mark.parametrize(
    "order", list(itertools.permutations(("earlier", "match", "swiss"))), ids="-".join
)
def test_two_names_that_met_are_two_players(cli, order):
    files = [CASES / f"rename_{name}.pgn" for name in order]
    table, said = rated(cli, *files)
    assert table == {"SF 15": (9, 4), "SF 16": (3, 2.5), "X": (8, 3.5)}
    assert said.count("warning") == 1 and "rename_swiss.pgn" in said
    assert rated(cli, "".join(file.read_text() for file in files))[0] == table
    assert cli("rate", *files, "--strict").code == 1


def test_a_chain_of_renames_ends_where_it_would_join_opponents(cli):
    first = game("v1", "v3", round=1, moves="1. e4")
    second = game("v1", "X", round=1, moves="1. d4") + "%rename v1 v2\n"
    third = game("v2", "X", round=1, moves="1. c4") + "%rename v2 v3\n"
    table, said = rated(cli, first, second, third)
    assert table == {"v2": (3, 3), "v3": (1, 0), "X": (2, 0)} and '"v2" and "v3"' in said


def test_as_played_keeps_versions_apart(cli):
    text = rounds("v1>X", "X=v2") + "%rename v1 v2\n"
    assert rated(cli, text)[0] == {"v2": (2, 1.5), "X": (2, 0.5)}
    assert rated(cli, text, options=["--as-played"])[0]["v1"] == (1, 1)
    assert '"v1"' in cli("convert", "0.pgn", "-", "--games", "--as-played").out
    assert '"v1"' not in cli("convert", "0.pgn", "-", "--games").out


def test_faults_can_be_left_out_but_not_losses_on_time(cli):
    endings = ("abandoned", "stalled connection", "illegal move", "time forfeit", "normal")
    text = "".join(
        game("A", "B", "1-0", n, "1. e4", Termination=e) for n, e in enumerate(endings, 1)
    )
    assert rated(cli, text, options=["--without-faults"])[0]["A"] == (2, 2)
    assert "3 games ended by a crash" in cli("rate", "0.pgn", "--without-faults").err


def test_a_record_that_another_program_has_stripped_is_the_same_game(cli):
    whole = game("A", "B", "1-0", 1, LONG, GameStartTime="10:00", Date="2026.01.01")
    stripped = game("A", "B", "1-0", None, LONG.replace("{0.1s}", "\n"), Date="2026.01.01")
    assert rated(cli, whole, stripped)[0] == rated(cli, stripped, whole)[0] == rated(cli, whole)[0]


def test_a_game_is_known_under_another_name(cli):
    old, new = (game(name, "X", "1-0", 1, "1. e4", GameStartTime="10:00") for name in ("v1", "v2"))
    assert rated(cli, old, new)[0]["X"] == (1, 0)


def test_the_first_rounds_of_an_event_beside_the_whole_are_warned_of(cli):
    played = ("A>B C=D", "A<C B>D", "A=D B>C")
    whole = "".join(games(text, n, moves="1. e4") for n, text in enumerate(played, 1))
    assert "1.pgn may repeat the games of 0.pgn" in rated(cli, rounds(*played[:2]), whole)[1]


def test_a_game_that_was_played_again_is_no_second_copy(cli):
    first, again = (game("A", "B", "1-0", number, LONG) for number in (1, 7))
    assert rated(cli, first, again + first)[0]["A"] == (2, 2)
