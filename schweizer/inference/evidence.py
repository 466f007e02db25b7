"""What the games say against two sets of spellings being one player."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from schweizer.errors.wording import Problem, phrase
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.inference.rounds import Placement, place
from schweizer.model.games import BYE_NAME
from schweizer.model.settings import Settings


class Identity:
    """Spellings that are taken for one player, and the name under which that one is written."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.is_renamed = False
        self.spellings = {name}
        # The opponent in each round, in games alone and with pairings too. They are looked up only
        # when needed, and `unread` holds the spellings that they do not cover yet.
        self.played: dict[int, str] = {}
        self.paired: dict[int, str] = {}
        self.unread = [name]


class Evidence:
    """`merged` gives the player of each spelling, were every doubt settled for "one player"."""

    def __init__(self, contents: Contents, settings: Settings, merged: dict[str, str]) -> None:
        self._contents = contents
        self._settings = settings
        self._merged = merged

    def meeting(self, one: Identity, other: Identity) -> Problem | None:
        fewer, more = sorted((one.spellings, other.spellings), key=len)
        lines = [
            line
            for spelling in fewer
            for opponent, line in self._met.get(spelling, {}).items()
            if opponent in more
        ]
        return phrase("they meet{line:on}", line=min(lines)) if lines else None

    def conflict(self, one: Identity, other: Identity, pairings_count: bool) -> Problem | None:
        """Takes time in proportion to the smaller of the two, so that a chain of joins is quick."""
        if why := self.meeting(one, other):
            return why
        if not (self._has_games(one) and self._has_games(other)):
            return None
        ours, theirs = self._opponents(one, pairings_count), self._opponents(other, pairings_count)
        numbers = [n for n in ours.keys() & theirs.keys() if ours[n] != theirs[n]]
        if not numbers:
            return None
        return phrase("they have different opponents in round {round}", round=min(numbers))

    def _has_games(self, person: Identity) -> bool:
        # Those with no game have nothing to look up, now or later.
        while person.unread and person.unread[-1] not in self._seated:
            person.unread.pop()
        return bool(person.unread or person.paired)

    def _opponents(self, person: Identity, pairings_count: bool) -> dict[int, str]:
        for spelling in person.unread:
            for number, opponent, is_open in self._seats.get(spelling, ()):
                person.paired[number] = opponent
                if not is_open:
                    person.played[number] = opponent
        person.unread = []
        return person.paired if pairings_count else person.played

    @cached_property
    def _met(self) -> dict[str, dict[str, int]]:
        """The first line on which two spellings that may be one player meet."""
        table, merged = self._contents.table, self._merged
        met: dict[str, dict[str, int]] = defaultdict(dict)
        for white, black, line in zip(table.white, table.black, table.line, strict=True):
            if black.name and merged[white.name] == merged[black.name]:
                met[white.name].setdefault(black.name, line)
                met[black.name].setdefault(white.name, line)
        return met

    @cached_property
    def _seated(self) -> set[str]:
        table = self._contents.table
        whites = zip(table.white, table.terms, strict=True)
        names = {side.name for side, terms in whites if terms.outcome is not None}
        return names | {side.name for side in set(table.black) if side.name}

    @cached_property
    def _seats(self) -> dict[str, list[tuple[int, str, bool]]]:
        seats: dict[str, list[tuple[int, str, bool]]] = defaultdict(list)
        entries = self._contents.entries
        apart = place(entries, {name: name for name in self._merged}, self._settings)
        # A new name can seem to share a round with the old one where the rounds are inferred, or
        # where its game answers the old name's pairing. It really does only if making them one
        # leaves more empty seats.
        if not self._met:
            together = place(entries, self._merged, self._settings)
            is_doubtful = (
                apart.by_file_order or len(apart.rounds) == 1 or not together.by_file_order
            )
            as_one = self._empty_seats(together, self._merged.__getitem__)
            if is_doubtful and as_one <= self._empty_seats(apart, str):
                return seats
        for number, bookings in apart.rounds.items():
            for booking in bookings:
                for name, opponent in (
                    (booking.white, booking.black),
                    (booking.black, booking.white),
                ):
                    if name is not None:
                        known_as = BYE_NAME if opponent is None else self._merged[opponent]
                        seats[name].append((number, known_as, booking.is_open))
        return seats

    def _empty_seats(self, placement: Placement, player: Callable[[str], str]) -> int:
        players = set(map(player, self._seated))
        seated = (
            {name for booking in own for name in booking.players}
            for own in placement.rounds.values()
        )
        return sum(len(players) - len(names) for names in seated)
