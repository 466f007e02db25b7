"""Whole seasons through the API, beside the rules taken literally."""

import random
from fractions import Fraction

import pytest

from schweizer import Event, Result
from schweizer.formats.pgn.writer import tournament_pgn
from tests.systems.keizer.rulebook import Season

RESULTS = ["1-0", "0-1", "1/2-1/2"] * 6 + ["+:-", "-:+", "-:-", "*", "*"]


def assert_same_table(event, model, number=None):
    ours = event.standings(number).players
    table = model.table(number)
    assert [own.name for own in ours[: len(table)]] == [name for name, _, _ in table]
    assert [own.rank for own in ours] == list(range(1, len(ours) + 1))
    for own, (_, score, value) in zip(ours, table, strict=False):
        assert own.figures["value"] == value
        assert score in (None, own.points)
        assert sum(term.points for term in own.terms) == own.points


def play_night(event, model, rng, chance):
    number = len(model.games) + 1
    active = [player.name for player in event.tournament.players if player.active]
    present = active[:2] + [name for name in active[2:] if rng.random() < chance]
    event.add("attend", number, *present)
    reasons = {}
    for name in (name for name in active if name not in present and rng.random() < 0.4):
        reasons[name] = rng.choice(["club", "unexcused", "ill"])
        event.add("excuse", number, name, reasons[name])
    boards, bye = model.pairing(present)
    pairing = event.pair()
    assert ([(b.white, b.black) for b in pairing.boards], pairing.bye) == (boards, bye)
    results = ["1-0", *rng.choices(RESULTS, k=len(boards) - 1)]
    event.enter_results(dict(zip(event.boards(number).games, results, strict=True)))
    games = [(*board, result) for board, result in zip(boards, results, strict=True)]
    model.add_night(games, reasons | {bye: "bye"})


def between_nights(event, model, rng):
    """A late entry, a withdrawal, a new rating, points by hand, or a result of an earlier night."""
    last, name, luck = len(model.games), rng.choice(list(model.entered)[2:]), rng.random()
    if luck < 0.12:
        event.enter(name := f"Late {last}", rng.randint(1200, 2400))
        model.enter(name)
    elif luck < 0.17:
        event.add("remove", name)
    elif luck < 0.25:
        event.enter(name, rng.randint(1200, 2400))
    elif luck < 0.33 and model.entered[name] <= last:
        number, points = rng.randint(model.entered[name], last), rng.choice((-20, 7.5))
        event.add("adjust", name, number, points, "by the committee")
        model.by_hand.append((name, number, Fraction(points)))
    elif luck < 0.7:
        number = rng.randint(1, last)
        games = event.boards(number).games
        game = next((g for g in games if g.result is Result.OPEN), games[0])
        event.enter_result(game, result := rng.choice(RESULTS[:3]))
        model.games[number - 1][games.index(game)][2] = result


@pytest.mark.parametrize(
    ("seed", "size", "top", "window"),
    [(1, 30, None, None), (2, 24, 60, None), (3, 7, None, None), (4, 8, 20, 3), (5, 5, None, 0)],
)
def test_25_nights_agree_with_the_rules_in_every_table_and_on_every_board(seed, size, top, window):
    rng, names = random.Random(seed), [f"P{number}" for number in range(size)]
    event = Event.create(system="keizer")
    event.add("KeizerShare", "ill", "0.35", 2)
    for command, value in (("KeizerTop", top), ("RematchAfter", window)):
        if value is not None:
            event.add(command, value)
    for name in rng.sample(names, size):
        event.enter(name, 2300 - 10 * names.index(name))
    model = Season(names, top, 8 if window is None else window, {"ill": (Fraction(7, 20), 2)})
    for _ in range(25):
        play_night(event, model, rng, 0.75)
        assert_same_table(event, model)
        between_nights(event, model, rng)
        assert_same_table(event, model)
    for number in range(1, 26):
        assert_same_table(event, model, number)
    assert {finding.kind for finding in event.check()} <= {"later change", "rematch"}
    copy = Event(tournament_pgn(event.tournament).encode())
    assert copy.standings() == event.standings()
    assert copy.check() == event.check()
    assert Event(event.to_trf().encode()).standings().players == event.standings().players
