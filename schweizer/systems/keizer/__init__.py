"""The Keizer system of weekly club nights: whoever turns up meets a neighbour in the ranking."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from schweizer.errors import InputError
from schweizer.model.games import Round
from schweizer.model.pairing import Pairing
from schweizer.model.players import Player
from schweizer.model.scores import ScoreSheet, Scoring
from schweizer.model.tournament import Tournament
from schweizer.systems.base import Merit
from schweizer.systems.by_score import ByScore
from schweizer.systems.keizer.sheet import KeizerSheet

if TYPE_CHECKING:
    from schweizer.systems.amend import Seater
    from schweizer.systems.keizer.answers import KeizerAnswers

_REMATCH_AFTER = 8


class Keizer(ByScore):
    name, title, noun = "keizer", "Keizer", "a Keizer season"
    about = "For weekly club nights. Whoever turns up meets a neighbour in the ranking."
    own_commands = f"{ByScore.own_commands} excuse KeizerTop KeizerShare RematchAfter"
    spared_commands = "ByePoints HalfByePoints Tiebreaks UnratedRating"
    main_settings = "KeizerTop KeizerShare RematchAfter Rounds"
    tiebreaks = ()
    open_game_as = "nothing"
    is_season = True
    irregularities = ("rematch",)

    @property
    def rematch_after(self) -> int:
        window = self.settings.rematch_after
        return _REMATCH_AFTER if window is None else window

    def ready(self) -> Tournament:
        self._require_rules_to_hold()
        return super().ready()

    def _rounds_to_come(self) -> Iterator[Pairing]:
        from schweizer.systems.keizer.pairer import KeizerPairer

        yield KeizerPairer(self.tournament).pairing()

    def _seater(self, before: Tournament, posted: Round, free: set[str]) -> "Seater":
        from schweizer.systems.keizer.pairer import KeizerPairer

        return KeizerPairer(before, posted, free)

    def _answers(self, before: Tournament, posted: Round | None) -> "KeizerAnswers":
        from schweizer.systems.keizer.answers import KeizerAnswers, KeizerExplanation

        return KeizerAnswers(KeizerExplanation(before, posted))

    def _weakness(self, player: Player) -> tuple[int, ...]:
        """Every table follows from the starting order, so a later rating must not change it."""
        if self.settings.initial_order == "listed":
            return ()
        return (-(player.rating_in(player.entered_for) or 0),)

    def _among_equals(self, players: list[Player]) -> list[Player]:
        is_listed = self.settings.initial_order == "listed"
        return players if is_listed else super()._among_equals(players)

    @cached_property
    def scoring(self) -> Scoring:
        return replace(super().scoring, is_the_score=False)

    def blank_sheet(self, scoring: Scoring, annulled: Collection[str] = ()) -> KeizerSheet:
        return KeizerSheet(self.tournament, self.seeds, scoring)

    def merits(self, sheet: ScoreSheet) -> dict[str, Merit]:
        """Equal scores keep their former order, and so no rank is shared."""
        assert isinstance(sheet, KeizerSheet)
        self._require_rules_to_hold()
        waiting = sheet.waiting()
        return {
            name: Merit(
                (name not in waiting, sheet.exactly(name), -place), figures=sheet.figures(name)
            )
            for place, name in enumerate(sheet.order)
        }

    def faults(self) -> Iterator[InputError]:
        yield from super().faults()
        yield from self._impossible_rules()

    def _require_rules_to_hold(self) -> None:
        for error in self._impossible_rules():
            raise error

    def _impossible_rules(self) -> Iterator[InputError]:
        settings, count = self.settings, len(self.tournament.players)
        if settings.keizer_top is not None and settings.keizer_top < count:
            yield InputError(
                "%KeizerTop is {top}, but each of the {count} players needs a value of at least 1",
                settings.lines.get("KeizerTop"),
                code="top-below-field",
                remedy="raise-limit",
                top=settings.keizer_top,
                count=count,
                limit="KeizerTop",
            )
        if settings.seed == 0:
            yield InputError(
                "%Seed 0 would draw the starting order anew each time; take any other number",
                settings.lines.get("Seed"),
                code="order-not-fixed",
            )

    def fits_trf_code(self, code: str) -> bool:
        return code.split()[-1].startswith("CUSTOM_SWISS")


SYSTEM = Keizer
