"""Scores, colours, floats and meetings, derived once from the rounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from schweizer.model.games import BYE_SHARES, ByeKind, Colour, Mark, Result, Round, opposite
from schweizer.model.numbers import seeding_list
from schweizer.model.players import Player
from schweizer.model.rules import VirtualPoints
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament


class Float(Enum):
    DOWN = "down"
    UP = "up"


class Strength(Enum):
    ABSOLUTE = "absolute"
    STRONG = "strong"
    MILD = "mild"


class Preference(NamedTuple):
    colour: Colour
    strength: Strength


@dataclass(slots=True)
class Card:
    """A player's pairing card. Points are in thousandths, and an open game counts as a draw."""

    player: Player
    score: int = 0
    virtual_points: list[VirtualPoints] = field(default_factory=list)
    # One letter for each game that was not forfeited, oldest first.
    colours: str = ""
    # For each opponent, this player's colour at the start of each of their meetings.
    meetings: dict[str, str] = field(default_factory=dict)
    # By round, whom the player met.
    opponents: dict[int, str] = field(default_factory=dict)
    floats: dict[int, Float] = field(default_factory=dict)
    # The rounds won without a game.
    free_wins: list[int] = field(default_factory=list)
    # Rounds in which the player seems to have had a bye that nobody recorded.
    dropped_byes: list[int] = field(default_factory=list)

    def pairing_score(self, round_number: int) -> int:
        if not self.virtual_points:
            return self.score
        return self.score + sum(v.points for v in self.virtual_points if round_number in v.rounds)

    @property
    def colour_difference(self) -> int:
        return 2 * self.colours.count("W") - len(self.colours)

    @property
    def preference(self) -> Preference | None:
        """The colour that is due under FIDE's rules (C.04.3, 2026, article 1.7)."""
        if not self.colours:
            return None
        alternate = opposite(self.colours[-1])
        equalise: Colour = "B" if self.colour_difference > 0 else "W"
        if abs(self.colour_difference) > 1:
            return Preference(equalise, Strength.ABSOLUTE)
        if self.colours.endswith(("WW", "BB")):
            return Preference(alternate, Strength.ABSOLUTE)
        if self.colour_difference:
            return Preference(equalise, Strength.STRONG)
        return Preference(alternate, Strength.MILD)

    @property
    def earlier_byes(self) -> int:
        """Each of them speaks against the pairing-allocated bye."""
        return len(self.free_wins) + len(self.dropped_byes)

    def rounds_against(self, name: str) -> list[int]:
        return [number for number, opponent in self.opponents.items() if opponent == name]


class History:
    """The cards of all players, in seeding order.

    With `is_blank` they are as before round 1, for a caller who enters the rounds one at a time.
    """

    def __init__(self, tournament: Tournament, *, is_blank: bool = False) -> None:
        self.settings = tournament.settings
        worth = game_points(self.settings)
        self._outcomes = {result: (*worth[result], result.is_forfeit) for result in Result}
        self._meeting_lengths: Counter[int] = Counter()
        self.cards = {player.name: Card(player) for player in seeding_list(tournament)}
        for grant in virtual_points(tournament):
            for name in grant.players:
                self.cards[name].virtual_points.append(grant)
        self._dropped_byes = dropped_byes(tournament)
        if not is_blank:
            for round_ in tournament.rounds:
                self.enter(round_)

    def buchholz(self, card: Card) -> int:
        """The opponents' scores, once for each meeting. An unplayed round adds nothing."""
        return sum(self.cards[name].score * len(met) for name, met in card.meetings.items())

    def games_of_a_pair(self) -> int:
        """%GamesPerPair or, where that is not set, the commonest length of a meeting so far."""
        settings, lengths = self.settings, self._meeting_lengths
        if settings.games_per_pair > 1 or "GamesPerPair" in settings.given or not lengths:
            return settings.games_per_pair
        return max(lengths, key=lambda games: (lengths[games], games))

    def enter(self, round_: Round) -> None:
        """Adds the next round to the cards."""
        number, cards = round_.number, self.cards
        gained = dict.fromkeys(round_.present, 0)
        met: set[str] = set()
        free_winners: set[str] = set()
        for game in round_.games:
            white, black = game.white, game.black
            white_points, black_points, is_forfeit = self._outcomes[game.result]
            gained[white] += white_points
            gained[black] += black_points
            if is_forfeit:
                sides = zip((white, black), game.result.marks, strict=True)
                free_winners.update(name for name, mark in sides if mark is Mark.FORFEIT_WIN)
                continue
            cards[white].colours += "W"
            cards[black].colours += "B"
            if white not in met:
                met.update((white, black))
                self._meet(white, black, number)
        self._count_lengths(round_, met)
        for bye in round_.byes:
            gained[bye.player] += bye_points(bye.kind, self.settings)
            if bye.kind in (ByeKind.ALLOCATED, ByeKind.FULL_POINT):
                free_winners.add(bye.player)
        for name in free_winners - met:
            cards[name].free_wins.append(number)
            cards[name].floats[number] = Float.DOWN
        if number in self._dropped_byes:
            cards[self._dropped_byes[number]].dropped_byes.append(number)
        for name, points in gained.items():
            cards[name].score += points
        if missed := absence_points(self.settings):
            for name in cards.keys() - round_.present:
                cards[name].score += missed

    def _count_lengths(self, round_: Round, met: set[str]) -> None:
        if met and 2 * len(round_.games) == len(met):
            self._meeting_lengths[1] += len(round_.games)
        else:
            self._meeting_lengths.update(len(m.games) for m in round_.meetings if m.white in met)

    def _meet(self, white: str, black: str, number: int) -> None:
        one, other = self.cards[white], self.cards[black]
        one.meetings[black] = one.meetings.get(black, "") + "W"
        other.meetings[white] = other.meetings.get(white, "") + "B"
        one.opponents[number], other.opponents[number] = black, white
        lead = one.pairing_score(number) - other.pairing_score(number)
        if lead:
            higher, lower = (one, other) if lead > 0 else (other, one)
            higher.floats[number] = Float.DOWN
            lower.floats[number] = Float.UP


