"""An event's categories and prizes, as text that a form shows and takes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.errors.wording import Problem, phrase
from schweizer.event.change import require_as_shown, require_sure, stamp
from schweizer.event.edits.lines import checked_directive
from schweizer.formats.pgn.commands.rules import rule_lines
from schweizer.model.commands import CATEGORY
from schweizer.model.prizes import (
    OVERALL,
    UNKNOWN,
    Category,
    Prize,
    PrizeList,
    prizes_in,
    prizes_text,
)
from schweizer.model.profiles import doubt_about
from schweizer.model.rules import Rules
from schweizer.model.tournament import Tournament


class Test(NamedTuple):
    """A condition, such as "club=" with "Oslo; Bergen"."""

    comparison: str
    values: str


class PrizeGroup(NamedTuple):
    """A category with its prizes. The one that is open to all has None for its `tests`.

    With `has_unrated`, the unrated pass every limit on the rating.
    """

    label: str
    prizes: str
    tests: tuple[Test, ...] | None = None
    has_unrated: bool = False

    @classmethod
    def of(cls, category: Category, prizes: Sequence[Prize] = ()) -> "PrizeGroup":
        limits = [c for c in category.conditions if _is_rating_limit(c.field + c.comparison)]
        has_unrated = bool(limits) and all(UNKNOWN in c.values[1:] for c in limits)
        tests = []
        for own in category.conditions:
            values = (v for v in own.values if not (v == UNKNOWN and has_unrated and own in limits))
            tests.append(Test(own.field + own.comparison, "; ".join(values)))
        return cls(category.label, prizes_text(prizes), tuple(tests) or None, has_unrated)

    @classmethod
    def typed(
        cls, label: str, prizes: str, tests: Iterable[Test], has_unrated: bool
    ) -> "PrizeGroup":
        """Without the tests that were left empty, and a choice that no test has use for."""
        given = tuple(test for test in tests if test.values)
        has_limit = any(_is_rating_limit(test.comparison) for test in given)
        return cls(label, prizes, given, has_unrated and has_limit)

    def category(self, known: Sequence[Category]) -> Category:
        """What was not retyped is not read anew: a club's name may hold a semicolon."""
        if self.tests is None:
            return Category(OVERALL)
        if not self.label or not self.tests:
            raise InputError(
                "give each category a name, and say who is in it", code="form-incomplete"
            )
        label, *conditions = checked_directive(
            CATEGORY.name, [self.label, *self._conditions()]
        ).values
        same = (own.conditions for own in known if PrizeGroup.of(own)[2:] == self[2:])
        return Category(label, next(same, tuple(conditions)))

    def _conditions(self) -> Iterator[str]:
        for comparison, text in self.tests or ():
            values = [value.strip() for value in text.split(";") if value.strip()]
            unrated = [UNKNOWN] if self.has_unrated and _is_rating_limit(comparison) else []
            yield comparison + "|".join(values + unrated)


def _is_rating_limit(comparison: str) -> bool:
    return comparison.startswith(("rating<", "rating>"))


def prize_groups(tournament: Tournament) -> list[PrizeGroup]:
    """In the order in which a winner chooses among prizes of one worth."""
    rules = tournament.rules
    prizes = {own.category: own.prizes for own in rules.prizes}
    # Until it has been said otherwise, an overall prize is the better one.
    overall = [] if any(each.label == OVERALL for each in prizes) else [Category(OVERALL)]
    categories = dict.fromkeys([*overall, *prizes, *rules.categories])
    return [PrizeGroup.of(category, prizes.get(category, ())) for category in categories]


class PrizeForm(NamedTuple):
    """All the groups as they are wanted, and the stamp of those that were `shown`."""

    groups: Sequence[PrizeGroup]
    shown: str
    is_sure: bool = False

    @property
    def is_changed(self) -> bool:
        return stamp(list(self.groups)) != self.shown

    def lines(self, tournament: Tournament) -> list[str]:
        """They stand in place of all that the file has."""
        require_as_shown("a category or a prize", self.shown, prize_groups(tournament))
        _require_own_labels(self.groups)
        # A prize in the file may hold a semicolon too.
        known = {prizes_text(own.prizes): own.prizes for own in tournament.rules.prizes}
        lists = [
            PrizeList(
                group.category(tournament.rules.categories),
                known.get(group.prizes) or tuple(prizes_in(group.prizes)),
            )
            for group in self.groups
        ]
        require_sure(_doubts(lists, tournament.rules), self.is_sure)
        categories = tuple(own.category for own in lists if own.category.conditions)
        prizes = tuple(own for own in lists if own.prizes)
        return list(rule_lines(Rules(categories=categories, prizes=prizes)))


def _require_own_labels(groups: Sequence[PrizeGroup]) -> None:
    taken = {OVERALL.casefold()}
    for label in (group.label for group in groups if group.tests is not None):
        if label.casefold() in taken:
            raise InputError(
                '"{label}" is the name of other prizes already; give this category another',
                code="label-taken",
                label=label,
            )
        taken.add(label.casefold())


def _doubts(lists: Sequence[PrizeList], before: Rules) -> Iterator[str | Problem | None]:
    """About what is new."""
    prizes = {prize for own in before.prizes for prize in own.prizes}
    conditions = {condition for own in before.categories for condition in own.conditions}
    for own in lists:
        for field, _, values in (c for c in own.category.conditions if c not in conditions):
            yield from (doubt_about(field, value) for value in values if value != UNKNOWN)
        for prize in (prize for prize in own.prizes if prize.doubt and prize not in prizes):
            yield phrase('"{prize}" {doubt}', prize=prize.text, doubt=prize.doubt)
