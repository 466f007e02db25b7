"""Which %rename lines hold in a rating list.

In one event a new version of an engine may take the old one's place. Over several it may also have
played against it, and then the two cannot be one player.
"""

from collections.abc import Iterable

from schweizer.formats.pgn.commands.escapes import Directive
from schweizer.formats.spelling import name_key


def renamed_keys(renames: Iterable[Directive]) -> set[str]:
    return {name_key(name) for line in renames for name in line.values}


def refuted(renames: Iterable[Directive], met: Iterable[tuple[str, str]]) -> set[Directive]:
    """The lines that would join two names that have met, directly or after the lines above."""
    opponents = {frozenset(map(name_key, pair)) for pair in met}
    people: dict[str, frozenset[str]] = {}
    found = set()
    for line in renames:
        one, other = (people.get(key, frozenset([key])) for key in map(name_key, line.values))
        if one != other and any(pair & one and pair & other for pair in opponents):
            found.add(line)
        else:
            people |= dict.fromkeys(one | other, one | other)
    return found
