"""A player, with the ratings and listings that earlier rounds were paired by."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from schweizer.model.arguments import MAX_ROUNDS
from schweizer.model.names import true_name


class Profile(NamedTuple):
    """What a rating officer or a prize list needs to know of a player. Unknown is empty."""

    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    born: str = ""
    club: str = ""

    def differs_in_birth(self, other: "Profile") -> bool:
        """Whether both years are known, and tell two people apart."""
        return len({self.born[:4], other.born[:4]} - {""}) == 2


class FormerRating(NamedTuple):
    """A rating that was changed after `last_round` had been paired."""

    last_round: int
    rating: int | None


class ClubRating(NamedTuple):
    """A rating that a club has worked out for itself, and the `official` one, if there is one."""

    rating: int
    official: int | None = None


class FormerListing(NamedTuple):
    """A name and a title, of which one was changed after `last_round` had been paired."""

    last_round: int
    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Player:
    """`number` is a pairing number that the file gives. `entered_for` is the first round that was
    paired after the player's entry. `removed_in` are the rounds missed before a %comeback."""

    name: str
    rating: int | None = None
    active: bool = True
    number: int | None = field(default=None, repr=False)
    profile: Profile = field(default=Profile(), repr=False)
    former_ratings: tuple[FormerRating, ...] = field(default=(), repr=False, compare=False)
    entered_for: int = field(default=1, repr=False, compare=False)
    former_listings: tuple[FormerListing, ...] = field(default=(), repr=False, compare=False)
    removed_in: tuple[int, ...] = field(default=(), repr=False, compare=False)
    club_rating: ClubRating | None = field(default=None, repr=False, compare=False)

    @property
    def official_rating(self) -> int | None:
        """For a rating officer. It is `rating`, unless that is the club's."""
        club = self.club_rating
        return club.official if club and club.rating == self.rating else self.rating

    @property
    def true_name(self) -> str:
        """Without the number that tells two people of one name apart, as in "Smith (#12)"."""
        return true_name(self.name)

    def rating_in(self, round_number: int) -> int | None:
        """The rating with which that round was paired. The first one holds from the start."""
        for last_round, rating in self.former_ratings:
            if round_number <= last_round:
                return rating
        return self.rating

    def listing_in(self, round_number: int) -> tuple[str, str]:
        """The name and the title with which that round was paired."""
        for last_round, name, title in self.former_listings:
            if round_number <= last_round:
                return name, title
        return self.name, self.profile.title

    def as_in(self, round_number: int) -> "Player":
        """Rated and numbered without the changes that came after that round was paired."""
        if not self.former_ratings and not self.former_listings:
            return self
        return replace(
            self,
            rating=self.rating_in(round_number),
            former_ratings=tuple(r for r in self.former_ratings if r.last_round < round_number),
            former_listings=(FormerListing(MAX_ROUNDS, *self.listing_in(round_number)),),
        )
