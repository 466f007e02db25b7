"""One player at a time: entering, correcting and deleting them, and what they ask for."""

from collections.abc import Mapping, Sequence

from schweizer.errors import ChangedError, InputError
from schweizer.event.change import Change, Retyped
from schweizer.event.creation import enter_players, entrant_of
from schweizer.event.editor import Editor
from schweizer.event.entrants import group_lines
from schweizer.event.lines import (
    ROLL_CALLS,
    add_lines,
    checked_line,
    erased,
    lines_naming,
    out_of_groups,
    remove_lines,
    without,
)
from schweizer.formats.lists.entrant import Entrant
from schweizer.formats.pgn.escapes import Directive, escape_line, new_line
from schweizer.formats.pgn.profiles import player_line
from schweizer.formats.spelling import name_key
from schweizer.model import commands
from schweizer.model.games import Bye, ByeKind, Round
from schweizer.model.players import Player
from schweizer.model.profiles import PROFILE_KEYS, understood
from schweizer.model.tournament import Tournament
from schweizer.systems import system_of


def player_named(tournament: Tournament, name: str) -> Player:
    """By the exact name, as a page showed it."""
    for player in tournament.players:
        if player.name == name:
            return player
    raise ChangedError(
        '"{name}" has been renamed or deleted in the meantime', code="player-gone", name=name
    )


def player_fields(player: Player) -> dict[str, str]:
    """As text, by "name", "rating" and the keys of %player."""
    profile = player.profile._asdict()
    data = {key: understood(field, profile[field]) for field, key in PROFILE_KEYS.items()}
    data["born"] = data["born"].replace("/", "-")
    return {"name": player.name, "rating": str(player.rating or ""), **data}


def round_to_attend(tournament: Tournament) -> int | None:
    """The first round that is not posted, if the event has one for which players may stay away."""
    settings, number = tournament.settings, max(tournament.posted_rounds, default=0) + 1
    is_over = settings.rounds is not None and number > settings.rounds
    return number if system_of(tournament).takes("absent") and not is_over else None


def possible_latecomers(tournament: Tournament, round_: Round) -> set[str]:
    """Those who were not ticked, and could still be seated if they came late."""
    if not round_.has_open_games or round_.number != max(tournament.posted_rounds):
        return set()
    absent = tournament.absent(round_.number) - round_.present
    return {player.name for player in tournament.players if player.active and player.name in absent}


def register(editor: Editor, entrant: Entrant) -> Change:
    """Enters someone new. Typing a namesake must not quietly change the first one's rating."""
    if (known := editor.file.roster.meant_by(entrant.name)) is not None:
        raise InputError(
            '"{name}" is entered already; if this is someone else, add something to the name',
            code="name-taken",
            name=known,
        )
    return enter_players(editor, [entrant])[1]


def correct(
    editor: Editor, name: str, changes: Mapping[str, Retyped], may_merge: bool = False
) -> Change:
    """`changes` goes by the keys of `player_fields`."""
    player = player_named(editor.tournament, name)
    now = player_fields(player)
    for key, field in changes.items():
        field.require_as_shown(f'the {key} of "{name}"', now[key])
    texts = now | {key: wanted for key, (_, wanted) in changes.items()}
    new = entrant_of(texts.pop("name"), texts.pop("rating"), texts)
    doomed: list[Directive] = []
    lines = []
    if new.rating != player.rating:
        doomed += _rating_lines(editor, name) if new.rating is None else []
        lines.append(new_line(name, new.rating))
    profile = new.profile._asdict()
    if fields := {f: profile[f] for f, key in PROFILE_KEYS.items() if key in changes}:
        lines.append(player_line(name, fields))
    if name_key(new.profile.club) != name_key(now["club"]):
        groups, rest = out_of_groups(editor, {name: now["club"]})
        doomed += groups
        lines += [*rest, *group_lines({name: new.profile.club}, editor.tournament)]
    if new.name != name:
        if (other := editor.file.roster.meant_by(new.name)) not in (None, name) and not may_merge:
            raise InputError(
                '"{name}" is entered already; if the two are one person, merge them',
                code="name-taken",
                name=other,
            )
        lines.append(escape_line(commands.RENAME, name, new.name))
    return remove_lines(editor, doomed, lines)


