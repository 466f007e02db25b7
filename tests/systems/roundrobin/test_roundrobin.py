from itertools import combinations
from pathlib import Path

import pytest

from schweizer import PairingError, pair_round
from schweizer.formats.pgn.commands.escapes import starting_lines
from schweizer.formats.trf.writer import tournament_trf
from schweizer.systems import pair_all, system_of
from schweizer.systems.history import History
from tests.helpers import (
    boards,
    entrants,
    game,
    games,
    meetings,
    pair,
    read,
    rounds,
    story,
    warnings,
)

RR = "%System roundrobin\n"
SIX = RR + entrants("123456")
TABLE = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


def test_fides_table_in_order_of_entry_whatever_the_ratings():
    assert [boards(pairing) for pairing in pair_all(read(SIX + "%new 6 2900"))] == TABLE


def test_a_second_cycle_reverses_the_colours():
    schedule = [boards(pairing) for pairing in pair_all(read(SIX + "%Cycles 2"))]
    assert schedule == TABLE + [" ".join(board[::-1] for board in r.split()) for r in TABLE]


@pytest.mark.parametrize("size", range(2, 12))
def test_everyone_meets_everyone_once(size):
    names = [f"P{number}" for number in range(size)]
    met = [pair for pairing in pair_all(read(RR + entrants(names))) for pair in meetings(pairing)]
    assert sorted(map(sorted, met)) == sorted(map(sorted, combinations(names, 2)))


def test_a_withdrawal_leaves_the_other_boards_and_gives_a_walkover():
    pairing = pair(SIX + rounds("1>6 2>5 3>4") + "%remove 5")
    assert (boards(pairing), [(b.player, b.kind.value) for b in pairing.other_byes]) == (
        "6-4 1-2",
        [("3", "pairing-allocated")],
    )


def test_clubmates_meet_as_early_as_possible():
    schedule = pair_all(read(SIX + "%group a 1 5\n%group b 3 6"))
    assert {frozenset("15"), frozenset("36")} <= meetings(schedule[0])


def test_a_file_with_no_new_lines_is_numbered_by_its_first_round():
    assert boards(pair(RR + rounds("1>6 2>5 3>4"))) == TABLE[1]


def test_a_late_entrant_can_only_take_the_rest():
    assert boards(pair(RR + entrants("123456") + rounds("2>5 3>4 1<BYE"))) == TABLE[1]
    with pytest.raises(PairingError, match="not those of the Berger table"):
        pair(SIX + rounds("1>6 2>5 3>4", "6>4 5>3 1>2") + "%new 7")


@pytest.mark.parametrize("way", ["result", "runner"])
def test_a_whole_schedule_reads_back_round_by_round(cli, way):
    file = Path("e.pgn")
    file.write_text(RR + entrants("12345") + "%Cycles 2\n")
    schedule = pair_all(read(file.read_bytes()))
    assert "Rounds 1 to 10: 20 boards" in cli("pair", file, "--append", "--all").err
    for expected in schedule:
        assert pair_round(read(file.read_bytes())).as_round() == expected.as_round()
        if way == "result":
            assert cli("result", file, "1=1-0", "2=1-0").code == 0
        else:
            played = games(boards(expected).replace("-", ">"), 1, Time=expected.round)
            file.write_text(file.read_text() + "\n" + played)
    tournament = read(file.read_bytes())
    assert (story(tournament)[0], tournament.notices) == ("2>5 3>4 1:0", ())
    assert {card.score for card in History(tournament).cards.values()} == {4000}
    assert "the event is over after 10 rounds" in cli(file, "-").err


def test_only_a_round_robin_has_a_whole_schedule(cli):
    assert "roundrobin" in cli("-", "-", "--all", stdin=entrants("AB")).err


def test_a_game_played_early_skips_no_round(cli):
    file = Path("e.pgn")
    file.write_text(SIX)
    cli("pair", file, "--append", "--all")
    assert (cli("undo", file).code, file.read_text()) == (0, SIX)
    cli("pair", file, "--append", "--all")
    cli("result", file, "--round", 5, "1=1-0")
    assert boards(pair(file.read_bytes())) == TABLE[0]
    assert "round 1 is paired already" in cli("pair", file, "--append").err


def test_rounds_that_cut_the_table_short_get_a_warning():
    assert warnings(pair(SIX + "%Rounds 3")) == [
        "%Rounds ends this round robin after 3 of its 5 rounds"
    ]


def test_an_event_with_a_late_entrant_passes_its_check(cli):
    assert cli("check", "-", stdin=SIX + rounds("2>5 3>4 1<BYE", "6>4 5>3 1>2")).code == 0


def as_played(schedule):
    return rounds(*(round_.replace("-", ">") for round_ in schedule))


def test_fides_order_swaps_the_last_two_rounds_of_the_first_cycle():
    start = "\n".join(starting_lines("roundrobin")) + "\n" + entrants("123456")
    schedule = [boards(pairing) for pairing in pair_all(read(start + "%Cycles 2"))]
    assert schedule[:5] == [*TABLE[:3], TABLE[4], TABLE[3]]
    assert schedule[5:] == [" ".join(board[::-1] for board in r.split()) for r in TABLE]
    assert [boards(pairing) for pairing in pair_all(read(start))] == TABLE


@pytest.mark.parametrize("cycles", [2, 3, 4])
@pytest.mark.parametrize("size", [6, 8, 10, 14])
def test_in_fides_order_nobody_has_a_colour_three_times_running(size, cycles):
    names = [f"P{number}" for number in range(size)]
    event = read(RR + entrants(names) + f"%Cycles {cycles}\n%CycleOrder fide")
    whites = [{board.white for board in pairing.boards} for pairing in pair_all(event)]
    for name in names:
        colours = "".join("W" if name in white else "B" for white in whites)
        assert "WWW" not in colours
        assert "BBB" not in colours


