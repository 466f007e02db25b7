"""Messages in a director's words.

They are written for the command line, as a cause and then, after a semicolon, a remedy. Here a
setting becomes its label and a remedy becomes the page's own. A remedy that only a terminal has is
left out, so a message that this module has never seen still says its cause and no more.
"""

import errno
import re
from collections.abc import Iterable

from schweizer.errors import Notice, SchweizerError
from schweizer.model.settings import SETTING_FIELDS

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
_SETTINGS = {"EventName", *(command.name for command in SETTING_FIELDS)}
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
# Q stands for a text in quotes.
_PHRASES = {
    r"\. For a remark.*|, with %pair|, or in a TRF XXR": "",
    r"the value of (%\w+)|the (?:count|weight|number|date|code|seed|level) of (%\w+)": r"\1\2",
    r"the key=value of %player": "this field",
    r"no game with a player and no %new line": "no game and no player",
    r" of %(?:new|table|bye|Category|Prizes)\b": "",
    r" and cannot be a player in %\w+": " and cannot be a player",
    r"(add|set) (%[A-Z]\w+) Q": r"set \2",
    r"(?:add|give) --rounds": "give the number of rounds",
    r"%System (Q)": r"the system \1",
    r"%EarlyLeaver Q keeps them": "%EarlyLeaver can keep them",
    r"%System or --system": "%System",
    r"drop %GamesPerPair": "set %GamesPerPair to 1",
    r"fix a board with %pair, or use": "choose",
    r"%bye, %pair and %avoid are": "requested byes, fixed boards and keeping players apart are",
    r"%attend and %absent are": "absences are",
    r"add (?:players|some) with %new(?: or %comeback)?": "add them under Players",
    r"add players with %attend": "tick those who are here, under Players",
    r"%remove leaves": "withdrawals leave",
    r"bring a player back with %comeback": "bring a player back, under Players",
    r"%comeback would take that back": "their page under Players brings them back",
    r"%remove (?=the|any|whoever)": "withdraw ",
    r"if it is one, write BYE.*": "if it is one, withdraw it under Players",
    r"drop a %bye": "cancel one on the player's page",
    r"%rename makes them so": "correct one name to the other, under Players",
    r"%rename cannot make": "Schweizer cannot make",
    r"two %table lines": "two fixed tables",
    r"add one such as %Category.*|add a line such as %Prizes.*": "add them in Settings",
    r"%Category": "category",
    r"add %player Q Q": "add it under Players",
    r"give that player an id, with `.*`": "give that player a FIDE id, under Players",
    r"take it back with `schweizer retract`": "delete it under Players",
    r"`schweizer retract` takes it back": "cancel it on the player's page",
    r"enter its results with `.*`": "enter its results, or take it back",
    r"`schweizer undo` takes it back": "take the round back instead",
    r"`schweizer amend --move` changes that": "that board's page can move it",
    r"`schweizer amend` changes that": "“Seat everyone who is here”, under Round, changes that",
    r"`schweizer convert` makes an event of it": "start an event from it, under Events",
    r"only PGN is edited.*": "this file is a TRF; start an event from it, under Events",
    r"another `schweizer play`": "another program",
    r"--column gives one column two roles": "one column cannot be two things",
    r"--column names": "the choice is",
    r"--sheet chooses another": "another can be chosen",
    r"--column rating=HEADING chooses another": "another column can be chosen",
    r"if it is another, give --column id=": "if it is another, leave that column out",
    r"give --encoding with its code page.*": "it is in another character set",
}
# The Round page is there to show these.
_OPEN_GAMES = "no result yet for "
_TERMINAL = re.compile(r"`|(?<!\S)--[a-z]|%[A-Za-z]|\[[A-Z]")
# Taken off first, since the value before it may hold a quote of its own.
_USAGE = re.compile(r'; write %\w+ ".*')
_QUOTED = re.compile(r'"[^"]*"')
# Marks that no message holds, for the texts in quotes while the rest is reworded.
_HELD = re.compile("\0([0-9]+)\0")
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


def plain_words(message: str, place: str = " in Settings") -> str:
    """As a sentence. `place` follows a setting's label. What stands in quotes is the user's own."""
    quotes: list[str] = []

    def hold(match: re.Match[str]) -> str:
        quotes.append(match[0])
        return f"\0{len(quotes) - 1}\0"

    text = _QUOTED.sub(hold, _USAGE.sub("", message.replace("\0", "")))
    for phrase, words in _PHRASES.items():
        text = re.sub(phrase.replace("Q", "\0[0-9]+\0"), words, text)
    cause, *remedies = _with_labels(text, place).split("; ")
    text = "; ".join([_without_commands(cause), *(r for r in remedies if not _TERMINAL.search(r))])
    return _sentence(_HELD.sub(lambda match: quotes[int(match[1])], text))


def worth_showing(notices: Iterable[Notice]) -> list[Notice]:
    """The warnings first."""
    news = (n for n in dict.fromkeys(notices) if not n.message.startswith(_OPEN_GAMES))
    return sorted(news, key=lambda notice: not notice.is_warning)


def _sentence(text: str) -> str:
    ending = "" if text.endswith((".", "?", ":", "!")) else "."
    return f"{text[:1].upper()}{text[1:]}{ending}"


def cause_of(error: SchweizerError | OSError) -> str:
    if isinstance(error, SchweizerError):
        return plain_words(error.message)
    return plain_words(_SYSTEM_ERRORS.get(error.errno or 0) or error.strerror or str(error))


def _with_labels(text: str, place: str) -> str:
    """A setting that is a remedy says where it is, and of several only the last."""
    named = [match for match in re.finditer(r"%(\w+)", text) if match[1] in _SETTINGS]
    for match in reversed(named):
        where = place if match is named[-1] and match.start() > 0 else ""
        text = f"{text[: match.start()]}“{label(match[1])}”{where}{text[match.end() :]}"
    return text


def _without_commands(cause: str) -> str:
    cause = re.sub(r"%([A-Za-z]\w*)", lambda match: _NOUNS.get(match[1], match[1]), cause)
    return re.sub(r"(?<!\S)--(?=[a-z])", "", re.sub(r"`[^`]*`", "the command line", cause))
