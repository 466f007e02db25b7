"""Who belongs to a prize category."""

from collections import defaultdict
from collections.abc import Iterable

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import listed
from schweizer.model.players import Player
from schweizer.model.prizes import COMPARISONS, OVERALL, UNKNOWN, Category, Condition
from schweizer.model.profiles import understood
from schweizer.model.tournament import Tournament

# The fields that may be unknown, in words. To have no club or no title is a fact like any other.
_FACTS = {"rating": "rating", "born": "date of birth", "sex": "sex", "federation": "federation"}


def category_named(tournament: Tournament, label: str) -> Category:
    categories = tournament.rules.categories
    for category in (*categories, Category(OVERALL)):
        if category.label.casefold() == label.casefold():
            return category
    if not categories:
        raise InputError("there is no category", code="no-categories", remedy="add-category")
    labels = listed((f'"{category.label}"' for category in categories), 20)
    raise InputError(
        'there is no category "{label}", only {labels}',
        code="unknown-category",
        label=label,
        labels=labels,
    )


def members(tournament: Tournament, category: Category) -> set[str]:
    return {name for name, verdict in _verdicts(tournament, category).items() if verdict}


def undecided(tournament: Tournament, categories: Iterable[Category]) -> list[Notice]:
    """Names those who are left out of a category only because a fact about them is missing."""
    notices = []
    for category in categories:
        verdicts = _verdicts(tournament, category)
        if names := [name for name, verdict in verdicts.items() if verdict is None]:
            needed = (_FACTS.get(condition.field) for condition in category.conditions)
            facts = listed(dict.fromkeys(filter(None, needed)), last="or")
            notices.append(
                Notice(
                    '"{label}" leaves out {names:quoted}, whose {facts} is not known',
                    is_warning=False,
                    code="category-undecided",
                    label=category.label,
                    names=names,
                    facts=facts,
                )
            )
    return notices


def _verdicts(tournament: Tournament, category: Category) -> dict[str, bool | None]:
    """None for a player of whom it is not known."""
    groups = defaultdict(list)
    for label, names in tournament.rules.groups:
        for name in names:
            groups[name].append(label)
    verdicts: dict[str, bool | None] = {}
    for player in tournament.players:
        found = [_holds_for(player, groups[player.name], c) for c in category.conditions]
        is_open = None in found and False not in found
        verdicts[player.name] = None if is_open else all(found)
    return verdicts


def _holds_for(player: Player, groups: list[str], condition: Condition) -> bool | None:
    """Each of a player's %group labels stands in for a missing club."""
    if condition.field == "club" and groups and not player.profile.club:
        found = [_holds(condition, label) for label in groups]
        return all(found) if condition.comparison == "!=" else any(found)
    return _holds(condition, _fact(player, condition.field))


def _fact(player: Player, field: str) -> str:
    """In the spelling of a condition, or empty."""
    if field == "rating":
        return str(player.rating or "")
    if field == "club":
        return player.profile.club
    return understood(field, getattr(player.profile, field))


def _holds(condition: Condition, fact: str) -> bool | None:
    if not fact and UNKNOWN in condition.values:
        return condition.comparison != "!="
    if not fact:
        return None if condition.field in _FACTS else condition.comparison == "!="
    found = [_compared(condition, fact, value) for value in condition.values if value != UNKNOWN]
    decisive = condition.comparison != "!="
    if decisive in found:
        return decisive
    return None if None in found else not decisive


def _compared(condition: Condition, fact: str, value: str) -> bool | None:
    compare = COMPARISONS[condition.comparison]
    if condition.field == "rating":
        return compare(int(fact), int(value))
    if condition.field != "born":
        return compare(fact.casefold(), value.casefold())
    # Either date may be a year alone.
    if len(fact) < len(value) and value.startswith(fact):
        return None
    return compare(fact[: len(value)], value[: len(fact)])
