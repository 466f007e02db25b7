"""Everyone who has played in a club's events, with a rating carried from each to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from schweizer.event.rating import Choices, Rater
from schweizer.formats.lists.entrant import Entrant
from schweizer.formats.spelling import name_key
from schweizer.inference.source import Source
from schweizer.model.names import plain
from schweizer.model.players import Player, Profile
from schweizer.model.profiles import understood
from schweizer.ratings.listing import RatedPlayer

# Where someone starts who plays with no rating.
FIRST_RATING = 1500


@dataclass(frozen=True)
class Member:
    """`rating` is the club's after any game, and until then the last one that was typed in."""

    name: str
    rating: int | None = None
    profile: Profile = Profile()  # noqa: RUF009
    events: int = 0
    games: int = 0
    points: float = 0

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.name, self.rating, self.profile)


def club_members(events: Iterable[Source]) -> list[Member]:
    """The highest rating first. Each event is one period of Elo, in the order of their first days.

    Those with no day come before the rest, as they are given.
    """
    ordered = sorted(events, key=lambda source: source.tournament.settings.first_day or date.min)
    rater = Rater()
    for source in ordered:
        rater.add(source.tournament, source.spellings)
    members: dict[str, Member] = {}
    for source, names in zip(ordered, rater.names_by_period(), strict=True):
        for player, name in zip(source.tournament.players, names, strict=True):
            members[name] = _after_entry(members.get(name, Member(name)), player)
    if rater.has_games:
        for rated in rater.rate("elo", Choices(initial=FIRST_RATING)).players:
            members[rated.name] = _after_games(members[rated.name], rated)
    return sorted(members.values(), key=lambda m: (-(m.rating or 0), name_key(m.name)))


def with_club_data(entrant: Entrant, members: Sequence[Member]) -> Entrant:
    """A name that is a member's brings the member's data along, and the rating if none is given.

    The accents may be left out, as long as that fits one member only.
    """
    key = name_key(entrant.name)
    same = [member for member in members if name_key(member.name) == key]
    found = same or [member for member in members if name_key(plain(member.name)) == key]
    if len(found) != 1:
        return entrant
    return found[0].entrant._replace(rating=entrant.rating or found[0].rating)


def _after_entry(member: Member, player: Player) -> Member:
    given = {field: understood(field, text) for field, text in player.profile._asdict().items()}
    profile = member.profile._replace(**{field: text for field, text in given.items() if text})
    rating = player.rating or member.rating
    return replace(member, rating=rating, profile=profile, events=member.events + 1)


def _after_games(member: Member, rated: RatedPlayer) -> Member:
    if not rated.games or rated.rating is None:
        return member
    return replace(
        member, rating=max(round(rated.rating), 1), games=rated.games, points=rated.points
    )
