"""The seating of a changed field, against every possible round."""

import random
from dataclasses import replace

import pytest

from schweizer import Bye, ByeKind, Game, PairingError, Player, Result, Round, Tournament
from schweizer.model.rules import Avoidance, Rules
from schweizer.systems import system_of
from tests.helpers import played
from tests.oracles import Rulebook, all_matchings


def random_case(rng):
    """A posted round, perhaps paired by hand, after which some have come and some have gone."""
    names = [f"P{index}" for index in range(rng.randrange(6, 11))]
    event = Tournament(players=tuple(Player(name, rng.randrange(1400, 2400)) for name in names))
    for _ in range(rng.randrange(1, 6)):
        event = played(event, rng, forfeits=0.1)
    seated = rng.sample(names, len(names) - rng.randrange(3))
    byes = [Bye(seated.pop())] if len(seated) % 2 else []
    games = [Game(*pair) for pair in zip(seated[::2], seated[1::2], strict=True)]
    if rng.random() < 0.3:
        games[0] = replace(games[0], result=Result.DRAW)
    posted = Round(event.next_round, tuple(games), tuple(byes))
    gone = rng.sample(names, rng.randrange(4))
    rules = Rules(avoidances=(Avoidance(tuple(rng.sample(names, 2))),) * rng.randrange(2))
    players = tuple(replace(player, active=player.name not in gone) for player in event.players)
    return replace(event, players=players, rules=rules), posted


def merit(seatings, posted, rulebook):
    """New repeats, changed boards and cost, for seatings of White and Black or None."""
    kept = {frozenset((game.white, game.black)): game for game in posted.games}
    kept |= {frozenset((bye.player, None)): None for bye in posted.byes}
    repeats = cost = 0
    for one, other in seatings:
        if (price := rulebook.cost(one, other)) is None:
            return None
        past = range(1, posted.number)
        if game := kept.get(frozenset((one, other))):
            price = rulebook.board(game.white, game.black)
        elif frozenset((one, other)) not in kept and other is None:
            repeats += any(rulebook.free_win(one, number) for number in past)
        elif frozenset((one, other)) not in kept:
            repeats += any(rulebook.opponent(one, number) == other for number in past)
        cost += price
    return repeats, len(kept.keys() - set(map(frozenset, seatings))), cost


@pytest.mark.parametrize("seed", range(4))
def test_the_fewest_repeats_then_the_fewest_changes_then_the_least_cost(seed):
    rng, seen = random.Random(seed), set()
    for _ in range(40):
        event, posted = random_case(rng)
        begun = {name for game in posted.games if game.is_finished for name in game.pair}
        free = [p.name for p in event.players if p.active and p.name not in begun]
        field = tuple(replace(p, active=p.name in {*free, *begun}) for p in event.players)
        rulebook = Rulebook(replace(event, players=field))
        merits = [
            merit(m, posted, rulebook) for m in all_matchings(free + [None] * (len(free) % 2))
        ]
        if not any(merits):
            with pytest.raises(PairingError):
                system_of(event).reseated(posted, begun)
            continue
        amended = system_of(event).reseated(posted, begun)
        seatings = [(g.white, g.black) for g in amended.games if g.white not in begun]
        seatings += [(bye.player, None) for bye in amended.byes if bye.kind is ByeKind.ALLOCATED]
        best, ours = min(filter(None, merits)), merit(seatings, posted, rulebook)
        assert amended.present == {*free, *begun}
        assert ours[:2] == best[:2]
        # Each board has at most three terms that are rounded up to a millionth.
        assert ours[2] - best[2] <= 3 * len(seatings)
        for meeting in amended.meetings:
            games, was = meeting.games, posted.by_sides.get(meeting.sides, meeting).games
            assert (games, games[0].board) == (was, was[0].board)
        seen.add(best[1] > min(each[1] for each in merits if each))
    assert seen == {False, True}, "some case must need one more board to avoid a repeat"


def test_a_large_field_changes_one_board_for_two_who_are_missing():
    players = tuple(Player(f"P{index}", 2600 - index) for index in range(300))
    event = played(Tournament(players=players), random.Random(1))
    posted = Round(
        2,
        tuple(
            replace(g, result=Result.OPEN) for g in played(event, random.Random(2)).rounds[1].games
        ),
    )
    gone = {posted.games[0].white, posted.games[-1].white}
    event = replace(event, players=tuple(replace(p, active=p.name not in gone) for p in players))
    *kept, new = system_of(event).reseated(posted, ()).games
    assert kept == list(posted.games[1:-1])
    assert (new.pair, new.board) == ({posted.games[0].black, posted.games[-1].black}, 1)
