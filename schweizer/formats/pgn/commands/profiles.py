"""%player, %TRFPlayer and %ClubRating lines, to and from the players."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from schweizer.errors import InputError
from schweizer.formats.pgn.commands.escapes import Directive, Ignored, escape_line
from schweizer.model.commands import CLUB_RATING, PLAYER, TRF_PLAYER, UNRATED
from schweizer.model.players import ClubRating, Player, Profile
from schweizer.model.profiles import PROFILE_KEYS, profile_item_text, understood


def registered(
    players: Iterable[Player],
    directives: Iterable[Directive],
    find: Callable[[str, Directive], str],
    ignored: Ignored,
) -> tuple[Player, ...]:
    """The players with the data of their lines. For each field, the last line to give it wins."""
    by_name = {player.name: player for player in players}
    numbering: dict[str, Directive] = {}
    for directive in directives:
        if directive.command is PLAYER:
            with ignored.if_foreign(PLAYER):
                name = find(directive.values[0], directive)
                by_name[name] = _with_fields(by_name[name], dict(directive.values[1:]))
        elif directive.command is CLUB_RATING:
            with ignored.if_foreign(CLUB_RATING):
                name = find(directive.values[0], directive)
                club_rating = ClubRating(*directive.values[1:])
                by_name[name] = replace(by_name[name], club_rating=club_rating)
        elif directive.command is UNRATED:
            # The roster has acted on it, unless it names nobody.
            with ignored.if_foreign(UNRATED):
                find(directive.values[0], directive)
        elif directive.command is TRF_PLAYER:
            name = find(directive.values[0], directive)
            given = zip(Profile._fields, directive.values[2:], strict=False)
            player = _with_fields(by_name[name], {field: text for field, text in given if text})
            by_name[name] = replace(player, number=directive.values[1])
            numbering[name] = directive
    _require_distinct_numbers(numbering)
    return tuple(by_name.values())


def is_numbered_as_in_version_1(players: Sequence[Player], directives: Iterable[Directive]) -> bool:
    """Whether the %TRFPlayer lines follow the order of entry, and their numbers do not.

    That is how version 1 wrote a TRF that is seeded by its lines. It had no %InitialOrder.
    """
    by_entry = [player.number for player in players if player.number]
    by_lines = [directive.values[1] for directive in directives if directive.command is TRF_PLAYER]
    return by_lines == by_entry != sorted(by_entry)


def player_line(name: str, fields: Mapping[str, str]) -> str:
    """`fields` are those of `Profile`. An empty one clears what the file has."""
    items = (profile_item_text((f, fields[f])) for f in PROFILE_KEYS if f in fields)
    return escape_line(PLAYER, name, *items)


def club_rating_line(name: str, rating: ClubRating) -> str:
    return escape_line(CLUB_RATING, name, *filter(None, rating))


def profile_lines(players: Iterable[Player]) -> Iterator[str]:
    """By number, so that they are never taken for those of version 1."""
    for player in sorted(players, key=lambda player: player.number or 0):
        fields = player.profile._asdict()
        if player.number:
            yield escape_line(TRF_PLAYER, player.name, player.number, *player.profile[:5])
            fields = {"club": player.profile.club}
        known = {f: value for f, text in fields.items() if (value := understood(f, text))}
        if known:
            yield player_line(player.name, known)
        if player.club_rating:
            yield club_rating_line(player.name, player.club_rating)


def _with_fields(player: Player, fields: Mapping[str, str]) -> Player:
    return replace(player, profile=player.profile._replace(**fields))


def _require_distinct_numbers(lines: Mapping[str, Directive]) -> None:
    holders: dict[int, str] = {}
    for name, directive in lines.items():
        number = directive.values[1]
        if holders.setdefault(number, name) != name:
            raise InputError(
                '"{name}" already has the pairing number {number}',
                directive.line,
                code="number-twice",
                name=holders[number],
                number=number,
            )
