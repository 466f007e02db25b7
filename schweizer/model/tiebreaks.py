"""The individual tie-breaks of FIDE's Handbook C.07 (March 2026), each declared once."""

import re
from typing import NamedTuple


class Method(NamedTuple):
    """A tie-break without its modifiers. `modifiers` holds the letters of those that it takes."""

    code: str
    name: str
    modifiers: str = ""
    # FIDE forbids these in a round robin, where everyone has the same opponents.
    is_buchholz: bool = False
    is_lower_better: bool = False

    @property
    def needs_ratings(self) -> bool:
        return "U" in self.modifiers

    @property
    def about(self) -> str:
        """For a player who has never heard of it."""
        return _ABOUT[self.code]


METHODS = {
    method.code: method
    for method in (
        Method("BH", "Buchholz", "CMP", is_buchholz=True),
        Method("FB", "Fore Buchholz", "CMP", is_buchholz=True),
        Method("AOB", "opponents' average Buchholz", "F", is_buchholz=True),
        Method("SB", "Sonneborn-Berger", "CP"),
        Method("KS", "Koya", "L"),
        Method("DE", "place by direct encounter", "P", is_lower_better=True),
        Method("WIN", "wins"),
        Method("WON", "games won"),
        Method("BPG", "games with Black"),
        Method("BWG", "wins with Black"),
        Method("PS", "progressive score", "C"),
        Method("REP", "rounds elected to play"),
        Method("STD", "standard points"),
        Method("ARO", "opponents' average rating", "CMU"),
        Method("TPR", "performance rating", "U"),
        Method("PTP", "perfect performance", "U"),
        Method("APRO", "opponents' average performance rating", "U"),
        Method("APPO", "opponents' average perfect performance", "U"),
        Method("RTNG", "own rating", "RU"),
        Method("TPN", "pairing number", "R", is_lower_better=True),
        Method("RND", "place by lot", is_lower_better=True),
        # Not FIDE's. Engine events such as TCEC's Swiss have it.
        Method("BYES", "byes", is_lower_better=True),
    )
}
_ABOUT = {
    "BH": "The sum of the opponents' scores. It favours whoever has met the stronger field.",
    "FB": "The sum of the opponents' scores, as if every game of the final round were drawn.",
    "AOB": "The average of the opponents' Buchholz, which is the sum of their opponents' scores.",
    "SB": "The scores of the opponents beaten, and half the scores of those drawn with.",
    "KS": "The points made against those who have at least half of the possible score.",
    "DE": "The place among the tied players, by their games against each other.",
    "WIN": "The rounds that gave the points of a win, played or not.",
    "WON": "The games won at the board.",
    "BPG": "The games played with Black.",
    "BWG": "The games won with Black.",
    "PS": "The sum of the scores after each round. It favours whoever has won early.",
    "REP": "The rounds that the player did not choose to miss.",
    "STD": "The score with 1 for a win and a half for a draw, whatever the event gives.",
    "ARO": "The average rating of the opponents who were met at the board.",
    "TPR": "The rating that the score against these opponents corresponds to.",
    "PTP": "The lowest rating that expects this score against these opponents.",
    "APRO": "The average of the ratings that the opponents' own scores correspond to.",
    "APPO": "The average of the lowest ratings that expect the opponents' own scores.",
    "RTNG": "The player's own rating.",
    "TPN": "The player's number in the start list.",
    "BYES": "The rounds won by a bye. Whoever has had fewer has earned more at the board.",
    "RND": "The place that the lots give.",
}
_OTHER_CODES = {"SOLKOFF": "BH", "GE": "REP", "SNO": "TPN", "LOT": "RND"}

# In the order in which they are written: what each looks like, and an example.
_MODIFIERS = {
    "C": ("C[1-9]", "C1"),
    "M": ("M[1-9]", "M1"),
    "L": ("L[+-][1-9][0-9]?", "L+1"),
    "F": ("F", "F"),
    "P": ("P", "P"),
    "R": ("R", "R"),
    "U": ("U[1-9][0-9]{0,3}", "U1400"),
}
# A hyphen may stand for the slash, but not as the sign of a limit.
_SEPARATOR = re.compile(r"/|-(?![0-9])")


class Tiebreak(NamedTuple):
    """A method with its modifiers. `code` is its one spelling, such as BH/C1."""

    code: str
    method: Method
    # How many of the lowest and of the highest terms are dropped.
    low_cuts: int = 0
    high_cuts: int = 0
    # Half points by which Koya's limit is raised.
    limit_shift: int = 0
    # The games of the final round count as draws.
    is_fore: bool = False
    forfeit_is_game: bool = False
    is_reversed: bool = False
    unrated_rating: int | None = None

    @property
    def is_lower_better(self) -> bool:
        return self.method.is_lower_better != self.is_reversed

    @property
    def name(self) -> str:
        """In words, for a legend."""
        parts = [self.method.name]
        if self.high_cuts:
            parts.append(f"without {_extreme(self.low_cuts, 'lowest')} and highest")
        elif self.low_cuts:
            end = "first" if self.method.code == "PS" else "lowest"
            parts.append(f"without {_extreme(self.low_cuts, end)}")
        if self.limit_shift:
            parts.append(f"with the limit moved by {self.limit_shift / 2:+g}")
        if self.is_fore and "F" in self.method.modifiers:
            parts.append("with the final round as draws")
        if self.forfeit_is_game:
            parts.append("with forfeits as games")
        if self.is_reversed:
            parts.append("lowest first" if self.is_lower_better else "highest first")
        if self.unrated_rating:
            parts.append(f"with the unrated at {self.unrated_rating}")
        return ", ".join(parts)


def tiebreak_named(text: str) -> Tiebreak:
    """Raises ValueError, saying what the code must be."""
    code, *written = _SEPARATOR.split(text.upper())
    method = METHODS.get(_OTHER_CODES.get(code, code))
    if method is None:
        raise ValueError(f"one of {', '.join(METHODS)}")
    modifiers = {
        letter: word
        for letter, (pattern, _) in _MODIFIERS.items()
        for word in written
        if letter in method.modifiers and re.fullmatch(pattern, word)
    }
    if len(modifiers) < len(written) or {"C", "M"} <= modifiers.keys():
        examples = [f"{method.code}/{_MODIFIERS[letter][1]}" for letter in method.modifiers]
        raise ValueError(f"written as {' or '.join([method.code, *examples])}")
    numbers = {letter: int(word[1:]) for letter, word in modifiers.items() if word[1:]}
    return Tiebreak(
        "/".join([method.code, *modifiers.values()]),
        method,
        low_cuts=numbers.get("C") or numbers.get("M", 0),
        high_cuts=numbers.get("M", 0),
        limit_shift=numbers.get("L", 0),
        is_fore="F" in modifiers or method.code == "FB",
        forfeit_is_game="P" in modifiers,
        is_reversed="R" in modifiers,
        unrated_rating=numbers.get("U"),
    )


def tiebreaks_named(text: str) -> list[Tiebreak]:
    """From codes with commas or spaces between them."""
    return [tiebreak_named(code) for code in text.replace(",", " ").split()]


def parse_tiebreaks(text: str) -> str:
    """One code, or several with commas, in our spelling. Raises ValueError."""
    tiebreaks = tiebreaks_named(text) or [tiebreak_named(text)]
    return ",".join(tiebreak.code for tiebreak in tiebreaks)


def _extreme(count: int, end: str) -> str:
    return f"the {end}" if count == 1 else f"the {count} {end}"
