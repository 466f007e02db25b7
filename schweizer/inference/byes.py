"""Which requested byes hold, where lines, BYE games and withdrawals speak of the same round."""

from collections import defaultdict
from collections.abc import Iterable

from schweizer.formats.pgn.commands.escapes import Directive
from schweizer.inference.bookings import Booking
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import Placement
from schweizer.model.commands import COMEBACK, REMOVE
from schweizer.model.games import Bye, ByeKind
from schweizer.model.rules import ByeRequest


class Requests:
    """The byes that a Swiss file asks for. Of a line and a BYE game, the later holds."""

    def __init__(
        self,
        lines: Iterable[ByeRequest],
        directives: Iterable[Directive],
        roster: Roster,
        placement: Placement,
    ) -> None:
        self._placement = placement
        self._moves: dict[str, list[Directive]] = defaultdict(list)
        for directive in directives:
            if directive.command is REMOVE or directive.command is COMEBACK:
                self._moves[roster.find(directive.values[0], directive)].append(directive)
        self._by_line = {
            (request.bye.player, request.round): request
            for request in lines
            if not self._left_before(request.bye.player, request.round)
        }

    def all(self) -> tuple[ByeRequest, ...]:
        """With the BYE games of rounds to come, which are requests too."""
        played = self._placement.played
        by_game = [
            ByeRequest(bye, number, booking.entry.line)
            for number, bookings in self._placement.rounds.items()
            if number > played
            for booking in bookings
            if booking.is_requested_bye and (bye := self.bye_of(booking, number))
        ]
        return (*by_game, *self._by_line.values())

    def bye_of(self, booking: Booking, number: int) -> Bye | None:
        """What a BYE game stands for: itself, what a later line made of it, or nothing."""
        request = self._by_line.get((booking.white, number))
        if request is not None and request.line > booking.entry.line:
            return request.bye
        if (
            booking.is_requested_bye
            and not booking.board
            and self._left_before(booking.white, number)
        ):
            return None
        return Bye(booking.white, ByeKind(booking.entry.outcome))

    def _left_before(self, name: str, number: int) -> bool:
        """Whether a %remove stands between the player's last game and the pairing of this round.

        One that stands above the player's games says nothing about when they left.
        """
        rounds = self._placement.rounds
        if name not in self._moves or number not in rounds:
            return False
        paired_at = min(
            (booking.start for booking in rounds[number] if not booking.is_requested_bye), default=0
        )
        earlier = [move for move in self._moves[name] if move.start < paired_at]
        if not earlier or earlier[-1].command is COMEBACK:
            return False
        is_back = self._moves[name][-1].command is COMEBACK
        games = (booking for bookings in rounds.values() for booking in bookings if booking.black)
        own = (game for game in games if name in game.players)
        return is_back or all(booking.start < earlier[-1].start for booking in own)
