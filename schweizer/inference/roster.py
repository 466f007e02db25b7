"""Who the players are: spellings, renames, ratings, withdrawals and the order of entry."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import Problem, phrase
from schweizer.formats.pgn.commands.escapes import Directive
from schweizer.formats.pgn.entries.contents import Contents
from schweizer.formats.pgn.entries.table import GivenRating
from schweizer.formats.spelling import did_you_mean, is_bye_name, name_key
from schweizer.inference.evidence import Evidence, Identity
from schweizer.inference.identity import given_ids
from schweizer.model.arguments import MAX_PLAYERS
from schweizer.model.commands import (
    AVOID,
    AVOID_DURING,
    COMEBACK,
    NEW,
    PAIR,
    REMOVE,
    RENAME,
    UNRATED,
)
from schweizer.model.games import BYE_NAME
from schweizer.model.players import Player, Profile
from schweizer.model.settings import Settings

_NO_PROFILE = Profile()


class Roster:
    """`names` maps each spelling in the file to the name under which its player is written.

    `rating_changes` has every rating that is given, in file order, of those whose rating changes.
    The %rename lines that are `unheeded` leave their two names apart.
    """

    def __init__(
        self, contents: Contents, settings: Settings, unheeded: Container[Directive] = ()
    ) -> None:
        self.notices: list[Notice] = []
        self._contents = contents
        self._directives = contents.directives
        self._mentions = _mentions(contents)
        self._families: dict[str, list[str]] = defaultdict(list)
        for spelling in self._mentions:
            self._families[name_key(spelling)].append(spelling)
        self.names = self._names(settings, unheeded)
        self.entered_at: dict[str, int] = {}
        for spelling, start in self._mentions.items():
            self.entered_at.setdefault(self.names[spelling], start)
        _require_room(len(self.entered_at))
        first_ratings, self.rating_changes = self._ratings()
        latest = {name: given[-1].rating for name, given in self.rating_changes.items()}
        self.players = self._players(first_ratings | latest)

    def find(self, name: str, directive: Directive) -> str:
        """The player whom a command means."""
        if is_bye_name(name):
            raise _reserved(directive)
        if (player := self.meant_by(name)) is None:
            raise InputError(
                '{command:%} names "{name}", who is nowhere else in the file{hint}',
                directive.line,
                code="unknown-player",
                command=directive.command.name,
                name=name,
                hint=did_you_mean(name, self.names),
            )
        return player

    def meant_by(self, spelling: str) -> str | None:
        family = self._families.get(name_key(spelling))
        return self.names.get(spelling) or (self.names[family[0]] if family else None)

    def _names(self, settings: Settings, unheeded: Container[Directive]) -> dict[str, str]:
        renames = [line for line in self._contents.renames if line not in unheeded]
        alike = [family for family in self._families.values() if len(family) > 1]
        sharing = self._sharing_an_id()
        if not (renames or alike or sharing):
            return {spelling: spelling for spelling in self._mentions}
        merged = _People(self._mentions)
        for first, *others in [*alike, *(d.values for d in renames), *sharing.values()]:
            for spelling in others:
                merged.join(merged[first], merged[spelling])
        _require_room(len(set(merged.names().values())))
        evidence = Evidence(self._contents, settings, merged.names())
        people = _People(self._mentions)
        self._join_spellings(people, alike, evidence)
        _join_renamed(people, renames, evidence)
        self._join_by_id(people, sharing, evidence)
        return people.names()

    def _sharing_an_id(self) -> dict[str, list[str]]:
        """The spellings of each id that has several. One to which a line gives it comes first."""
        spellings: dict[str, dict[str, None]] = defaultdict(dict)
        for spelling, fide_id in self._ids_by_lines().items():
            spellings[fide_id][spelling] = None
        for side in self._contents.table.sides:
            spellings[side.fide_id][side.name] = None
        return {
            fide_id: list(own) for fide_id, own in spellings.items() if fide_id and len(own) > 1
        }

    def _ids_by_lines(self) -> dict[str, str]:
        ids = {}
        for name, fide_id, _ in given_ids(self._contents):
            if family := self._families.get(name_key(name)):
                ids[name if name in self._mentions else family[0]] = fide_id
        return ids

    def _join_spellings(
        self, people: "_People", alike: list[list[str]], evidence: Evidence
    ) -> None:
        joined, parted = [], []
        for first, *others in alike:
            names = [first]
            for spelling in others:
                own = (n for n in names if not evidence.conflict(people[n], people[spelling], True))
                if (name := next(own, None)) is None:
                    names.append(spelling)
                    parted.append(phrase("{names:quoted}", names=(first, spelling)))
                else:
                    people.join(people[name], people[spelling])
                    joined.append(_read_as(spelling, name))
        if joined:
            # Two %new lines that differ by more than case may well have meant two entrants.
            entered = {d.values[0].casefold() for d in self._directives if d.command is NEW}
            is_doubtful = len(entered) > len(set(map(name_key, entered)))
            self.notices.append(
                Notice(
                    "read {joined:listed}",
                    is_warning=is_doubtful,
                    code="spellings-joined",
                    joined=joined,
                )
            )
        if parted:
            self.notices.append(
                Notice(
                    "{parted:listed} are spelt alike, but play in one round as two players",
                    is_warning=False,
                    code="spellings-parted",
                    parted=parted,
                )
            )

    def _join_by_id(
        self, people: "_People", sharing: dict[str, list[str]], evidence: Evidence
    ) -> None:
        by_lines = self._ids_by_lines()
        # The rounds of different events have nothing to do with each other.
        is_one_event = len({terms.event for terms in self._contents.table.distinct_terms}) < 2
        joined, parted = [], []
        for fide_id, (first, *others) in sharing.items():
            for spelling in others:
                one, other = people[first], people[spelling]
                if one is other:
                    continue
                if spelling in by_lines and first in by_lines:
                    why: str | Problem | None = "each has a line with an id"
                elif self._are_named_together(one, other):
                    why = "a command names them as two"
                elif is_one_event:
                    why = evidence.conflict(one, other, False)
                else:
                    why = evidence.meeting(one, other)
                if why:
                    both = "{names:quoted} have {id}, but {why}"
                    parted.append(phrase(both, names=(one.name, other.name), id=fide_id, why=why))
                    break
                if other.is_renamed and not one.is_renamed:
                    one, other = other, one
                joined.append(_read_as(other.name, one.name))
                people.join(one, other)
        if joined:
            self.notices.append(
                Notice(
                    "by FIDE id, read {joined:listed}",
                    is_warning=False,
                    code="joined-by-id",
                    joined=joined,
                )
            )
        if parted:
            self.notices.append(
                Notice(
                    "two players have one FIDE id: {parted:listed}",
                    code="id-twice",
                    parted=parted,
                )
            )

    def _are_named_together(self, one: Identity, other: Identity) -> bool:
        return any(
            not keys.isdisjoint(map(name_key, one.spellings))
            and not keys.isdisjoint(map(name_key, other.spellings))
            for keys in self._named_as_opponents
        )

    @cached_property
    def _named_as_opponents(self) -> list[set[str]]:
        return [
            set(map(name_key, directive.players))
            for directive in self._directives
            if directive.command in (PAIR, AVOID, AVOID_DURING)
        ]

    def _ratings(self) -> tuple[dict[str, int], dict[str, list[GivenRating]]]:
        """A rating of each player who has one, and all those of the players who have several.

        One that is taken away is 0.
        """
        table, names = self._contents.table, self.names
        by_lines = [
            (names[values[0]], GivenRating(start, values[1]))
            for command, values, _, start in self._directives
            if command is NEW and values[1:] and values[1] is not None
        ]
        by_lines += [
            (name, GivenRating(start, 0))
            for command, values, _, start in self._directives
            if command is UNRATED and (name := self.meant_by(values[0]))
        ]
        stated = [(names[side.name], side.rating) for side in table.sides if side.rating]
        stated += [(name, given.rating) for name, given in by_lines]
        ratings = dict(stated)
        changes: dict[str, list[GivenRating]] = {
            name: [] for name, rating in stated if rating != ratings[name]
        }
        if changes:
            spellings = {spelling for spelling, name in names.items() if name in changes}
            for spelling, by_tags in table.ratings_of(spellings).items():
                changes[names[spelling]] += by_tags
            for name, given in by_lines:
                if name in changes:
                    changes[name].append(given)
        return ratings, {name: sorted(given) for name, given in changes.items()}

    def _profiles(self) -> dict[str, Profile]:
        """What the tags say. Where a rename has joined two ids, that of the new name holds."""
        profiles: dict[str, Profile] = {}
        for side in self._contents.table.sides:
            if side.title or side.fide_id:
                known = profiles.get(name := self.names[side.name], _NO_PROFILE)
                fide_id = known.fide_id
                if side.fide_id and (side.name == name or not fide_id):
                    fide_id = side.fide_id
                profiles[name] = Profile(title=side.title or known.title, fide_id=fide_id)
        return profiles

    def _players(self, ratings: dict[str, int]) -> tuple[Player, ...]:
        profiles = self._profiles()
        active = {
            self.find(directive.values[0], directive): directive.command is COMEBACK
            for directive in self._directives
            if directive.command is REMOVE or directive.command is COMEBACK
        }
        return tuple(
            Player(
                name,
                ratings.get(name) or None,
                active.get(name, True),
                profile=profiles.get(name, _NO_PROFILE),
            )
            for name in sorted(self.entered_at, key=self.entered_at.__getitem__)
        )


class _People(dict[str, Identity]):
    """The person behind each spelling."""

    def __init__(self, spellings: Iterable[str]) -> None:
        super().__init__((spelling, Identity(spelling)) for spelling in spellings)

    def join(self, one: Identity, other: Identity) -> Identity:
        """Makes them one under the first one's name. Only the fewer spellings move."""
        if one is other:
            return one
        smaller, larger = sorted((other, one), key=lambda person: len(person.spellings))
        larger.name, larger.is_renamed = one.name, one.is_renamed
        larger.spellings |= smaller.spellings
        larger.unread += sorted(smaller.spellings)
        self.update(dict.fromkeys(smaller.spellings, larger))
        return larger

    def names(self) -> dict[str, str]:
        return {spelling: person.name for spelling, person in self.items()}


