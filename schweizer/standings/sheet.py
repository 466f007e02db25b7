"""Each player's rounds, as FIDE's tie-break rules see them (Handbook C.07, March 2026).

Every game is one entry, also where a pair plays several in a round. A bye or an absence is as many
entries as %GamesPerPair says. A game in progress is none, and scores nothing yet.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from schweizer.model.history import Colour, bye_points, game_points
from schweizer.model.tournament import ByeKind, Player, Result, Tournament


class Kind(Enum):
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()
    IN_PROGRESS = auto()
    WON_BYE = auto()
    REQUESTED_BYE = auto()
    ABSENT = auto()


PLAYED = (Kind.WIN, Kind.DRAW, Kind.LOSS)
VOLUNTARY = (Kind.FORFEIT_LOSS, Kind.REQUESTED_BYE, Kind.ABSENT)

_KINDS = {result: [Kind[mark.name] for mark in result.marks] for result in Result}


class Entry(NamedTuple):
    round: int
    kind: Kind
    points: int
    opponent: str | None = None
    colour: Colour | None = None


@dataclass
class Sheet:
    """Points are in thousandths."""

    player: Player
    entries: list[Entry] = field(default_factory=list)
    score: int = 0
    # What this player is worth in other players' tie-breaks (article 16.3).
    adjusted_score: int = 0

    @property
    def played(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in PLAYED]

    def by_round(self, count: int) -> list[list[Entry]]:
        rounds: list[list[Entry]] = [[] for _ in range(count)]
        for entry in self.entries:
            rounds[entry.round - 1].append(entry)
        return rounds


def sheets_of(tournament: Tournament) -> dict[str, Sheet]:
    settings = tournament.settings
    worth = game_points(settings) | {Result.OPEN: (0, 0)}
    sheets = {player.name: Sheet(player) for player in tournament.players}
    for round_ in tournament.rounds:
        for game in round_.games:
            kinds, points = _KINDS[game.result], worth[game.result]
            sheets[game.white].entries.append(
                Entry(round_.number, kinds[0], points[0], game.black, "W")
            )
            sheets[game.black].entries.append(
                Entry(round_.number, kinds[1], points[1], game.white, "B")
            )
        absent = Entry(round_.number, Kind.ABSENT, settings.absence_points)
        unplayed = (
            dict.fromkeys(sheets.keys() - round_.present, absent)
            if settings.system.is_swiss
            else {}
        )
        for bye in round_.byes:
            is_won = bye.kind in (ByeKind.ALLOCATED, ByeKind.FULL_POINT)
            each = bye_points(bye.kind, settings) // settings.games_per_pair
            unplayed[bye.player] = Entry(
                round_.number, Kind.WON_BYE if is_won else Kind.REQUESTED_BYE, each
            )
        for name, entry in unplayed.items():
            sheets[name].entries += [entry] * settings.games_per_pair
    for sheet in sheets.values():
        sheet.score = sheet.adjusted_score = sum(entry.points for entry in sheet.entries)
        # After a player's last appearance, each bye or absence is worth a draw to the others.
        for entry in reversed(sheet.entries if settings.system.is_swiss else ()):
            if entry.kind not in VOLUNTARY:
                break
            if entry.kind is not Kind.FORFEIT_LOSS:
                sheet.adjusted_score += settings.points[1] - entry.points
    return sheets
