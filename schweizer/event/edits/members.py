"""Correcting a member, who is a player in each of several events."""

from collections.abc import Iterator, Mapping, Sequence

from schweizer.errors import InputError
from schweizer.errors.wording import phrase
from schweizer.event.change import Retyped
from schweizer.event.members import Entry, Member
from schweizer.event.players import player_fields
from schweizer.model.players import Player

# For `players.correct`, in the event of each entry.
Corrections = list[tuple[Entry, dict[str, Retyped]]]


def member_fields(member: Member) -> dict[str, str]:
    """As `player_fields`, without the rating, which is worked out."""
    fields = player_fields(Player(member.name, profile=member.profile))
    return {key: text for key, text in fields.items() if key != "rating"}


def corrections(
    member: Member, changes: Mapping[str, Retyped], members: Sequence[Member]
) -> Corrections:
    """A wrong value goes from every event that has it, and a new one is for the latest."""
    now = member_fields(member)
    for key, field in changes.items():
        field.require_as_shown(phrase('the {key} of "{name}"', key=key, name=member.name), now[key])
    wanted = changes["name"].wanted if "name" in changes else ""
    for other in (m for m in members if m is not member and m.answers_to(wanted)):
        raise InputError(
            '"{name}" has that name, or had it; if the two are one person, merge them',
            code="name-taken",
            name=other.name,
        )
    return list(_by_entry(member, changes))


def merger(member: Member, other: Member) -> Corrections:
    """The member takes the other's name in every event."""
    if len({member.profile.fide_id, other.profile.fide_id} - {""}) == 2:
        raise InputError(
            "{names:quoted} have different FIDE ids; if they are one person, correct that first",
            code="ids-differ",
            names=(member.name, other.name),
        )
    return list(_by_entry(member, {"name": Retyped(member.name, other.name)}))


def _by_entry(
    member: Member, changes: Mapping[str, Retyped]
) -> Iterator[tuple[Entry, dict[str, Retyped]]]:
    for entry in member.entries:
        now, is_latest = player_fields(entry.player), entry is member.entries[-1]
        own = {
            key: Retyped(now[key], wanted)
            for key, (seen, wanted) in changes.items()
            if now[key] != wanted
            and (key == "name" or is_latest or (now[key] and (now[key] == seen or not wanted)))
        }
        if own:
            yield entry, own