def _read_as(spelling: str, name: str) -> Problem:
    return phrase('"{spelling}" as "{name}"', spelling=spelling, name=name)


def _join_renamed(people: _People, renames: list[Directive], evidence: Evidence) -> None:
    for directive in renames:
        old, new = directive.values
        one, other = people[old], people[new]
        if one is not other and (why := evidence.conflict(one, other, False)):
            raise InputError(
                '%rename cannot make "{old}" and "{new}" one player: {why}',
                directive.line,
                code="rename-impossible",
                old=old,
                new=new,
                why=why,
            )
        # If the new name was itself renamed further up, the chain ends there.
        is_chain = one is not other and name_key(other.name) != name_key(new)
        name = other.name if is_chain else new
        person = people.join(one, other)
        person.name, person.is_renamed = name, True


def _mentions(contents: Contents) -> dict[str, int]:
    """Where each spelling enters a player, in order. Games and %new come before other commands."""
    starts = dict(contents.mentions)
    named_only: dict[str, int] = {}
    for directive in contents.directives:
        command, values, _, start = directive
        names = values if command is RENAME else values[:1]
        if command is not NEW and command is not RENAME and command is not COMEBACK:
            continue
        if any(map(is_bye_name, names)):
            raise _reserved(directive)
        if command is NEW:
            starts[values[0]] = min(starts.get(values[0], start), start)
        else:
            for name in names:
                named_only.setdefault(name, start)
    in_order = dict(sorted(starts.items(), key=lambda item: item[1]))
    return in_order | {name: start for name, start in named_only.items() if name not in in_order}


def _reserved(directive: Directive) -> InputError:
    return InputError(
        '"{bye_name}" is reserved for byes and cannot be a player in {command:%}; an odd field'
        " gets its bye by itself",
        directive.line,
        code="reserved-in-command",
        bye_name=BYE_NAME,
        command=directive.command.name,
    )


def _require_room(count: int) -> None:
    if count > MAX_PLAYERS:
        raise InputError(
            "the file has {count} players, and the limit is {max_players}",
            code="too-many-players",
            count=count,
            max_players=MAX_PLAYERS,
        )
