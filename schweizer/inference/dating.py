"""When each player was entered or removed, and which ratings and points each pairing knew.

A line counts from the first round that is paired below it. So does a tag, except in the record
that first seats its player in a round: that one tells the rating of that very round.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise

from schweizer.errors import InputError
from schweizer.formats.pgn.commands.escapes import Directive, Ignored
from schweizer.formats.pgn.commands.rules import DATED_COMMANDS, read_rules
from schweizer.formats.pgn.entries.table import GivenRating
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import Placement
from schweizer.model.commands import COMEBACK, PLAYER, REMOVE, RENAME
from schweizer.model.players import FormerListing, FormerRating, Player
from schweizer.model.rules import Rules
from schweizer.model.settings import Settings


def dated_players(
    roster: Roster, placement: Placement, directives: Sequence[Directive]
) -> list[Player]:
    """The roster's players, with all that they had, or were, in earlier rounds."""
    calendar = _Calendar(placement)
    changes = _listing_changes(roster, directives)
    removals = _removals(roster, directives, calendar)
    players = []
    for player in roster.players:
        entered_for = calendar.entry_round(player.name, roster.entered_at[player.name])
        former = _former_ratings(player, roster.rating_changes.get(player.name, ()), calendar)
        if former or entered_for > 1:
            player = replace(player, entered_for=entered_for, former_ratings=former)
        if listings := tuple(_former_listings(player, changes.get(player.name, []), calendar)):
            player = replace(player, former_listings=listings)
        if missed := removals.get(player.name):
            player = replace(player, removed_in=tuple(sorted(missed)))
        players.append(player)
    return players


def dated_rules(
    rules: Rules,
    roster: Roster,
    placement: Placement,
    directives: Sequence[Directive],
    settings: Settings,
) -> Rules:
    """The rounds are found with the help of the rules, and so can date them only afterwards."""
    if not any(directive.command in DATED_COMMANDS for directive in directives):
        return rules
    calendar = _Calendar(placement)
    return read_rules(
        directives, roster.find, Ignored(), settings, lambda line: calendar.round_below(line.start)
    )


class _Calendar:
    """Turns offsets in the file into rounds."""

    def __init__(self, placement: Placement) -> None:
        # A bye may be asked for long before its round is paired.
        self._rounds = {
            number: seated
            for number, bookings in placement.rounds.items()
            if (seated := [booking for booking in bookings if not booking.is_requested_bye])
        }
        starts = sorted(
            (min(booking.start for booking in bookings), n) for n, bookings in self._rounds.items()
        )
        self._starts = [start for start, _ in starts]
        self._paired = [0, *accumulate((number for _, number in starts), max)]
        self._seats: dict[str, dict[int, int]] | None = None

    @property
    def last_round(self) -> int:
        return self._paired[-1]

    def entry_round(self, name: str, offset: int) -> int:
        following = self.round_below(offset)
        if following == 1:
            return 1
        return min([following, *self._seats_of(name).values()])

    def rating_round(self, name: str, offset: int) -> int:
        return self._seats_of(name).get(offset) or self.round_below(offset)

    def round_below(self, offset: int) -> int:
        return self._paired[bisect_left(self._starts, offset)] + 1

    def missed(self, name: str, numbers: range) -> set[int]:
        return (self._rounds.keys() & numbers) - set(self._seats_of(name).values())

    def _seats_of(self, name: str) -> dict[int, int]:
        """The player's rounds, by the offset of the record that first seats them in each."""
        if self._seats is None:
            self._seats = {}
            for number, bookings in self._rounds.items():
                first = {
                    name: booking.start
                    for booking in reversed(bookings)
                    for name in booking.players
                }
                for seated, start in first.items():
                    self._seats.setdefault(seated, {})[start] = number
        return self._seats.get(name, {})


def _former_ratings(
    player: Player, given: Sequence[GivenRating], calendar: _Calendar
) -> tuple[FormerRating, ...]:
    """`given` is in file order, so the last rating that is given for a round holds in it."""
    if not given:
        return ()
    from_round = {calendar.rating_round(player.name, start): rating for start, rating in given}
    from_round[calendar.last_round + 1] = given[-1].rating
    numbers = sorted(from_round)
    return tuple(
        FormerRating(following - 1, from_round[number] or None)
        for number, following in pairwise(numbers)
        if from_round[number] != from_round[following]
    )


def _removals(
    roster: Roster, directives: Sequence[Directive], calendar: _Calendar
) -> dict[str, set[int]]:
    """By player, the rounds that were missed between a %remove and its %comeback.

    Lines that are kept together, with no round between them, may stand for any round.
    """
    since: dict[str, int] = {}
    missed: dict[str, set[int]] = defaultdict(set)
    for directive in (d for d in directives if d.command is REMOVE or d.command is COMEBACK):
        name = roster.find(directive.values[0], directive)
        number = calendar.round_below(directive.start)
        if directive.command is REMOVE:
            since.setdefault(name, number)
        else:
            away = range(since.pop(name, number), number)
            missed[name] |= calendar.missed(name, away or range(calendar.last_round + 1))
    return missed


def _listing_changes(roster: Roster, directives: Sequence[Directive]) -> dict[str, list[Directive]]:
    """By player, the lines that give a title or a new name."""
    changes: dict[str, list[Directive]] = {}
    for directive in directives:
        command, values = directive.command, directive.values
        if command is RENAME or (command is PLAYER and "title" in dict(values[1:])):
            # The reader of %player lines warns of one that names nobody.
            with suppress(InputError):
                changes.setdefault(roster.find(values[0], directive), []).append(directive)
    return changes


def _former_listings(
    player: Player, changes: list[Directive], calendar: _Calendar
) -> Iterator[FormerListing]:
    renames = [change for change in changes if change.command is RENAME]
    name = renames[0].values[0] if renames else player.name
    # The tags of later games repeat a title that a line has given.
    title = player.profile.title if len(renames) == len(changes) else ""
    for change in changes:
        if last_round := calendar.round_below(change.start) - 1:
            yield FormerListing(last_round, name, title)
        if change.command is RENAME:
            name = change.values[1]
        else:
            title = dict(change.values[1:])["title"]
