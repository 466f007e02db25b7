"""Where an event stands at the round that is shown, and how to say so."""

from dataclasses import replace
from functools import cached_property

from schweizer.errors import InputError, counted
from schweizer.model.berger import BergerTable
from schweizer.model.bracket import Bracket
from schweizer.model.games import Round
from schweizer.model.posted import PostedGame, as_posted
from schweizer.model.tournament import Tournament
from schweizer.seeding.round_robin import field_of
from schweizer.standings import Standings
from schweizer.systems.gauntlet import gauntlet_length


class State:
    """The event up to round `number`, or as it is now.

    `round` is the round on show, as it was posted, and `is_past` says that the event has gone on
    since. `tournament` is the event as it is ranked.
    """

    def __init__(self, tournament: Tournament, number: int | None = None) -> None:
        self.round = tournament.current_round if number is None else _posted(tournament, number)
        self.is_past = number is not None and number < _current_number(tournament)
        if number is None:
            self.standings = Standings(tournament)
        elif number <= len(tournament.rounds):
            self.standings = Standings(tournament, number)
        else:
            schedule = tuple(later for later in tournament.schedule if later.number <= number)
            self.standings = Standings(replace(tournament, schedule=schedule))
        self.tournament = self.standings.tournament
        self.system = self.tournament.settings.system
        self.bracket = Bracket(self.tournament) if self.system.eliminates else None
        self.length = self._length(tournament)

    @property
    def number(self) -> int:
        return self.round.number if self.round else 0

    @cached_property
    def postponed(self) -> list[PostedGame]:
        """The open games of the rounds before the one on show."""
        earlier = [round_ for round_ in self.tournament.rounds if round_.number < self.number]
        unfinished = [round_ for round_ in earlier if round_.has_open_games]
        return [game for round_ in unfinished for game in as_posted(round_).open_games]

    @cached_property
    def is_in_progress(self) -> bool:
        """Whether the round on show has some of its results, and not all."""
        return self.round is not None and self.round.has_results and self.round.has_open_games

    @cached_property
    def is_over(self) -> bool:
        rounds = self.tournament.rounds + self.tournament.schedule
        if self.is_past or not rounds or any(round_.has_open_games for round_ in rounds):
            return False
        if self.bracket:
            return self.bracket.is_over
        return self.length is not None and len(rounds) >= self.length

    @cached_property
    def counted_round(self) -> int:
        """The last round whose results the standings hold, apart from games played ahead."""
        played = len(self.tournament.rounds)
        if self.round is None or not self.round.has_open_games:
            return played
        return min(played, self.number if self.round.has_results else self.number - 1)

    @property
    def round_caption(self) -> str:
        return self._named(self.number) if self.round else "Before round 1"

    @cached_property
    def results_caption(self) -> str:
        """Such as "Round 4 in progress", for whatever shows points."""
        if self.is_in_progress:
            return f"Round {self.number} in progress"
        if not self.counted_round:
            return "Before round 1"
        if self.is_over:
            return f"Final, after round {self.counted_round}"
        return f"After {self._named(self.counted_round).lower()}"

    @cached_property
    def caveat(self) -> str:
        """What is missing from the standings, if anything is."""
        parts = []
        if self.round and self.is_in_progress:
            finished = sum(game.is_finished for game in self.round.games)
            parts.append(f"{finished} of {counted(len(self.round.games), 'game')} finished")
        if self.postponed:
            parts.append(f"{counted(len(self.postponed), 'game')} postponed")
        return ", ".join(parts)

    def _named(self, number: int) -> str:
        is_known = self.length is not None and number <= self.length
        return f"Round {number} of {self.length}" if is_known else f"Round {number}"

    def _length(self, whole: Tournament) -> int | None:
        if self.system.eliminates:
            return None
        if not whole.settings.system.has_schedule:
            return whole.settings.rounds
        if whole.settings.system.has_challenger:
            return gauntlet_length(whole)
        return BergerTable(field_of(whole)).length(whole.settings)


def _current_number(tournament: Tournament) -> int:
    current = tournament.current_round
    return current.number if current else 0


def _posted(tournament: Tournament, number: int) -> Round | None:
    """Round 0 is the event before it began."""
    rounds = {round_.number: round_ for round_ in tournament.rounds + tournament.schedule}
    if number and number not in rounds:
        last = f"the last is round {max(rounds)}" if rounds else "no round is"
        raise InputError(f"round {number} is not paired; {last}")
    return rounds.get(number)