def bye_floor(cards: Sequence[Card]) -> int:
    """The lowest real score among those of a field who are due the bye."""
    eligible = [card for card in cards if not card.earlier_byes]
    have_played = [card for card in eligible if card.colours]
    return min(card.score for card in have_played or eligible or cards)


def game_points(settings: Settings) -> dict[Result, tuple[int, int]]:
    """What each result gives White and Black."""
    win, draw, loss = settings.points
    worth = {
        Mark.WIN: win,
        Mark.DRAW: draw,
        Mark.LOSS: loss,
        Mark.FORFEIT_WIN: win,
        Mark.FORFEIT_LOSS: settings.forfeit_points,
        Mark.IN_PROGRESS: draw,
    }
    return {result: (worth[result.marks[0]], worth[result.marks[1]]) for result in Result}


def absence_points(settings: Settings) -> int:
    """What a round is worth to a player who has neither a game nor a bye in it."""
    return settings.absence_points * settings.games_per_pair if settings.system.is_swiss else 0


def bye_points(kind: ByeKind, settings: Settings) -> int:
    if kind is ByeKind.ZERO_POINT:
        return absence_points(settings)
    if kind is ByeKind.ALLOCATED and settings.bye_points is not None:
        return settings.bye_points * settings.games_per_pair
    if kind is ByeKind.HALF_POINT and settings.half_bye_points is not None:
        return settings.half_bye_points * settings.games_per_pair
    if kind is ByeKind.HALF_POINT and settings.system.follows_fide:
        return settings.points[1]
    return int(settings.round_win * BYE_SHARES.get(kind, 1))


def dropped_byes(tournament: Tournament) -> dict[int, str]:
    """By round, the only player of an odd field who has no record in it.

    Whoever entered later, or is known to have been absent, was not part of that field.
    """
    present = [round_.present for round_ in tournament.rounds]
    first_round: dict[str, int] = {}
    for index, names in reversed(list(enumerate(present))):
        first_round.update(dict.fromkeys(names, index))
    not_withdrawn = set(tournament.active_names)
    entered_for = {
        player.name: min(player.entered_for, first_round.get(player.name, len(present)) + 1)
        for player in tournament.players
    }
    dropped = {}
    for index, round_ in reversed(list(enumerate(tournament.rounds))):
        not_withdrawn |= present[index]
        if not round_.games or round_.allocated_bye:
            continue
        missing = not_withdrawn - present[index] - tournament.absent(round_.number)
        missing = {name for name in missing if entered_for[name] <= round_.number}
        if len(missing) > 1:
            # Those who did not play even in the next round had not entered yet.
            missing = {name for name in missing if first_round.get(name, index + 2) <= index + 1}
        if len(missing) == 1:
            dropped[round_.number] = missing.pop()
    return dropped


def virtual_points(tournament: Tournament) -> tuple[VirtualPoints, ...]:
    """Those given by hand, or else those of Baku acceleration (FIDE Handbook C.04.7, 2026)."""
    settings = tournament.settings
    if tournament.rules.virtual_points or settings.acceleration != "baku":
        return tournament.rules.virtual_points
    seeds = [player.name for player in seeding_list(tournament)]
    active = tournament.active_names
    started = (tournament.rounds[0].present if tournament.rounds else None) or active
    upper_half = [name for name in seeds if name in started][: 2 * ((len(started) + 3) // 4)]
    # A late entrant who is seeded among them joins them.
    group = tuple(seeds[: seeds.index(upper_half[-1]) + 1] if upper_half else ())
    last = ((settings.rounds or 0) + 1) // 2
    last_whole = (last + 1) // 2
    return (
        VirtualPoints(group, range(1, last_whole + 1), settings.round_win),
        VirtualPoints(group, range(last_whole + 1, last + 1), settings.round_win // 2),
    )


def first_colour(tournament: Tournament) -> str:
    """%FirstColour or, if that is not set, the colour that round 1 shows the top seed was due."""
    if "FirstColour" not in tournament.settings.given and tournament.rounds:
        first = tournament.rounds[0]
        colours = {g.white: 0 for g in first.games} | {g.black: 1 for g in first.games}
        paired = colours.keys() | {b.player for b in first.byes if b.kind is ByeKind.ALLOCATED}
        if tournament.settings.system.follows_fide:
            # A corrected rating changes the numbers, but not the colour that was drawn.
            tournament = replace(tournament, players=tuple(p.as_in(1) for p in tournament.players))
        for index, player in enumerate(p for p in seeding_list(tournament) if p.name in paired):
            if player.name in colours:
                return ("white", "black")[(colours[player.name] + index) % 2]
    return tournament.settings.first_colour
