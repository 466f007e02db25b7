"""A gauntlet: one player, the challenger, against each of the others in turn.

Each round is one meeting, with the opponent who has had the fewest. So a cycle goes through the
opponents in order of entry, a late entrant catches up at once, and a withdrawal leaves nothing to
be made up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from schweizer.errors import InputError, Notice, NotYetError, PairingError
from schweizer.errors.wording import Problem, phrase
from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.games import Game, Mark, Round
from schweizer.model.numbers import by_given_numbers, numbers_of
from schweizer.model.pairing import Board, Pairing
from schweizer.model.scores import ScoreSheet, points_in
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.systems.base import Merit, System, over_after
from schweizer.systems.openings import Openings, Sharing

# Against two opponents it may yet be a small Swiss.
_FEWEST_OPPONENTS = 3


class Gauntlet(System):
    name, title, noun = "gauntlet", "Gauntlet", "a gauntlet"
    fixed_by = (
        "In a gauntlet the challenger meets each of the others in the order of their entry, with"
        " the colours alternating, and no result changes that."
    )
    own_commands = "Cycles Rounds FirstColour"
    main_settings = "Cycles"
    starting_settings = (("GamesPerPair", "2"),)
    against_buchholz = "Buchholz says nothing in a gauntlet, where all have one opponent"
    lacks = dict.fromkeys(
        ("crosstable", "progress", "by-name"), "in a gauntlet one player is in every game"
    )
    has_schedule = rounds_overlap = True

    @cached_property
    def _challenger(self) -> str | None:
        """The first entrant who is in every game or, before there is one, the first who is active.

        The games have a say because a runner's file may well begin with the challenger as Black.
        """
        players = self.tournament.players
        pairs = [pair for r in self.tournament.posted_rounds.values() for pair in r.by_sides]
        if not pairs:
            return next((player.name for player in players if player.active), None)
        always_there = frozenset.intersection(*pairs)
        return next((player.name for player in players if player.name in always_there), None)

    def _require_challenger(self) -> str | None:
        """None only if there is nobody yet."""
        if self._challenger is None and self.tournament.posted_rounds:
            raise _no_challenger()
        return self._challenger

    @property
    def _active(self) -> list[str]:
        return [player.name for player in self.tournament.players if player.active]

    def _rounds_to_come(self) -> Iterator[Pairing]:
        """The rounds after the last with a result. Raises EventOverError if there is none."""
        tournament, settings = self.tournament, self.settings
        played = len(tournament.rounds)
        challenger, active = self._require_challenger(), self._active
        if challenger is None or (len(active) < 2 and not played):
            raise NotYetError(
                "fewer than two active players", code="too-few-players", remedy="add-some-players"
            )
        run = _Run(challenger, settings, tournament.rounds)
        opponents = run.still_to_meet(active)
        whole = played + len(opponents)
        length = min(whole, settings.rounds or whole)
        if length <= played:
            raise over_after(played, "Rounds" if opponents else "Cycles")
        if challenger not in active:
            raise PairingError(
                '"{challenger}" runs this gauntlet, which cannot go on without them',
                code="challenger-removed",
                challenger=challenger,
            )
        if length > MAX_ROUNDS:
            raise InputError(
                "this gauntlet has {length} rounds, and the limit is {max_rounds}",
                code="gauntlet-too-long",
                remedy="fewer-cycles",
                length=length,
                max_rounds=MAX_ROUNDS,
            )
        notices: tuple[Notice, ...] = ()
        if length < whole:
            notices = (
                Notice(
                    "%Rounds ends this gauntlet after {length} of its {whole} rounds",
                    code="cut-short",
                    length=length,
                    whole=whole,
                ),
            )
        for number, opponent in enumerate(opponents[: length - played], played + 1):
            board = run.board_against(opponent)
            yield Pairing(tournament=tournament, round=number, boards=(board,), notices=notices)
            notices = ()
            for game in board.games():
                run.enter(game)

    @property
    def length(self) -> int:
        """The rounds that are posted, and those that today's field will add."""
        posted = self.tournament.posted_rounds
        run = _Run(self._require_challenger() or "", self.settings, posted.values())
        whole = max(posted, default=0) + len(run.still_to_meet(self._active))
        return min(whole, self.settings.rounds or whole)

    @property
    def pairing_numbers(self) -> dict[str, int]:
        numbered, players = by_given_numbers(self.tournament), self.tournament.players
        return numbers_of(numbered if len(numbered) == len(players) else players)

    def merits(self, sheet: ScoreSheet) -> dict[str, Merit]:
        """The challenger heads the table. The others need not have had as many games."""
        challenger, merits = self._require_challenger(), {}
        for name, row in sheet.rows.items():
            lines = [line for line in row.lines if line.opponent is not None]
            games = sum(line.mark is not Mark.IN_PROGRESS for line in lines)
            most = games * self.scoring.marks[Mark.WIN]
            percent = Fraction(100 * points_in(lines), most) if most else None
            merits[name] = Merit((name == challenger, percent), games=games, percent=percent)
        return merits

    def leaders(self, firsts: list[str]) -> list[str]:
        """Only a match has a winner. Otherwise the challenger is measured, and not ranked."""
        scores = self.sheet().scores
        if len(scores) != 2:
            return []
        return [name for name, score in scores.items() if score == max(scores.values())]

    @classmethod
    def evidence(cls, tournament: Tournament) -> Problem | None:
        rounds = tournament.rounds
        if tournament.settings.tiebreaks or any(r.byes or len(r.meetings) > 1 for r in rounds):
            return None
        pairs = {pair for round_ in rounds for pair in round_.by_sides}
        challenger = cls(tournament)._challenger if len(pairs) >= _FEWEST_OPPONENTS else None
        return phrase('"{name}" plays in every game', name=challenger) if challenger else None

    def why_unseated(self, round_: Round, count: int) -> str:
        return "rest"

    def faults(self) -> Iterator[InputError]:
        yield from super().faults()
        if self._challenger is None and self.tournament.posted_rounds:
            yield _no_challenger()

    def openings(self, number: int, sharing: Sharing = "meeting") -> Openings:
        """Every opponent gets the same ones."""
        return super().openings(number, "opponent" if self._challenger else sharing)

    def _field_of(self, round_: Round) -> frozenset[str]:
        return round_.present


