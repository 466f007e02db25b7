"""Problems in a director's words: a setting goes by its label, and a remedy is a page's own."""

import errno
import re
from collections.abc import Iterable

from schweizer.errors import Notice, SchweizerError
from schweizer.errors.wording import Problem, Wording

# Where the command's name, taken apart, is not what a director would look for.
_LABELS = {
    "EventName": "Name",
    "StartDate": "First day",
    "EndDate": "Last day",
    "RoundDates": "Days of the rounds",
    "Tiebreaks": "Tie-breaks",
    "TiebreakGames": "Tie-break games",
    "ByePoints": "Points for the bye",
    "HalfByePoints": "Points for a half-point bye",
    "AbsencePoints": "Points for an absence",
    "ForfeitPoints": "Points for a forfeit",
    "UnratedRating": "Rating of the unrated",
    "Seed": "Seed for lots",
    "PairRepeated": "Rematch",
    "ScoreBYE": "Score of the bye",
    "Debug": "Costs as comments",
}
_NOUNS = {
    "new": "the entry",
    "player": "the player",
    "rename": "a corrected name",
    "remove": "a withdrawal",
    "bye": "a requested bye",
    "pair": "a board fixed by hand",
    "avoid": "keeping players apart",
    "group": "club",
    "table": "a fixed table",
    "attend": "attendance",
    "absent": "absence",
    "Category": "category",
    "Prizes": "prizes",
}
REMEDIES = {
    "add-attendance": "tick those who are here, under Players",
    "add-bye-game": "if they were away, mark the absence; only if they had the bye, add that",
    "add-category": "add one in Settings",
    "add-or-remove": "if games are missing add them, and withdraw whoever has left",
    "add-player-data": "add it under Players",
    "add-players": "add them under Players",
    "add-prizes": "add them in Settings",
    "add-renames": "only if they are one player, correct one name to the other, under Players",
    "add-rounds": "set %Rounds in Settings",
    "add-some-players": "add them under Players",
    "amend-first": "first pair the round without one of them, under “More” on that board",
    "bring-back": "bring a player back, under Players",
    "cancel-bye": "cancel it on the player's page",
    "choose-event": "put each into a file of its own",
    "choose-initial-order": "%InitialOrder in Settings confirms that, or takes the numbers",
    "choose-rating-column": "another column can be chosen",
    "choose-rating-heading": "another column can be chosen",
    "choose-sheet": "another can be chosen",
    "choose-system": "%System in Settings overrules this",
    "comeback": "their page under Players brings them back",
    "confirm-round": "",
    "convert-for-tags": "export the event as a TRF, and start a new one from that under Events",
    "convert-to-pgn": "start an event from it, under Events",
    "convert-without-games": "",
    "count-early-leaver": "%EarlyLeaver in Settings can keep them",
    "date-each-round": "give each round one under %RoundDates in Settings",
    "decide-prize": "hold a play-off, or draw lots with RND at the end of %Tiebreaks in Settings",
    "drop-bye": "cancel one on the player's page",
    "drop-games-per-pair": "set %GamesPerPair to 1 in Settings",
    "drop-id-column": "if it is another, leave that column out",
    "drop-rules": "a player's page shows whom they are kept apart from",
    "enter-or-undo": "enter its results, or take it back",
    "fewer-cycles": "take fewer %Cycles and more %GamesPerPair in Settings",
    "force-undo": "take it back under Round, which keeps a backup",
    "give-current-round": "round {current} has a page of its own",
    "give-id": "first give that player a FIDE id, under Players",
    "give-initial": "enter the ratings, under Players",
    "give-rounds": "give the number of rounds",
    "keep-mean": "",
    "leave-dutch": "choose “Swiss” as the %System in Settings",
    "leave-out-play-off": "to leave them out, put them into a file of their own",
    "list-commands": "",
    "move-board": "that board's page can move it",
    "name-encoding": "if names look wrong, choose another character set",
    "name-id-column": "choose the column of the ids",
    "name-round-robin": "if it is one, choose that %System in Settings, with %Cycles {cycles}",
    "name-system": "choose the %System in Settings",
    "name-the-round": "it stands below the boards",
    "near-command": "for a remark, put a space after the percent sign",
    "pair-next": "pair the next one under Round",
    "raise-limit": "raise {limit:%} in Settings to go on",
    "raise-score-bye": (
        "a higher %ScoreBYE in Settings prevents that wherever no rematch would follow"
    ),
    "raise-tiebreak-games": "a higher %TiebreakGames in Settings allows more",
    "rate-the-unrated": "%UnratedRating in Settings gives the unrated a rating for tie-breaks",
    "remove-late-entrant": "withdraw any late entrant, or go on as a Swiss",
    "rename": "only if they are one player, correct one name to the other, under Players",
    "replace-dummy": "only if there is no such player, withdraw it under Players",
    "reseat": "“Seat everyone who is here”, under Round, changes that",
    "retract-entry": "if that was a slip, delete it under Players",
    "retract-that-line": "change that under Players",
    "reverse-colours": "that board's page can reverse the colours",
    "say-round": "enter it on the page of its round",
    "see-commands": "",
    "see-details": "see {commands:%} in Settings",
    "set-details": "set {commands:%} in Settings",
    "set-games-per-pair": "set %GamesPerPair in Settings",
    "set-rounds": "set %Rounds in Settings",
    "settle-sexes": "write m for a man and w for a woman, or leave that column out",
    "show-boards": "the Round page shows it as posted",
    "take-back-or-remove": "take back the later rounds, or withdraw the winner",
    "undo-round": "take the round back instead",
    "usage": "",
    "usage-or-remark": "",
    "write-bye-game": "only if that was a bye, its game needs BYE as Black and a result",
    "write-new-lines": "start an event under Events",
}
# Where the cause speaks of a line, and the director has filled in a form.
CAUSES = {
    "bad-setting": '{command:%} must be {wanted}, not "{text}"',
    "bad-value": 'the {label} must be {wanted}, not "{text}"',
    "command-refused": "requested byes, absences, fixed boards and keeping players apart are for"
    " a Swiss, and not for {noun}",
    "event-over": "it ends after {count:#round}",
    "event-won": "{outcome}",
    "no-tournament": "this is no PGN tournament: it has no game and no player",
    "reserved-in-command": '"BYE" is reserved for byes and cannot be a player',
}

