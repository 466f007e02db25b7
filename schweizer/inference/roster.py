"""Who the players are: spellings, renames, ratings, withdrawals and the order of entry."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from schweizer.errors import InputError, Notice, listed
from schweizer.formats.pgn.entries import Contents, GivenRating, Mention
from schweizer.formats.pgn.escapes import Directive
from schweizer.formats.spelling import did_you_mean, is_bye_name, name_key
from schweizer.inference.rounds import Placement, place
from schweizer.model.arguments import MAX_PLAYERS
from schweizer.model.settings import COMEBACK, NEW, REMOVE, RENAME, Settings
from schweizer.model.tournament import BYE_NAME, Player


class Roster:
    """`names` maps each spelling in the file to the name under which its player is written."""

    def __init__(self, contents: Contents, settings: Settings) -> None:
        self.notices: list[Notice] = []
        self._directives = contents.directives
        self._mentions = _mentions(contents)
        self._families: dict[str, list[str]] = defaultdict(list)
        for spelling in self._mentions:
            self._families[name_key(spelling)].append(spelling)
        renames = [d for d in self._directives if d.command is RENAME]
        if len(self._families) - len(renames) > MAX_PLAYERS:
            raise _too_many(len(self._families) - len(renames))
        # Were every doubt settled for "one player", these would be the players.
        merged = self._renamed({s: f[0] for f in self._families.values() for s in f}, renames, None)
        evidence = _Evidence(contents, settings, merged)
        self.names = self._renamed(self._spellings(evidence), renames, evidence.conflict)
        self.entered_at: dict[str, int] = {}
        # Every rating that is given, in file order, for those who have more than one.
        self.rating_changes: dict[str, list[GivenRating]] = {}
        self.players = self._players(contents)

    def find(self, name: str, directive: Directive) -> str:
        """The player whom a command means."""
        if is_bye_name(name):
            raise _reserved(directive)
        family = self._families.get(name_key(name))
        if not family:
            raise InputError(
                f'%{directive.command.name} names "{name}", who is nowhere else in the file'
                + did_you_mean(name, self.names),
                directive.line,
            )
        return self.names[name if name in self.names else family[0]]

    def _spellings(self, evidence: "_Evidence") -> dict[str, str]:
        names = {}
        joined, parted = [], []
        for first, *others in self._families.values():
            players = [[first]]
            for spelling in others:
                own = (p for p in players if not evidence.conflict(p, [spelling], True))
                if (player := next(own, None)) is None:
                    players.append([spelling])
                    parted.append(f'"{first}" and "{spelling}"')
                else:
                    player.append(spelling)
                    joined.append(f'"{spelling}" as "{player[0]}"')
            names.update({spelling: player[0] for player in players for spelling in player})
        if joined:
            # Two %new lines that differ by more than case may well have meant two entrants.
            entered = {d.values[0].casefold() for d in self._directives if d.command is NEW}
            is_doubtful = len(entered) > len(set(map(name_key, entered)))
            self.notices.append(Notice(f"read {listed(joined)}", is_warning=is_doubtful))
        if parted:
            message = f"{listed(parted)} are spelt alike, but play in one round as two players"
            self.notices.append(Notice(message, is_warning=False))
        return names

    def _renamed(
        self,
        names: dict[str, str],
        renames: list[Directive],
        conflict: Callable[[list[str], list[str], bool], str | None] | None,
    ) -> dict[str, str]:
        names = dict(names)
        spellings: dict[str, list[str]] = defaultdict(list)
        for spelling, name in names.items():
            spellings[name].append(spelling)
        for directive in renames:
            old, new = directive.values
            one, other = names[old], names[new]
            if (
                one != other
                and conflict
                and (why := conflict(spellings[one], spellings[other], False))
            ):
                raise InputError(
                    f'%rename cannot make "{old}" and "{new}" one player: {why}', directive.line
                )
            # If the new name was itself renamed further up, the chain ends there.
            name = other if one != other and name_key(other) != name_key(new) else new
            spellings[name] = spellings.pop(one) + spellings.pop(other, [])
            names.update(dict.fromkeys(spellings[name], name))
        return names

    def _players(self, contents: Contents) -> tuple[Player, ...]:
        for spelling, mention in self._mentions.items():
            self.entered_at.setdefault(self.names[spelling], mention.start)
        if len(self.entered_at) > MAX_PLAYERS:
            raise _too_many(len(self.entered_at))
        given: dict[str, list[GivenRating]] = defaultdict(list)
        for spelling, own in contents.ratings.items():
            given[self.names[spelling]] += own
        for command, values, _, start in self._directives:
            if command is NEW and values[1:] and values[1] is not None:
                given[self.names[values[0]]].append(GivenRating(start, values[1]))
        ratings = {name: max(own).rating for name, own in given.items()}
        for name, own in given.items():
            if any(rating != ratings[name] for _, rating in own):
                self.rating_changes[name] = sorted(own)
        active = {
            self.find(directive.values[0], directive): directive.command is COMEBACK
            for directive in self._directives
            if directive.command is REMOVE or directive.command is COMEBACK
        }
        return tuple(
            Player(name, ratings.get(name), active.get(name, True))
            for name in sorted(self.entered_at, key=self.entered_at.__getitem__)
        )


class _Evidence:
    """What the games say against two sets of spellings being one player."""

    def __init__(self, contents: Contents, settings: Settings, merged: dict[str, str]) -> None:
        self._entries = contents.entries
        self._settings = settings
        self._merged = merged

    def conflict(self, one: list[str], other: list[str], pairings_count: bool) -> str | None:
        for line in (self._met.get(frozenset((a, b))) for a in one for b in other):
            if line is not None:
                return f"they meet on line {line}"
        if self._played.isdisjoint(one) or self._played.isdisjoint(other):
            return None
        ours, theirs = self._opponents(one, pairings_count), self._opponents(other, pairings_count)
        for number in sorted(ours.keys() & theirs.keys()):
            if ours[number] != theirs[number]:
                return f"they have different opponents in round {number}"
        return None

    def _opponents(self, spellings: Iterable[str], pairings_count: bool) -> dict[int, str]:
        return {
            number: opponent
            for spelling in spellings
            for number, opponent, is_open in self._seats.get(spelling, ())
            if pairings_count or not is_open
        }

    @cached_property
    def _met(self) -> dict[frozenset[str], int]:
        return {
            frozenset((entry.white, entry.black)): entry.line
            for entry in reversed(self._entries)
            if entry.black is not None and self._merged[entry.white] == self._merged[entry.black]
        }

    @cached_property
    def _played(self) -> set[str | None]:
        return {entry.white for entry in self._entries} | {entry.black for entry in self._entries}

    @cached_property
    def _seats(self) -> dict[str, list[tuple[int, str, bool]]]:
        seats: dict[str, list[tuple[int, str, bool]]] = defaultdict(list)
        apart = place(self._entries, {name: name for name in self._merged}, self._settings)
        # A new name can seem to share a round with the old one where the rounds are inferred, or
        # where its game answers the old name's pairing. It really does only if making them one
        # leaves more empty seats.
        if not self._met:
            together = place(self._entries, self._merged, self._settings)
            is_doubtful = (
                apart.by_file_order or len(apart.rounds) == 1 or not together.by_file_order
            )
            as_one = self._empty_seats(together, self._merged.__getitem__)
            if is_doubtful and as_one <= self._empty_seats(apart, str):
                return seats
        for number, slots in apart.rounds.items():
            for slot in slots:
                for name, opponent in ((slot.white, slot.black), (slot.black, slot.white)):
                    if name is not None:
                        known_as = BYE_NAME if opponent is None else self._merged[opponent]
                        seats[name].append((number, known_as, slot.is_open))
        return seats

    def _empty_seats(self, placement: Placement, player: Callable[[str], str]) -> int:
        players = {player(spelling) for spelling in self._played if spelling is not None}
        rounds = placement.rounds.values()
        return sum(len(players.difference(*(slot.players for slot in own))) for own in rounds)


def _mentions(contents: Contents) -> dict[str, Mention]:
    """Every spelling that enters a player, in order. Games and %new come before other commands."""
    mentions = dict(contents.mentions)
    named_only: dict[str, Mention] = {}
    for directive in contents.directives:
        command, values, _, start = directive
        names = values if command is RENAME else values[:1]
        if command is not NEW and command is not RENAME and command is not COMEBACK:
            continue
        if any(map(is_bye_name, names)):
            raise _reserved(directive)
        if command is NEW:
            known = mentions.get(values[0], Mention(start))
            mentions[values[0]] = known._replace(start=min(known.start, start))
        else:
            for name in names:
                named_only.setdefault(name, Mention(start))
    in_order = dict(sorted(mentions.items(), key=lambda item: item[1].start))
    return in_order | {name: m for name, m in named_only.items() if name not in in_order}


def _reserved(directive: Directive) -> InputError:
    return InputError(
        f'"{BYE_NAME}" is reserved for byes and cannot be a player in %{directive.command.name};'
        " an odd field gets its bye by itself",
        directive.line,
    )


def _too_many(count: int) -> InputError:
    return InputError(f"the file has {count} players, and the limit is {MAX_PLAYERS}")
