"""How long a cup's meetings are."""

import itertools
import random
from pathlib import Path

import pytest

from schweizer import Event, Result
from schweizer.api.director import DirectedEvent
from schweizer.event.change import Retyped
from schweizer.event.edits.settings import configure, setting_text
from schweizer.formats.pgn.commands.escapes import command_named
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import SHARED, entrants, game, needs_shared, pair, read, warnings, written

CUP = '%System "knockout"\n'
RESULTS = {1: Result.WHITE_WINS, 0: Result.DRAW, -1: Result.BLACK_WINS}


def result_for(posted, lead):
    """`lead` is what A gains on the opponent."""
    return RESULTS[lead if posted.white == "A" else -lead]


def by_the_rules(leads, games, step, extra, stops):
    """The games and the winner, taking one game at a time as an arbiter would."""
    end, lead = games, 0
    for played, own in enumerate(leads, 1):
        lead += own
        is_pause = played == end or (stops and played % 2 == 0)
        if is_pause and abs(lead) > end - played:
            return played, "A" if lead > 0 else "B"
        if played == end and (end := min(end + step, games + extra)) == played:
            return played, "A"
    raise AssertionError("too few results")


@pytest.mark.parametrize(
    ("games", "step", "stops"), list(itertools.product((1, 3, 4, 8), (1, 2, 4), (False, True)))
)
def test_a_match_has_just_the_games_that_its_rules_give(games, step, stops):
    rng = random.Random(f"{games} {step} {stops}")
    lines = f"%GamesInRound 1 {games}\n%TiebreakStep {step}\n%TiebreakGames 5\n"
    for _ in range(4):
        leads = rng.choices((1, 0, -1), rng.choice([(1, 4, 1), (5, 1, 1), (1, 1, 5)]), k=games + 5)
        text = CUP + lines + '%StopWhenDecided "yes"\n' * stops + entrants("AB")
        event = Event(text.encode())
        while event.status().state == "ready":
            event.pair()
            waiting = list(event.boards().open_games)
            for posted in rng.sample(waiting, len(waiting)):
                event.enter_result(posted, result_for(posted, leads[posted.place - 1]))
        played = event.boards().games
        assert (len(played), event.status().winner) == by_the_rules(leads, games, step, 5, stops)
        assert [g.result for g in played] == [result_for(g, leads[g.place - 1]) for g in played]
        assert all(one.white == other.black for one, other in itertools.pairwise(played))


def test_each_stage_has_its_length():
    event = Event(
        f"{CUP}%GamesPerPair 2\n%GamesInRound 2 4\n%GamesInRound 2 6\n{entrants('ABCD')}".encode()
    )
    assert [board.game_count for board in event.pair().boards] == [2, 2]
    event.enter_results({g: "1-0" if g.white < g.black else "0-1" for g in event.boards().games})
    assert [board.game_count for board in event.pair().boards] == [6]


def test_a_part_of_a_match_may_be_appended_twice_or_answered_by_copies():
    head = f'{CUP}%GamesPerPair 8\n%StopWhenDecided "yes"\n{entrants("AB")}'
    part = written(pair(head)).decode()
    assert len(read(head + part + part).schedule[0].games) == 6
    answered = read(head + part + part.replace("*", "1/2-1/2"))
    assert [g.result for g in answered.rounds[0].games] == [Result.DRAW] * 6


def test_undo_takes_back_only_the_games_that_were_added():
    event = Event(f"{CUP}%GamesPerPair 4\n%TiebreakStep 2\n{entrants('AB')}".encode())
    event.pair()
    event.enter_results(dict.fromkeys(event.boards().games, "1/2"))
    event.pair()
    assert [own.place for own in event.undo().before] == [5, 6]


@pytest.mark.parametrize(("order", "first"), [("listed", "CD"), ("rating", "AD")])
def test_the_order_of_entry_can_be_the_seeding(order, first):
    text = "".join(f'%new "{n}" "{r}"\n' for n, r in zip("CABD", (2, 4, 3, 1), strict=True))
    board = pair(f"{CUP}%InitialOrder {order}\n{text}").boards[0]
    assert board.white + board.black == first


@needs_shared
def test_raising_the_games_for_the_final_points_to_the_line_that_does_it():
    text = (SHARED / "cases/engines/longer_final.pgn").read_text()
    (warning,) = warnings(read(text))
    assert '%GamesInRound "2" "8"' in warning
    mended = text.replace('%GamesPerPair "8"', '%GamesInRound "2" "8"')
    (final,) = pair(mended).boards
    assert ({final.white, final.black}, final.game_count) == ({"A", "B"}, 8)
    assert not warnings(read(mended))


def test_a_bye_is_worth_the_games_of_its_own_round():
    first = game("A", "B", round=1) + game("C", "BYE", round=1)
    assert "%GamesInRound" in warnings(read(first + "%GamesPerPair 3"))[0]
    event = Event(f"{first}%GamesInRound 2 3\n%pair B BYE 2\n".encode())
    assert [board.game_count for board in event.pair().boards] == [3]
    event.enter_results(dict.fromkeys(event.boards().games, "1/2"))
    assert {p.name: p.points for p in event.standings().players} == {"A": 2.5, "B": 3, "C": 2.5}
    assert not warnings(event.tournament)


def test_a_length_that_was_edited_in_place_is_warned_of_too():
    played = "".join(game(*sides, round=1) for sides in ("AD", "BC"))
    (warning,) = warnings(pair(f"{CUP}%GamesPerPair 4\n{entrants('ABCD')}{played}"))
    assert '%GamesInRound "2" "4"' in warning


def test_added_games_are_shown_with_the_labels_that_result_takes(cli):
    drawn = game("A", "B", "1/2-1/2", 1) + game("B", "A", "1/2-1/2", 1)
    Path("cup.pgn").write_text(f"{CUP}%GamesPerPair 2\n{entrants('AB')}{drawn}")
    shown = cli("pair", "cup.pgn", "--append").out.splitlines()[1:]
    assert [line.split()[1] for line in shown] == ["1.3", "1.4"]


def test_the_desk_shows_and_takes_the_lengths_of_several_rounds():
    event, command = (
        DirectedEvent(f"{CUP}%GamesInRound 1 2\n{entrants('ABCD')}".encode()),
        command_named("GamesInRound"),
    )
    assert setting_text(event.tournament, command) == "1: 2"
    event.edit(configure, {command: Retyped("1: 2", "3: 8; 2-4")})
    assert setting_text(event.tournament, command) == "2: 4; 3: 8"
    assert read(tournament_pgn(event.tournament)).settings == event.tournament.settings
