"""An event's categories and prizes, as text that a form shows and takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schweizer.errors import InputError
from schweizer.errors.wording import Problem, phrase
from schweizer.event.change import require_as_shown, require_sure, stamp
from schweizer.event.edits.lines import checked_directive
from schweizer.formats.pgn.commands.rules import rule_lines
from schweizer.model.commands import CATEGORY
from schweizer.model.prizes import OVERALL, UNKNOWN, Category, PrizeList, prizes_in, prizes_text
from schweizer.model.profiles import doubt_about
from schweizer.model.rules import Rules
from schweizer.model.tournament import Tournament


class PrizeGroup(NamedTuple):
    """A category with its prizes. The one that is open to all has None for its conditions."""

    label: str
    conditions: tuple[str, ...] | None
    prizes: str


def prize_groups(tournament: Tournament) -> list[PrizeGroup]:
    """In the order in which a winner chooses among prizes of one worth."""
    rules = tournament.rules
    prizes = {own.category: own.prizes for own in rules.prizes}
    # Until it has been said otherwise, an overall prize is the better one.
    overall = [] if any(each.label == OVERALL for each in prizes) else [Category(OVERALL)]
    return [
        PrizeGroup(
            own.label, tuple(map(str, own.conditions)) or None, prizes_text(prizes.get(own, ()))
        )
        for own in dict.fromkeys([*overall, *prizes, *rules.categories])
    ]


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
        # What was not retyped is not read anew: a file's prize may hold a semicolon.
        known = {prizes_text(own.prizes): own.prizes for own in tournament.rules.prizes}
        lists = [
            PrizeList(_category(group), known.get(group.prizes) or tuple(prizes_in(group.prizes)))
            for group in self.groups
        ]
        require_sure(_doubts(lists, tournament.rules), self.is_sure)
        categories = tuple(own.category for own in lists if own.category.conditions)
        prizes = tuple(own for own in lists if own.prizes)
        return list(rule_lines(Rules(categories=categories, prizes=prizes)))


def _category(group: PrizeGroup) -> Category:
    if group.conditions is None:
        return Category(OVERALL)
    if not group.label or not group.conditions:
        raise InputError("give each category a name, and say who is in it", code="form-incomplete")
    label, *conditions = checked_directive(CATEGORY.name, [group.label, *group.conditions]).values
    return Category(label, tuple(conditions))


def _require_own_labels(groups: Sequence[PrizeGroup]) -> None:
    taken = {OVERALL.casefold()}
    for label in (group.label for group in groups if group.conditions is not None):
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
