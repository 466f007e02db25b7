"""An event of any system goes from PGN to TRF and back unchanged, or `convert` warns."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

import schweizer
from schweizer import ByeKind, InputError, PairingError
from tests.helpers import entrants, rounds
from tests.peers import bbp, gacrux

SYSTEMS = ["swiss", "dutch", "roundrobin", "knockout", "gauntlet"]
SETTINGS = [
    "Points 3 1 0",
    "FirstColour black",
    "Acceleration baku",
    "ByePoints 0.5",
    "Seed 7",
    "Cycles 2",
    "NumbersByLot 3",
    "ThirdPlace yes",
    "Preset fair",
]
RESULTS = ["1-0", "0-1", "1/2"] * 4 + ["+:-", "-:+", "-:-", "1/2-0"]


def random_event(system, seed):
    """A director's event, with all that a director does. What the system refuses is left undone."""
    rng = random.Random(f"{system} {seed}")
    event = schweizer.Event.create(system=system, rounds=7 if system in SYSTEMS[:2] else None)
    event.add("GamesPerPair", 1)

    def enter():
        name = f"P{len(event.tournament.players)}"
        event.enter(
            name, rng.choice([None, 1500, rng.randint(1000, 2500)]), club=rng.choice(["", "X", "Y"])
        )

    def someone():
        return rng.choice(event.tournament.players).name

    def soon():
        return event.tournament.next_round + rng.randint(0, 2)

    def finish():
        results = RESULTS[:2] if system == "knockout" else RESULTS
        games = event.boards().open_games[rng.random() < 0.1 :]
        event.enter_results({game: rng.choice(results) for game in games})

    edits = [
        enter,
        lambda: event.enter(someone(), rng.randint(1000, 2500)),
        lambda: event.add(rng.choice(["remove", "comeback"]), someone()),
        lambda: event.add("bye", someone(), soon(), rng.choice([0, 0.5, 1])),
        lambda: event.add("absent", soon(), someone()),
        lambda: event.add("avoid", someone(), someone()),
        lambda: event.amend(reverse=[someone()]),
        lambda: event.amend(swap=[(someone(), someone())]),
        lambda: event.amend(absent=[someone()]),
    ]
    steps = [enter] * rng.randint(4, 11)
    steps += [lambda own=own: event.add(*own.split()) for own in rng.sample(SETTINGS, 2)]
    for step in ([event.pair, finish] * 4)[: rng.randint(0, 8)]:
        steps += [step, *rng.sample(edits, rng.randint(0, 1))]
    for step in steps:
        with suppress(InputError, PairingError):
            step()
    return event


def outlook(path):
    """The points, and the next round by names."""
    event = schweizer.Event(path)
    points = {player.name: player.points for player in event.standings().players}
    try:
        pairing = schweizer.pair_round(event.tournament)
    except PairingError:
        return points, None
    byes = {bye for bye in pairing.other_byes if bye.kind is not ByeKind.ZERO_POINT}
    return points, (pairing.round, {(b.white, b.black) for b in pairing.boards}, pairing.bye, byes)


def survives(cli, data, *options):
    """Whether it did, and whether `convert` warned."""
    Path("a.pgn").write_bytes(data)
    there = cli("convert", "a.pgn", "b.trf", *options)
    assert (there.code, cli("convert", "b.trf", "c.pgn").code) == (0, 0), there.err
    return outlook("a.pgn") == outlook("b.trf") == outlook("c.pgn"), "cannot hold" in there.err


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("options", [(), ("--no-comments",)], ids=["comments", "none"])
def test_a_random_event_survives_or_convert_warns(cli, system, options):
    trials = [survives(cli, random_event(system, seed).to_bytes(), *options) for seed in range(12)]
    assert [seed for seed, (is_same, is_warned) in enumerate(trials) if is_same == is_warned] == []
    assert options or sum(is_warned for _, is_warned in trials) <= 1


def knockout_of_five(event):
    event.enter_results(dict.fromkeys(event.boards().games, "1-0"))


def after_reversal(event):
    event.amend(reverse=["A"])


def late_entry(event):
    event.enter("Z", 1000)
    knockout_of_five(event)


@pytest.mark.parametrize(
    ("system", "names", "edit"),
    [
        ("knockout", "ABCDE", knockout_of_five),
        ("gauntlet", "DABC", knockout_of_five),
        ("swiss", "ABCDEF", after_reversal),
        ("swiss", "ABCDEF", late_entry),
    ],
)
def test_these_survive_with_no_warning(cli, system, names, edit):
    event = schweizer.Event(f"%System {system}\n{entrants(names)}".encode())
    event.pair()
    edit(event)
    assert survives(cli, event.to_bytes()) == (True, False)


def test_strict_writes_nothing_that_would_pair_otherwise(cli):
    Path("a.pgn").write_text(entrants("ABCD") + "%group X A C\n%SameGroup 1000\n")
    assert cli("convert", "a.pgn", "b.trf", "--strict").code == 0
    code, _, err = cli("convert", "a.pgn", "c.trf", "--strict", "--no-comments")
    assert (code, "would be paired otherwise" in err, Path("c.trf").exists()) == (1, True, False)


def test_other_points_are_named(cli):
    Path("a.pgn").write_text("%Points 3 1 0\n" + entrants("ABC") + rounds("A>B C=BYE"))
    assert 'gives "C" other points' in cli("convert", "a.pgn", "b.trf", "--no-comments").err


@pytest.mark.parametrize("system", SYSTEMS)
def test_gacrux_reads_what_we_write(cli, system):
    for seed in range(8):
        Path("a.pgn").write_bytes(random_event(system, seed).to_bytes())
        table = gacrux.run(gacrux.tiebreakchecker, cli("convert", "a.pgn", "-").out, "-t", "PTS")
        assert len(table) == 1 + len(schweizer.Event("a.pgn").tournament.players), (seed, table)


@pytest.mark.parametrize("seed", range(12))
def test_bbppairings_pairs_what_we_write_as_we_do(cli, seed):
    """It has no code for a game in progress, so each gets a result."""
    event = random_event("dutch", seed)
    for round_ in event.tournament.posted_rounds:
        event.enter_results(dict.fromkeys(event.boards(round_).open_games, "1/2"))
    Path("a.pgn").write_bytes(event.to_bytes())
    cli("convert", "a.pgn", "b.trf")
    code, theirs = bbp.engine()(Path("b.trf").absolute(), "-p")
    ours = cli("--dutch", "a.pgn", "-p")
    assert (code, "" if code else theirs) == (ours.code, ours.out)
