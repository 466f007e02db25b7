"""Pairs each round of an event again, from those who took part in it, and compares."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from schweizer.errors import PairingError, counted, listed
from schweizer.model.games import BYE_NAME, COLOUR_NAMES, Bye, ByeKind, Round
from schweizer.model.history import Card, History, dropped_byes, first_colour
from schweizer.model.pairing import Finding, cost_text
from schweizer.model.rules import ByeRequest, FixedBoard, RollCall
from schweizer.model.tournament import Tournament
from schweizer.progress import task
from schweizer.systems import pair_round, ready_to_pair
from schweizer.systems.swiss.pairer import Pairer

DIFFERENCE = "difference"


def findings(tournament: Tournament) -> list[Finding]:
    """The differences from the event's own system, and what no pairing should contain."""
    replayed = replays(tournament)
    found = []
    with task("Checking rounds", len(replayed)) as progress:
        for before, round_ in replayed:
            detail = difference(before, round_)
            readings = _other_readings(tournament, before, round_)
            if detail and all(difference(*reading) for reading in readings):
                found.append(Finding(round_.number, DIFFERENCE, detail))
            progress.done += 1
    found += _irregularities(tournament)
    return sorted(found, key=lambda finding: finding.round)


def replays(tournament: Tournament) -> list[tuple[Tournament, Round]]:
    """Each round that has games, after the tournament as it stood when that round was paired."""
    rounds = [round_ for round_ in _rounds_so_far(tournament) if round_.games]
    if rounds and (settings := tournament.settings).system.follows_fide:
        # What the file does not say, its rounds show.
        length, colour = settings.rounds or rounds[-1].number, first_colour(tournament)
        given = settings.given | {"FirstColour"}
        settings = replace(settings, rounds=length, first_colour=colour, given=given)
        tournament = replace(tournament, settings=settings)
    return [(as_paired(tournament, round_), round_) for round_ in rounds]


def as_paired(tournament: Tournament, round_: Round) -> Tournament:
    """The tournament before a round, as the look-ahead saw it then.

    Its known absentees are still entered. The roll of a later round that has since been posted is
    taken to have been called on the day.
    """
    before, number = tournament.before(round_), round_.number
    posted = tournament.posted_rounds
    calls = [c for c in before.rules.roll_calls if c.round < number or c.round not in posted]
    away = tournament.absent(number) - round_.present
    if away:
        came_back = frozenset().union(*(later.present for later in tournament.rounds[number:]))
        entered = [player for player in tournament.players if player.entered_for <= number]
        away &= {p.name for p in entered if p.active or p.name in came_back}
        calls.append(RollCall(number, tuple(sorted(away)), are_present=False))
        before = _with_active(before, away)
    return _with_rules(before, roll_calls=tuple(calls))


def difference(before: Tournament, actual: Round) -> str | None:
    """How the round differs from what its system makes of the tournament before it, if it does."""
    try:
        if before.settings.system.has_costs:
            return _excess(Pairer(ready_to_pair(before)), actual)
        return _other_boards(pair_round(before).as_round(), actual, before.settings.system.is_swiss)
    except PairingError as error:
        return error.message


def _rounds_so_far(tournament: Tournament) -> list[Round]:
    """With the next one, if it is posted."""
    posted = [round_ for round_ in tournament.schedule if round_.number == tournament.next_round]
    return [*tournament.rounds, *posted]


def _with_active(tournament: Tournament, names: set[str]) -> Tournament:
    players = (replace(p, active=True) if p.name in names else p for p in tournament.players)
    return replace(tournament, players=tuple(players))


def _with_rules(tournament: Tournament, **rules: Any) -> Tournament:
    return replace(tournament, rules=tournament.rules._replace(**rules))


def _other_readings(
    tournament: Tournament, before: Tournament, actual: Round
) -> Iterator[tuple[Tournament, Round]]:
    """What else may have been so when a Swiss round was paired, since the file does not say."""
    number, rules = actual.number, before.rules
    if not before.settings.system.is_swiss:
        return
    if name := dropped_byes(tournament).get(number):
        yield _with_active(before, {name}), replace(actual, byes=(*actual.byes, Bye(name)))
    if before.settings.rounds is None or not before.settings.system.has_costs:
        return
    # The look-ahead may have been told of all later absences and byes, or of none.
    calls = tuple(call for call in rules.roll_calls if call.round <= number)
    requests = tuple(request for request in rules.bye_requests if request.round <= number)
    unforeseen = _with_rules(before, roll_calls=calls, bye_requests=requests)
    calls += tuple(call for call in tournament.rules.roll_calls if call.round > number)
    taken = tuple(
        ByeRequest(bye, later.number)
        for later in tournament.rounds[number:]
        for bye in later.byes
        if bye.kind is not ByeKind.ALLOCATED
    )
    requests = tuple(dict.fromkeys(rules.bye_requests + taken))
    for reading in (unforeseen, _with_rules(before, roll_calls=calls, bye_requests=requests)):
        if reading.rules != rules:
            yield reading, actual


def _excess(pairer: Pairer, actual: Round) -> str | None:
    """Any round of the least cost passes, so long as it keeps the hard rules."""
    best, priced = pairer.cheapest(), pairer.price(actual)
    if (boards := _other_boards(best.pairing.as_round(), priced.as_round(), True)) is None:
        return None
    if (excess := priced.cost - best.pairing.cost) > 0:
        return f"costs {cost_text(excess)} more than the best pairing; {boards}"
    # The same boards, made a rule, show whether they break another one or end in a dead end.
    forced = pairer.cheapest([FixedBoard(b.white, b.black, priced.round) for b in priced.boards])
    if forced.is_dead_end and not best.is_dead_end:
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
    games = [f"{meeting.white} - {meeting.black}" for meeting in round_.meetings]
    if with_bye and (bye := round_.allocated_bye):
        games.append(f"{bye.player} - {BYE_NAME}")
    return dict.fromkeys(games)


def _irregularities(tournament: Tournament) -> Iterator[Finding]:
    settings = tournament.settings
    allowed_meetings = settings.cycles if settings.system.has_schedule else 1
    history = History(tournament, is_blank=True)
    cards = history.cards
    for round_ in _rounds_so_far(tournament):
        number = round_.number
        games_before = {name: len(cards[name].colours) for name in round_.present}
        history.enter(round_)
        boards = [(meeting.white, meeting.black) for meeting in round_.meetings]
        for white, black in boards:
            have_met = cards[white].opponents.get(number) == black
            if have_met and len(cards[white].meetings[black]) > allowed_meetings:
                yield Finding(number, "rematch", f"{white} - {black}")
        for bye in round_.byes:
            had_one = any(earlier < number for earlier in cards[bye.player].free_wins)
            if had_one and bye.kind is ByeKind.ALLOCATED and settings.system.is_swiss:
                yield Finding(number, "second bye", bye.player)
        for name in dict.fromkeys(chain.from_iterable(boards)):
            for fault in _colour_faults(cards[name], games_before[name]):
                yield Finding(number, "colour", fault)


def _colour_faults(card: Card, first_game: int) -> Iterator[str]:
    for game in range(first_game, len(card.colours)):
        so_far, colour = card.colours[: game + 1], card.colours[game]
        surplus = 2 * so_far.count(colour) - len(so_far)
        if so_far.endswith(3 * colour):
            yield f"{card.player.name} has {COLOUR_NAMES[colour]} a third time running"
        elif surplus > 2:
            yield f"{card.player.name} is {counted(surplus, COLOUR_NAMES[colour])} ahead"
