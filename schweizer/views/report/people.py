"""What may be shown of a player in public. A date of birth is not among it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from schweizer.model.names import plain
from schweizer.model.tournament import Tournament
from schweizer.views.players import player_rows


class Person(NamedTuple):
    number: int
    name: str
    rating: int | None
    title: str | None
    federation: str | None
    fide_id: str | None
    club: str | None
    active: bool

    @property
    def sort_key(self) -> str:
        return plain(self.name)


def people_of(tournament: Tournament) -> dict[str, Person]:
    """By name, in the order of the pairing numbers."""
    rows = player_rows(tournament)
    people = {row["name"]: Person(*(row[field] for field in Person._fields)) for row in rows}
    for group in tournament.rules.groups:
        for name in group.players:
            if name in people and not people[name].club:
                people[name] = people[name]._replace(club=group.label)
    return people


class Directory:
    """Finds players by what someone types on a phone: parts of a name, with or without accents."""

    def __init__(self, people: Iterable[Person]) -> None:
        in_order = sorted(people, key=lambda person: person.sort_key)
        self._keys = [(" ".join(_words(person.name)), person) for person in in_order]

    def find(self, text: str) -> list[Person]:
        """In alphabetical order. An empty text finds everyone."""
        words = _words(text)
        if text.strip() and not words:
            return [person for _, person in self._keys if text.strip() in person.name]
        found = self._keys
        for word in words:
            found = [entry for entry in found if word in entry[0]]
        return [person for _, person in found]


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", plain(name).replace("'", ""))
