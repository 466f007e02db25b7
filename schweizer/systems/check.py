"""Pairs each round of an event again, from those who took part in it, and compares."""

from collections.abc import Iterator
from itertools import chain

from schweizer.errors import PairingError
from schweizer.errors.wording import counted, listed
from schweizer.model.games import BYE_NAME, COLOUR_NAMES, ByeKind, Round
from schweizer.model.pairing import Finding
from schweizer.model.tournament import Tournament
from schweizer.progress import task
from schweizer.systems import system_of
from schweizer.systems.history import Card, History
from schweizer.systems.revisions import amended_boards, former_results

DIFFERENCE = "difference"


def findings(tournament: Tournament) -> list[Finding]:
    """The differences from the event's own system, and what no pairing should contain."""
    system, replayed = system_of(tournament), replays(tournament)
    found = []
    with task("Checking rounds", len(replayed)) as progress:
        for before, round_ in replayed:
            detail = difference(before, round_)
            readings = system.other_readings(before, round_)
            if detail and all(difference(*reading) for reading in readings):
                detail = "; ".join(filter(None, [detail, amended_boards(round_)]))
                found.append(Finding(round_.number, DIFFERENCE, detail))
            for former in former_results(tournament, round_.number):
                found.append(Finding(round_.number, "later change", f"was paired while {former}"))
            progress.done += 1
    found += (own for own in _irregularities(tournament) if own.kind in system.irregularities)
    return sorted(found, key=lambda finding: finding.round)


def replays(tournament: Tournament) -> list[tuple[Tournament, Round]]:
    """Each round that has games, after the tournament as it stood when that round was paired."""
    rounds = [round_ for round_ in _rounds_so_far(tournament) if round_.games]
    if not rounds:
        return []
    system = system_of(tournament).for_replay(rounds[-1].number)
    return [(system.as_paired(round_), round_) for round_ in rounds]


def difference(before: Tournament, actual: Round) -> str | None:
    """How the round differs from what its system makes of the tournament before it, if it does."""
    try:
        return system_of(before).difference(actual)
    except PairingError as error:
        return error.message


def _rounds_so_far(tournament: Tournament) -> list[Round]:
    """With the next one, if it is posted."""
    posted = [round_ for round_ in tournament.schedule if round_.number == tournament.next_round]
    return [*tournament.rounds, *posted]


def other_boards(expected: Round, actual: Round, with_bye: bool) -> str | None:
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
    system = system_of(tournament)
    history = History(tournament, is_blank=True)
    cards = history.cards
    for round_ in _rounds_so_far(tournament):
        number = round_.number
        games_before = {name: len(cards[name].colours) for name in round_.present}
        boards = [(meeting.white, meeting.black) for meeting in round_.meetings]
        earlier = [len(cards[white].recent.get(black, "")) for white, black in boards]
        history.enter(round_)
        for (white, black), meetings in zip(boards, earlier, strict=True):
            if cards[white].opponents.get(number) == black and meetings >= system.meetings_allowed:
                yield Finding(number, "rematch", f"{white} - {black}")
        for bye in round_.byes:
            had_one = any(earlier < number for earlier in cards[bye.player].free_wins)
            if had_one and bye.kind is ByeKind.ALLOCATED and system.takes("bye"):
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
