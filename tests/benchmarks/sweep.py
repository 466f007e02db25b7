"""Random events of every shape under each preset, searched for what an arbiter would call absurd.

    python -m tests.benchmarks.sweep [PRESET...]

Prints each kind of event in which something was found, and then the totals.
"""

import random
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import rustworkx

from schweizer import ByeKind
from schweizer.model.settings import PRESETS
from schweizer.simulation.events import Rates, play_out, random_field, with_strengths
from schweizer.simulation.quality import quality_of
from schweizer.systems.history import History, bye_floor
from tests.benchmarks.common import heading, row
from tests.helpers import read

# Players and rounds. An odd field can play as many rounds as it has players.
SIZES = [
    *[(5, 3), (5, 5), (6, 3), (6, 5), (7, 4), (7, 7), (8, 7), (9, 5), (11, 7), (12, 7), (11, 11)],
    *[(16, 15), (21, 9), (21, 21), (32, 7), (33, 16), (51, 11), (50, 49), (101, 9), (200, 11)],
    *[(199, 40), (200, 199)],
]
GAMES = [1, 2, 3, 20, 100]
# Boards to pair for each kind of event, in one event at least.
BUDGET = 400
MOST_GAMES = 25_000
# An event with more rounds than this share of a usual round's players is nearly a round robin.
LONG = 2 / 3


class Kind(NamedTuple):
    preset: str
    players: int
    rounds: int
    games: int = 1
    points: str = "1 0.5 0"
    spread: int = 1200
    absences: float = 0


def event(kind, seed):
    lines = f"%Preset {kind.preset}\n%Rounds {kind.rounds}\n%GamesPerPair {kind.games}\n"
    start = replace(read(f"%new A\n%new B\n{lines}%Points {kind.points}"), players=())
    rng = random.Random(f"{kind[1:]} {seed}")
    entrants = with_strengths(random_field(kind.players, rng, kind.spread), "good", rng)
    played = play_out(start, entrants, Rates(absences=kind.absences), rng)
    return played, {player.name: strength for player, strength in entrants}


def absurdities(kind, seed):
    """What was wrong with one event."""
    played, strengths = event(kind, seed)
    quality, history = quality_of(played, strengths), History(played, is_blank=True)
    found = set()
    for round_ in played.rounds:
        found.update(_in_round(round_, history.cards, played.settings.round_win()))
        history.enter(round_)
    if quality.byes_to_leader:
        found.add("a bye to a leader")
    if quality.rematches or quality.second_byes:
        found.add("a repeat")
    for card in history.cards.values():
        if "WWWW" in card.colours or "BBBB" in card.colours:
            found.add("a fourth colour running")
        if abs(card.colour_difference) > 3:
            found.add("four more of one colour")
    return found


def _in_round(round_, cards, round_win):
    field = [cards[name] for name in round_.present]
    byes = [cards[bye.player] for bye in round_.byes if bye.kind is ByeKind.ALLOCATED]
    for card in byes:
        above = sum(other.score > card.score for other in field)
        below = sum(other.score < card.score and not other.earlier_byes for other in field)
        if below > above and card.score - bye_floor(field) >= round_win:
            yield "a bye in the upper half"
        if card.score == max(other.score for other in field):
            lower = [c for c in field if c.score < card.score and c.colours and not c.earlier_byes]
            if any(_can_avoid_repeats([c for c in field if c is not due]) for due in lower):
                yield "a needless bye to a leader"
    has_rematch = any(game.black in cards[game.white].meetings for game in round_.games)
    if (has_rematch or any(card.earlier_byes for card in byes)) and _can_avoid_repeats(field):
        yield "a needless repeat"


def _can_avoid_repeats(field):
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(field) + len(field) % 2))
    for index, card in enumerate(field):
        others = [i for i in range(index) if field[i].player.name not in card.meetings]
        if len(field) % 2 and not card.earlier_byes:
            others.append(len(field))
        graph.add_edges_from_no_data([(index, other) for other in others])
    return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(graph)


def kinds(presets):
    for (players, rounds), games, preset in product(SIZES, GAMES, presets):
        if players * rounds * games // 2 <= MOST_GAMES:
            kind = Kind(preset, players, rounds, games)
            yield kind
            if players * rounds < 3000:
                yield kind._replace(points="3 1 0")
                yield kind._replace(spread=3000)
            if players * rounds < 3000 and games < 3:
                yield kind._replace(absences=0.3)


def main(presets):
    heading(*Kind._fields, "events", "found")
    totals = defaultdict(Counter)
    for kind in kinds(presets):
        count = max(2 * BUDGET // (kind.players * kind.rounds), 1)
        count = min(count, 12 if kind.games < 20 else 3)
        found = Counter(fault for seed in range(count) for fault in absurdities(kind, seed))
        is_long = kind.rounds > LONG * kind.players * (1 - kind.absences)
        totals["long" if is_long else "ordinary", kind.preset].update(found, events=count)
        if found:
            row(*kind, count, ", ".join(f"{fault}: {n}" for fault, n in sorted(found.items())))
    columns = sorted(totals)
    heading("In so many events", *map(", ".join, columns))
    for fault in dict.fromkeys(["events", *sorted(set().union(*totals.values()))]):
        row(fault, *(totals[column][fault] for column in columns))


if __name__ == "__main__":
    main(sys.argv[1:] or list(PRESETS))