def delete(editor: Editor, name: str) -> Change:
    """Takes every trace of a player out of the file, unless a round has them."""
    player_named(editor.tournament, name)
    if (number := first_round_of(editor.tournament, name)) is not None:
        raise InputError(
            '"{name}" is in round {round}, and so can only be withdrawn',
            code="player-has-played",
            name=name,
            round=number,
        )
    return remove_lines(editor, *erased(editor, [name]))


def first_round_of(tournament: Tournament, name: str) -> int | None:
    return next((n for n, r in tournament.posted_rounds.items() if name in r.present), None)


def set_active(editor: Editor, name: str, is_active: bool) -> Change:
    is_so = player_named(editor.tournament, name).active == is_active
    line = escape_line(commands.COMEBACK if is_active else commands.REMOVE, name)
    return add_lines(editor, [] if is_so else [line])


def set_attendance(editor: Editor, number: int, is_here: Mapping[str, bool]) -> Change:
    """Those who are not named stay as they are. The round's lines become one, of the absent."""
    tournament = editor.tournament
    if gone := set(is_here) - {player.name for player in tournament.players}:
        player_named(tournament, min(gone))
    if (posted := tournament.posted_rounds.get(number)) and not all(is_here.values()):
        raise ChangedError(
            "round {round} has been paired in the meantime", code="changed", round=posted.number
        )
    before = tournament.absent(number)
    absent = [p.name for p in tournament.players if not is_here.get(p.name, p.name not in before)]
    if set(absent) == before:
        return editor.unsaved(Change())
    doomed = [d for d in _directives(editor) if d.command in ROLL_CALLS and d.values[0] == number]
    lines = [checked_line(commands.ABSENT.name, [number, *absent])] if absent else []
    return remove_lines(editor, doomed, lines)


def requested_byes(tournament: Tournament, name: str) -> dict[int, Bye]:
    """Those that can still be cancelled, by round."""
    unfinished = [round_ for round_ in tournament.posted_rounds.values() if round_.has_open_games]
    byes = [(round_.number, bye) for round_ in unfinished for bye in round_.byes]
    byes += [(wish.round, wish.bye) for wish in tournament.rules.bye_requests]
    own = {n: bye for n, bye in byes if bye.player == name and bye.kind is not ByeKind.ALLOCATED}
    return dict(sorted(own.items()))


def set_bye(editor: Editor, name: str, number: int, share: str | None) -> Change:
    """With no `share`, the request for that round is taken back."""
    player_named(editor.tournament, name)
    round_ = editor.tournament.posted_rounds.get(number)
    if round_ is not None and not round_.has_open_games:
        raise InputError("round {round} is over", code="round-is-over", round=number)
    doomed = [d for d in lines_naming(editor, [name], commands.BYE) if d.values[1] == number]
    lines = [] if share is None else [checked_line(commands.BYE.name, [name, number, share])]
    return remove_lines(editor, doomed, lines)


def set_table(editor: Editor, name: str, board: str) -> Change:
    """An empty `board` frees the player's."""
    player_named(editor.tournament, name)
    lines = [checked_line(commands.TABLE.name, [name, board])] if board else []
    return remove_lines(editor, lines_naming(editor, [name], commands.TABLE), lines)


def kept_apart(tournament: Tournament, name: str) -> list[str]:
    rules = (rule.players for rule in tournament.rules.avoidances if name in rule.players)
    return list(dict.fromkeys(other for players in rules for other in players if other != name))


def keep_apart(editor: Editor, name: str, other: str) -> Change:
    for each in (name, other):
        player_named(editor.tournament, each)
    return add_lines(editor, [escape_line(commands.AVOID, name, other)])


def let_meet(editor: Editor, name: str, other: str) -> Change:
    """A rule for three or more still holds for each of its other pairs."""
    kinds = (commands.AVOID, commands.AVOID_DURING)
    theirs = lines_naming(editor, [other], *kinds)
    doomed = [d for d in lines_naming(editor, [name], *kinds) if d in theirs]
    rest = [*without(editor, [name], doomed), *without(editor, [other], doomed)]
    return remove_lines(editor, doomed, rest)


def _directives(editor: Editor) -> Sequence[Directive]:
    return editor.file.contents.directives


def _rating_lines(editor: Editor, name: str) -> list[Directive]:
    if first_round_of(editor.tournament, name) is not None:
        raise InputError(
            '"{name}" has been paired with a rating, which can only be changed',
            code="rating-in-use",
            name=name,
        )
    return lines_naming(editor, [name], commands.NEW)