_SYSTEM_ERRORS = {
    errno.ENOSPC: "the disk is full; make some room, and try again",
    errno.EDQUOT: "the disk is full; make some room, and try again",
    errno.EACCES: "this computer does not allow it: the file or its folder is protected",
    errno.EROFS: "this disk can only be read",
    errno.ENOENT: "the file or its folder is gone; was a memory stick taken out?",
}


def label(command: str) -> str:
    """What the Settings page calls a setting."""
    return _LABELS.get(command) or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", command).capitalize()


DESK = Wording(REMEDIES, lambda name: _NOUNS.get(name) or f"“{label(name)}”", str, CAUSES)


def worded(text: Problem | str) -> str:
    """A problem as a sentence."""
    return sentence(DESK.of(text)) if isinstance(text, Problem) else text


def cause_of(error: SchweizerError | OSError) -> str:
    if isinstance(error, SchweizerError):
        return worded(error.problem)
    return sentence(_SYSTEM_ERRORS.get(error.errno or 0) or error.strerror or str(error))


def worth_showing(notices: Iterable[Notice]) -> list[Notice]:
    """The warnings first. The Round page is there to show the open games."""
    news = (notice for notice in dict.fromkeys(notices) if notice.code != "open-games")
    return sorted(news, key=lambda notice: not notice.is_warning)


def sentence(text: str) -> str:
    ending = "" if text.endswith((".", "?", ":", "!")) else "."
    return f"{text[:1].upper()}{text[1:]}{ending}"