def _no_challenger() -> InputError:
    return InputError(
        "this is no gauntlet, since no player takes part in every game", code="no-challenger"
    )


class _Run:
    """The challenger's games so far."""

    def __init__(self, challenger: str, settings: Settings, rounds: Iterable[Round]) -> None:
        self._challenger, self._settings = challenger, settings
        # Against each opponent, 1 for every game with White and -1 for every game with Black.
        self._colours: dict[str, list[int]] = defaultdict(list)
        self._surplus_of_whites = 0
        for round_ in rounds:
            for game in round_.games:
                self.enter(game)

    def enter(self, game: Game) -> None:
        has_white = game.white == self._challenger
        colour = 1 if has_white else -1
        self._colours[game.black if has_white else game.white].append(colour)
        self._surplus_of_whites += colour

    def still_to_meet(self, field: list[str]) -> list[str]:
        """The opponent of each round to come. Games are counted, as a runner may split meetings."""
        opponents = [name for name in field if name != self._challenger]
        had = {
            name: len(self._colours[name]) // self._settings.games_per_pair for name in opponents
        }
        coming: list[str] = []
        for cycle in range(self._settings.cycles):
            coming += [name for name in opponents if had[name] <= cycle]
        return coming

    def board_against(self, opponent: str) -> Board:
        size = self._settings.games_per_pair
        count = size - len(self._colours[opponent]) % size
        if self._begins_with_white(opponent):
            return Board(1, self._challenger, opponent, game_count=count)
        return Board(1, opponent, self._challenger, game_count=count)

    def _begins_with_white(self, opponent: str) -> bool:
        """Evens out the colours against this opponent, and against a new one those of the event."""
        colours = self._colours[opponent]
        if surplus := sum(colours):
            return surplus < 0
        is_even = self._settings.games_per_pair % 2 == 0
        if colours and not is_even:
            return colours[0] > 0
        if self._surplus_of_whites and not is_even:
            return self._surplus_of_whites < 0
        return self._settings.first_colour == "white"


SYSTEM = Gauntlet