@pytest.mark.parametrize("order", ["berger", "fide"])
@pytest.mark.parametrize(("fourth", "fifth"), [(3, 4), (4, 3)])
def test_a_cycle_goes_on_in_the_order_in_which_it_was_played(order, fourth, fifth):
    event = SIX + f"%Cycles 2\n%CycleOrder {order}\n" + as_played([*TABLE[:3], TABLE[fourth]])
    assert boards(pair(event)) == TABLE[fifth]


@pytest.mark.parametrize(
    ("header", "cycles", "order"),
    [
        ("192 FIDE_DOUBLEROUNDROBIN", 2, "fide"),
        ("192 BERGER_DOUBLEROUNDROBIN", 2, "berger"),
        ("192 BERGER_ROUNDROBIN_G3", 3, "berger"),
        ("192 BERGER_ROUNDROBIN\n142 10", 2, "berger"),
        ("192 BERGER_ROUNDROBIN\n142 7", 1, "berger"),
    ],
)
def test_a_trf_gives_the_cycles_and_their_order(header, cycles, order):
    lines = tournament_trf(read(SIX + as_played(TABLE[:1]))).splitlines()
    event = read("\n".join([header, *(line for line in lines if line.startswith("001"))]))
    assert (event.settings.cycles, event.settings.cycle_order) == (cycles, order)
    assert header.splitlines()[0].split("_")[0] in tournament_trf(event)
    assert read(tournament_trf(event)).settings == event.settings


def test_numbers_by_lot_follow_the_table_and_differ_by_seed():
    draws = set()
    for seed in range(8):
        event = read(SIX + f"%NumbersByLot {seed}")
        numbers = str.maketrans(
            {name: str(n) for name, n in system_of(event).pairing_numbers.items()}
        )
        assert [boards(pairing).translate(numbers) for pairing in pair_all(event)] == TABLE
        assert boards(pair(tournament_trf(event))) == boards(pair_round(event))
        draws.add(tuple(system_of(event).pairing_numbers))
    assert len(draws) > 5


@pytest.mark.parametrize("seed", range(4))
def test_a_late_entrant_or_a_new_name_does_not_disturb_the_draw(seed):
    start = RR + entrants("ABCDE") + f"%NumbersByLot {seed}\n"
    first, numbers = pair(start), system_of(read(start)).pairing_numbers
    event = start + as_played([f"{boards(first)} {first.other_byes[0].player}<BYE"])
    event += "%new X\n%rename A Z\n"
    numbers["Z"] = numbers.pop("A")
    assert system_of(read(event)).pairing_numbers == numbers | {"X": 6}
    by_number = str.maketrans({name: str(n) for name, n in (numbers | {"X": 6}).items()})
    assert boards(pair(event)).translate(by_number) == TABLE[1]


def test_forfeits_that_are_entered_ahead_for_a_withdrawn_player_skip_no_round():
    event = SIX + as_played(TABLE[:1]) + "%remove 6\n"
    event += game("6", "4", "-:+", 2, Board=1) + game("5", "3", "*", 2, Board=2)
    assert (pair(event).round, meetings(pair(event))) == (2, {frozenset("35"), frozenset("12")})


CLUBMATES = "%group X A B\n%group Y C D\n"


def in_numbers(pairing, numbers):
    return boards(pairing).translate(str.maketrans({name: str(n) for name, n in numbers.items()}))


@pytest.mark.parametrize(
    "text",
    [entrants("ABCDEF") + CLUBMATES, entrants("AZBCDEF") + "%remove Z"],
    ids=["clubmates", "removed before round 1"],
)
def test_the_pairing_numbers_are_those_of_the_table(text):
    event = read(RR + text)
    numbers = system_of(event).pairing_numbers
    assert [in_numbers(pairing, numbers) for pairing in pair_all(event)] == TABLE
    exported = read(tournament_trf(event))
    assert {player.name: player.number for player in exported.players} == numbers
    assert system_of(exported).pairing_numbers == numbers


def test_a_late_entrant_takes_the_rest_among_clubmates_too():
    start = RR + entrants("ABCDE") + CLUBMATES
    first, numbers = pair(start), system_of(read(start)).pairing_numbers
    event = start + as_played([f"{boards(first)} {first.other_byes[0].player}<BYE"])
    event += "%new Z\n%group X Z\n"
    assert system_of(read(event)).pairing_numbers == numbers | {"Z": 6}
    assert in_numbers(pair(event), numbers | {"Z": 6}) == TABLE[1]


def test_a_late_entrant_in_an_even_field_is_the_one_who_rested_in_round_1():
    event = RR + entrants("ABCD") + as_played(["A-D B-C"]) + "%new Z\n"
    numbers = system_of(read(event)).pairing_numbers
    assert list(numbers) == list("ZABCD")
    assert in_numbers(pair(event), numbers) == "5-3 1-2"


def test_a_walkover_is_not_summed_up_as_a_bye(cli):
    event = RR + entrants("12345") + as_played(["2-5 3-4 1<BYE"]) + "%remove 3\n"
    assert cli("-", "-", stdin=event).err.endswith("Round 2: 1 board, bye: 4, walkover for 5\n")


def test_a_walkover_in_a_knock_out_is_no_bye_either(cli):
    event = "%System knockout\n" + entrants("12345678") + games("1>8 4>5 2>7 3>6", 1)
    assert cli("-", "-", stdin=event + "%remove 4\n").err.endswith("1 board, walkover for 1\n")
