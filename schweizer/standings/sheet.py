"""Each player's rounds, as FIDE's tie-break rules see them (Handbook C.07, March 2026).

Every game is one entry, also where a pair plays several in a round. A bye or an absence is as many
entries as %GamesPerPair says. A game in progress is none, and scores nothing yet.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from typing import NamedTuple

from schweizer.model.games import PLAYED, VOLUNTARY, ByeKind, Colour, Mark, Result
from schweizer.model.history import bye_points, game_points
from schweizer.model.players import Player
from schweizer.model.tournament import Tournament


class SheetLine(NamedTuple):
    round: int
    mark: Mark
    points: int
    opponent: str | None = None
    colour: Colour | None = None
    # It stays in the crosstable and counts for rating, but not for the standings.
    is_annulled: bool = False

    @property
    def is_played(self) -> bool:
        """Whether it was played at the board, and counts."""
        return self.mark in PLAYED and not self.is_annulled


@dataclass(slots=True)
class Sheet:
    """Points are in thousandths."""

    player: Player
    entries: list[SheetLine] = field(default_factory=list)
    score: int = 0
    # What this player is worth in other players' tie-breaks (article 16.3).
    adjusted_score: int = 0
    is_annulled: bool = False

    @property
    def counted(self) -> list[SheetLine]:
        return [entry for entry in self.entries if not entry.is_annulled]

    @property
    def played(self) -> list[SheetLine]:
        return [entry for entry in self.entries if entry.is_played]

    def running_scores(self, count: int) -> list[int]:
        """The score after each of so many rounds."""
        gains = [0] * count
        for entry in self.counted:
            gains[entry.round - 1] += entry.points
        return list(accumulate(gains))

    def by_round(self, count: int) -> list[list[SheetLine]]:
        rounds: list[list[SheetLine]] = [[] for _ in range(count)]
        for entry in self.entries:
            rounds[entry.round - 1].append(entry)
        return rounds


def sheets_of(tournament: Tournament, annulled: Collection[str] = ()) -> dict[str, Sheet]:
    """The games of the `annulled` players count for neither side."""
    settings = tournament.settings
    worth = game_points(settings) | {Result.OPEN: (0, 0)}
    sheets = {player.name: Sheet(player) for player in tournament.players}
    for round_ in tournament.rounds:
        for game in round_.games:
            kinds, points = game.result.marks, worth[game.result]
            sheets[game.white].entries.append(
                SheetLine(round_.number, kinds[0], points[0], game.black, "W")
            )
            sheets[game.black].entries.append(
                SheetLine(round_.number, kinds[1], points[1], game.white, "B")
            )
        unplayed = {}
        if settings.system.is_swiss:
            absent = SheetLine(round_.number, Mark.ABSENT, settings.absence_points)
            unplayed = dict.fromkeys(sheets.keys() - round_.present, absent)
        for bye in round_.byes:
            is_won = bye.kind in (ByeKind.ALLOCATED, ByeKind.FULL_POINT)
            each = bye_points(bye.kind, settings) // settings.games_per_pair
            unplayed[bye.player] = SheetLine(
                round_.number, Mark.WON_BYE if is_won else Mark.REQUESTED_BYE, each
            )
        for name, entry in unplayed.items():
            sheets[name].entries += [entry] * settings.games_per_pair
    for sheet in sheets.values():
        if annulled:
            _annul(sheet, annulled)
        sheet.score = sheet.adjusted_score = sum(entry.points for entry in sheet.counted)
        if settings.system.is_swiss:
            sheet.adjusted_score += sum(
                settings.points[1] - e.points for e in _late_absences(sheet)
            )
    return sheets


def _annul(sheet: Sheet, annulled: Collection[str]) -> None:
    sheet.is_annulled = sheet.player.name in annulled
    sheet.entries = [
        entry._replace(is_annulled=sheet.is_annulled or entry.opponent in annulled)
        for entry in sheet.entries
    ]


def _late_absences(sheet: Sheet) -> list[SheetLine]:
    """The byes and absences after a player's last appearance. To the others they are draws."""
    unplayed = takewhile(lambda entry: entry.mark in VOLUNTARY, reversed(sheet.entries))
    return [entry for entry in unplayed if entry.mark is not Mark.FORFEIT_LOSS]
