"""Which requested byes hold, where lines, BYE games and withdrawals speak of the same round."""

from collections import defaultdict
from collections.abc import Iterable

from schweizer.formats.pgn.escapes import Directive
from schweizer.inference.roster import Roster
from schweizer.inference.rounds import Placement
from schweizer.inference.slots import Slot
from schweizer.model.settings import COMEBACK, REMOVE
from schweizer.model.tournament import Bye, ByeKind, ByeRequest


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
            ByeRequest(bye, number, slot.entry.line)
            for number, slots in self._placement.rounds.items()
            if number > played
            for slot in slots
            if slot.is_requested_bye and (bye := self.bye_of(slot, number))
        ]
        return (*by_game, *self._by_line.values())

    def bye_of(self, slot: Slot, number: int) -> Bye | None:
        """What a BYE game stands for: itself, what a later line made of it, or nothing."""
        request = self._by_line.get((slot.white, number))
        if request is not None and request.line > slot.entry.line:
            return request.bye
        if slot.is_requested_bye and not slot.board and self._left_before(slot.white, number):
            return None
        return Bye(slot.white, ByeKind(slot.entry.outcome))

    def _left_before(self, name: str, number: int) -> bool:
        """Whether a %remove stands between the player's last game and the pairing of this round.

        One that stands above the player's games says nothing about when they left.
        """
        rounds = self._placement.rounds
        if name not in self._moves or number not in rounds:
            return False
        paired_at = min((s.start for s in rounds[number] if not s.is_requested_bye), default=0)
        earlier = [move for move in self._moves[name] if move.start < paired_at]
        if not earlier or earlier[-1].command is COMEBACK:
            return False
        is_back = self._moves[name][-1].command is COMEBACK
        own = (s for slots in rounds.values() for s in slots if name in s.players and s.black)
        return is_back or all(slot.start < earlier[-1].start for slot in own)
