"""Starting an event, and entering players into one."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from schweizer import storage
from schweizer.errors import InputError, StrictError, blaming
from schweizer.event.change import Change, require_as_shown
from schweizer.event.editor import Editor
from schweizer.event.entrants import ListUpdate, list_update, new_event
from schweizer.event.lines import checked_directive, out_of_groups, replace_lines
from schweizer.event.stores import Store
from schweizer.formats.lists.entrant import Entrant
from schweizer.model.players import Profile


def first_lines(name: str | None, system: str, rounds: int | str | None) -> list[str]:
    """The settings of a new event, from values that nothing has checked yet."""
    (known,) = checked_directive("System", [system]).values
    length = None if rounds is None else checked_directive("Rounds", [rounds]).values[0]
    return list(new_event([], name=name, system=known, rounds=length).lines)


def text_of(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def create_file(path: Path, lines: Iterable[str]) -> None:
    try:
        storage.create(path, text_of(lines))
    except FileExistsError:
        raise InputError(
            "this file exists already; choose another name", source=str(path), code="file-exists"
        ) from None


def entrant_of(name: str, rating: object, profile: Mapping[str, object]) -> Entrant:
    """From values that nothing has checked yet. `profile` goes by the keys of %player."""
    name, known_rating = checked_directive("new", [name, "" if rating is None else rating]).values
    items = [f"{key}={value}" for key, value in profile.items() if value not in (None, "")]
    fields = checked_directive("player", [name, *items]).values[1:] if items else ()
    return Entrant(name, known_rating, Profile(**dict(fields)))


def enter_players(
    editor: Editor, entrants: Sequence[Entrant], source: str | None = None, shown: str | None = None
) -> tuple[ListUpdate, Change]:
    """`source` is the list that they come from, whose lines the update's notices name.

    `shown` is the stamp of a trial's admissions.
    """
    with blaming(source):
        update = list_update(entrants, editor.tournament, editor.file.roster.names)
    require_as_shown("what this list would do", shown, update.admissions)
    if source is None:
        editor.notices += (notice.unlocated() for notice in update.notices)
    elif editor.is_strict and any(notice.is_warning for notice in update.notices):
        raise StrictError(update.notices, source)
    doomed, rest = out_of_groups(editor, update.former_clubs)
    return update, replace_lines(editor, doomed, [*rest, *update.lines], Change(lines=update.lines))


def enter_list(editor: Editor, store: Store) -> Change:
    """The notices of the list come without its lines, which are not the event's."""
    from schweizer.formats.lists.players import read_player_list

    with store.open() as stream, blaming(store.name or "the list"):
        players = read_player_list(stream)
    editor.notices += (notice.unlocated() for notice in players.notices)
    return enter_players(editor, players.entrants)[1]
