"""What may be shown of a player in public. A date of birth is not among it."""

from typing import NamedTuple

from schweizer.model.numbers import alphabetical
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
        return alphabetical(self.name)


def people_of(tournament: Tournament) -> dict[str, Person]:
    """By name, in the order of the pairing numbers."""
    rows = player_rows(tournament)
    people = {row["name"]: Person(*(row[field] for field in Person._fields)) for row in rows}
    for group in tournament.rules.groups:
        for name in group.players:
            if name in people and not people[name].club:
                people[name] = people[name]._replace(club=group.label)
    return people
