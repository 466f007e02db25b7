"""Warnings about a tournament that can be read, but is perhaps not what its author meant."""

from collections import Counter
from collections.abc import Iterator, Mapping

from schweizer.errors import Notice, cases_notice, counted, listed, quoted
from schweizer.formats.pgn.rounds import Placement
from schweizer.formats.spelling import NearNames
from schweizer.history import dropped_byes
from schweizer.tournament import Tournament


def doubts(
    tournament: Tournament, placement: Placement, entered_at: Mapping[str, int]
) -> Iterator[Notice]:
    if tournament.rounds:
        yield from _games_in_progress(tournament, placement)
        if tournament.settings.is_swiss:
            yield from _missing_players(tournament, placement, entered_at)
        yield from _long_meetings(tournament, placement)
        yield from _near_names(tournament)


def _games_in_progress(tournament: Tournament, placement: Placement) -> Iterator[Notice]:
    rounds = [slots for n, slots in placement.rounds.items() if n < tournament.next_round]
    if waiting := [slot for slots in rounds for slot in slots if slot.is_open]:
        games = listed(f'"{slot.white}" - "{slot.black}"' for slot in waiting)
        effect = "; for pairing, a game in progress counts as a draw" * tournament.settings.is_swiss
        yield cases_notice(f"no result yet for {games}{effect}", [s.entry.line for s in waiting])


def _missing_players(
    tournament: Tournament, placement: Placement, entered_at: Mapping[str, int]
) -> Iterator[Notice]:
    last = tournament.rounds[-1]
    end = max(slot.entry.start for slot in placement.rounds[last.number])
    earlier = set().union(*(round_.present for round_ in tournament.rounds))
    missing = [
        player.name
        for player in tournament.players
        if player.active
        and player.name not in last.present
        and (player.name in earlier or entered_at[player.name] < end)
    ]
    if len(missing) > 1:
        yield Notice(
            f"{len(missing)} active players have no record in round {last.number}:"
            f" {quoted(missing)}; if games are missing add them, and %remove whoever has left"
        )
    elif missing and dropped_byes(tournament).get(last.number) == missing[0]:
        yield Notice(
            f"only {quoted(missing)} has no record in round {last.number}, so a BYE game may have"
            ' been dropped; to give the point, add a game with [Black "BYE"] and the result 1-0'
        )


def _long_meetings(tournament: Tournament, placement: Placement) -> Iterator[Notice]:
    settings = tournament.settings
    lines = []
    for number, slots in placement.rounds.items():
        games: Counter[str] = Counter()
        for slot in slots if number < tournament.next_round else ():
            if slot.black is not None:
                games[first := min(slot.white, slot.black)] += 1
                if games[first] == settings.games_per_pair + 1:
                    lines.append(slot.entry.line)
    if not lines or not settings.is_swiss:
        return
    odd_field = sum(player.active for player in tournament.players) % 2
    if "GamesPerPair" in settings.given:
        limit = counted(settings.games_per_pair, "game")
        yield cases_notice(f"a meeting has more than the {limit} of %GamesPerPair", lines)
    elif odd_field or any(round_.byes for round_ in tournament.rounds):
        yield Notice(
            "pairs play several games a round, but a bye is worth only one; set %GamesPerPair",
            (lines[0],),
        )


def _near_names(tournament: Tournament) -> Iterator[Notice]:
    last_round = {name: r.number for r in tournament.rounds for name in r.present}
    first_round = {name: r.number for r in reversed(tournament.rounds) for name in r.present}
    active = [p.name for p in tournament.players if p.active and p.name in last_round]
    stopped = sorted(active, key=lambda name: -last_round[name])
    earlier_names = NearNames()
    renames = []
    for name in sorted(active, key=first_round.__getitem__):
        while last_round[stopped[-1]] < first_round[name]:
            earlier_names.add(stopped.pop())
        if first_round[name] > 1 and (old := earlier_names.find(name)) is not None:
            renames.append(f'%rename "{old}" "{name}"')
    if renames:
        yield Notice(
            "one name stops where a very similar one starts; if they are one player, add "
            + listed(renames)
        )
