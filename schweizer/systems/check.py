"""Pairs each round of an event again, from those who took part in it, and compares."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from schweizer.errors import PairingError, counted, listed
from schweizer.model.history import first_colour
from schweizer.model.pairing import cost_text
from schweizer.model.tournament import BYE_NAME, ByeKind, FixedBoard, Result, Round, Tournament
from schweizer.systems import pair_round, ready_to_pair
from schweizer.systems.swiss.lookahead import Outlook
from schweizer.systems.swiss.pairer import Pairer

DIFFERENCE = "difference"


class Finding(NamedTuple):
    round: int
    kind: str
    detail: str


def findings(tournament: Tournament) -> list[Finding]:
    """The differences from the event's own system, and what no pairing should contain."""
    replayed = replays(tournament)
    found = [
        Finding(round_.number, DIFFERENCE, detail)
        for before, round_ in replayed
        if (detail := difference(before, round_))
    ]
    found += _irregularities(tournament, [round_ for _, round_ in replayed])
    return sorted(found, key=lambda finding: finding.round)


def replays(tournament: Tournament) -> list[tuple[Tournament, Round]]:
    """Each round that has games, after the tournament as it stood when that round was paired."""
    rounds = [round_ for round_ in tournament.rounds if round_.games]
    rounds += [r for r in tournament.schedule if r.number == tournament.next_round]
    if rounds and (settings := tournament.settings).system.follows_fide:
        # What the file does not say, its rounds show.
        length, colour = settings.rounds or rounds[-1].number, first_colour(tournament)
        given = settings.given | {"FirstColour"}
        settings = replace(settings, rounds=length, first_colour=colour, given=given)
        tournament = replace(tournament, settings=settings)
    return [(tournament.before(round_), round_) for round_ in rounds]


def difference(before: Tournament, actual: Round) -> str | None:
    """How the round differs from what its system makes of the tournament before it, if it does."""
    try:
        if before.settings.system.has_costs:
            return _excess(Pairer(ready_to_pair(before)), actual)
        return _other_boards(pair_round(before).as_round(), actual, before.settings.system.is_swiss)
    except PairingError as error:
        return error.message


def _excess(pairer: Pairer, actual: Round) -> str | None:
    """Any round of the least cost passes, so long as it keeps the hard rules."""
    best, priced = pairer.cheapest(), pairer.price(actual)
    if (boards := _other_boards(best.pairing.as_round(), priced.as_round(), True)) is None:
        return None
    if (excess := priced.cost - best.pairing.cost) > 0:
        return f"costs {cost_text(excess)} more than the best pairing; {boards}"
    # The same boards, made a rule, show whether they break another one or end in a dead end.
    forced = pairer.cheapest([FixedBoard(b.white, b.black, priced.round) for b in priced.boards])
    if forced.outlook is Outlook.DEAD_END is not best.outlook:
        return f"leads to a rematch or a second bye that could be avoided; {boards}"
    return boards if forced.pairing.cost != priced.cost and excess < 0 else None


def _other_boards(expected: Round, actual: Round, with_bye: bool) -> str | None:
    ours, theirs = _boards(expected, with_bye), _boards(actual, with_bye)
    if set(ours) == set(theirs):
        return None
    played = listed((board for board in theirs if board not in ours), 10)
    wanted = listed((board for board in ours if board not in theirs), 10)
    return f"has {played or 'nothing'} in place of {wanted or 'nothing'}"


def _boards(round_: Round, with_bye: bool) -> dict[str, None]:
    games = [f"{first.white} - {first.black}" for first, *_ in round_.meetings.values()]
    byes = [
        f"{b.player} - {BYE_NAME}" for b in round_.byes if b.kind is ByeKind.ALLOCATED and with_bye
    ]
    return dict.fromkeys([*games, *byes[-1:]])


def _irregularities(tournament: Tournament, rounds: list[Round]) -> Iterator[Finding]:
    settings = tournament.settings
    meetings: Counter[frozenset[str]] = Counter()
    free_winners: set[str] = set()
    colours = dict.fromkeys((player.name for player in tournament.players), "")
    for round_ in rounds:
        played = [game for game in round_.games if not game.result.is_forfeit]
        for pair, game in {g.pair: g for g in played}.items():
            meetings[pair] += 1
            if meetings[pair] > (settings.cycles if settings.system.has_schedule else 1):
                yield Finding(round_.number, "rematch", f"{game.white} - {game.black}")
        for bye in round_.byes:
            if (
                bye.kind is ByeKind.ALLOCATED
                and bye.player in free_winners
                and settings.system.is_swiss
            ):
                yield Finding(round_.number, "second bye", bye.player)
        free_winners.update(
            b.player for b in round_.byes if b.kind in (ByeKind.ALLOCATED, ByeKind.FULL_POINT)
        )
        free_winners.update(
            g.white for g in round_.games if g.result is Result.WHITE_WINS_BY_FORFEIT
        )
        free_winners.update(
            g.black for g in round_.games if g.result is Result.BLACK_WINS_BY_FORFEIT
        )
        for game in played:
            for name, colour in ((game.white, "W"), (game.black, "B")):
                own = colours[name] = colours[name] + colour
                surplus = 2 * own.count(colour) - len(own)
                word = "White" if colour == "W" else "Black"
                if own.endswith(3 * colour):
                    yield Finding(
                        round_.number, "colour", f"{name} has {word} a third time running"
                    )
                elif surplus > 2:
                    yield Finding(
                        round_.number, "colour", f"{name} is {counted(surplus, word)} ahead"
                    )
